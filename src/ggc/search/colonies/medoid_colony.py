"""MACOC's colonies, whose ants gather items around medoids, knowing only distances."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ggc.kernels.medoids import fill_swap_costs
from ggc.search.centres import draw_weighted
from ggc.search.colonies.colony import FLOOR, Colony, ColonySettings, Tour, choose_clusters

_CANDIDATES = 32
_SWAP_ROUNDS = 4


class MedoidColony(Colony):
    """The published colony, whose ants draw their medoids uniformly.

    `distances` returns a row of distances to all n items for each given item. The n by n table
    of (item, medoid) trails is kept only for medoids that an elite ant has used.
    """

    def __init__(
        self,
        distances: Callable[[np.ndarray], np.ndarray],
        n: int,
        k: int,
        settings: ColonySettings,
        rng: np.random.Generator,
    ) -> None:
        super().__init__(k, settings, rng)
        self.distances, self.items = distances, np.arange(n)
        self.untrodden = np.full(n, 1 / k)
        self.trails: dict[int, np.ndarray] = {}

    def build(self, best: Tour | None) -> Tour:
        medoids = self.rng.choice(self.items, self.k, replace=False)
        rows = self.distances(medoids)
        trails = np.column_stack([self.trails.get(medoid, self.untrodden) for medoid in medoids])
        beta, exploitation = self.settings.beta, self.settings.exploitation
        labels = choose_clusters(trails, rows.T**2, beta, exploitation, self.kernel_rng)
        return self._measure(medoids, rows, labels)

    def relabel(self, tour: Tour, labels: np.ndarray) -> Tour:
        return self._measure(tour.prototypes, self.distances(tour.prototypes), labels)

    def reinforce(self, elite: list[Tour], best: Tour) -> None:
        for trail in (self.untrodden, *self.trails.values()):
            np.maximum(trail * (1 - self.settings.evaporation), FLOOR, out=trail)
        for tour in elite:
            for cluster, medoid in enumerate(tour.prototypes):
                trail = self.trails.setdefault(medoid, self.untrodden.copy())
                trail[tour.labels == cluster] += 1 / max(tour.cost, FLOOR)
        self.trails = {m: trail for m, trail in self.trails.items() if trail.max() > FLOOR}

    def _measure(self, medoids: np.ndarray, rows: np.ndarray, labels: np.ndarray) -> Tour:
        labels[medoids] = np.arange(self.k)
        return Tour(rows[labels, self.items].sum(), labels, medoids)


class LearningMedoidColony(MedoidColony):
    """Pheromone marks the medoids, items go to their nearest, and the elite try exchanges."""

    @cached_property
    def medoid_trails(self) -> np.ndarray:
        return np.zeros(len(self.items))

    def reinforce(self, elite: list[Tour], best: Tour) -> None:
        self.medoid_trails[:] *= 1 - self.settings.evaporation
        for tour in (*elite, best):
            self.medoid_trails[tour.prototypes] += 1

    def build(self, best: Tour | None) -> Tour:
        weights = self.medoid_trails**3 + 1 / len(self.items)
        medoids = self.rng.choice(self.items, self.k, replace=False, p=weights / weights.sum())
        rows = self.distances(medoids)
        return self._measure(medoids, rows, rows.argmin(axis=0))

    def improve(self, tour: Tour) -> Tour:
        medoids = tour.prototypes.copy()
        rows = self.distances(medoids)
        for _ in range(_SWAP_ROUNDS):
            candidates = self._candidates(rows.min(axis=0), medoids)
            self._swap(medoids, rows, candidates)
        return self._measure(medoids, rows, rows.argmin(axis=0))

    def _candidates(self, nearest: np.ndarray, medoids: np.ndarray) -> np.ndarray:
        """Draw items far from the medoids, to move one, and near them, to adjust one."""
        far = draw_weighted(nearest**2, self.rng, _CANDIDATES // 2)
        near = np.argsort(nearest)[(len(nearest) * self.rng.random(_CANDIDATES) ** 3).astype(int)]
        return np.setdiff1d(np.append(far, near), medoids)

    def _swap(self, medoids: np.ndarray, rows: np.ndarray, candidates: np.ndarray) -> None:
        """Make the best exchange with a candidate, in place, for as long as one pays."""
        if not len(candidates):
            return
        offers = self.distances(candidates)
        while len(candidates):
            labels = rows.argmin(axis=0)
            nearest = rows[labels, self.items]
            rows[labels, self.items] = np.inf
            second = rows.min(axis=0)
            rows[labels, self.items] = nearest
            changes = np.zeros((len(candidates), self.k))
            fill_swap_costs(offers, labels, nearest, second, changes)
            chosen, replaced = np.unravel_index(changes.argmin(), changes.shape)
            useful = changes.min(axis=1) < 0
            if useful[chosen]:
                medoids[replaced], rows[replaced] = candidates[chosen], offers[chosen]
                useful[chosen] = False
            candidates, offers = candidates[useful], offers[useful]
