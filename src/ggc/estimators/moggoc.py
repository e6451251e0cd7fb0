"""Multi-objective graph clustering of a stream."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted, validate_data

from ggc.estimators.base import make_rng
from ggc.estimators.moggc import MOGGC
from ggc.estimators.parameters import Span, check_parameters
from ggc.estimators.two_level import TwoLevelClusterer
from ggc.search.regions import label_points
from ggc.search.stream import StreamRegions

_POINTS_PER_BATCH = 1024


class MOGGOC(TwoLevelClusterer):
    """Keep regions by online k-means, and join them by `MOGGC` when labels are asked for.

    After Menéndez (2014). Each point is seen once, and memory does not grow with the stream.
    Regions are Euclidean, so give the columns like units.

    The published centroids stay among the stream's first points, and so miss a cluster that
    arrives late. We split a region that holds twice the mean mass, and dissolve the lightest to
    make room. Forgetting is ours too.

    Parameters
    ----------
    n_clusters : int
    n_regions : int, optional
        By default 25 per cluster and at least 1,000; 10 and 100 if `published`.
    half_life : float, optional
        After this many more points, a point counts half. By default nothing is forgotten.
    published : bool
        Never split a region, and join the regions by the published `MOGGC`.
    random_state : int, RandomState or None

    Attributes
    ----------
    labels_ : ndarray
        Only after `fit` on an array. Cluster numbers may change when more points arrive.
    n_clusters_, n_samples_seen_ : int
    region_centers_, region_sizes_, region_labels_ : ndarray
    macro_search_ : MOGGC
        Fitted to the regions' centres, on first use after new points. It holds the Pareto front.
    """

    def __init__(
        self,
        n_clusters: int = 2,
        *,
        n_regions: int | None = None,
        half_life: float | None = None,
        published: bool = False,
        random_state: Any = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.n_regions = n_regions
        self.half_life = half_life
        self.published = published
        self.random_state = random_state

    def fit(self, X: ArrayLike | Iterator[ArrayLike], y: None = None) -> Self:
        """Start afresh on an array, or on an iterator of points or of batches of them."""
        self.__dict__.pop("_regions", None)
        if isinstance(X, Iterator):
            for batch in _batches(X):
                self.partial_fit(batch)
        else:
            self.labels_ = self.partial_fit(X).predict(X)
        self._joined()
        return self

    def fit_predict(self, X: ArrayLike, y: None = None) -> np.ndarray:
        """Fit to an array, and return the cluster of each row."""
        if isinstance(X, Iterator):
            raise TypeError("An iterator cannot be read twice. Call fit, then predict on batches.")
        return self.fit(X).labels_

    def partial_fit(self, X: ArrayLike, y: None = None) -> Self:
        """Absorb the next rows of the stream. Rows that are refused change nothing."""
        if hasattr(self, "_regions"):
            points = self._next_points(X)
        else:
            check_parameters(self, half_life=(None, Span(1)))
            count, points = self._region_count(), validate_data(self, X)
            self._seed = int(make_rng(self.random_state).integers(2**31))
            self._regions: StreamRegions = StreamRegions(
                count, points.shape[1], self.half_life, rebalance=not self.published
            )
        self._regions.update(points)
        self._searches: dict[int, MOGGC] = {}
        self.n_samples_seen_, self.n_clusters_ = self._regions.n_seen, self.n_clusters
        self.__dict__.pop("labels_", None)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the cluster of each row of X, given the stream so far."""
        labels = self.region_labels_
        return label_points(self._next_points(X), self.region_centers_, labels, None)

    @property
    def region_centers_(self) -> np.ndarray:
        check_is_fitted(self)
        return self._regions.live()[0]

    @property
    def region_sizes_(self) -> np.ndarray:
        check_is_fitted(self)
        return self._regions.live()[1]

    @property
    def macro_search_(self) -> MOGGC:
        return self._joined()

    @property
    def region_labels_(self) -> np.ndarray:
        return self._joined().labels_

    def _joined(self) -> MOGGC:
        centres = self.region_centers_
        if self.n_clusters not in self._searches:
            self._searches[self.n_clusters] = self._join(centres, self.n_samples_seen_, self._seed)
        return self._searches[self.n_clusters]

    def _next_points(self, X: Any) -> np.ndarray:
        """Pass a clean array straight on: a full check costs as much as absorbing 100 points."""
        plain = type(X) is np.ndarray and X.dtype == np.float64 and X.size > 0
        plain = plain and X.shape[1:] == (self.n_features_in_,) and np.isfinite(X).all()
        return (
            X
            if plain and not hasattr(self, "feature_names_in_")
            else validate_data(self, X, reset=False)
        )


def _batches(stream: Iterator[Any]) -> Iterator[Any]:
    """Pass batches on, and gather single points into batches."""
    first = next(stream, None)
    if first is None:
        raise ValueError("The stream is empty, or has been read already.")
    stream = chain([first], stream)
    if np.ndim(first) > 1:
        yield from stream
    else:
        # Copy each point, since a reader may hand out one buffer again and again.
        while batch := [np.array(point) for point in islice(stream, _POINTS_PER_BATCH)]:
            yield batch
