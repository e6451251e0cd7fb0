"""Automatic clustering by imperialist competition."""

from itertools import islice
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ggc.estimators.base import make_rng
from ggc.estimators.parameters import (
    COUNT,
    SHARE,
    Span,
    check_parameters,
    cluster_counts,
)
from ggc.estimators.results import CentreClusterer
from ggc.search.centres import lloyd, spread_centres
from ggc.search.empires import World, compete

_START_STEPS = 5
_PROGRESS = 1e-3


class ACICA(CentreClusterer):
    """Search for k and the centres together, after Aliniya and Mirroshandel (2019).

    Countries are sets of centres. Colonies move toward their imperialist, merging or splitting
    clusters to approach its k, while empires take colonies from each other. The paper's formulas
    were not available, so this is a reconstruction. Its cost is the inverse Calinski-Harabasz
    index, which suits round clusters, and centres move to their means after each step.

    Parameters
    ----------
    max_clusters : int, optional
        By default the root of the number of points, up to 50.
    n_countries, n_imperialists : int
    max_iter, patience : int
        The search ends after `max_iter` iterations, or `patience` that gain under 0.1%.
    assimilation : float
        The most that a centre moves, as a multiple of its way to the imperialist's.
    revolution : float
        How often a colony has a centre replaced by a random point.
    random_state : int, RandomState or None

    Attributes
    ----------
    labels_, cluster_centers_ : ndarray
    n_clusters_ : int
    history_ : ndarray
        The lowest cost at the start and after each of the `n_iter_` iterations.
    """

    def __init__(
        self,
        *,
        max_clusters: int | None = None,
        n_countries: int = 40,
        n_imperialists: int = 5,
        max_iter: int = 40,
        patience: int = 10,
        assimilation: float = 2.0,
        revolution: float = 0.3,
        random_state: Any = None,
    ) -> None:
        self.max_clusters = max_clusters
        self.n_countries = n_countries
        self.n_imperialists = n_imperialists
        self.max_iter = max_iter
        self.patience = patience
        self.assimilation = assimilation
        self.revolution = revolution
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Cluster the rows of X."""
        check_parameters(
            self,
            n_countries=COUNT,
            max_iter=COUNT,
            patience=COUNT,
            assimilation=Span(0),
            revolution=SHARE,
        )
        check_parameters(self, n_imperialists=Span(1, self.n_countries, whole=True))
        X, rng = self._validate(X), make_rng(self.random_state)
        most = cluster_counts(self, X)[-1]
        world = World(X, most, self.assimilation, self.revolution, rng)
        spread = spread_centres(X, most, rng)
        counts = np.linspace(2, most, self.n_countries).round().astype(int)
        countries = [world.found(lloyd(world.points, spread[:k], _START_STEPS)) for k in counts]
        history = []
        for best, _ in islice(compete(world, countries, self.n_imperialists), self.max_iter + 1):
            history.append(best.cost)
            earlier = history[-self.patience - 1] if len(history) > self.patience else np.inf
            if best.cost >= (1 - _PROGRESS) * earlier:
                break
        self.history_, self.n_iter_ = np.array(history), len(history) - 1
        self._store_centres(X, best.clusters.labels)
        return self
