"""Distances from points to centres.

Points come as ``columns``, one row per feature, so that the inner loops run over many points at
once whatever the dimension.
"""

import numpy as np

from ggc.kernels.jit import lean_kernel


@lean_kernel
def fill_squares(columns: np.ndarray, start: int, centre: np.ndarray, squares: np.ndarray) -> None:
    """Fill `squares` with the squared distances to `centre` of the points from `start` on."""
    for i in range(len(squares)):
        squares[i] = 0.0
    for feature in range(len(centre)):
        values, target = columns[feature, start:], centre[feature]
        for i in range(len(squares)):
            squares[i] += (values[i] - target) * (values[i] - target)


@lean_kernel
def fill_nearest(
    columns: np.ndarray,
    centres: np.ndarray,
    labels: np.ndarray,
    squares: np.ndarray,
    scratch: np.ndarray,
) -> None:
    """Lower `squares` and set `labels` where a centre is nearer, in blocks the size of scratch."""
    for start in range(0, len(labels), len(scratch)):
        block = scratch[: len(labels) - start]
        nearest, lowest = labels[start:], squares[start:]
        for cluster in range(len(centres)):
            fill_squares(columns, start, centres[cluster], block)
            for i in range(len(block)):
                if block[i] < lowest[i]:
                    lowest[i] = block[i]
                    nearest[i] = cluster


@lean_kernel
def add_members(columns: np.ndarray, labels: np.ndarray, sums: np.ndarray) -> None:
    """Add each point to its cluster's row of `sums`."""
    for feature in range(len(columns)):
        for i in range(len(labels)):
            sums[labels[i], feature] += columns[feature, i]


@lean_kernel
def add_own_squares(
    columns: np.ndarray, labels: np.ndarray, centres: np.ndarray, squares: np.ndarray
) -> None:
    """Add to `squares` each point's squared distance to its own cluster's centre."""
    for feature in range(len(columns)):
        for i in range(len(labels)):
            gap = columns[feature, i] - centres[labels[i], feature]
            squares[i] += gap * gap
