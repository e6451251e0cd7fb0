"""Ants that carry objects over a wrapping square plane (Lumer and Faieta; Yang and Kamel)."""

from typing import NamedTuple

import numpy as np

from ggc.kernels.jit import lean_kernel
from ggc.kernels.random import random_below, random_unit

SPEEDS = ("constant", "random", "decreasing")
EMPTY = -1


class Plane(NamedTuple):
    """Where everything is. A carried object moves with its ant, and is not on the grid."""

    grid: np.ndarray  # the object resting on each cell, or EMPTY
    positions: np.ndarray  # each object's row and column
    loads: np.ndarray  # the object that each ant carries, or EMPTY


class Senses(NamedTuple):
    """How unlike two objects are, on a scale where a typical pair has 1.

    With no columns in `neighbours`, `distances` is square. Otherwise it gives the distances to
    those neighbours, and all other objects are at 1.
    """

    distances: np.ndarray
    neighbours: np.ndarray


@lean_kernel
def similarity(plane: Plane, senses: Senses, item: int, tolerance: float) -> float:
    """Return f, how well an object fits among those that rest in the 3 by 3 window around it."""
    side, total = len(plane.grid), 0.0
    for down in range(-1, 2):
        row = _wrap(plane.positions[item, 0] + down, side)
        for right in range(-1, 2):
            other = plane.grid[row, _wrap(plane.positions[item, 1] + right, side)]
            if other != EMPTY and other != item:
                distance = 1.0 if senses.neighbours.shape[1] else senses.distances[item, other]
                for slot in range(senses.neighbours.shape[1]):
                    if senses.neighbours[item, slot] == other:
                        distance = senses.distances[item, slot]
                        break
                total += 1 - distance / tolerance
    return max(0.0, total / 9)


@lean_kernel
def walk(
    plane: Plane,
    senses: Senses,
    speed_model: int,
    alpha: float,
    steepness: float,
    steps: int,
    rng: np.ndarray,
) -> None:
    """Let each ant act `steps` times. Ants that know neighbours head for one of them."""
    grid, positions, loads = plane
    side, known = len(grid), senses.neighbours.shape[1]
    top_speed = side / 2
    for step in range(steps):
        late = step / steps
        c = 4 * steepness if late >= 0.9 else steepness
        for ant in range(len(loads)):
            speed = top_speed / 2
            if speed_model > 0:
                reach = (top_speed - 1) * (1 - late if speed_model == 2 else 1.0)
                speed = 1 + random_unit(rng) * reach
            loaded = loads[ant] != EMPTY
            item = loads[ant] if loaded else random_below(len(positions), rng)
            row, column = positions[item, 0], positions[item, 1]
            drops = False
            if grid[row, column] == (EMPTY if loaded else item):
                f = similarity(plane, senses, item, alpha * (1 + (speed - 1) / top_speed))
                drops = f > 0 and random_unit(rng) < 2 / (1 + np.exp(-c * f)) - 1
                grid[row, column] = item if drops else EMPTY
                loads[ant] = EMPTY if drops else item
            if loaded and not drops:
                if known:
                    guide = senses.neighbours[item, random_below(known, rng)]
                    row = positions[guide, 0] + random_below(3, rng) - 1
                    column = positions[guide, 1] + random_below(3, rng) - 1
                else:
                    angle = 2 * np.pi * random_unit(rng)
                    row += int(np.floor(speed * np.sin(angle) + 0.5))
                    column += int(np.floor(speed * np.cos(angle) + 0.5))
                positions[item, 0], positions[item, 1] = _wrap(row, side), _wrap(column, side)
                # An ant gives up now and then, or outliers would soon occupy the whole colony.
                if known and random_unit(rng) < 0.02:
                    put_down(plane, ant, rng)


@lean_kernel
def put_down(plane: Plane, ant: int, rng: np.ndarray) -> None:
    """Leave an ant's load, if any, on a random free cell."""
    item, side = plane.loads[ant], len(plane.grid)
    while plane.loads[ant] != EMPTY:
        row, column = random_below(side, rng), random_below(side, rng)
        if plane.grid[row, column] == EMPTY:
            plane.grid[row, column], plane.loads[ant] = item, EMPTY
            plane.positions[item, 0], plane.positions[item, 1] = row, column


@lean_kernel
def _wrap(index: int, side: int) -> int:
    return index + side if index < 0 else index - side if index >= side else index
