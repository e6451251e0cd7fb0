"""Blank out what a page adds to pasted text: line numbers, page numbers and running heads."""

import re
from collections import Counter
from itertools import pairwise

from corpus_tools.headings import interpret

_LINE_NUMBER = re.compile(r"\s*(\d{1,5})(?:\s|$)")
_TRAILING_NUMBER = re.compile(r"\s(\d{1,5})\s*$")
_PAGE_MARK = re.compile(
    r"(?:(?:Page|PAGE) )?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?|- ?\d{1,4} ?-"
    r"|Downloaded from (?:https?:|www\.|\S+\.\w{2,3}\b).*|(?:bio|med)Rxiv preprint\b.*"
)
_DIGITS = re.compile(r"\d+")
_LINES_PER_PAGE = 15


def without_line_numbers(lines: list[str]) -> list[str]:
    """Replace the numbers with spaces, if nearly every line has the next one."""
    filled = [line for line in lines if line.strip()]
    for find in (_LINE_NUMBER.match, lambda line: _TRAILING_NUMBER.search(line, len(line) - 12)):
        sample = [find(line) for line in filled[:200]]
        numbers = [int(found[1]) for found in sample if found]
        steps = sum(0 < after - before <= 2 for before, after in pairwise(numbers))
        if steps and steps + 1 >= 0.75 * len(sample):
            return [_blanked(line, find(line)) for line in lines]
    return lines


def _blanked(line: str, found: re.Match[str] | None) -> str:
    if not found:
        return line
    return line[: found.start()] + " " * len(found[0]) + line[found.end() :]


def page_furniture(lines: list[str]) -> set[int]:
    """Return the positions of page numbers and of lines that recur a page or more apart."""
    furniture = set()
    shapes: dict[int, str] = {}
    for position, line in enumerate(lines):
        line = line.strip()
        if not line or len(line) > 200:
            continue
        if _PAGE_MARK.fullmatch(line):
            furniture.add(position)
        elif len(line) > 8 and (line[-1] not in ".?!:," or "et al" in line[-8:]):
            shapes[position] = _DIGITS.sub("", line)
    counts = Counter(shapes.values())
    places: dict[str, list[int]] = {}
    for position, shape in shapes.items():
        if counts[shape] >= 3:
            places.setdefault(shape, []).append(position)
    for positions in places.values():
        meaning = interpret(lines[positions[0]])
        spread = all(after - before >= _LINES_PER_PAGE for before, after in pairwise(positions))
        if spread and not (meaning.standard or meaning.matter):
            furniture.update(positions)
    return furniture
