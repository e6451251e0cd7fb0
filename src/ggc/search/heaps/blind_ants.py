"""Yang and Kamel's colony, whose ants wander at random and compare objects by distance."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ggc.kernels.pick_and_drop import Senses
from ggc.search.heaps.ensembles import agreement
from ggc.search.heaps.plane import Habits, Sorting, read_heaps, sort_objects

MAX_POINTS = 5000
_REPRESENTATIVES = 10


@dataclass(frozen=True)
class BlindAnts:
    """Ants on a square table of distances."""

    distances: np.ndarray
    alphas: Sequence[float]

    def sort(self, habits: Habits, rng: np.random.Generator) -> Sorting:
        """Sort once per alpha, keep the most valid heaps, and attach the outliers near them."""
        scaled = (self.distances / (self.distances.mean() or 1)).astype(np.float32)
        senses = Senses(scaled, np.empty((len(scaled), 0), np.int32))
        runs = [sort_objects(senses, habits, alpha, rng) for alpha in self.alphas]
        scores = np.array([validity(self.distances, read_heaps(run)) for run in runs])
        positions = runs[scores.argmax()]
        return Sorting(attach_outliers(self.distances, read_heaps(positions)), positions, scores)

    def agreement(self, partitions: np.ndarray) -> np.ndarray:
        items = np.arange(partitions.shape[1])
        return agreement(partitions, items[:, None], items)

    def informed(self, agreement: np.ndarray) -> Self:
        """Return ants that compare objects by how seldom earlier colonies put them together."""
        return replace(self, distances=1 - agreement)


def validity(distances: np.ndarray, labels: np.ndarray) -> float:
    """Return a silhouette on each cluster's representatives, in which outliers score 0."""
    if labels.max() < 1:
        return 0.0
    members = np.flatnonzero(labels >= 0)
    gaps = _gaps(distances, labels)
    own = gaps[members, labels[members]]
    gaps[members, labels[members]] = np.inf
    foreign = gaps[members].min(axis=1)
    larger = np.maximum(own, foreign)
    return float(np.sum((foreign - own) / np.where(larger > 0, larger, 1)) / len(labels))


def attach_outliers(distances: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Give an outlier to its nearest cluster if some member is as far from its representatives."""
    if labels.max() < 0:
        return labels
    gaps = _gaps(distances, labels)
    reach = np.where(labels[:, None] == np.arange(gaps.shape[1]), gaps, 0).max(axis=0)
    nearest = gaps.argmin(axis=1)
    return np.where((labels < 0) & (gaps.min(axis=1) <= reach[nearest]), nearest, labels)


def _gaps(distances: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return each object's distance to each cluster's nearest representative other than itself."""
    gaps = np.empty((len(labels), labels.max() + 1))
    for cluster in range(gaps.shape[1]):
        members = np.flatnonzero(labels == cluster)
        chosen, nearest = [], np.full(len(members), np.inf)
        for _ in range(min(_REPRESENTATIVES, len(members))):
            farthest = nearest.argmax()
            chosen.append(members[farthest])
            nearest = np.minimum(nearest, distances[members[farthest], members])
            nearest[farthest] = -1
        rows = distances[chosen]
        rows[np.arange(len(chosen)), chosen] = np.inf
        gaps[:, cluster] = rows.min(axis=0)
    return gaps
