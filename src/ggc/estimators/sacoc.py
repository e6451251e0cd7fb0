"""Spectral clustering with an ant colony in place of k-means."""

from typing import Any, Self

from numpy.typing import ArrayLike

from ggc.estimators.base import Clusterer, check_n_clusters, make_rng
from ggc.estimators.colony_options import colony_settings, run_colony
from ggc.estimators.parameters import (
    COUNT,
    POSITIVE,
    check_parameters,
)
from ggc.search.colonies.centre_colony import CentreColony, RefiningCentreColony
from ggc.search.neighbour_graph import neighbour_graph
from ggc.search.spectral import spectral_embedding


class SACOC(Clusterer):
    """ACOC on the spectral embedding, after Menéndez, Otero and Camacho (2014).

    It follows clusters of any shape. We depart from the paper's dense matrix of similarities and
    use a sparse neighbour graph, weighted by the local spacing of the points. For the published
    graph, pass `sigma` and an `n_neighbors` as large as the data.

    Parameters
    ----------
    n_clusters : int
    n_neighbors : int
    sigma : float, optional
        One width for all the Gaussian weights.
    metric : str
        One of scikit-learn's metrics, such as "cosine".
    n_ants, max_iter, exploitation, beta, evaporation, published
        As in `ACOC`.
    random_state : int, RandomState or None

    Attributes
    ----------
    labels_ : ndarray
    embedding_ : ndarray of shape (n_samples, n_clusters)
    cost_, history_, n_iter_
        As in `ACOC`, measured in the embedding.
    """

    def __init__(
        self,
        n_clusters: int = 2,
        *,
        n_neighbors: int = 10,
        sigma: float | None = None,
        metric: str = "euclidean",
        n_ants: int = 10,
        max_iter: int | None = None,
        exploitation: float | None = None,
        beta: float = 2.0,
        evaporation: float = 0.1,
        published: bool = False,
        random_state: Any = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.n_neighbors = n_neighbors
        self.sigma = sigma
        self.metric = metric
        self.n_ants = n_ants
        self.max_iter = max_iter
        self.exploitation = exploitation
        self.beta = beta
        self.evaporation = evaporation
        self.published = published
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Cluster the rows of X."""
        check_parameters(self, n_neighbors=COUNT, sigma=(None, POSITIVE))
        settings, X, rng = colony_settings(self), self._validate(X), make_rng(self.random_state)
        k = check_n_clusters(self.n_clusters, X)
        graph = neighbour_graph(X, self.n_neighbors, metric=self.metric, sigma=self.sigma)
        self.embedding_ = spectral_embedding(graph, k, rng)
        colony = CentreColony if self.published else RefiningCentreColony
        self._store(X, run_colony(self, colony(self.embedding_, k, settings, rng)).labels)
        return self
