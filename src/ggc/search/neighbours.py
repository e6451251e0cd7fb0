"""Exact nearest neighbours: a k-d tree in few dimensions, blocks of distances otherwise."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from joblib import effective_n_jobs
from scipy import sparse
from scipy.spatial import KDTree
from sklearn.metrics import pairwise_distances
from sklearn.preprocessing import normalize

from ggc.kernels.nearest import smallest_per_row

Points: TypeAlias = Any  # A dense array or a CSR matrix, one row per point.

_MINKOWSKI_POWERS = {"euclidean": 2, "manhattan": 1, "chebyshev": np.inf}
_MAX_TREE_DIMENSION = 10
_BLOCK_ENTRIES = 2**20
_MIN_THREADED_QUERIES = 2000


class Neighbours(NamedTuple):
    """One row per query, nearest first."""

    indices: np.ndarray
    distances: np.ndarray


def nearest_neighbours(
    points: Points, count: int, *, metric: str = "euclidean", n_jobs: int | None = None
) -> Neighbours:
    """Find each point's `count` nearest other points, or all others if there are fewer."""
    found = query_neighbours(points, points, count + 1, metric=metric, n_jobs=n_jobs)
    n, width = found.indices.shape
    dropped = found.indices == np.arange(n)[:, None]
    # Among many duplicates a point may miss its own list, which then loses its last entry.
    dropped[~dropped.any(axis=1), -1] = True
    return Neighbours(*(table[~dropped].reshape(n, width - 1) for table in found))


def query_neighbours(
    points: Points,
    queries: Points,
    count: int,
    *,
    metric: str = "euclidean",
    n_jobs: int | None = None,
) -> Neighbours:
    """Find the `count` rows of `points` nearest to each query, whatever the number of threads.

    `metric` is one of scikit-learn's. Cosine distances come back as chords of the unit sphere,
    which rank alike and obey the triangle inequality.
    """
    count = min(count, points.shape[0])
    threads = effective_n_jobs(n_jobs) if queries.shape[0] >= _MIN_THREADED_QUERIES else 1
    if metric == "cosine":
        points, queries, metric = normalize(points), normalize(queries), "euclidean"
    if not sparse.issparse(points) and sparse.issparse(queries):
        points = sparse.csr_array(points)
    if (
        not sparse.issparse(points)
        and metric in _MINKOWSKI_POWERS
        and points.shape[1] <= _MAX_TREE_DIMENSION
    ):
        distances, indices = KDTree(points, leafsize=16, balanced_tree=False).query(
            queries, count, p=_MINKOWSKI_POWERS[metric], workers=threads
        )
        return Neighbours(indices.reshape(-1, count), distances.reshape(-1, count))
    return _search_blocks(points, queries, count, metric, threads)


def map_in_threads(function: Callable[[Any], Any], items: Iterable[Any], threads: int) -> list[Any]:
    """Return the function of each item, in order."""
    if threads == 1:
        return list(map(function, items))
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(function, items))


def _search_blocks(
    points: Points, queries: Points, count: int, metric: str, threads: int
) -> Neighbours:
    rows = max(16, _BLOCK_ENTRIES // points.shape[0])
    by_products = metric == "euclidean" and not sparse.issparse(points)
    if by_products:
        # Centring keeps |q|² - 2qp + |p|² accurate for data far from the origin.
        centre = points.mean(axis=0)
        centred = points - centre
        factors = np.vstack([-2 * centred.T, np.einsum("ij,ij->i", centred, centred)])

    def search(start: int) -> tuple[np.ndarray, np.ndarray]:
        block = queries[start : start + rows]
        if not by_products:
            return smallest_per_row(pairwise_distances(block, points, metric=metric), count)
        padded = np.column_stack([block - centre, np.ones(len(block))])
        indices = smallest_per_row(padded @ factors, count)[1]
        return np.linalg.norm(points[indices] - block[:, None], axis=2), indices

    starts = range(0, queries.shape[0], rows)
    distances, indices = zip(*map_in_threads(search, starts, threads), strict=True)
    return Neighbours(np.vstack(indices), np.vstack(distances))
