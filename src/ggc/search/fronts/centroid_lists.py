"""MOCA's search over lists of centroids of any length."""

import numpy as np
from scipy.spatial.distance import cdist

from ggc.search.centres import lloyd, nearest_centres, own_squares, spread_centres, voronoi
from ggc.search.fronts.pareto_search import Front, Member, nsga2
from ggc.search.links import Links
from ggc.search.neighbours import nearest_neighbours

_START_STEPS = 10


def evolve_centroids(
    points: np.ndarray,
    max_clusters: int,
    *,
    n_neighbors: int,
    population: int,
    generations: int,
    random_starts: bool,
    rng: np.random.Generator,
) -> Front:
    """Trade off within-scatter, between-scatter (negated) and connectivity."""
    links = Links.by_rank(nearest_neighbours(points, n_neighbors))
    points = np.asfortranarray(points)
    middle = points.mean(axis=0)

    def evaluate(centroids: np.ndarray) -> Member | None:
        clusters = voronoi(points, centroids)
        if not clusters.sizes.all():
            return evaluate(centroids[clusters.sizes > 0])
        k = len(centroids)
        if not 2 <= k <= max_clusters:
            return None
        within = (clusters.scatters() / clusters.sizes).sum() / k
        between = clusters.sizes @ np.square(clusters.means - middle).sum(axis=1) / k
        return Member(centroids, clusters.labels, (within, -between, links.cut(clusters.labels)))

    def breed(mother: Member, father: Member) -> Member | None:
        centroids = exchange_largest(mother, father)
        mutate = (remove_closest, add_farthest, move_to_means)[rng.integers(3)]
        return evaluate(mutate(points, centroids))

    spread = spread_centres(points, max_clusters, rng)
    if random_starts:
        counts = rng.integers(2, max_clusters + 1, population)
        starts = [spread[:2], *(points[rng.choice(len(points), k, replace=False)] for k in counts)]
    else:
        starts = [lloyd(points, spread[:k], _START_STEPS) for k in range(2, max_clusters + 1)]
    return nsga2(list(filter(None, map(evaluate, starts))), breed, population, generations, rng)


def exchange_largest(mother: Member, father: Member) -> np.ndarray:
    """Replace the centroid of the mother's largest cluster by the father's that lie in it."""
    largest = np.bincount(mother.labels).argmax()
    inside = nearest_centres(father.genome, mother.genome) == largest
    if not inside.any():
        return mother.genome
    others = np.arange(len(mother.genome)) != largest
    return np.concatenate([mother.genome[others], father.genome[inside]])


def remove_closest(points: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    """Remove one of the two closest centroids."""
    gaps = cdist(centroids, centroids)
    np.fill_diagonal(gaps, np.inf)
    return np.delete(centroids, gaps.min(axis=1).argmin(), axis=0)


def add_farthest(points: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    """Add the point that is farthest from any centroid."""
    farthest = own_squares(points, nearest_centres(points, centroids), centroids).argmax()
    return np.vstack([centroids, points[farthest]])


def move_to_means(points: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    return lloyd(points, centroids, 1)
