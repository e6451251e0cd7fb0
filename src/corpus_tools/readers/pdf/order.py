"""Reading order within a page, by cutting it along white space."""

import math
from collections.abc import Callable
from typing import NamedTuple

from corpus_tools.readers.pdf.boxes import Box

# Real pages nest a few levels deep; the limit keeps the time linear on any other.
_DEEPEST_CUT = 8
_GUTTER_OVERLAP_POINTS = 2
_WIDE_BAND_POINTS = 28

Span = tuple[float, float]


class _Story(NamedTuple):
    """Boxes that are read together, and the stretches of the page's width that they cover."""

    boxes: list[Box]
    columns: list[Span]


def reading_order(boxes: list[Box], depth: int = 0) -> list[Box]:
    """Read each column to its end, unless something that spans the columns comes first."""
    if len(boxes) > 1 and depth < _DEEPEST_CUT:
        parts = _stories(boxes)
        if len(parts) == 1:
            parts = _split(boxes, _across)
        if len(parts) > 1:
            return [box for part in parts for box in reading_order(part, depth + 1)]
    return sorted(boxes, key=lambda box: (box.top, box.left))


def _stories(boxes: list[Box]) -> list[list[Box]]:
    """Cut across the page, but not where paragraphs merely end level in neighbouring columns."""
    stories: list[_Story] = []
    for band in _split(boxes, lambda box: (box.top, box.bottom)):
        story = _Story(band, _union([_across(box) for box in band]))
        while stories:
            columns = _union(stories[-1].columns + story.columns)
            if len(columns) == 1 or _starts_afresh(stories[-1], story):
                break
            upper = stories.pop().boxes
            upper += story.boxes
            story = _Story(upper, columns)
        stories.append(story)
    return [story.boxes for story in stories]


def _starts_afresh(upper: _Story, lower: _Story) -> bool:
    """Columns may flow past a wide gap or restart below it. The order of drawing tells which."""
    if lower.boxes[0].top - max(box.bottom for box in upper.boxes[-20:]) < _WIDE_BAND_POINTS:
        return False
    above, below = (
        [box.lines[0].runs[0].drawn for box in story.boxes if len(box.lines) > 2]
        for story in (upper, lower)
    )
    return len(upper.columns) > 1 and len(above) > 1 and max(above) < min(below, default=-1)


def _across(box: Box) -> Span:
    return box.left, box.right - _GUTTER_OVERLAP_POINTS


def _union(spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def _split(boxes: list[Box], extent: Callable[[Box], Span]) -> list[list[Box]]:
    """Group the boxes whose extents overlap."""
    groups: list[list[Box]] = []
    reach = -math.inf
    for box in sorted(boxes, key=extent):
        start, end = extent(box)
        if start > reach or not groups:
            groups.append([])
        groups[-1].append(box)
        reach = max(reach, end)
    return groups
