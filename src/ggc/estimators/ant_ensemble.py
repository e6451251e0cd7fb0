"""An ensemble of ant colonies under a queen."""

from collections.abc import Sequence
from typing import Any, Self

from numpy.typing import ArrayLike

from ggc.estimators.ant_base import AntClusterer
from ggc.estimators.base import make_rng
from ggc.estimators.parameters import (
    COUNT,
    check_parameters,
)
from ggc.kernels.pick_and_drop import SPEEDS
from ggc.search.heaps.ensembles import queen_consensus

_STEEPNESS_FACTORS = (1.0, 0.8, 1.2)


class AntEnsemble(AntClusterer):
    """Three colonies and a queen ant, after Yang and Kamel (2003, 2006).

    The colonies differ in speed and in their probability of dropping. The queen reads their
    clusters as a hypergraph, works out how often each pair was put together, and has them sort
    again by that. We had only abstracts, so the rounds are our reconstruction. By default the
    colonies are those of `AntClustering`, and the queen counts neighbouring pairs only.

    Parameters
    ----------
    n_clusters, max_clusters, metric, alphas, steepness, n_ants, sweeps, published
        As in `AntClustering`.
    rounds : int
        The most times that the colonies sort again. 1 is the plain hypergraph ensemble.
    n_jobs : int, optional
        Threads for the colonies. The result does not depend on them.
    random_state : int, RandomState or None

    Attributes
    ----------
    labels_, n_clusters_, positions_, scores_
        As in `AntClustering`.
    """

    def __init__(
        self,
        n_clusters: int | str = "auto",
        *,
        max_clusters: int | None = None,
        metric: str = "euclidean",
        rounds: int = 3,
        alphas: Sequence[float] = (0.3, 0.4, 0.5),
        steepness: float = 5.0,
        n_ants: int = 10,
        sweeps: int | None = None,
        published: bool = False,
        n_jobs: int | None = None,
        random_state: Any = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.max_clusters = max_clusters
        self.metric = metric
        self.rounds = rounds
        self.alphas = alphas
        self.steepness = steepness
        self.n_ants = n_ants
        self.sweeps = sweeps
        self.published = published
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Cluster the rows of X."""
        check_parameters(self, rounds=COUNT)
        X, rng = self._validate(X), make_rng(self.random_state)
        ants, colonies = self._ants(X), list(map(self._habits, SPEEDS, _STEEPNESS_FACTORS))
        self._store_sorting(X, queen_consensus(ants, colonies, self.rounds, self.n_jobs, rng), rng)
        return self
