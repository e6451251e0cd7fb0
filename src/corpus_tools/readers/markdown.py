"""Hide Markdown's markup, leaving every other character at its offset."""

import html
import re

from corpus_tools.blocks import CITATION_MARK, HIDDEN, superscript

_NOT_PROSE = re.compile(
    r"\A--- *\n(?=\w+:)(?s:.*?)\n(?:---|\.\.\.) *$"
    r"|^ {0,3}(```|~~~|\$\$(?= *$))(?s:.*?)(?:^ {0,3}\1.*|\Z)"
    r"|<!--(?s:.*?)(?:-->|\Z)"
    r"|^ {0,3}\|.*|<br ?/?>"
    r"|^ {0,3}\[[^\]\n]{1,100}\]: .*"
    r"|^ {0,3}(?:> ?)+"
    r"|!\[[^\[\]]{0,2000}\]\([^()\n]{0,500}\)",
    re.MULTILINE,
)
_YAML_TITLE = re.compile(
    r"\A--- *\n(?:.+\n){0,40}?title: *[\"']?(.{1,400}?)[\"']? *$", re.MULTILINE
)
_FOOTNOTE = re.compile(r"\[\^[\w-]{1,40}\]")
_ENTITY = re.compile(r"&#?\w{2,8};")
_SUPERSCRIPT = re.compile(r"(?:<sup>|\^(?=[^\s^]{1,40}\^))([^<^]{1,40})(?:</sup>|\^)")
_INLINE = (
    re.compile(r"\[((?:[^\[\]]|\[[\d, –-]{1,30}\]){1,300})\]\((?:[^()\s]|\([^()\s]*\)){0,500}\)"),
    re.compile(r"\[((?<!\S\[)[^\W\d][^\[\]]{0,300})\]\[[\w -]{0,50}\]"),
    re.compile(r"<(https?://[^\s<>]{1,500})>"),
    re.compile(r"(?<=\w)~(\w{1,10})~"),
    re.compile(r"`([^`\n]{1,200})`"),
    re.compile(r"\*(?<![\w*\\].)\*(?=\S)((?:[^*]|\*(?!\*)){1,500}?)(?<=\S)\*\*"),
    re.compile(r"\*(?<![\w*\\].)(?=[^\s*])([^*]{1,500})(?<=[^\s\\])\*(?!\w)"),
    re.compile(r"_(?<![\w\\].)_?(?=[^\s_])([^_]{1,500})(?<=\S)__?(?!\w)"),
    re.compile(r"<(?:sub|i|b|em|strong)>([^<]{0,500})</\w{1,6}>"),
    re.compile(r"\\([\\*_\[\]#<>~.()-])"),
)


def metadata_title(text: str) -> str:
    """Return the title that a YAML header gives, if any."""
    found = _YAML_TITLE.match(text)
    return found[1] if found else ""


def hide_markup(text: str) -> str:
    """Blank out code, tables and images, and unwrap emphasis and links. Headings stay."""
    text = _NOT_PROSE.sub(lambda found: " " * len(found[0]), text)
    text = _FOOTNOTE.sub(lambda found: CITATION_MARK.ljust(len(found[0]), HIDDEN), text)
    text = _SUPERSCRIPT.sub(lambda found: superscript(found[1]).ljust(len(found[0]), HIDDEN), text)
    for pattern in _INLINE:
        text = pattern.sub(_unwrapped, text)
    return _ENTITY.sub(_unescaped, text)


def _unescaped(entity: re.Match[str]) -> str:
    return html.unescape(entity[0]).replace("\n", " ").ljust(len(entity[0]), HIDDEN)


def _unwrapped(found: re.Match[str]) -> str:
    return (HIDDEN * (found.start(1) - found.start()) + found[1]).ljust(len(found[0]), HIDDEN)
