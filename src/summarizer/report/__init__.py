"""Self-contained HTML pages for an article or a collection, and the concept graph as GraphML."""

from summarizer.report.article_page import render_report
from summarizer.report.graphml import render_graphml
from summarizer.report.topics_page import render_topics_report

__all__ = ["render_graphml", "render_report", "render_topics_report"]
