"""Base classes for the estimators whose results are centres or a Pareto front."""

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted

from ggc.estimators.base import Clusterer, consecutive_labels
from ggc.search.centres import describe, nearest_centres
from ggc.search.fronts.pareto_search import Front


class CentreClusterer(Clusterer):
    """A clusterer that gives a new point the label of its nearest centre."""

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the cluster of each row of X."""
        check_is_fitted(self)
        return nearest_centres(self._validate(X, reset=False), self.cluster_centers_)

    def _store_centres(
        self, points: np.ndarray, labels: np.ndarray, centres: np.ndarray | None = None
    ) -> None:
        """Set `labels_`, `n_clusters_` and `cluster_centers_`, which default to the means."""
        self.labels_ = consecutive_labels(labels)
        self.n_clusters_ = int(self.labels_.max()) + 1
        if centres is None:
            self.cluster_centers_ = describe(points, self.labels_, self.n_clusters_).means
        else:
            self.cluster_centers_ = in_label_order(centres, labels)


class FrontClusterer(Clusterer):
    """A clusterer that finds a Pareto front of partitions, and chooses one."""

    def _store_front(self, front: Front, labellings: list[np.ndarray], best: int) -> None:
        self.pareto_front_, self.history_ = front.costs, front.history
        self.pareto_labels_ = np.array([consecutive_labels(labels) for labels in labellings])
        self.best_index_ = int(best)


def in_label_order(rows: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Reorder a row per cluster as `consecutive_labels` renumbers the clusters."""
    return rows[labels[np.sort(np.unique(labels, return_index=True)[1])]]
