"""Multi-objective clustering with lists of centroids."""

from typing import Any, Self

from numpy.typing import ArrayLike

from ggc.estimators.base import make_rng
from ggc.estimators.parameters import (
    COUNT,
    COUNT_OR_ZERO,
    FLAG,
    check_parameters,
    cluster_counts,
)
from ggc.estimators.results import CentreClusterer, FrontClusterer
from ggc.search.centres import least_variance_ratio
from ggc.search.fronts.centroid_lists import evolve_centroids


class MOCA(CentreClusterer, FrontClusterer):
    """NSGA-II over lists of centroids, after Kirkland, Rayward-Smith and de la Iglesia (2011).

    One run gives round partitions for many k. The objectives and operators are recalled, as we had
    only an excerpt of the paper. It leaves the choice from the front open; we take the best
    Calinski-Harabasz index. By default the search starts from a k-means partition for each k.

    Parameters
    ----------
    max_clusters : int, optional
        By default the root of the number of points, up to 50.
    n_neighbors : int
        How many neighbours connectivity looks at.
    population, generations : int
    published : bool
        Start from random points as centroids. Give it more generations.
    random_state : int, RandomState or None

    Attributes
    ----------
    labels_, cluster_centers_ : ndarray
    n_clusters_ : int
    pareto_front_ : ndarray of shape (n_solutions, n_objectives)
        Within-scatter, negated between-scatter and connectivity, all minimized.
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
        population: int = 50,
        generations: int = 20,
        published: bool = False,
        random_state: Any = None,
    ) -> None:
        self.max_clusters = max_clusters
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
        front = evolve_centroids(
            X,
            cluster_counts(self, X)[-1],
            n_neighbors=self.n_neighbors,
            population=self.population,
            generations=self.generations,
            random_starts=self.published,
            rng=make_rng(self.random_state),
        )
        labellings = [member.labels for member in front.members]
        best = least_variance_ratio(X, labellings)
        self._store_front(front, labellings, best)
        self._store_centres(X, labellings[best], front.members[best].genome)
        return self
