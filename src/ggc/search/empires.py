"""The imperialist competitive algorithm, over countries that are sets of centres."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from ggc.search.centres import Clusters, draw_weighted, nearest_centres, voronoi
from ggc.search.neighbour_graph import local_scales
from ggc.search.neighbours import nearest_neighbours

_COLONY_WEIGHT = 0.02


class Country(NamedTuple):
    cost: float
    clusters: Clusters


class Census(NamedTuple):
    """The state after one iteration."""

    best: Country
    empires: list[list[Country]]  # Each lists its imperialist first.


@dataclass
class World:
    """The points, and the moves that countries make among them."""

    points: np.ndarray
    max_clusters: int
    assimilation: float
    revolution: float
    rng: np.random.Generator

    def __post_init__(self) -> None:
        self.density = 1 / local_scales(nearest_neighbours(self.points, 7))
        self.points = np.asfortranarray(self.points)

    def found(self, centres: np.ndarray) -> Country:
        """Make a country, after moving empty centres to points drawn by density."""
        clusters = voronoi(self.points, centres)
        empty = np.flatnonzero(clusters.sizes == 0)
        if len(empty):
            centres = centres.copy()
            weights = self.density * (clusters.squares > 0)
            centres[empty] = self.points[draw_weighted(weights, self.rng, len(empty))]
            clusters = voronoi(self.points, centres)
        return Country(clusters.variance_ratio() if clusters.sizes.all() else np.inf, clusters)

    def develop(self, colony: Country, imperialist: Country) -> Country:
        """Assimilate a colony, bring its k a step nearer the imperialist's, and let it revolt."""
        rng, target = self.rng, imperialist.clusters.means
        centres = self.resized(colony.clusters, len(target))
        pull = target[nearest_centres(centres, target)] - centres
        centres = centres + self.assimilation * rng.random(centres.shape) * pull
        if rng.random() < self.revolution:
            centres[rng.integers(len(centres))] = self.points[rng.integers(len(self.points))]
        return self.found(centres)

    def resized(self, clusters: Clusters, target: int) -> np.ndarray:
        """Merge or split toward `target` clusters, or either way if there are that many."""
        k = len(clusters.sizes)
        step = np.sign(target - k) if target != k else self.rng.integers(-1, 2)
        if not step or not 2 <= k + step <= self.max_clusters:
            return clusters.means
        at_random = self.rng.random() < 0.5
        return self.split(clusters, at_random) if step > 0 else self.merge(clusters, at_random)

    def merge(self, clusters: Clusters, at_random: bool) -> np.ndarray:
        """Merge a random pair of clusters, or the pair that adds least squared error."""
        means, sizes = clusters.means, np.maximum(clusters.sizes, 1)
        if at_random:
            pair = self.rng.permutation(len(sizes))[:2]
        else:
            added = cdist(means, means, "sqeuclidean") / (1 / sizes + 1 / sizes[:, None])
            np.fill_diagonal(added, np.inf)
            pair = np.array(divmod(added.argmin(), len(sizes)))
        merged = means.copy()
        merged[pair[0]] = sizes[pair] @ means[pair] / sizes[pair].sum()
        return np.delete(merged, pair[1], axis=0)

    def split(self, clusters: Clusters, at_random: bool) -> np.ndarray:
        """Split a random cluster, or the one of highest variance, along its principal axis."""
        variances = clusters.scatters() / np.maximum(clusters.sizes, 1)
        chosen = draw_weighted(variances > 0, self.rng)[0] if at_random else variances.argmax()
        if not variances[chosen]:
            return clusters.means
        radius = np.sqrt(variances[chosen])
        members = (self.points[clusters.labels == chosen] - clusters.means[chosen]) / radius
        axis = members[np.abs(members).sum(axis=1).argmax()]
        for _ in range(4):  # Power iteration; a rough axis will do.
            axis = members @ axis @ members
        offset = axis * radius / (2 * np.linalg.norm(axis))
        centres = np.concatenate([clusters.means, [clusters.means[chosen] + offset]])
        centres[chosen] -= offset
        return centres


def compete(world: World, countries: list[Country], n_empires: int) -> Iterator[Census]:
    """Yield the best country so far and the empires, at the start and after each iteration."""
    rng, ranked = world.rng, sorted(countries, key=_cost)
    best, empires = ranked[0], [[imperialist] for imperialist in ranked[:n_empires]]
    powers = _powers([empire[0].cost for empire in empires])
    for colony in ranked[n_empires:]:
        empires[draw_weighted(powers, rng)[0]].append(colony)
    while True:
        yield Census(best, empires)
        empires = [
            sorted([ruler, *(world.develop(colony, ruler) for colony in colonies)], key=_cost)
            for ruler, *colonies in empires
        ]
        best = min(best, *(empire[0] for empire in empires), key=_cost)
        if len(empires) > 1:
            empires = _plunder(empires, rng)


def _plunder(empires: list[list[Country]], rng: np.random.Generator) -> list[list[Country]]:
    """Give the weakest empire's worst colony to a rival, with its ruler if none is left."""
    *rivals, weakest = sorted(empires, key=_empire_cost)
    powers = _powers([_empire_cost(empire) for empire in (*rivals, weakest)])
    winner = rivals[draw_weighted(powers[:-1], rng)[0]]
    kept = weakest[:-1] if len(weakest) > 2 else []
    winner.extend(weakest[len(kept) :])
    winner.sort(key=_cost)
    return [*rivals, kept] if kept else rivals


def _empire_cost(empire: list[Country]) -> float:
    costs = [colony.cost for colony in empire[1:] if colony.cost < np.inf]
    return empire[0].cost + _COLONY_WEIGHT * sum(costs) / max(len(costs), 1)


def _powers(costs: list[float]) -> np.ndarray:
    worst = max((cost for cost in costs if cost < np.inf), default=0)
    return np.maximum(worst - np.array(costs), 0)


def _cost(country: Country) -> float:
    return country.cost
