"""Labels on a drawing, each as near to its place as it can be without covering another."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

_LONGEST_TEXT = 34
_GRID_STEP = 6
_SPACING = 9
_NARROW = " ,.-ijlrtfI"
_MIDDLING = "abcdeghknopqsuvxyz0123456789"


class Area(NamedTuple):
    """A rectangle centred on (x, y)."""

    x: float
    y: float
    width: float
    height: float


class Label(NamedTuple):
    """Text of a font size in a box, centred on (x, y), that also holds a round badge."""

    text: str
    size: float
    x: float
    y: float

    @property
    def width(self) -> int:
        # The reader's font is unknown, so this errs on the wide side.
        ems = sum(0.3 if c in _NARROW else 0.58 if c in _MIDDLING else 0.78 for c in self.text)
        return round((ems + 0.9) * self.size) + self.height

    @property
    def height(self) -> int:
        return round(1.85 * self.size)


def shorten(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1].rstrip(" ,") + "…"


def keep_apart(
    labels: Sequence[Label], width: int, height: int, obstacles: Sequence[Area] = ()
) -> list[Label | None]:
    """Earlier labels choose first. One for which no room is left becomes None."""
    y, x = np.ogrid[0:height:_GRID_STEP, 0:width:_GRID_STEP]
    taken: list[Area | Label] = list(obstacles)
    placed: list[Label | None] = []
    for label in labels:
        across, down = label.width + 2 * _SPACING, label.height + 2 * _SPACING
        blocked = (abs(2 * x - width) > width - across) | (abs(2 * y - height) > height - down)
        for other in taken:
            beside = 2 * abs(x - other.x) < across + other.width
            blocked |= beside & (2 * abs(y - other.y) < down + other.height)
        if blocked.all():
            placed.append(None)
            continue
        distance = np.where(blocked, np.inf, (x - label.x) ** 2 + (y - label.y) ** 2)
        row, column = np.unravel_index(distance.argmin(), distance.shape)
        moved = label._replace(x=int(x[0, column]), y=int(y[row, 0]))
        taken.append(moved)
        placed.append(moved)
    return placed
