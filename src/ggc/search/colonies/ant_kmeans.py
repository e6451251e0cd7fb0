"""K-means whose assignments follow ants' transition probabilities."""

import numpy as np

from ggc.kernels.random import new_rng
from ggc.search.centres import describe, squared_distances
from ggc.search.colonies.colony import FLOOR, choose_clusters

_BETA = 2


def ant_kmeans(
    points: np.ndarray,
    centres: np.ndarray,
    *,
    trail_weight: float,
    exploitation: float,
    evaporation: float,
    max_iter: int,
    rng: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray]:
    """Return the labels of least squared error, and that error after each iteration."""
    points, items = np.asfortranarray(points), np.arange(len(points))
    trails, kernel_rng = np.ones((len(points), len(centres))), new_rng(int(rng.integers(2**63)))
    # Deposits are in units of the data's spread, so that its scale does not matter.
    spread = np.sqrt(points.var(axis=0).sum()) or 1
    history = [np.inf]
    for _ in range(max_iter):
        squares = squared_distances(points, centres).T
        labels = choose_clusters(trails**trail_weight, squares, _BETA, exploitation, kernel_rng)
        clusters = describe(points, labels, len(centres))
        centres = np.where(clusters.sizes[:, None] > 0, clusters.means, centres)
        trails = np.maximum((1 - evaporation) * trails, FLOOR)
        trails[items, labels] += 1 / np.maximum(np.sqrt(clusters.squares) / spread, FLOOR)
        if clusters.squares.sum() < history[-1]:
            best = labels
        history.append(min(history[-1], clusters.squares.sum()))
    return best, np.array(history[1:])
