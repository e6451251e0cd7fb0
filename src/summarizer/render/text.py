"""A summary as plain sentences for a pipe, or wrapped and labelled for a terminal."""

import re
import textwrap
from itertools import groupby

from summarizer.render.formats import Style
from summarizer.summary import Summary

MAX_WIDTH = 100
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Return text without the control characters that a terminal would obey."""
    return _CONTROL.sub(" ", text)


def as_text(summary: Summary, style: Style) -> str:
    themes = [
        f"{theme.weight:4.0%}  {theme.label}" for theme in summary.main_themes if style.themes
    ]
    if style.width is not None:
        return _for_terminal(summary, themes, style, style.width)
    lines = [f"==> {printable(summary.source)} <=="] if style.named else []
    lines.append(summary.text)
    if themes:
        lines += ["", "Themes", *themes]
    return "\n".join(lines) + ("\n\n" if style.named else "\n")


def wrap(text: str, width: int, first: str = "", rest: str = "") -> str:
    """Fit text to a terminal, with an indent for the first line and one for the rest."""
    return textwrap.fill(
        printable(text),
        min(max(width, 20), MAX_WIDTH),
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _for_terminal(summary: Summary, themes: list[str], style: Style, width: int) -> str:
    def heading(text: str, code: str = "1;36") -> list[str]:
        if not text:
            return []
        return [f"\x1b[{code}m{wrap(text, width)}\x1b[0m" if style.colour else wrap(text, width)]

    blocks = [heading(summary.title, "1") + heading(summary.source if style.named else "", "2")]
    for section, sentences in groupby(summary.selected, lambda sentence: sentence.section):
        blocks.append(heading(section) + [wrap(s.text, width, "• ", "  ") for s in sentences])
    if themes:
        blocks.append(heading("Themes") + [wrap(theme, width, "", " " * 6) for theme in themes])
    if summary.abbreviations:
        entries = [wrap(f"{a.short}: {a.long}", width, "  ", "    ") for a in summary.abbreviations]
        blocks.append(heading("Abbreviations") + entries)
    text = "\n\n".join("\n".join(block) for block in blocks if block)
    return text + ("\n\n" if style.named else "\n")
