"""Removal of what belongs to the page: running heads, page numbers, banners and line numbers."""

import re
from collections import defaultdict
from itertools import pairwise, zip_longest

from corpus_tools.readers.pdf.lines import Line

_DIGITS_AND_SPACES = re.compile(r"[\d\s]+")
_LEADING_NUMBER = re.compile(r"(\d{1,5})(?:\s+|$)")
# What a server stamps on a download may stand on a single page.
_STAMP = re.compile(r"(This content )?downloaded (from|by|on|via)\b.{0,80}(\w\.\w|\d{4})", re.I)
_PAGE_NUMBER = re.compile(r"(page )?[-– ]*\d{1,5}[-– ]*((of|/) ?\d+)?", re.I)
_MARGIN_ROWS = 4
_DRIFT_POINTS = 4


def without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    """Return the pages, each sorted from top to bottom, with only the article's own lines."""
    repeated = _repeated_in_margins(pages)
    return [
        _without_line_numbers(
            [
                line
                for line in page
                if line not in repeated
                and not _STAMP.match(line.text)
                and not (line in (page[0], page[-1]) and _PAGE_NUMBER.fullmatch(line.text))
            ]
        )
        for page in pages
    ]


def _repeated_in_margins(pages: list[list[Line]]) -> set[Line]:
    """Lines with the same words at the same height on several pages, outside all other text."""
    margins = [(_first_rows(page), _first_rows(page[::-1])) for page in pages]
    seen: defaultdict[tuple[str, int], set[int]] = defaultdict(set)
    for number, (top, bottom) in enumerate(margins):
        for row in top + bottom:
            for line in row:
                words, height = _signature(line)
                for near in (height - 1, height, height + 1):
                    seen[words, near].add(number)
    repeated: set[Line] = set()
    for top, bottom in margins:
        for rows in (top, bottom):
            candidates: list[Line] = []
            for depth, (row, inner) in enumerate(zip_longest(rows, rows[1:])):
                found = [line for line in row if len(seen[_signature(line)]) > 1]
                # The outermost row may be a stamp or page number that differs on every page.
                if (not found and depth > 0) or depth == _MARGIN_ROWS:
                    break
                candidates += found
                if inner is None or _stand_apart(row[0], inner[0]):
                    repeated.update(candidates)
    return repeated


def _stand_apart(outer: Line, inner: Line) -> bool:
    """Lines of one paragraph are body, even if two pages happen to open with the same words."""
    distance = abs(outer.baseline - inner.baseline)
    return (outer.size, outer.font) != (inner.size, inner.font) or distance > 1.7 * inner.size


def _first_rows(lines: list[Line]) -> list[list[Line]]:
    rows: list[list[Line]] = []
    for line in lines:
        if not rows or abs(line.baseline - rows[-1][0].baseline) > _DRIFT_POINTS:
            if len(rows) > _MARGIN_ROWS:
                break
            rows.append([])
        rows[-1].append(line)
    return rows


def _signature(line: Line) -> tuple[str, int]:
    words = _DIGITS_AND_SPACES.sub("", line.text)
    return words, round(line.baseline / _DRIFT_POINTS)


def _without_line_numbers(lines: list[Line]) -> list[Line]:
    """Strip a manuscript's line numbers, whether they stand apart or touch the text."""
    numbers = {line: match for line in lines if (match := _LEADING_NUMBER.match(line.text))}
    counted = {
        line
        for above, below in pairwise(numbers)
        if int(numbers[below][1]) == int(numbers[above][1]) + 1
        for line in (above, below)
    }
    if len(counted) < max(2, 0.4 * len(lines)):
        return lines
    stripped = (_after_number(line) if line in counted else line for line in lines)
    return [line for line in stripped if line]


def _after_number(line: Line) -> Line | None:
    first, *rest = line.runs
    if text := first.text.lstrip("0123456789").lstrip():
        rest.insert(0, first._replace(text=text))
    return Line(rest) if rest else None
