"""Multi-objective clustering with one label per point."""

from typing import Any, Self

from numpy.typing import ArrayLike

from ggc.estimators.base import check_n_clusters, make_rng
from ggc.estimators.parameters import (
    COUNT,
    COUNT_OR_ZERO,
    FLAG,
    check_parameters,
)
from ggc.estimators.results import FrontClusterer
from ggc.search.fronts.neighbour_moves import evolve_labels


class VIENNA(FrontClusterer):
    """PESA-II on variance and connectivity for a given k, after Handl and Knowles (2004).

    There is no crossover: a mutation moves a point together with its nearest neighbours. We had
    only a description of the paper, so the details are our reconstruction. Starts are Voronoi
    partitions, by default improved by k-means, and the answer is the solution with the least
    product of the two objectives.

    Parameters
    ----------
    n_clusters : int
    n_neighbors : int
        How many neighbours connectivity looks at.
    population, generations : int
        `population` is the number of children in a generation.
    published : bool
        Leave the starting partitions unimproved. Give it more generations.
    random_state : int, RandomState or None

    Attributes
    ----------
    labels_ : ndarray
    pareto_front_ : ndarray of shape (n_solutions, n_objectives)
        Variance and connectivity, both minimized.
    pareto_labels_ : ndarray of shape (n_solutions, n_samples)
    best_index_ : int
        The solution that was chosen.
    history_ : ndarray of shape (generations + 1, n_objectives)
        The lowest value of each objective in each generation.
    """

    def __init__(
        self,
        n_clusters: int = 2,
        *,
        n_neighbors: int = 10,
        population: int = 20,
        generations: int = 60,
        published: bool = False,
        random_state: Any = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.n_neighbors = n_neighbors
        self.population = population
        self.generations = generations
        self.published = published
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Cluster the rows of X."""
        check_parameters(
            self, n_neighbors=COUNT, population=COUNT, generations=COUNT_OR_ZERO, published=FLAG
        )
        X = self._validate(X)
        front = evolve_labels(
            X,
            check_n_clusters(self.n_clusters, X),
            n_neighbors=self.n_neighbors,
            population=self.population,
            generations=self.generations,
            random_starts=self.published,
            rng=make_rng(self.random_state),
        )
        best = front.costs.prod(axis=1).argmin()
        self._store_front(front, [member.labels for member in front.members], best)
        self._store(X, self.pareto_labels_[best])
        return self
