"""Multi-objective genetic graph clustering."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ggc.estimators.base import Clusterer, check_n_clusters, consecutive_labels, make_rng
from ggc.estimators.parameters import COUNT, COUNT_OR_ZERO, FLAG, check_parameters
from ggc.search.graph_fronts import Schedule
from ggc.search.point_fronts import Outcome, published_fronts, selected_front


class GraphFrontClusterer(Clusterer):
    """A clusterer that trades continuity against separation on a neighbour graph."""

    population: int | None
    generations: int | None
    published: bool
    init: str

    def _schedule(self, usual: Schedule, published: Schedule) -> Schedule:
        check_parameters(
            self,
            population=(None, COUNT),
            generations=(None, COUNT_OR_ZERO),
            published=FLAG,
            init=("grown", "random"),
        )
        if self.init == "random" and not self.published:
            raise ValueError('init="random" has no effect unless published=True.')
        given = {"population": self.population, "generations": self.generations}
        schedule = published if self.published else usual
        return schedule._replace(**{name: n for name, n in given.items() if n is not None})

    def _store_outcome(self, points: np.ndarray, outcome: Outcome) -> None:
        front, self._scaling = outcome.fronts[outcome.k], outcome.scaling
        self.pareto_front_, self.history_ = front.costs, front.history
        self.pareto_labels_ = np.array([consecutive_labels(labels) for labels in front.members])
        self.best_index_ = outcome.best
        self._store(self._rescale(points), front.members[outcome.best])

    def _rescale(self, points: np.ndarray) -> np.ndarray:
        return self._scaling.apply(points) if self._scaling else points


class MOGGC(GraphFrontClusterer):
    """Evolve partitions of a sparse graph by SPEA2, after Menéndez, Barrero and Camacho (2013).

    Continuity is the mean, over clusters, of a maximum spanning forest's weight per member.
    Separation falls with the weight between clusters. Both formulas are our reconstruction.

    By default we depart from the paper in four ways. The search starts from `GGC`'s candidates.
    Children are crossed by overlay and refined. A cluster's cut is divided by its volume, not by
    its pairs with outsiders. And a third objective, doubt, chooses from the front in place of
    continuity: it is one minus the agreement that `GGC`'s selector expects with the best candidate.

    Parameters
    ----------
    n_clusters : int
    population, generations : int, optional
        Children per generation, and how many generations: 8 and 5, or 200 and 2,000 if
        `published`. The search stops after 200 generations without gain.
    published : bool
        Use the published graph, separation, operators and choice.
    init : {"grown", "random"}
        The starts of the published search. Random ones seldom find curved clusters.
    random_state : int, RandomState or None

    Attributes
    ----------
    labels_ : ndarray
    n_clusters_ : int
    pareto_front_ : ndarray of shape (n_solutions, n_objectives)
        One minus continuity, one minus separation and, unless `published`, doubt; all minimized.
    pareto_labels_ : ndarray of shape (n_solutions, n_samples)
    best_index_ : int
        The solution that was chosen.
    history_ : ndarray of shape (n_generations + 1, n_objectives)
        The lowest value of each objective in each generation.
    """

    def __init__(
        self,
        n_clusters: int = 2,
        *,
        population: int | None = None,
        generations: int | None = None,
        published: bool = False,
        init: str = "grown",
        random_state: Any = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.population = population
        self.generations = generations
        self.published = published
        self.init = init
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Cluster the rows of X."""
        schedule = self._schedule(Schedule(8, 5), Schedule(200, 2000))
        X, rng = self._validate(X), make_rng(self.random_state)
        k = check_n_clusters(self.n_clusters, X)
        if self.published and k > 1:
            outcome = published_fronts(X, range(k, k + 1), schedule, self.init, rng)
        else:
            outcome = selected_front(X, k, schedule, rng)
        self._store_outcome(X, outcome)
        return self
