"""VIENNA's search over one label per point."""

import numpy as np

from ggc.search.centres import describe, lloyd, nearest_centres, spread_centres
from ggc.search.fronts.pareto_search import Front, Member, pesa2
from ggc.search.links import Links
from ggc.search.neighbours import Neighbours, nearest_neighbours

_STARTS = 12
_START_STEPS = 20
_MOST_MOVED = 40


def evolve_labels(
    points: np.ndarray,
    k: int,
    *,
    n_neighbors: int,
    population: int,
    generations: int,
    random_starts: bool,
    rng: np.random.Generator,
) -> Front:
    """Trade off variance and connectivity among partitions into k clusters."""
    neighbours = nearest_neighbours(points, max(n_neighbors, _MOST_MOVED))
    links = Links.by_rank(Neighbours(*(table[:, :n_neighbors] for table in neighbours)))
    points = np.asfortranarray(points)

    def evaluate(labels: np.ndarray) -> Member | None:
        clusters = describe(points, labels, k)
        costs = clusters.squares.mean(), links.cut(labels)
        return Member(labels, labels, costs) if clusters.sizes.all() else None

    def breed(parent: Member, _: Member) -> Member | None:
        return evaluate(move_together(parent.labels, neighbours.indices, links, rng))

    starts = [
        lloyd(points, spread_centres(points, k, rng), 0 if random_starts else _START_STEPS)
        for _ in range(_STARTS)
    ]
    members = [evaluate(nearest_centres(points, centres)) for centres in starts]
    return pesa2(list(filter(None, members)), breed, population, generations, rng)


def move_together(
    labels: np.ndarray, neighbours: np.ndarray, links: Links, rng: np.random.Generator
) -> np.ndarray:
    """Move a point on a border, and some of its nearest neighbours, to the cluster next door."""
    border = np.flatnonzero(labels[links.heads] != labels[links.tails])
    if len(border):
        link = border[rng.integers(len(border))]
        point, cluster = links.heads[link], labels[links.tails[link]]
    else:
        point, cluster = rng.integers(len(labels)), rng.integers(labels.max() + 1)
    moved = labels.copy()
    moved[point] = moved[neighbours[point, : rng.integers(neighbours.shape[1] + 1)]] = cluster
    return moved
