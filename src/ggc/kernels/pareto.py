"""Pareto dominance and the survival rules of SPEA2, NSGA-II and PESA-II.

``costs`` always has one row per individual and one column per objective, all finite and all
minimized. The survival rules return row indices.
"""

import numpy as np
from scipy.spatial.distance import cdist

from ggc.kernels.jit import lean_kernel


@lean_kernel
def _compare(costs: np.ndarray, dominates: np.ndarray) -> None:
    size, n_objectives = costs.shape
    for a in range(size):
        for b in range(size):
            better, worse = False, False
            for objective in range(n_objectives):
                better |= costs[a, objective] < costs[b, objective]
                worse |= costs[a, objective] > costs[b, objective]
            dominates[a, b] = better and not worse


def dominance(costs: np.ndarray) -> np.ndarray:
    """Return the matrix whose entry (a, b) says that a is nowhere worse than b, and differs."""
    dominates = np.empty((len(costs), len(costs)), bool)
    _compare(np.array(costs, dtype=np.float64, order="C"), dominates)
    return dominates


def front_ranks(costs: np.ndarray) -> np.ndarray:
    """Return each row's front: 0 if nothing dominates it, 1 if only front 0 does, and so on."""
    dominates = dominance(costs)
    dominators = dominates.sum(axis=0)
    ranks = np.full(len(costs), -1)
    rank = 0
    while (front := (dominators == 0) & (ranks < 0)).any():
        ranks[front] = rank
        dominators -= dominates[front].sum(axis=0)
        rank += 1
    return ranks


def distinct(costs: np.ndarray) -> np.ndarray:
    """Return the first row of each set of equal rows, sorted by the objectives in turn."""
    order = np.lexsort(costs.T[::-1])
    return order[np.append(True, np.diff(costs[order], axis=0).any(axis=1))]


def non_dominated(costs: np.ndarray) -> np.ndarray:
    """Return the Pareto front without repeats, sorted by the first objective."""
    rows = distinct(costs)
    return rows[~dominance(costs[rows]).any(axis=0)]


def range_scaled(costs: np.ndarray) -> np.ndarray:
    """Stretch each objective to [0, 1]. A constant one becomes 0."""
    spans = np.ptp(costs, axis=0)
    return (costs - costs.min(axis=0)) / np.where(spans > 0, spans, 1)


def spea2_survival(costs: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Return SPEA2's next archive and its members' fitness, both fittest (lowest) first.

    Fitness is below 1 exactly for the non-dominated (Zitzler, Laumanns & Thiele, 2001).
    """
    dominates = dominance(costs)
    scaled = range_scaled(costs)
    distances = cdist(scaled, scaled)
    neighbour = min(int(np.sqrt(len(costs))), len(costs) - 1)
    density = 1 / (np.partition(distances, neighbour, axis=1)[:, neighbour] + 2)
    fitness = dominates.sum(axis=1) @ dominates + density
    archive = np.argsort(fitness, kind="stable")[: max(size, np.count_nonzero(fitness < 1))]
    if len(archive) > size:
        archive = archive[_least_crowded(distances[np.ix_(archive, archive)], size)]
    return archive, fitness[archive]


def _least_crowded(distances: np.ndarray, size: int) -> np.ndarray:
    """Drop the member closest to another until `size` remain. Further neighbours break ties."""
    kept = np.ones(len(distances), bool)
    np.fill_diagonal(distances, np.inf)
    for _ in range(len(distances) - size):
        nearest = distances.min(axis=1)
        tied = np.flatnonzero(nearest == nearest.min())
        crowded = tied[np.lexsort(np.sort(distances[tied], axis=1).T[::-1])[0]]
        kept[crowded] = False
        distances[crowded, :] = distances[:, crowded] = np.inf
    return kept


def crowding_distances(costs: np.ndarray, ranks: np.ndarray) -> np.ndarray:
    """Sum the range-scaled gaps between each row's neighbours on its front; inf at the ends."""
    crowding = np.zeros(len(costs))
    for objective in range_scaled(costs).T:
        order = np.lexsort((objective, ranks))
        values, fronts = objective[order], ranks[order]
        gaps = np.full(len(costs), np.inf)
        gaps[1:-1] = np.where(fronts[2:] == fronts[:-2], values[2:] - values[:-2], np.inf)
        crowding[order] += gaps
    return crowding


def nsga2_survival(costs: np.ndarray, size: int) -> np.ndarray:
    """Return NSGA-II's survivors, best first: by front, then by room on it (Deb et al., 2002).

    Repeated costs survive once, since many genomes spell one partition and would fill the
    population with copies.
    """
    rows = distinct(costs)
    ranks = front_ranks(costs[rows])
    return rows[np.lexsort((-crowding_distances(costs[rows], ranks), ranks))[:size]]


def grid_cells(costs: np.ndarray, divisions: int) -> np.ndarray:
    """Number the occupied cells of a grid over the objectives, and return each row's cell."""
    steps = np.minimum((range_scaled(costs) * divisions).astype(np.int64), divisions - 1)
    return np.unique(steps @ divisions ** np.arange(costs.shape[1]), return_inverse=True)[1]


def pesa2_survival(
    costs: np.ndarray, size: int, divisions: int, rng: np.random.Generator
) -> np.ndarray:
    """Return PESA-II's next archive: the front, thinned in its fullest cells (Corne et al.)."""
    front = non_dominated(costs)
    if len(front) <= size:
        return front
    front = rng.permutation(front)
    cells = grid_cells(costs[front], divisions)
    by_cell = np.argsort(cells, kind="stable")
    place_in_cell = np.arange(len(front)) - np.searchsorted(cells[by_cell], cells[by_cell])
    return front[by_cell[np.argsort(place_in_cell, kind="stable")[:size]]]


def pesa2_parents(
    costs: np.ndarray, count: int, divisions: int, rng: np.random.Generator
) -> np.ndarray:
    """Draw parents from an archive: an occupied cell uniformly, then one of its members."""
    cells = grid_cells(costs, divisions)
    occupancy = np.bincount(cells)
    return rng.choice(len(costs), count, p=1 / (occupancy[cells] * len(occupancy)))
