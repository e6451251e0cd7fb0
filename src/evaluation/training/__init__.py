"""Fit the summarizer's model to articles and their abstracts."""
