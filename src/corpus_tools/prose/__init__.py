"""From a paragraph to clean sentences."""
