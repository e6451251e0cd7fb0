"""Consensus among partitions: the queen ant's rounds, and the ART1 network.

``partitions`` has one row of labels per clustering, with -1 for outliers. Each cluster is a
hyperedge, a column of the binary matrix H, which the labels stand for.
"""

from collections.abc import Sequence
from typing import Protocol, Self

import numpy as np
from joblib import Parallel, delayed

from ggc.search.heaps.plane import Habits, Sorting

_CHOICE_BIAS = 0.01


class Ants(Protocol):
    def sort(self, habits: Habits, rng: np.random.Generator) -> Sorting: ...
    def agreement(self, partitions: np.ndarray) -> np.ndarray: ...
    def informed(self, agreement: np.ndarray) -> Self: ...


def agreement(partitions: np.ndarray, items: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Return entries of Z = H·Hᵀ/r, the share of partitions that put two items together."""
    votes = np.zeros(np.broadcast_shapes(items.shape, others.shape), np.float32)
    for labels in partitions:
        votes += (labels[items] == labels[others]) & (labels[items] >= 0)
    return votes / len(partitions)


def run_colonies(
    ants: Ants, colonies: Sequence[Habits], n_jobs: int | None, rng: np.random.Generator
) -> list[Sorting]:
    """Run the colonies on threads. Each has its own generator, so their number changes nothing."""
    runs = map(delayed(ants.sort), colonies, rng.spawn(len(colonies)))
    return Parallel(n_jobs, prefer="threads")(runs)


def queen_consensus(
    ants: Ants,
    colonies: Sequence[Habits],
    rounds: int,
    n_jobs: int | None,
    rng: np.random.Generator,
) -> Sorting:
    """Let the colonies recluster their own agreement until it stops changing.

    The result is the last round's sorting with fewest outliers, and of those the most agreed on.
    """
    sortings, previous = run_colonies(ants, colonies, n_jobs, rng), None
    for _ in range(rounds):
        shared = ants.agreement(np.array([sorting.labels for sorting in sortings]))
        if previous is not None and np.array_equal(shared, previous):
            break
        sortings, previous = run_colonies(ants.informed(shared), colonies, n_jobs, rng), shared
    shared = ants.agreement(np.array([sorting.labels for sorting in sortings]))

    def faults(sorting: Sorting) -> tuple[int, float]:
        dissent = np.abs(ants.agreement(sorting.labels[None]) - shared).sum()
        return int(np.count_nonzero(sorting.labels < 0)), dissent

    return min(sortings, key=faults)


def art_consensus(partitions: np.ndarray, vigilance: float) -> np.ndarray:
    """Cluster the rows of H with ART1. An item that is an outlier everywhere stays -1.

    Equal rows are shown once, the commonest first, so the items' order hardly matters.
    """
    rows, first, row_of, counts = np.unique(
        np.maximum(partitions.T, -1),
        axis=0,
        return_index=True,
        return_inverse=True,
        return_counts=True,
    )
    order = [row for row in np.lexsort((first, -counts)) if rows[row].max() >= 0]
    prototypes, labels = np.empty((0, rows.shape[1]), rows.dtype), np.full(len(rows), -1)
    while True:
        before = prototypes.copy()
        for row in order:
            x = rows[row]
            shared = (prototypes == x) & (x >= 0)
            overlaps = shared.sum(axis=1)
            resonant = overlaps / np.count_nonzero(x >= 0) >= vigilance
            if resonant.any():
                choice = overlaps / (_CHOICE_BIAS + (prototypes >= 0).sum(axis=1))
                labels[row] = winner = np.argmax(np.where(resonant, choice, -1))
                prototypes[winner, ~shared[winner]] = -1
            else:
                labels[row], prototypes = len(prototypes), np.vstack([prototypes, x])
        if np.array_equal(before, prototypes):
            return labels[row_of.ravel()]
