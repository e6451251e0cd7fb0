"""The ants' plane: scattering objects, sorting them, and reading the heaps."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from ggc.kernels.pick_and_drop import EMPTY, SPEEDS, Plane, Senses, put_down, walk
from ggc.kernels.random import new_rng
from ggc.search.links import components

_CELLS_PER_OBJECT = 10
_MIN_SIDE = 12
_WINDOW = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)]


class Habits(NamedTuple):
    """How a colony's ants behave. Each acts `sweeps` times per object."""

    speed: str
    steepness: float
    n_ants: int
    sweeps: int


class Sorting(NamedTuple):
    """A colony's result: labels with -1 for outliers, and the objects' cells on the plane."""

    labels: np.ndarray
    positions: np.ndarray
    scores: np.ndarray  # the validity of each clustering that the colony chose from


def scatter(n: int, n_ants: int, rng: np.random.Generator) -> Plane:
    """Put n objects on random cells of a new plane."""
    side = _side(n)
    positions = np.column_stack(np.divmod(rng.choice(side**2, n, replace=False), side))
    return Plane(_grid(positions), positions, np.full(n_ants, EMPTY))


def sort_objects(
    senses: Senses, habits: Habits, alpha: float, rng: np.random.Generator
) -> np.ndarray:
    """Scatter the objects, let the ants work, and return the final positions."""
    n = len(senses.distances)
    # With an ant for every object, none would be left lying to start a heap.
    plane = scatter(n, min(habits.n_ants, max(1, n // 5)), rng)
    kernel_rng, speed = new_rng(int(rng.integers(2**63))), SPEEDS.index(habits.speed)
    walk(plane, senses, speed, float(alpha), float(habits.steepness), habits.sweeps * n, kernel_rng)
    for ant in range(len(plane.loads)):
        put_down(plane, ant, kernel_rng)
    return plane.positions


def adjacent_pairs(positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the pairs of objects on touching cells, both ways round and each with itself."""
    grid = _grid(positions)
    cells = (positions[:, None] + _WINDOW) % len(grid)
    around = grid[cells[..., 0], cells[..., 1]]
    return np.nonzero(around != EMPTY)[0], around[around != EMPTY]


def read_heaps(positions: np.ndarray) -> np.ndarray:
    """Label the groups of touching objects. One or two on their own are outliers, -1."""
    heaps = components(len(positions), *adjacent_pairs(positions))
    large = np.bincount(heaps) >= 3
    return np.where(large[heaps], np.cumsum(large)[heaps] - 1, -1)


def gather(labels: np.ndarray, positions: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Carry each cluster into one round heap near one of its objects, and set outliers apart."""
    side = _side(len(labels))
    free = np.pad(np.ones((side - 2, side - 2), bool), 1)
    cells, gathered = np.argwhere(np.ones_like(free)), positions.copy()
    sizes = np.bincount(labels[labels >= 0])
    for cluster in np.argsort(-sizes, kind="stable"):
        members = np.flatnonzero(labels == cluster)
        room = ndimage.distance_transform_edt(free).ravel()
        sites = cells[room >= min(np.sqrt(len(members) / np.pi) + 3, room.max())]
        site = sites[np.square(sites - positions[members[0]]).sum(axis=1).argmin()]
        spots = cells[free.ravel()]
        heap = spots[np.argsort(np.square(spots - site).sum(axis=1), kind="stable")[: len(members)]]
        gathered[members] = heap
        free[tuple(heap.T)] = False
    clear = ndimage.distance_transform_edt(free).ravel()
    lattice = (cells % 2 == 0).all(axis=1)
    loneliest = np.lexsort((rng.random(len(cells)), clear == 0, ~(lattice & (clear >= 2))))
    gathered[labels < 0] = cells[loneliest[: np.count_nonzero(labels < 0)]]
    return gathered


def _side(n: int) -> int:
    return max(_MIN_SIDE, int(np.ceil(np.sqrt(_CELLS_PER_OBJECT * n))))


def _grid(positions: np.ndarray) -> np.ndarray:
    grid = np.full((_side(len(positions)),) * 2, EMPTY, np.int32)
    grid[tuple(positions.T)] = np.arange(len(positions))
    return grid
