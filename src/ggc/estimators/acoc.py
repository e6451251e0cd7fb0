"""Ant colony clustering around centres."""

from typing import Any, Self

from numpy.typing import ArrayLike

from ggc.estimators.base import check_n_clusters, make_rng
from ggc.estimators.colony_options import colony_settings, run_colony
from ggc.estimators.results import CentreClusterer
from ggc.search.colonies.centre_colony import CentreColony, RefiningCentreColony


class ACOC(CentreClusterer):
    """Ant colony optimization of k centres, after Kao and Cheng (2006).

    Each ant assigns the points in random order, by pheromone and by distance to its own moving
    centres. Clusters come out round. The loop is recalled, as we had only the paper's abstract.

    We depart from it by default. Ants set out from the best centres so far with one of them
    relocated, mostly take their best choice, and finish with steps of k-means. Deposits ignore the
    data's units, and the search ends after 10 iterations without progress.

    Parameters
    ----------
    n_clusters : int
    n_ants : int
    max_iter : int, optional
        By default 100, or 1,000 in the published form.
    exploitation : float, optional
        q0, how often an ant takes the best cluster instead of drawing one. By default 0.98, or
        0.0001 in the published form.
    beta : float
        The power of closeness in a cluster's score.
    evaporation : float
        The share of pheromone lost in each iteration.
    published : bool
        Use random centres, random reassignment as the local search, and deposits of 1/cost.
    random_state : int, RandomState or None

    Attributes
    ----------
    labels_, cluster_centers_ : ndarray
    cost_ : float
        The sum of squared distances to the centres, or of plain ones in the published form.
    history_ : ndarray
        The lowest cost after each of the `n_iter_` iterations.
    """

    def __init__(
        self,
        n_clusters: int = 2,
        *,
        n_ants: int = 10,
        max_iter: int | None = None,
        exploitation: float | None = None,
        beta: float = 2.0,
        evaporation: float = 0.1,
        published: bool = False,
        random_state: Any = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.n_ants = n_ants
        self.max_iter = max_iter
        self.exploitation = exploitation
        self.beta = beta
        self.evaporation = evaporation
        self.published = published
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Cluster the rows of X."""
        X = self._validate(X)
        k = check_n_clusters(self.n_clusters, X)
        colony = CentreColony if self.published else RefiningCentreColony
        best = run_colony(self, colony(X, k, colony_settings(self), make_rng(self.random_state)))
        self._store_centres(X, best.labels)
        return self
