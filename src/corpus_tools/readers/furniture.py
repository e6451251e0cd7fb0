"""Blank out what a page adds to pasted text: line numbers, page numbers and running heads."""

import re
from collections import Counter
from itertools import groupby, pairwise

from corpus_tools.structure.headings import interpret

_LINE_NUMBER = re.compile(r"\s*(\d{1,5})(?:\s|$)")
_TRAILING_NUMBER = re.compile(r"\s(\d{1,5})\s*$")
_PAGE_MARK = re.compile(
    r"(?:(?:Page|PAGE) )?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?|- ?\d{1,4} ?-"
    r"|Downloaded from (?:https?:|www\.|\S+\.\w{2,3}\b).*|(?:bio|med)Rxiv preprint\b.*"
)
_DIGITS = b"0123456789"
_LINES_PER_PAGE = 15
_LONGEST_HEAD_LINES = 5


def without_line_numbers(lines: list[str]) -> list[str]:
    """Replace the numbers with spaces, if nearly every line has the next one."""
    filled = [line for line in lines if line.strip()]
    for find in (_LINE_NUMBER.match, lambda line: _TRAILING_NUMBER.search(line, len(line) - 12)):
        sample = [find(line) for line in filled[:60]]
        numbers = [int(found[1]) for found in sample if found]
        steps = sum(0 < after - before <= 2 for before, after in pairwise(numbers))
        # "12 patients died." and "13 patients left." could be chance.
        is_chance = len(sample) < 10 and all(line.rstrip().endswith(".") for line in filled)
        is_chance = is_chance or all(1900 < number < 2100 for number in numbers)
        if steps and steps + 1 >= 0.75 * len(sample) and not is_chance:
            return [_blanked(line, find(line)) for line in lines]
    return lines


def _blanked(line: str, found: re.Match[str] | None) -> str:
    if not found:
        return line
    return line[: found.start()] + " " * len(found[0]) + line[found.end() :]


def page_furniture(lines: list[str]) -> set[int]:
    """Return the positions of page numbers and of lines that recur a page or more apart."""
    furniture = set()
    shapes: dict[int, bytes] = {}
    for position, line in enumerate(map(str.strip, lines)):
        if len(line) <= 200 and _PAGE_MARK.fullmatch(line):
            furniture.add(position)
        elif line:
            shapes[position] = line.encode(errors="replace").translate(None, _DIGITS)
    counts = Counter(shapes.values())
    places: dict[bytes, list[int]] = {}
    for recurs, group in groupby(shapes, lambda position: counts[shapes[position]] >= 3):
        run = list(group)
        # A longer run of recurring lines is a passage that the text repeats.
        if recurs and len(run) <= _LONGEST_HEAD_LINES:
            for position in run:
                places.setdefault(shapes[position], []).append(position)
    for positions in places.values():
        gaps = sorted(after - before for before, after in pairwise(positions))
        spread = len(gaps) > 1 and gaps[len(gaps) // 3] >= _LINES_PER_PAGE
        if spread and _could_be_running_head(lines[positions[0]].strip()):
            furniture.update(positions)
    return furniture


def _could_be_running_head(line: str) -> bool:
    if not 8 < len(line) <= 200 or (line[-1] in ".?!:," and "et al" not in line[-8:]):
        return False
    meaning = interpret(line)
    goes_on = line[0].islower() and not any(sign in line for sign in ("www.", "http", "doi"))
    return not (goes_on or meaning.standard or meaning.matter)
