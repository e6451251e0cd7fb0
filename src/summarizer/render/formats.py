"""Choose the writer for an output format."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from summarizer.options import Length

if TYPE_CHECKING:
    from summarizer.ranking import Ranking

SUFFIXES = {
    "text": ".txt",
    "markdown": ".md",
    "json": ".jsonl",
    "html": ".html",
    "graphml": ".graphml",
}


@dataclass(frozen=True, slots=True)
class Style:
    """How to write a summary. `width` is the terminal's, or None for a pipe or a file.

    `named` puts the source above plain text, where several summaries follow each other.
    """

    format: str = "text"
    themes: bool = False
    named: bool = False
    width: int | None = None
    colour: bool = False


def render(ranking: "Ranking", length: Length, style: Style) -> str:
    """Return one document's output, ending in a line break."""
    if style.format == "html":
        from summarizer.report import render_report

        return render_report(ranking, length)
    summary = ranking.summary(length)
    if style.format == "graphml":
        from summarizer.report import render_graphml

        return render_graphml(summary)
    if style.format == "json":
        from summarizer.render.json import as_json

        return as_json(summary)
    if style.format == "markdown":
        from summarizer.render.markdown import as_markdown

        return as_markdown(summary, style)
    from summarizer.render.text import as_text

    return as_text(summary, style)
