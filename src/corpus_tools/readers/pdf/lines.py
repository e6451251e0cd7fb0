"""Runs joined into lines that never cross a column gutter or a table's cells."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, pairwise
from statistics import median

from corpus_tools.blocks import superscript
from corpus_tools.readers.pdf.glyphs import spell_ligatures
from corpus_tools.readers.pdf.runs import Run

# Horizontal gaps, in ems.
_WORD_SPACE = 0.11
_NARROWEST_GUTTER = 0.8
_WIDEST_SPACE = 3.0

_LINES_AT_AN_EDGE = 5
_LIST_MARKER = re.compile(r"(\d+\.[\d.]*|[IVXA-Z]+\.|\(?\w{1,3}\)|\W)\s*")


@dataclass(eq=False)
class Line:
    """Runs from left to right. `size` and `baseline` are those of the bulk of the text."""

    runs: list[Run]
    left: float = field(init=False)
    right: float = field(init=False)
    baseline: float = field(init=False)
    size: float = field(init=False)

    def __post_init__(self) -> None:
        sizes = {run.size for run in self.runs}
        self.size = sizes.pop() if len(sizes) == 1 else _main_size(self.runs)
        self.baseline = next(run.baseline for run in self.runs if run.size == self.size)
        self.left, self.right = self.runs[0].left, max(run.right for run in self.runs)

    @cached_property
    def pieces(self) -> list[tuple[str, str]]:
        """The line as (font, text) pairs, with word spaces filled in and superscripts raised."""
        pieces: list[tuple[str, str]] = []
        for run, following in zip(self.runs, [*self.runs[1:], self.runs[-1]], strict=True):
            text = run.text
            if following.left - run.right > _WORD_SPACE * self.size and not text.endswith(" "):
                text += " "
            if run.size < 0.9 * self.size and run.baseline < self.baseline - 0.15 * self.size:
                text = superscript(text)
            pieces.append((run.font, text))
        by_font = groupby(pieces, key=lambda piece: piece[0])
        return [
            (font, spell_ligatures("".join(text for _, text in group))) for font, group in by_font
        ]

    @cached_property
    def text(self) -> str:
        return "".join(text for _, text in self.pieces).strip()

    @cached_property
    def fonts(self) -> Counter[str]:
        """How many characters each font sets."""
        fonts: Counter[str] = Counter()
        for run in self.runs:
            fonts[run.font] += len(run.text)
        return fonts

    @property
    def font(self) -> str:
        return max(self.fonts, key=self.fonts.__getitem__)


def join_runs(runs: list[Run]) -> list[Line]:
    """Return a page's lines from top to bottom."""
    edges = _left_edges(runs)
    groups: list[list[Run]] = []
    for run in runs:
        if groups and _continues(groups[-1], run, edges):
            groups[-1].append(run)
        else:
            groups.append([run])
    return _mend(_close_stretched([Line(group) for group in groups]))


def _close_stretched(parts: list[Line]) -> Iterator[Line]:
    """Rejoin a justified line with very wide spaces. It ends just where its column's others do."""
    rows = [list(row) for _, row in groupby(parts, key=lambda part: round(part.baseline))]

    def measure(row: list[Line]) -> tuple[int, float]:
        return round(row[-1].right), row[0].size

    whole: defaultdict[tuple[int, float], list[float]] = defaultdict(list)
    for row in rows:
        if len(row) == 1:
            whole[measure(row)].append(row[0].left)
    margins = {key: median(lefts) for key, lefts in whole.items() if len(lefts) >= 3}
    broken = Counter(measure(row) for row in rows if len(row) > 1)
    for row in rows:
        key = measure(row)
        is_stretched = key in margins and 0 < broken[key] < len(whole[key])
        if is_stretched and len(row) > 1 and -1 < row[0].left - margins[key] < 4 * row[0].size:
            yield _merged(row)
        else:
            yield from row


def _main_size(runs: list[Run]) -> float:
    """The largest size that sets a fair share: small capitals and citations may set more."""
    characters: Counter[float] = Counter()
    for run in runs:
        characters[run.size] += len(run.text)
    most = max(characters.values())
    first, last = runs[0], runs[-1]
    is_level = abs(first.baseline - last.baseline) < 0.05 * first.size
    if is_level and 0.75 * first.size < last.size < first.size and not last.text.isupper():
        return last.size  # A larger heading runs into its paragraph.
    return max(size for size, count in characters.items() if count >= 0.4 * most)


def _left_edges(runs: list[Run]) -> set[int]:
    """The x positions at which many pieces of text start after a gap: columns and cells."""
    starts = Counter(
        round(run.left)
        for previous, run in pairwise(runs)
        if not -run.size < run.left - previous.right < _NARROWEST_GUTTER * run.size
    )
    return {x for x in starts if starts[x - 1] + starts[x] + starts[x + 1] >= _LINES_AT_AN_EDGE}


def _continues(line: list[Run], run: Run, edges: set[int]) -> bool:
    last = line[-1]
    em = max(last.size, run.size)
    gap = (run.left - last.right) / em
    if abs(run.baseline - last.baseline) > 0.75 * em or not -2 < gap < _WIDEST_SPACE:
        return False
    if gap < _NARROWEST_GUTTER or (len(line) == 1 and _LIST_MARKER.fullmatch(last.text)):
        return True
    return round(run.left) not in edges


def _mend(fragments: Iterable[Line]) -> list[Line]:
    """Join touching parts of a line that the file draws at different times."""
    rows: list[list[Line]] = []
    for line in sorted(fragments, key=lambda line: line.baseline):
        if rows and line.baseline - rows[-1][0].baseline < 0.2 * line.size:
            rows[-1].append(line)
        else:
            rows.append([line])
    lines = []
    for row in rows:
        groups: list[list[Line]] = []
        right = 0.0
        for line in sorted(row, key=lambda line: line.left):
            if groups and line.left - right < 0.6 * min(line.size, groups[-1][-1].size):
                groups[-1].append(line)
                right = max(right, line.right)
            else:
                groups.append([line])
                right = line.right
        lines += [group[0] if len(group) == 1 else _merged(group) for group in groups]
    return lines


def _merged(parts: list[Line]) -> Line:
    return Line(sorted((run for part in parts for run in part.runs), key=lambda run: run.left))
