"""What all estimators share: input checks, seeds, label numbering and prediction by neighbours."""

from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from ggc.search.neighbours import Points, query_neighbours
from ggc.search.points.duplicates import distinct_rows


class Clusterer(ClusterMixin, BaseEstimator):
    """A clusterer that gives a new point the label of the nearest point that it has seen.

    `fit` starts with `_validate` and ends with `_store`.
    """

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the cluster of each row of X."""
        check_is_fitted(self)
        found = query_neighbours(
            self._fitted_points,
            self._rescale(self._validate(X, reset=False)),
            1,
            metric=getattr(self, "metric", "euclidean"),
            n_jobs=getattr(self, "n_jobs", None),
        )
        return self.labels_[found.indices[:, 0]]

    def _validate(self, X: ArrayLike, *, reset: bool = True) -> Points:
        """Return X as finite float64 rows, which stay sparse if the estimator's tags allow it."""
        accept_sparse = "csr" if self.__sklearn_tags__().input_tags.sparse else False
        return validate_data(
            self, X, reset=reset, accept_sparse=accept_sparse, dtype=np.float64, order="C"
        )

    def _rescale(self, points: Points) -> Points:
        """Bring new points into the space of the stored ones."""
        return points

    def _store(self, points: Points, labels: np.ndarray) -> None:
        """Set `labels_` and `n_clusters_`, and keep a copy of the points for `predict`."""
        self._fitted_points = points.copy()
        self.labels_ = consecutive_labels(labels)
        self.n_clusters_ = int(self.labels_.max()) + 1


def make_rng(random_state: Any) -> np.random.Generator:
    """Turn scikit-learn's `random_state` (None, a seed or a RandomState) into a generator."""
    return np.random.default_rng(check_random_state(random_state).randint(2**31 - 1))


def check_n_clusters(n_clusters: Any, points: Points, *, distinct: bool = True) -> int:
    """Return `n_clusters` if there are that many rows, and by default that many distinct ones."""
    if not isinstance(n_clusters, Integral) or isinstance(n_clusters, bool) or n_clusters < 1:
        raise ValueError(f"n_clusters must be a whole number of at least 1, not {n_clusters!r}.")
    k, n = int(n_clusters), points.shape[0]
    if k > n:
        raise ValueError(
            f"n_clusters={k} is more than the n_samples={n} in X. Set n_clusters to {n} or less."
        )
    # The first rows nearly always settle it, which spares sorting a large table.
    if distinct and len(distinct_rows(points[: 10 * k])[0]) < k:
        found = len(distinct_rows(points)[0])
        if found < k:
            raise ValueError(
                f"n_clusters={k} is more than the number of distinct points in X, {found}. "
                f"Set n_clusters to {found} or less."
            )
    return k


def consecutive_labels(labels: np.ndarray) -> np.ndarray:
    """Number the clusters from 0 in order of first appearance; negative labels become -1."""
    clustered = labels >= 0
    _, first, inverse = np.unique(labels[clustered], return_index=True, return_inverse=True)
    renamed = np.full(len(labels), -1, np.int64)
    renamed[clustered] = np.argsort(np.argsort(first))[inverse]
    return renamed
