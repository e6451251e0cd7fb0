"""Co-evolutionary multi-objective graph clustering, which finds the number of clusters."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ggc.estimators.base import make_rng
from ggc.estimators.moggc import GraphFrontClusterer
from ggc.estimators.parameters import Span, check_parameters, cluster_counts
from ggc.search.graph_fronts import Schedule
from ggc.search.point_fronts import elected_front, published_fronts


class CEMOG(GraphFrontClusterer):
    """Run `MOGGC` for each k while adjacent k exchange members, after Menéndez et al. (2014).

    A member moves down by merging its two most connected clusters, and up by splitting one. The
    elected k is that after which the worst cluster's conductance rises most. These rules are our
    reconstruction.

    By default the search starts from cuts of spanning trees, has `MOGGC`'s default operators and
    separation, and labels by the most separated member of the elected front.

    Parameters
    ----------
    min_clusters, max_clusters : int
        By default from 2 to the root of the number of points, up to 50.
    population, generations : int, optional
        Children per k and generation, and how many generations: 3 and 4, or 50 and 2,000 if
        `published`, which takes minutes unless `max_clusters` is low.
    published, init, random_state
        As for `MOGGC`.

    Attributes
    ----------
    labels_, n_clusters_, pareto_front_, pareto_labels_, best_index_, history_
        As for `MOGGC`, at the elected k and without doubt.
    fronts_ : dict
        For each k, its front's ``members`` (labels), ``costs`` and ``history``.
    scores_ : ndarray
        For each k in turn, the factor by which the worst conductance rises at k + 1. Unless
        `published`, it is multiplied by the root of the modularity.
    """

    def __init__(
        self,
        *,
        min_clusters: int = 2,
        max_clusters: int | None = None,
        population: int | None = None,
        generations: int | None = None,
        published: bool = False,
        init: str = "grown",
        random_state: Any = None,
    ) -> None:
        self.min_clusters = min_clusters
        self.max_clusters = max_clusters
        self.population = population
        self.generations = generations
        self.published = published
        self.init = init
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Cluster the rows of X."""
        schedule = self._schedule(Schedule(3, 4), Schedule(50, 2000))
        X, rng = self._validate(X), make_rng(self.random_state)
        most = cluster_counts(self, X)[-1]
        check_parameters(self, min_clusters=Span(2, whole=True))
        if self.min_clusters > most:
            raise ValueError(
                f"min_clusters={self.min_clusters} is more than the {most} clusters that "
                f"max_clusters={self.max_clusters} and X allow. Lower it, or raise max_clusters."
            )
        counts = range(self.min_clusters, most + 2)
        if self.published:
            outcome = published_fronts(X, counts, schedule, self.init, rng)
        else:
            outcome = elected_front(X, counts, schedule, rng)
        self.fronts_, self.scores_ = outcome.fronts, np.array(outcome.gaps)
        self._store_outcome(X, outcome)
        return self
