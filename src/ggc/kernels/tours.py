"""How an ant of ant colony optimization chooses a cluster for each item."""

import numpy as np

from ggc.kernels.centres import fill_squares
from ggc.kernels.jit import lean_kernel
from ggc.kernels.random import random_unit


@lean_kernel
def _choose(
    trails: np.ndarray, squares: np.ndarray, beta: float, q0: float, rng: np.ndarray
) -> int:
    """Score by trail / distance^beta; take the best with probability q0, else draw by score.

    The scores overwrite `squares`, the squared distances.
    """
    nearest = np.inf
    for cluster in range(len(squares)):
        nearest = min(nearest, squares[cluster])
    best, total = 0, 0.0
    for cluster in range(len(squares)):
        closeness = nearest / squares[cluster] if squares[cluster] > nearest else 1.0
        squares[cluster] = trails[cluster] * (closeness if beta == 2 else closeness ** (beta / 2))
        total += squares[cluster]
        if squares[cluster] > squares[best]:
            best = cluster
    if random_unit(rng) < q0:
        return best
    remaining = random_unit(rng) * total
    for cluster in range(len(squares)):
        remaining -= squares[cluster]
        if remaining < 0:
            return cluster
    return best


@lean_kernel
def tour_fixed_centres(
    trails: np.ndarray,
    squares: np.ndarray,
    beta: float,
    q0: float,
    labels: np.ndarray,
    rng: np.ndarray,
) -> None:
    """Fill `labels` from item-by-cluster tables of trails and squared distances (overwritten)."""
    for item in range(len(labels)):
        labels[item] = _choose(trails[item], squares[item], beta, q0, rng)


@lean_kernel
def tour_moving_centres(
    trails: np.ndarray,
    points: np.ndarray,
    order: np.ndarray,
    centres: np.ndarray,
    sizes: np.ndarray,
    beta: float,
    q0: float,
    labels: np.ndarray,
    squares: np.ndarray,
    rng: np.ndarray,
) -> None:
    """Fill `labels` in the given order, keeping each centre at the mean of its members so far.

    `centres` has one row per feature. `squares` is scratch space, one entry per cluster.
    """
    for item in order:
        fill_squares(centres, 0, points[item], squares)
        chosen = _choose(trails[item], squares, beta, q0, rng)
        labels[item] = chosen
        sizes[chosen] += 1
        share = 1 / sizes[chosen]
        for feature in range(len(centres)):
            centres[feature, chosen] += share * (points[item, feature] - centres[feature, chosen])
