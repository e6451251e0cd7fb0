"""Repeated points, which would fill each other's neighbour lists and hide the rest of the data."""

import numpy as np
from scipy import sparse

from ggc.search.neighbours import Points, nearest_neighbours


def distinct_rows(points: Points) -> tuple[np.ndarray, np.ndarray]:
    """Return where each distinct row first occurs, and for every row which of those it equals."""
    if sparse.issparse(points):
        rows = points.copy()
        rows.sum_duplicates()
        rows.eliminate_zeros()
        spans = map(slice, rows.indptr, rows.indptr[1:])
        keys = np.array([rows.indices[s].tobytes() + rows.data[s].tobytes() for s in spans], object)
    else:
        rows = np.ascontiguousarray(points + 0.0)  # Adding turns -0.0 into 0.0.
        keys = rows.view(f"V{rows.itemsize * rows.shape[1]}").ravel()
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    return first, inverse


def scatter_copies(
    points: np.ndarray, first: np.ndarray, inverse: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Move each repeat a little way into the gap around its original, so that it adds density."""
    copies = np.flatnonzero(first[inverse] != np.arange(len(points)))
    if not len(copies):
        return points
    gaps = nearest_neighbours(points[first], 1).distances[inverse[copies]]
    # Columns in small units must not be swamped.
    spreads = np.minimum(0.35 * gaps / np.sqrt(points.shape[1]), 0.2 * points.std(axis=0))
    scattered = points.copy()
    scattered[copies] += spreads * rng.normal(size=spreads.shape)
    return scattered
