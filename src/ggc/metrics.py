"""Scores for a clustering against known classes, and for Pareto fronts.

A front is an array with one row per solution and one column per objective, all minimized.
Put the objectives of fronts that you compare on one scale first, with `scale_fronts`.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import linear_sum_assignment
from scipy.spatial import KDTree
from scipy.stats import entropy
from sklearn.metrics.cluster import contingency_matrix
from sklearn.utils import check_array, check_consistent_length, column_or_1d

from ggc.kernels.pareto import grid_cells, non_dominated, range_scaled

__all__ = [
    "clustering_accuracy",
    "coverage",
    "f_measure",
    "front_entropy",
    "generational_distance",
    "hypervolume",
    "inverted_generational_distance",
    "reference_front",
    "scale_fronts",
]


def clustering_accuracy(labels_true: ArrayLike, labels_pred: ArrayLike) -> float:
    """Return the share of items that agree under the best one-to-one matching of labels.

    An item predicted as -1, an outlier, is in no cluster and counts as wrong.

    >>> clustering_accuracy([0, 0, 1, 1], [1, 1, 1, 0])
    0.75
    """
    counts, class_sizes = _counts(labels_true, labels_pred)
    return float(counts[linear_sum_assignment(counts, maximize=True)].sum() / class_sizes.sum())


def f_measure(labels_true: ArrayLike, labels_pred: ArrayLike) -> float:
    """Return each class's F1 with its best cluster, averaged with the classes' sizes as weights.

    An item predicted as -1, an outlier, is in no cluster and lowers its class's recall.
    """
    counts, class_sizes = _counts(labels_true, labels_pred)
    f1 = 2 * counts / (class_sizes[:, None] + counts.sum(axis=0))
    return float(np.average(f1.max(axis=1, initial=0), weights=class_sizes))


def hypervolume(front: ArrayLike, reference: ArrayLike) -> float:
    """Return the volume that the front dominates, up to the reference point. Higher is better.

    >>> hypervolume([(1, 3), (2, 2), (3, 1)], reference=(4, 4))
    6.0
    """
    costs, (corner,) = _fronts(front, np.atleast_2d(np.asarray(reference)))
    return _volume(costs[(costs < corner).all(axis=1)], corner)


def coverage(front: ArrayLike, other: ArrayLike) -> float:
    """Return the share of `other` that some member of `front` equals or dominates.

    The measure is not symmetric, so report both directions.
    """
    ours, theirs = _fronts(front, other)
    return float(np.mean([(ours <= member).all(axis=1).any() for member in theirs]))


def generational_distance(front: ArrayLike, reference: ArrayLike) -> float:
    """Return GD, how far the front lies from a reference front. Lower is better.

    This is Van Veldhuizen's form, ``sqrt(sum of squared distances) / len(front)``. Some
    libraries report the plain mean distance instead.
    """
    costs, target = _fronts(front, reference)
    return float(np.linalg.norm(KDTree(target).query(costs)[0]) / len(costs))


def inverted_generational_distance(front: ArrayLike, reference: ArrayLike) -> float:
    """Return IGD, how far the reference front lies from the front. Lower is better."""
    return generational_distance(reference, front)


def front_entropy(front: ArrayLike, divisions: int = 10) -> float:
    """Return how evenly the front fills a grid over its own range, in nats. Higher is better."""
    if divisions < 1:
        raise ValueError(f"divisions={divisions} leaves no grid. Use 1 or more.")
    (costs,) = _fronts(front)
    return float(entropy(np.bincount(grid_cells(costs, divisions))))


def reference_front(*fronts: ArrayLike) -> np.ndarray:
    """Return the non-dominated members of all the fronts, the usual reference for GD and IGD."""
    union = np.vstack(_fronts(*fronts))
    return union[non_dominated(union)]


def scale_fronts(*fronts: ArrayLike) -> list[np.ndarray]:
    """Return the fronts with each objective stretched to [0, 1] over all of them together."""
    arrays = _fronts(*fronts)
    return np.split(range_scaled(np.vstack(arrays)), np.cumsum([len(a) for a in arrays])[:-1])


def _counts(labels_true: ArrayLike, labels_pred: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Return the class-by-cluster table without the outliers' column, and the classes' sizes."""
    classes, clusters = column_or_1d(labels_true), column_or_1d(labels_pred)
    check_consistent_length(classes, clusters)
    if not len(classes):
        raise ValueError("There are no labels to compare.")
    counts = contingency_matrix(classes, clusters)
    return counts[:, np.unique(clusters) != -1], counts.sum(axis=1)


def _fronts(*fronts: ArrayLike) -> list[np.ndarray]:
    arrays = [check_array(front, dtype=np.float64, input_name="front") for front in fronts]
    widths = [array.shape[1] for array in arrays]
    if len(set(widths)) > 1:
        raise ValueError(f"The inputs must share their objectives, but they have {widths} of them.")
    return arrays


def _volume(costs: np.ndarray, corner: np.ndarray) -> float:
    """Sum slices along the last objective, each as wide as what the members below it dominate."""
    if len(corner) == 1:
        return float(corner[0] - costs.min(initial=corner[0]))
    costs = costs[np.argsort(costs[:, -1])]
    heights = np.diff(costs[:, -1], append=corner[-1])
    if len(corner) == 2:
        return float(heights @ (corner[0] - np.minimum.accumulate(costs[:, 0])))
    slices = (_volume(costs[: i + 1, :-1], corner[:-1]) for i in range(len(costs)))
    return float(heights @ np.fromiter(slices, float))
