"""Online k-means, which sees each point once and keeps only centroids."""

import numpy as np

from ggc.kernels.centres import fill_squares
from ggc.kernels.jit import kernel, lean_kernel

_CROWDED = 2.0  # times the mean mass
_RESCALE_AT = 1e6
_INDEX_BITS = 2**24 - 1


@kernel
def absorb(
    points: np.ndarray,
    columns: np.ndarray,
    masses: np.ndarray,
    used: int,
    growth: float,
    rebalance: bool,
) -> int:
    """Move the nearest centroid towards each point; return how many centroids are in use.

    ``columns`` holds a centroid in each column, and the first distinct points fill it. Each point
    weighs ``growth`` times the one before, and the latest ends up weighing 1. With ``rebalance``,
    a crowded region shares its mass with a new centroid, for which the lightest makes room.
    """
    squares, weight, total = np.empty(len(masses)), 1.0, masses.sum()
    for point in points:
        weight *= growth
        if weight > _RESCALE_AT:
            masses /= weight
            total, weight = total / weight, 1.0
        total += weight
        fill_squares(columns, 0, point, squares[:used])
        region = _lowest(squares[:used])
        is_new = used == 0 or squares[region] > 0
        if is_new and used < len(masses):
            region, used = used, used + 1
        elif is_new and rebalance and masses[region] > _CROWDED * total / used + weight:
            freed = _dissolve_lightest(columns, masses, squares)
            masses[region] = masses[freed] = masses[region] / 2
            columns[:, freed], region = point, freed
        _pull(columns, masses, region, point, weight)
    masses /= weight
    return used


@lean_kernel
def _lowest(values: np.ndarray) -> int:
    """Return where the minimum is, to eight digits, of values that are not negative.

    Such floats sort as their bits do. With the index in the last bits, the loop vectorizes.
    """
    bits, lowest = values.view(np.int64), np.iinfo(np.int64).max
    for index in range(len(bits)):
        lowest = min(lowest, bits[index] & ~_INDEX_BITS | index)
    return lowest & _INDEX_BITS


@lean_kernel
def _pull(
    columns: np.ndarray, masses: np.ndarray, region: int, point: np.ndarray, weight: float
) -> None:
    masses[region] += weight
    for feature in range(len(point)):
        columns[feature, region] += (point[feature] - columns[feature, region]) * (
            weight / masses[region]
        )


@kernel
def _dissolve_lightest(columns: np.ndarray, masses: np.ndarray, squares: np.ndarray) -> int:
    """Pour the lightest region into its nearest, and return its place."""
    lightest = _lowest(masses)
    if masses[lightest] > 0:
        centroid = columns[:, lightest].copy()
        fill_squares(columns, 0, centroid, squares)
        squares[lightest] = np.inf
        _pull(columns, masses, _lowest(squares), centroid, masses[lightest])
    return lightest
