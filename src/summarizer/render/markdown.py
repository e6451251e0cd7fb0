"""A summary as Markdown, in which the article's own characters stay text."""

import re
from itertools import groupby

from summarizer.render.formats import Style
from summarizer.summary import Summary

_ENTITIES = {"<": "&lt;", "&": "&amp;"}
# "p < 0.05" is no tag, so it stays readable as it is.
_MARKUP = re.compile(r"[\\`*_\[\]~|$#]|<(?! )|&(?=#?\w+;)|^[-+>=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def escape(text: str) -> str:
    """Return one line that Markdown shows as it is."""
    line = " ".join(text.split())
    line = _MARKUP.sub(lambda match: _ENTITIES.get(match[0], "\\" + match[0]), line)
    return _LIST_NUMBER.sub(r"\1\\\2", line)


def as_markdown(summary: Summary, style: Style) -> str:
    blocks = [f"# {escape(summary.title or summary.source)}"]
    if summary.title and style.named:
        blocks.append(f"Source: {escape(summary.source)}")
    for section, sentences in groupby(summary.selected, lambda sentence: sentence.section):
        if section:
            blocks.append(f"## {escape(section)}")
        blocks.append("\n".join(f"- {escape(sentence.text)}" for sentence in sentences))
    if style.themes and summary.main_themes:
        themes = (f"- {escape(theme.label)} ({theme.weight:.0%})" for theme in summary.main_themes)
        blocks += ["## Themes", "\n".join(themes)]
    if summary.abbreviations:
        entries = (f"- {escape(a.short)}: {escape(a.long)}" for a in summary.abbreviations)
        blocks += ["## Abbreviations", "\n".join(entries)]
    return "\n\n".join(blocks) + ("\n\n" if style.named else "\n")
