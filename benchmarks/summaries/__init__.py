"""The quality of summaries. Each module is a command that prints Markdown tables."""
