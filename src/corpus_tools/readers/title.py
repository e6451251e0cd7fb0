"""Find the title of a plain text, below any banners and above any byline."""

import re

from corpus_tools.blocks import Block, Role
from corpus_tools.readers.lines import Line
from corpus_tools.structure.headings import Matter, interpret

# Matched without spaces, since pasting scatters them through "R E S EARCH AR TIC L E".
_BANNER = (
    r"(?:original|research|review|short|brief|clinical|study|case|open|access|article|paper|report"
    r"|communication|investigation){1,5}$|.*(?:issn|doi:|vol\.\d|www\.|\.org)"
)
_NAME = r"(?:[A-Z][^\s\d,*†&]{0,20} ){1,3}[A-Z][^\s\d,*†&A-Z]{1,20}"
_BYLINE = rf"{_NAME}(?: ?[\d*†¹²³]|, ?\d| & {_NAME}$|, {_NAME}(?:[,\d*]| and |$))"
_MOST_BANNERS = 6
_LONGEST_BANNER = 200
_LONGEST_TITLE = 350
_LONGEST_TITLE_LINES = 6


def split_title(lines: list[Line]) -> tuple[str, list[Line]]:
    """Return an article's title if a byline shows where it ends, and the lines that remain."""
    if not any(line.named for line in lines):
        return "", lines
    lines = _below_banners(lines)
    for position, line in enumerate(lines[: _LONGEST_TITLE_LINES + 1]):
        if position and re.match(_BYLINE, line.text):
            title = "\n".join(line.text for line in lines[:position]).removeprefix("Title:")
            return (title, lines[position:]) if len(title) < _LONGEST_TITLE else ("", lines)
        if line.named or line.text[-1] == "." or (position and line.spaced):
            break
    return "", lines


def _below_banners(lines: list[Line]) -> list[Line]:
    """Drop the journal's name and the article's type."""
    start = 0
    for position, line in enumerate(lines[: min(_MOST_BANNERS, len(lines) - 2)]):
        if line.closed or position > start + 1 or len(line.text) > _LONGEST_BANNER:
            break
        is_banner = re.match(_BANNER, "".join(line.text.lower().split()))
        if line.named and (not is_banner or interpret(line.text).standard):
            break
        if is_banner and (position == start or len(lines[start].text) < 25):
            start = position + 1
    return lines[start:]


def with_title(blocks: list[Block]) -> list[Block]:
    """Make the first block the title, if it is a heading or one line above the first section."""
    if len(blocks) < 2:
        return blocks
    first, second = interpret(blocks[0].text[:_LONGEST_TITLE]), interpret(blocks[1].text[:100])
    if blocks[0].role is Role.HEADING:
        is_title = not (first.standard or first.matter or first.name.lower() == "summary")
    else:
        is_line = len(blocks[0].text) < _LONGEST_TITLE and blocks[1].role is Role.HEADING
        is_open = blocks[0].text[-1] not in ".:" and ". " not in first.name
        is_title = is_line and (is_open or second.matter is Matter.ABSTRACT)
    if not is_title:
        return blocks
    return [Block(Role.TITLE, blocks[0].text.removeprefix("Title:")), *blocks[1:]]
