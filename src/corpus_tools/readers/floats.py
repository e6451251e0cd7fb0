"""Blank out what pasting from a PDF drops into the running text: tables, captions, footnotes."""

import re

from corpus_tools.readers.lines import Line
from corpus_tools.readers.wrapping import Wrapping
from corpus_tools.structure.notices import CAPTION

_PROSE_WORD = re.compile(
    r"(?<!\S)(?:[Tt]he|a|an|was|were|is|are|that|which|than|[Ww]e|had|have|has|be|been|by|from)\s"
)
_LISTING = re.compile(r"[,;] |\d (?:to|and|or) \d")
_FOOTNOTE = re.compile(
    r"[*†∗]? ?(?:Correspond(?:ence|ing [Aa]uthor)|E-?mail(?: address)?)\s?:|© ?(?:\d{4}|The A)"
    r"|Copyright:? ?©"
)
_IMPRINT = re.compile(
    r"(?i)@|https?:|©|licen[cs]e|creative commons|open.access|unrestricted|original (?:work|author)"
    r"|this article|otherwise stated|end of the article|contribut(?:ors|ed equally)|properly c"
    r"|universit|department|institut|\bdoi\b"
)
_POINTS_AHEAD = re.compile(r"(?:\b(?:in|see|also|and|of|to|from|with)|[(,;])$")
_FEWEST_ROWS = 3
_LONGEST_CAPTION_LINES = 20
_LONGEST_GAP_LINES = 6


def without_floats(text: str, wrapping: Wrapping) -> tuple[str, list[Line]]:
    """Return the text and its lines, so that an interrupted sentence can be read through."""
    lines = wrapping.lines
    floats = _tables(lines)
    for position in range(1, len(lines)):
        if _FOOTNOTE.match(lines[position].text):
            floats.update(_footnote(lines, position))
        elif CAPTION.match(lines[position].text):
            floats.update(_interrupting_caption(wrapping, position, floats))
    pieces: list[str] = []
    done = 0
    for position in sorted(floats):
        line = lines[position]
        pieces += text[done : line.start], " " * (line.end - line.start)
        done = line.end
        if position + 1 < len(lines):
            lines[position + 1].spaced |= line.spaced
    kept = [line for position, line in enumerate(lines) if position not in floats]
    return "".join(pieces) + text[done:], kept


def _tables(lines: list[Line]) -> set[int]:
    """Find runs of lines that are no prose, from the first row of figures to the last."""
    found: set[int] = set()
    rows: list[int] = []
    for position, line in enumerate([*lines, None]):
        if line and not (line.closed or line.named or line.level or _PROSE_WORD.search(line.text)):
            if _is_row(line):
                rows.append(position)
            if not rows or position - rows[-1] <= _LONGEST_GAP_LINES:
                continue
        if len(rows) >= _FEWEST_ROWS:
            found.update(range(_table_top(lines, rows[0]), rows[-1] + 1))
        rows = []
    return found


def _is_row(line: Line) -> bool:
    cells = line.text.split()
    figures = sum(not cell[0].isalpha() for cell in cells)
    return 2 * figures >= len(cells) and not _LISTING.search(line.text)


def _table_top(lines: list[Line], first_row: int) -> int:
    """Return where the column heads begin, if a caption shows it."""
    for position in reversed(range(max(0, first_row - _LONGEST_CAPTION_LINES), first_row)):
        line = lines[position]
        if CAPTION.match(line.text) and not _is_pointed_at(lines, position):
            return position
        if line.named or (line.closed and not CAPTION.match(lines[position - 1].text)):
            break
    return first_row


def _is_pointed_at(lines: list[Line], position: int) -> bool:
    """Tell whether "Table 2." could be the end of the sentence on the line above."""
    return position > 0 and bool(_POINTS_AHEAD.search(lines[position - 1].text[-10:]))


def _footnote(lines: list[Line], start: int) -> range:
    """Follow a note on correspondence or copyright through its addresses and licence."""
    end = start + 1
    for position in range(start + 1, min(len(lines), start + _LONGEST_CAPTION_LINES)):
        line = lines[position]
        if line.named or line.spaced:
            break
        if _IMPRINT.search(line.text):
            end = position + 1
        elif _PROSE_WORD.search(line.text):
            break
    return range(start, end)


def _interrupting_caption(wrapping: Wrapping, start: int, floats: set[int]) -> range:
    """Find a caption in the middle of a sentence, which then goes on in lower case."""
    lines = wrapping.lines
    if lines[start - 1].closed or _is_pointed_at(lines, start):
        return range(0)
    for end in range(start + 1, min(len(lines), start + _LONGEST_CAPTION_LINES)):
        line, after = lines[end - 1], lines[end]
        is_short = not wrapping.is_full(line, after)
        if end in floats or ((line.closed or is_short) and wrapping.starts_lower(after)):
            return range(start, end)
        if after.named or (line.closed and is_short):
            break
    return range(0)
