"""Genetic clustering of blocks of points, with automatic k."""

from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ggc.estimators.base import Clusterer, make_rng
from ggc.estimators.parameters import (
    COUNT,
    COUNT_OR_ZERO,
    FLAG,
    Span,
    check_parameters,
    cluster_counts,
)
from ggc.search.block_seeds import SeedSearch, link_blocks, search_weight
from ggc.search.centres import Clusters, describe, least_variance_ratio

_RESOLUTION = 0.125
_AMPLE_BLOCKS = 300


class TsengYang(Clusterer):
    """The CLUSTERING algorithm, after Tseng and Yang (2001).

    Close points are joined into blocks, and a genetic search picks the blocks that seed clusters.
    Its fitness is w times the distance between clusters less the distance within them, so a small
    w gives many tight clusters and a large one few. Bisection looks for the w at which they jump.
    We had an excerpt of the paper, and follow the LEAC library's reading for the rest.

    The published range of w merges groups that lie closer to each other than to the rest. By
    default we search lower too, start from k-means, and let the Calinski-Harabasz index choose
    between the jump's clustering and the tightest seen for each k. Blocks are kept from fusing in
    many dimensions. Bits mutate at a rate of 1/blocks, up to the published 0.05.

    Parameters
    ----------
    w_range : (float, float), optional
        By default (0.05, 3), or (1, 3) in the published form. Equal ends fix w.
    link_factor : float
        Points within this many mean nearest-neighbour distances share a block.
    max_clusters : int, optional
        By default the root of the number of points, up to 50.
    population, generations : int
    published : bool
        Start from random seeds, and choose w by the jumps. The paper runs 100 generations.
    random_state : int, RandomState or None

    Attributes
    ----------
    labels_ : ndarray
    n_clusters_ : int
    blocks_ : ndarray
        Each point's block.
    w_ : float
        The weight at the jump.
    """

    def __init__(
        self,
        *,
        w_range: tuple[float, float] | None = None,
        link_factor: float = 1.4,
        max_clusters: int | None = None,
        population: int = 50,
        generations: int = 12,
        published: bool = False,
        random_state: Any = None,
    ) -> None:
        self.w_range = w_range
        self.link_factor = link_factor
        self.max_clusters = max_clusters
        self.population = population
        self.generations = generations
        self.published = published
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Cluster the rows of X."""
        check_parameters(
            self, link_factor=Span(0), population=COUNT, generations=COUNT_OR_ZERO, published=FLAG
        )
        low, high = self.w_range or (1 if self.published else 0.05, 3)
        if not 0 < low <= high < np.inf:
            raise ValueError(f"w_range must be two rising positive numbers, not {self.w_range!r}.")
        X = self._validate(X)
        most = cluster_counts(self, X)[-1]
        fewest = 1 if self.published else max(most, min(len(X) // 4, _AMPLE_BLOCKS))
        blocks = link_blocks(X, self.link_factor, fewest)
        self.blocks_, self.w_ = blocks.labels, float(low)
        if len(blocks.sizes) == 1:
            self._store(X, blocks.labels)
            return self
        search = SeedSearch(
            blocks,
            min(most, len(blocks.sizes)),
            population=self.population,
            generations=self.generations,
            random_starts=self.published,
            rng=make_rng(self.random_state),
        )

        @cache
        def cluster(w: float) -> Clusters:
            labels = search.cluster(w)
            return describe(X, labels, labels.max() + 1)

        self.w_ = search_weight(cluster, blocks, (low, high), _RESOLUTION)
        offers = [cluster(self.w_).labels]
        if not self.published and low < high:
            offers += search.tightest_per_count()
        self._store(X, offers[least_variance_ratio(X, offers)])
        return self
