"""The loop of ant colony optimization, which ACOC and MACOC share."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ggc.kernels.random import new_rng
from ggc.kernels.tours import tour_fixed_centres

FLOOR = 1e-12
_PROGRESS = 1e-4


class Tour(NamedTuple):
    """One ant's clustering. Its prototypes are centres, or the indices of medoids."""

    cost: float
    labels: np.ndarray
    prototypes: np.ndarray


@dataclass(frozen=True, slots=True)
class ColonySettings:
    """The published values. `patience` ends a run after that many iterations without progress."""

    n_ants: int = 10
    n_elite: int = 1
    exploitation: float = 0.0001
    beta: float = 2.0
    evaporation: float = 0.1
    reassignment: float = 0.001
    max_iter: int = 1000
    patience: int | None = None


class Colony(ABC):
    """Ants build tours from pheromone; the elite are improved and lay more."""

    def __init__(self, k: int, settings: ColonySettings, rng: np.random.Generator) -> None:
        self.k, self.settings, self.rng = k, settings, rng
        self.kernel_rng = new_rng(int(rng.integers(2**63)))

    def run(self) -> tuple[Tour, np.ndarray]:
        """Return the best tour seen, and its cost after each iteration."""
        settings, history = self.settings, []
        patience = settings.patience or settings.max_iter
        best: Tour | None = None
        for _ in range(settings.max_iter):
            tours = sorted((self.build(best) for _ in range(settings.n_ants)), key=tour_cost)
            elite = [self.improve(tour) for tour in tours[: settings.n_elite]]
            best = min(elite if best is None else [best, *elite], key=tour_cost)
            self.reinforce(elite, best)
            history.append(best.cost)
            if len(history) > patience and best.cost >= (1 - _PROGRESS) * history[-patience - 1]:
                break
        assert best is not None
        return best, np.array(history)

    @abstractmethod
    def build(self, best: Tour | None) -> Tour:
        """Send out one ant."""

    @abstractmethod
    def relabel(self, tour: Tour, labels: np.ndarray) -> Tour:
        """Return the tour with other labels."""

    @abstractmethod
    def reinforce(self, elite: list[Tour], best: Tour) -> None:
        """Evaporate the pheromone, and let the elite add theirs."""

    def improve(self, tour: Tour) -> Tour:
        """Reassign a few items at random, and keep the change if it lowers the cost."""
        moved = self.rng.random(len(tour.labels)) < self.settings.reassignment
        labels = np.where(moved, self.rng.integers(self.k, size=len(moved)), tour.labels)
        return min(tour, self.relabel(tour, labels), key=tour_cost)


def tour_cost(tour: Tour) -> float:
    return tour.cost


def choose_clusters(
    trails: np.ndarray, squares: np.ndarray, beta: float, exploitation: float, rng: np.ndarray
) -> np.ndarray:
    """Let an ant label each item, given item-by-cluster trails and squared distances."""
    labels = np.empty(len(trails), np.int64)
    scores = np.array(squares, order="C")
    tour_fixed_centres(trails, scores, float(beta), float(exploitation), labels, rng)
    return labels
