"""Partitions around centres, which the searches for round clusters share.

These functions are quickest on points in Fortran order, which they then need not copy.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ggc.kernels.centres import add_members, add_own_squares, fill_nearest, fill_squares

_BLOCK = 256


class Clusters(NamedTuple):
    """A labelling with its clusters' sizes and means, and each point's squared distance to its."""

    labels: np.ndarray
    sizes: np.ndarray
    means: np.ndarray
    squares: np.ndarray

    def scatters(self) -> np.ndarray:
        """Return each cluster's sum of squared distances to its mean."""
        return np.bincount(self.labels, self.squares, len(self.sizes))

    def between(self) -> float:
        """Return the between-cluster sum of squares."""
        offsets = self.means - self.sizes @ self.means / len(self.labels)
        return float(self.sizes @ np.einsum("ij,ij->i", offsets, offsets))

    def variance_ratio(self) -> float:
        """Return the inverse of the Calinski-Harabasz index. Lower is better.

        On a line that would fall with k without end, so there it is multiplied by k.
        """
        n, k = len(self.labels), np.count_nonzero(self.sizes)
        if not 1 < k < n:
            return np.inf
        ratio = self.squares.sum() * (k - 1) / (self.between() * (n - k))
        return ratio * k if self.means.shape[1] == 1 else ratio


def describe(points: np.ndarray, labels: np.ndarray, k: int) -> Clusters:
    """Measure the clusters numbered 0 to k - 1. An empty one has its mean at the origin."""
    sizes, means = _sizes_and_means(points, labels, k)
    return Clusters(labels, sizes, means, own_squares(points, labels, means))


def cluster_sums(points: np.ndarray, labels: np.ndarray, k: int) -> np.ndarray:
    """Return the sum of each cluster's points."""
    sums = np.zeros((k, points.shape[1]))
    add_members(_columns(points), labels, sums)
    return sums


def own_squares(points: np.ndarray, labels: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Return each point's squared distance to the centre that its label names."""
    squares = np.zeros(len(points))
    add_own_squares(_columns(points), labels, np.array(centres, order="C"), squares)
    return squares


def nearest_centres(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Return the index of each point's nearest centre, the lowest in a tie."""
    labels, squares = np.zeros(len(points), np.int64), np.full(len(points), np.inf)
    fill_nearest(_columns(points), np.array(centres, order="C"), labels, squares, np.empty(_BLOCK))
    return labels


def voronoi(points: np.ndarray, centres: np.ndarray) -> Clusters:
    """Give each point to its nearest centre, and measure the clusters."""
    return describe(points, nearest_centres(points, centres), len(centres))


def squared_distances(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Return a row per centre of squared distances to the points."""
    squares = np.empty((len(centres), len(points)))
    columns = _columns(points)
    for centre, row in zip(np.array(centres, order="C"), squares, strict=True):
        fill_squares(columns, 0, centre, row)
    return squares


def least_variance_ratio(points: np.ndarray, labellings: Iterable[np.ndarray]) -> int:
    """Return which labelling has the best Calinski-Harabasz index."""
    measured = (describe(points, labels, labels.max() + 1) for labels in labellings)
    return int(np.argmin([clusters.variance_ratio() for clusters in measured]))


def lloyd(points: np.ndarray, centres: np.ndarray, steps: int) -> np.ndarray:
    """Move each centre to the mean of its nearest points, up to `steps` times."""
    for _ in range(steps):
        sizes, means = _sizes_and_means(points, nearest_centres(points, centres), len(centres))
        moved = np.where(sizes[:, None] > 0, means, centres)
        if (moved == centres).all():
            break
        centres = moved
    return centres


def spread_centres(points: np.ndarray, k: int, rng: np.random.Generator) -> np.ndarray:
    """Draw k points by greedy k-means++, so that every leading part of them is well spread too.

    scikit-learn's expands the squares, and so repeats points when one lies very far out.
    """
    points = np.asfortranarray(points)
    chosen = [rng.integers(len(points))]
    nearest = squared_distances(points, points[chosen])[0]
    for _ in range(k - 1):
        trials = draw_weighted(nearest, rng, 2 + int(np.log(k)))
        outcomes = np.minimum(squared_distances(points, points[trials]), nearest)
        best = outcomes.sum(axis=1).argmin()
        chosen.append(trials[best])
        nearest = outcomes[best]
    return points[chosen]


def draw_weighted(
    weights: np.ndarray, rng: np.random.Generator, size: int | tuple[int, int] = 1
) -> np.ndarray:
    """Draw indices in proportion to `weights`, with replacement; index 0 if all are zero."""
    cumulative = np.cumsum(weights)
    return np.searchsorted(cumulative, (1 - rng.random(size)) * cumulative[-1])


def _sizes_and_means(
    points: np.ndarray, labels: np.ndarray, k: int
) -> tuple[np.ndarray, np.ndarray]:
    sizes = np.bincount(labels, minlength=k)
    return sizes, cluster_sums(points, labels, k) / np.maximum(sizes, 1)[:, None]


def _columns(points: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(points.T)
