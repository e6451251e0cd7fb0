"""Map-reduce k-means over the row blocks of a NumPy, memory-mapped or Dask array."""

from collections.abc import Callable, Iterator
from functools import partial
from math import isqrt
from typing import Any, NamedTuple

import numpy as np
from joblib import Parallel, delayed
from sklearn.utils import assert_all_finite

from ggc.search.centres import cluster_sums, nearest_centres, own_squares, squared_distances

_BLOCK_VALUES = 2**18
_MOST_PRUNED_FEATURES = 16


class Regions(NamedTuple):
    """Voronoi regions that hold points, and how many passes over the points it took."""

    centres: np.ndarray
    sizes: np.ndarray
    passes: int


def is_dask(points: Any) -> bool:
    """Tell a Dask collection without importing Dask."""
    return hasattr(points, "__dask_graph__")


def in_row_blocks(points: Any) -> Any:
    """Return a Dask array or DataFrame as an array of known length whose blocks are whole rows."""
    if hasattr(points, "to_dask_array"):
        points = points.to_dask_array(lengths=True)
    if points.ndim != 2 or 0 in points.shape:
        raise ValueError(f"X must have rows and columns, but its shape is {points.shape}.")
    if np.isnan(points.shape).any():
        points = points.copy().compute_chunk_sizes()
    return points.rechunk({1: -1})


def sample_rows(points: Any, count: int, rng: np.random.Generator) -> np.ndarray:
    """Return up to ``count`` rows in random order. The blocks do not influence which."""
    rows = np.sort(rng.choice(len(points), min(count, len(points)), replace=False))
    return rng.permutation(_checked(np.asarray(points[rows])))


def fit_regions(
    points: Any, centres: np.ndarray, max_passes: int, tolerance: float, n_jobs: int | None = None
) -> Regions:
    """Run Lloyd's steps until one lowers the squared error by at most ``tolerance`` of it."""
    for passes in range(1, max_passes + 1):  # noqa: B007
        totals = _total(points, centres, n_jobs)
        sizes, error, sums = totals[:, 0], totals[:, 1].sum(), totals[:, 2:]
        held = sizes > 0
        sizes, before, centres = sizes[held], centres[held], sums[held] / sizes[held, None]
        if sizes @ np.square(centres - before).sum(axis=1) <= tolerance * error:
            break
    return Regions(centres, sizes.astype(np.int64), passes)


def label_points(points: Any, centres: np.ndarray, labels: np.ndarray, n_jobs: int | None) -> Any:
    """Give each point its nearest centre's label. For a Dask array the result is one too."""
    label = partial(_block_labels, centres=centres, labels=labels)
    if is_dask(points):
        return points.map_blocks(label, drop_axis=1, meta=labels[:0])
    found, start = np.empty(len(points), labels.dtype), 0
    for block in _map_blocks(label, points, n_jobs):
        found[start : start + len(block)] = block
        start += len(block)
    return found


def row_blocks(points: np.ndarray) -> Iterator[np.ndarray]:
    """Yield views that are small enough to convert and to stay in the processor's cache."""
    step = max(1024, _BLOCK_VALUES // points.shape[1])
    return (points[start : start + step] for start in range(0, len(points), step))


def nearest_regions(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Do what `nearest_centres` does, sparing most comparisons where there are few dimensions.

    Points are grouped by the nearest of a few centres, the pivots. By the triangle inequality, a
    point's centre is at most twice as far from the pivot as the point is.
    """
    if len(points) < 10 * len(centres) or points.shape[1] > _MOST_PRUNED_FEATURES:
        return nearest_centres(points, centres)
    pivots = centres[: 2 * isqrt(len(centres))]
    groups = nearest_centres(points, pivots)
    squares, nearest = own_squares(points, groups, pivots), np.empty_like(groups)
    order = np.argsort(groups.astype(np.uint16), kind="stable")
    members = np.split(order, np.bincount(groups).cumsum()[:-1])
    for rows, spans in zip(members, squared_distances(centres, pivots), strict=False):
        close = np.flatnonzero(spans <= 4.001 * squares[rows].max(initial=0))
        nearest[rows] = close[nearest_centres(points.T.take(rows, axis=1).T, centres[close])]
    return nearest


def _total(points: Any, centres: np.ndarray, n_jobs: int | None) -> np.ndarray:
    """Return each region's count, squared error and coordinate sums."""
    zero = np.zeros((len(centres), centres.shape[1] + 2))
    if not is_dask(points):
        return sum(_map_blocks(partial(_block_totals, centres=centres), points, n_jobs), zero)
    totals = points.map_blocks(
        lambda block: _total(block, centres, 1)[None],
        new_axis=2,
        chunks=(1, *zero.shape),
        meta=zero[None],
    )
    return totals.sum(axis=0).compute()


def _map_blocks(
    function: Callable[[np.ndarray], np.ndarray], points: np.ndarray, n_jobs: int | None
) -> Iterator[np.ndarray]:
    """Results come in the blocks' order, so sums do not depend on the number of threads."""
    threads = Parallel(n_jobs or 1, backend="threading", return_as="generator")
    return threads(map(delayed(function), row_blocks(points)))


def _block_totals(block: np.ndarray, centres: np.ndarray) -> np.ndarray:
    block, count = _checked(block), len(centres)
    nearest = nearest_regions(block, centres)
    errors = np.bincount(nearest, own_squares(block, nearest, centres), count)
    sizes = np.bincount(nearest, minlength=count)
    return np.column_stack([sizes, errors, cluster_sums(block, nearest, count)])


def _block_labels(block: np.ndarray, centres: np.ndarray, labels: np.ndarray) -> np.ndarray:
    found = [labels[nearest_regions(_checked(rows), centres)] for rows in row_blocks(block)]
    return np.concatenate([labels[:0], *found])


def _checked(block: np.ndarray) -> np.ndarray:
    block = np.array(block, dtype=np.float64, order="F")
    assert_all_finite(block, input_name="X")
    return block
