"""Multi-objective clustering with automatic k."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ggc.estimators.base import make_rng
from ggc.estimators.parameters import (
    COUNT,
    COUNT_OR_ZERO,
    FLAG,
    Span,
    check_parameters,
    cluster_counts,
)
from ggc.estimators.results import FrontClusterer
from ggc.search.fronts.control_fronts import attainment_scores, control_points
from ggc.search.fronts.link_genomes import LinkGenomes
from ggc.search.fronts.pareto_search import Front, nsga2, pesa2

_CONTROLS = 3


class MOCK(FrontClusterer):
    """Evolve links between points, after Handl and Knowles (2007).

    Clusters are the components of the links, so they take any shape and number. The search trades
    compactness against connectivity. The default is Delta-MOCK (Garza-Fabre, Handl and Knowles,
    2018): NSGA-II on variance, with most of the spanning tree frozen.

    We depart from the papers in the starts, where the pieces that k-means cuts from the tree are
    tied together instead of relinked at random, and in the default choice of k.

    Parameters
    ----------
    max_clusters : int, optional
        By default the root of the number of points, up to 50.
    n_neighbors : int
        How many neighbours a gene may link to, and connectivity looks at.
    delta : float
        The percentage of the spanning tree's links to freeze.
    selection : {"gap", "controls"}
        "gap" takes the solution after which one more cluster costs most in conductance, with
        a bonus for modularity.
        "controls", the published rule, compares the front with those of three random data sets,
        and takes four times as long.
    population, generations : int
        The papers use 100 and 100 (Delta-MOCK), or 10 and 1,000.
    published : bool
        Run the first MOCK instead: PESA-II on deviation, with nothing frozen.
    random_state : int, RandomState or None

    Attributes
    ----------
    labels_ : ndarray
    n_clusters_ : int
    scores_ : ndarray
        Each solution's score under `selection`. Other peaks are worth a look.
    pareto_front_ : ndarray of shape (n_solutions, n_objectives)
        Variance (or deviation) and connectivity, both minimized.
    pareto_labels_ : ndarray of shape (n_solutions, n_samples)
    best_index_ : int
        The solution that was chosen.
    history_ : ndarray of shape (generations + 1, n_objectives)
        The lowest value of each objective in each generation.
    """

    def __init__(
        self,
        *,
        max_clusters: int | None = None,
        n_neighbors: int = 10,
        delta: float = 80,
        selection: str = "gap",
        population: int = 100,
        generations: int = 30,
        published: bool = False,
        random_state: Any = None,
    ) -> None:
        self.max_clusters = max_clusters
        self.n_neighbors = n_neighbors
        self.delta = delta
        self.selection = selection
        self.population = population
        self.generations = generations
        self.published = published
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Cluster the rows of X."""
        check_parameters(
            self,
            n_neighbors=COUNT,
            delta=Span(0, 100),
            selection=("gap", "controls"),
            population=COUNT,
            generations=COUNT_OR_ZERO,
            published=FLAG,
        )
        X, rng = self._validate(X), make_rng(self.random_state)
        most = cluster_counts(self, X)[-1]
        genomes, front = self._evolve(X, most, rng)
        if self.selection == "gap":
            self.scores_ = genomes.similarities.clearness([m.labels for m in front.members])
        else:
            controls = [self._evolve(control_points(X, rng), most, rng) for _ in range(_CONTROLS)]
            self.scores_ = attainment_scores(front, [control for _, control in controls])
        labellings = [member.labels[genomes.fragment_of] for member in front.members]
        self._store_front(front, labellings, int(self.scores_.argmax()))
        self._store(X, labellings[self.best_index_])
        return self

    def _evolve(
        self, points: np.ndarray, most: int, rng: np.random.Generator
    ) -> tuple[LinkGenomes, Front]:
        genomes = LinkGenomes(
            points,
            most,
            n_neighbors=self.n_neighbors,
            frozen=0 if self.published else self.delta / 100,
            squared=not self.published,
            crossover=0.7 if self.published else 1,
            rng=rng,
        )
        engine = pesa2 if self.published else nsga2
        return genomes, engine(
            genomes.starts(), genomes.breed, self.population, self.generations, rng
        )
