"""A summary as text, Markdown, JSON, HTML or GraphML."""
