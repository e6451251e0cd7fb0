"""Lines stacked into boxes: text of one size, evenly spaced, within one column."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from corpus_tools.readers.pdf.lines import Line

# Sentences have these words. Titles, references, addresses and table cells seldom do.
_CLAUSE_WORD = re.compile(
    r"\b(?:was|were|is|are|[Ww]e|that|[Tt]his|[Tt]hese|which|be|been|not|had|have|has|than|[Ii]t"
    r"|can|may|also|but|there|when|our)\b"
)
# Distances between baselines, in ems.
_USUAL_PITCH = 1.35
_WIDEST_PITCH = 3.0
# How many earlier lines may lie between a line and the one above it, in other columns.
_LOOK_BACK = 40


class Style(NamedTuple):
    font: str
    size: float

    def has_size(self, size: float) -> bool:
        return abs(size - self.size) <= 0.035 * self.size

    def matches(self, other: "Style") -> bool:
        return self.font == other.font and self.has_size(other.size)


@dataclass(eq=False)
class Box:
    """One or more paragraphs, a heading, a caption or a table cell."""

    lines: list[Line]
    page: int

    def __post_init__(self) -> None:
        self.left = min(line.left for line in self.lines)
        self.right = max(line.right for line in self.lines)
        self.top = self.lines[0].baseline - 0.7 * self.lines[0].size
        self.bottom = self.lines[-1].baseline
        self.width = self.right - self.left
        self.text = "\n".join(line.text for line in self.lines)
        self.words = len(self.text.split())

    @cached_property
    def fonts(self) -> Counter[str]:
        fonts: Counter[str] = Counter()
        for line in self.lines:
            fonts.update(line.fonts)
        return fonts

    @cached_property
    def style(self) -> Style:
        return Style(self.fonts.most_common(1)[0][0], self.lines[len(self.lines) // 2].size)

    @cached_property
    def clause_words(self) -> int:
        return len(_CLAUSE_WORD.findall(self.text))

    @property
    def is_prose(self) -> bool:
        return self.words >= 12 and self.clause_words >= 0.02 * self.words and "." in self.text


def stack_lines(pages: list[list[Line]]) -> list[list[Box]]:
    """Return each page's boxes, from lines that are sorted from top to bottom."""
    above = {line: upper for page in pages for line, upper in _lines_above(page)}
    pitches = _pitches(above)
    boxes = []
    for number, page in enumerate(pages, start=1):
        stacks: dict[Line, list[Line]] = {}
        for line in page:
            upper = above.get(line)
            joins = upper in stacks and upper and _is_next_line(upper, line, pitches)
            stacks[line] = stacks.pop(upper) if upper and joins else []
            stacks[line].append(line)
        boxes.append([Box(lines, number) for lines in stacks.values()])
    return boxes


def _is_next_line(upper: Line, line: Line, pitches: dict[float, float]) -> bool:
    # A superscript or a formula may push apart two lines of one sentence.
    is_mid_sentence = line.text[:1].islower() and abs(line.left - upper.left) < 4 * line.size
    stretch = 1.5 if is_mid_sentence and len(upper.text) > 25 else 1.25
    pitch = pitches.get(line.size, _USUAL_PITCH) * line.size
    return line.baseline - upper.baseline <= stretch * pitch


def _lines_above(page: list[Line]) -> list[tuple[Line, Line]]:
    """Pair each line with the one of its size directly above it."""
    pairs = []
    for index, line in enumerate(page):
        for upper in reversed(page[max(0, index - _LOOK_BACK) : index]):
            distance = line.baseline - upper.baseline
            if distance > _WIDEST_PITCH * line.size:
                break
            # A short last line may end to the left of the next paragraph's indent.
            if (
                upper.left >= line.right
                or max(upper.right, upper.left + 4 * line.size) <= line.left
            ):
                continue
            same_size = abs(upper.size - line.size) <= 0.035 * line.size
            if same_size and distance > 0.6 * line.size:
                pairs.append((line, upper))
            # A stray exponent or symbol does not part two lines.
            elif len(upper.text) <= 3 or distance <= 0.6 * line.size:
                continue
            break
    return pairs


def _pitches(above: dict[Line, Line]) -> dict[float, float]:
    """The usual distance between wrapped lines, in ems, for each type size."""
    counts: defaultdict[float, Counter[float]] = defaultdict(Counter)
    for line, upper in above.items():
        if line.text[:1].islower() and len(upper.text) > 25:
            counts[line.size][round((line.baseline - upper.baseline) / line.size, 1)] += 1
    return {size: max(pitches.most_common(1)[0][0], 1.15) for size, pitches in counts.items()}
