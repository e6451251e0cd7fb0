"""ACOC's colonies, whose ants gather points around moving centres."""

import numpy as np
from scipy.spatial.distance import cdist

from ggc.kernels.tours import tour_moving_centres
from ggc.search.centres import (
    describe,
    draw_weighted,
    lloyd,
    nearest_centres,
    own_squares,
    spread_centres,
)
from ggc.search.colonies.colony import FLOOR, Colony, ColonySettings, Tour

_ANT_STEPS = 2
_ELITE_STEPS = 30


class CentreColony(Colony):
    """Kao and Cheng's colony. The cost is the sum of distances to the clusters' means."""

    def __init__(
        self, points: np.ndarray, k: int, settings: ColonySettings, rng: np.random.Generator
    ) -> None:
        super().__init__(k, settings, rng)
        self.rows, self.points = np.array(points, order="C"), np.array(points, order="F")
        self.trails = rng.uniform(0.7, 0.8, (len(points), k))

    def build(self, best: Tour | None) -> Tour:
        centres = self.rows[self.rng.choice(len(self.rows), self.k, replace=False)]
        return self._measure(self._walk(centres, head_start=0)[0])

    def relabel(self, tour: Tour, labels: np.ndarray) -> Tour:
        return self._measure(labels)

    def reinforce(self, elite: list[Tour], best: Tour) -> None:
        self.trails *= 1 - self.settings.evaporation
        for tour in elite:
            self.trails[np.arange(len(self.rows)), tour.labels] += self._deposit(tour, best)
        np.maximum(self.trails, FLOOR, out=self.trails)

    def _deposit(self, tour: Tour, best: Tour) -> float:
        return 1 / max(tour.cost, FLOOR)

    def _walk(self, centres: np.ndarray, head_start: float) -> tuple[np.ndarray, np.ndarray]:
        """Return a tour's labels and last centres. A first centre weighs `head_start` points."""
        n, moving = len(self.rows), np.array(centres.T, order="C")
        labels = np.empty(n, np.int64)
        tour_moving_centres(
            self.trails,
            self.rows,
            self.rng.permutation(n),
            moving,
            np.full(self.k, float(head_start)),
            float(self.settings.beta),
            float(self.settings.exploitation),
            labels,
            np.empty(self.k),
            self.kernel_rng,
        )
        return labels, moving.T

    def _measure(self, labels: np.ndarray) -> Tour:
        clusters = describe(self.points, labels, self.k)
        cost = self._cost(clusters.squares) if clusters.sizes.all() else np.inf
        return Tour(cost, labels, clusters.means)

    def _cost(self, squares: np.ndarray) -> float:
        return np.sqrt(squares).sum()


class RefiningCentreColony(CentreColony):
    """Ants set out from the best centres with one relocated, and finish with Lloyd's steps."""

    def build(self, best: Tour | None) -> Tour:
        if best is None:
            centres = spread_centres(self.points, self.k, self.rng)
            return self._settle(centres, _ANT_STEPS)
        centres = best.prototypes.copy()
        squares = own_squares(self.points, best.labels, centres)
        centres[self._spare(centres)] = self.rows[draw_weighted(squares, self.rng)]
        return self._settle(self._walk(centres, head_start=1)[1], _ANT_STEPS)

    def improve(self, tour: Tour) -> Tour:
        return self._settle(tour.prototypes, _ELITE_STEPS)

    def _deposit(self, tour: Tour, best: Tour) -> float:
        """Use a ratio of costs, so that the trails do not depend on the data's units."""
        return self.settings.evaporation * (best.cost / tour.cost if tour.cost > best.cost else 1)

    def _cost(self, squares: np.ndarray) -> float:
        """Use the squared error, which is what Lloyd's steps lower."""
        return squares.sum()

    def _spare(self, centres: np.ndarray) -> np.ndarray:
        """Draw a centre, favouring those close to another."""
        gaps = np.sort(cdist(centres, centres), axis=1)[:, min(1, self.k - 1)]
        return draw_weighted(1 / (np.argsort(np.argsort(gaps)) + 2), self.rng)

    def _settle(self, centres: np.ndarray, steps: int) -> Tour:
        return self._measure(nearest_centres(self.points, lloyd(self.points, centres, steps)))
