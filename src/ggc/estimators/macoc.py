"""Ant colony clustering around medoids."""

from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import pairwise_distances
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, check_non_negative

from ggc.estimators.base import Clusterer, check_n_clusters, consecutive_labels, make_rng
from ggc.estimators.colony_options import colony_settings, run_colony
from ggc.search.centres import squared_distances
from ggc.search.colonies.medoid_colony import LearningMedoidColony, MedoidColony


class MACOC(Clusterer):
    """Ant colony optimization of k medoids, after Menéndez, Otero and Camacho (2014).

    It needs only distances, and its cost is their sum from each item to its medoid. The loop is
    recalled, and the pheromone per (item, medoid) pair is our reconstruction.

    The published ants only sample their medoids. By default ours learn them: pheromone marks the
    elite's medoids, items go to their nearest, and the elite ant tries exchanging medoids for
    other items. Distances are computed as needed, so memory grows only with the number of items.

    Parameters
    ----------
    n_clusters : int
    metric : str
        One of scikit-learn's metrics, or "precomputed" for a square matrix of distances.
    n_ants, max_iter, evaporation
        As in `ACOC`.
    exploitation, beta
        As in `ACOC`, for the published form only.
    published : bool
        Draw medoids uniformly, and assign items by pheromone and distance.
    random_state : int, RandomState or None

    Attributes
    ----------
    labels_ : ndarray
    medoid_indices_ : ndarray
        The row of X that is each cluster's medoid.
    cost_, history_, n_iter_
        As in `ACOC`.
    """

    def __init__(
        self,
        n_clusters: int = 2,
        *,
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
        settings, X = colony_settings(self), self._validate(X)
        if self.metric == "precomputed":
            check_non_negative(X, "MACOC, whose precomputed input is distances")
            if X.shape[0] != X.shape[1] or np.diagonal(X).max() > 1e-6 * X.max():
                raise ValueError(
                    "Precomputed distances must be a square matrix with zeros on its diagonal, "
                    f"but X has shape {X.shape} and {np.diagonal(X).max()} on its diagonal."
                )
        k = check_n_clusters(self.n_clusters, X)
        colony = MedoidColony if self.published else LearningMedoidColony
        distances = partial(
            self._distances, np.asfortranarray(X) if self.metric == "euclidean" else X
        )
        best = run_colony(self, colony(distances, len(X), k, settings, make_rng(self.random_state)))
        self.labels_, self.n_clusters_ = consecutive_labels(best.labels), k
        self.medoid_indices_ = best.prototypes[np.argsort(self.labels_[best.prototypes])]
        if self.metric != "precomputed":
            self.cluster_centers_ = X[self.medoid_indices_]
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the nearest medoid's cluster. Precomputed rows hold distances to all items."""
        check_is_fitted(self)
        X = self._validate(X, reset=False)
        if self.metric == "precomputed":
            return X[:, self.medoid_indices_].argmin(axis=1)
        return self._between(self.cluster_centers_, X).argmin(axis=0)

    def _distances(self, X: np.ndarray, items: np.ndarray) -> np.ndarray:
        if self.metric == "precomputed":
            return np.ascontiguousarray(X[:, items].T)
        return self._between(X[items], X)

    def _between(self, medoids: np.ndarray, X: np.ndarray) -> np.ndarray:
        if self.metric == "euclidean":
            return np.sqrt(squared_distances(X, medoids))
        return pairwise_distances(medoids, X, metric=self.metric)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = tags.input_tags.positive_only = self.metric == "precomputed"
        return tags
