"""Ants' heaps refined by an ant-colony k-means."""

from typing import Any, Self

from numpy.typing import ArrayLike

from ggc.estimators.ant_clustering import AntClustering
from ggc.estimators.base import make_rng
from ggc.estimators.parameters import (
    COUNT,
    SHARE,
    Span,
    check_parameters,
)
from ggc.estimators.results import CentreClusterer
from ggc.search.centres import describe
from ggc.search.colonies.ant_kmeans import ant_kmeans


class AntKMeans(CentreClusterer):
    """K-means by ant colony optimization, started from `AntClustering`'s heaps.

    After Yang and Kamel. A point joins a centre with a probability that grows with pheromone and
    closeness; the loop is recalled and its constants are ours. It takes k from the heaps, gives
    round clusters, and leaves no outliers.

    Parameters
    ----------
    n_clusters, max_clusters
        As in `AntClustering`.
    trail_weight : float
        The power of pheromone in a centre's score.
    exploitation : float, optional
        How often a point takes its most probable centre. By default 0.98, or 0 in the published
        form. At 1, with no trail weight, this is Lloyd's algorithm.
    evaporation : float
        The share of pheromone lost in each iteration.
    max_iter : int
    published : bool
        Always draw the centre, and take the heaps from the published ants (up to 5,000 points).
    random_state : int, RandomState or None

    Attributes
    ----------
    labels_, cluster_centers_ : ndarray
    n_clusters_ : int
    history_ : ndarray
        The lowest squared error after each of the `n_iter_` iterations.
    """

    def __init__(
        self,
        n_clusters: int | str = "auto",
        *,
        max_clusters: int | None = None,
        trail_weight: float = 1.0,
        exploitation: float | None = None,
        evaporation: float = 0.1,
        max_iter: int = 50,
        published: bool = False,
        random_state: Any = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.max_clusters = max_clusters
        self.trail_weight = trail_weight
        self.exploitation = exploitation
        self.evaporation = evaporation
        self.max_iter = max_iter
        self.published = published
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Cluster the rows of X."""
        check_parameters(
            self,
            trail_weight=Span(0),
            exploitation=(None, SHARE),
            evaporation=SHARE,
            max_iter=COUNT,
        )
        X, rng = self._validate(X), make_rng(self.random_state)
        ants = AntClustering(
            self.n_clusters,
            max_clusters=self.max_clusters,
            published=self.published,
            random_state=rng.integers(2**31),
        )
        heaps = ants.fit_predict(X)
        heaped = heaps >= 0
        centres = (
            describe(X[heaped], heaps[heaped], ants.n_clusters_).means if heaped.any() else X[:1]
        )
        usual = 0 if self.published else 0.98
        labels, self.history_ = ant_kmeans(
            X,
            centres,
            trail_weight=self.trail_weight,
            exploitation=usual if self.exploitation is None else self.exploitation,
            evaporation=self.evaporation,
            max_iter=self.max_iter,
            rng=rng,
        )
        self.n_iter_ = len(self.history_)
        self._store_centres(X, labels)
        return self
