"""What the estimators with pick-and-drop ants share."""

from collections.abc import Sequence

import numpy as np
from sklearn.metrics import pairwise_distances
from sklearn.utils import Tags

from ggc.estimators.base import Clusterer
from ggc.estimators.parameters import (
    COUNT,
    FLAG,
    POSITIVE,
    check_parameters,
    cluster_counts,
)
from ggc.search.heaps.blind_ants import MAX_POINTS, BlindAnts
from ggc.search.heaps.ensembles import Ants
from ggc.search.heaps.guided_ants import GuidedAnts
from ggc.search.heaps.plane import Habits, Sorting, gather
from ggc.search.neighbours import Points


class AntClusterer(Clusterer):
    """Builds the ants from the parameters that `AntClustering` describes, and stores a sorting."""

    n_clusters: int | str
    metric: str
    alphas: Sequence[float]
    steepness: float
    n_ants: int
    sweeps: int | None
    published: bool

    def _ants(self, X: Points) -> Ants:
        check_parameters(
            self, steepness=POSITIVE, n_ants=COUNT, sweeps=(None, COUNT), published=FLAG
        )
        counts = cluster_counts(self, X)
        if X.shape[0] < 2 or self.metric == "precomputed":
            raise ValueError(
                f"{type(self).__name__} needs the features of at least 2 points, but X has "
                f"n_samples={X.shape[0]} and metric={self.metric!r}. MACOC takes distances."
            )
        if not self.published:
            return GuidedAnts.on(X, counts, self.metric, getattr(self, "n_jobs", None))
        if self.n_clusters != "auto":
            raise ValueError('The published ants cannot be given k. Set n_clusters="auto".')
        if (
            not np.ndim(self.alphas)
            or not all(map(POSITIVE.holds, self.alphas))
            or not len(self.alphas)
        ):
            raise ValueError(f"alphas must list positive numbers, not {self.alphas!r}.")
        if X.shape[0] > MAX_POINTS:
            raise ValueError(
                f"The published ants need all distances and take at most {MAX_POINTS:,} points, "
                f"but X has {X.shape[0]:,}. Set published=False, or use GGC."
            )
        return BlindAnts(pairwise_distances(X, metric=self.metric), self.alphas)

    def _habits(self, speed: str, steepness_factor: float = 1) -> Habits:
        sweeps = self.sweeps or (200 if self.published else 10)
        return Habits(speed, self.steepness * steepness_factor, self.n_ants, sweeps)

    def _store_sorting(self, X: Points, sorting: Sorting, rng: np.random.Generator) -> None:
        self._store(X, sorting.labels)
        self.scores_, self.positions_ = sorting.scores, sorting.positions
        if not self.published:
            self.positions_ = gather(self.labels_, sorting.positions, rng)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags
