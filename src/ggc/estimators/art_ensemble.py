"""A consensus of any clusterers by adaptive resonance."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import ArrayLike
from sklearn.base import clone

from ggc.estimators.ant_clustering import AntClustering
from ggc.estimators.base import Clusterer, make_rng
from ggc.estimators.parameters import (
    SHARE,
    check_parameters,
)
from ggc.kernels.pick_and_drop import SPEEDS
from ggc.search.heaps.ensembles import art_consensus


class ARTEnsemble(Clusterer):
    """Merge several partitions with an ART1 network, after Yang, Kamel and Jin (2006).

    We had only an excerpt of the paper. Feeding the network each point's cluster memberships is
    our reconstruction, and so is showing it the commonest patterns first.

    Parameters
    ----------
    estimators : sequence of clusterers, or "precomputed", optional
        By default an `AntClustering` for each speed model. Those without a `random_state` get
        one from ours. With "precomputed", each column of X is a partition, with -1 for outliers.
    vigilance : float
        The share of a point's clusters that a prototype must have too. 0.6 is two of three.
    n_jobs : int, optional
        Threads for the clusterers. The result does not depend on them.
    random_state : int, RandomState or None

    Attributes
    ----------
    labels_ : ndarray
        A point that every partition leaves out is -1.
    n_clusters_ : int
    partitions_ : ndarray of shape (n_estimators, n_samples)
    """

    def __init__(
        self,
        estimators: Sequence[Any] | str | None = None,
        *,
        vigilance: float = 0.6,
        n_jobs: int | None = None,
        random_state: Any = None,
    ) -> None:
        self.estimators = estimators
        self.vigilance = vigilance
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Cluster the rows of X."""
        check_parameters(self, vigilance=SHARE)
        X = self._validate(X)
        if self.estimators == "precomputed":
            if (X % 1).any():
                raise ValueError("Precomputed partitions must be whole numbers, one per column.")
            self.partitions_ = X.T.astype(np.int64)
        else:
            fits = (delayed(member.fit_predict)(X) for member in self._members())
            self.partitions_ = np.array(Parallel(self.n_jobs, prefer="threads")(fits))
        self._store(X, art_consensus(self.partitions_, self.vigilance))
        return self

    def _members(self) -> list[Any]:
        if self.estimators is None:
            members = [AntClustering(speed=speed) for speed in SPEEDS]
        elif isinstance(self.estimators, str) or not len(self.estimators):
            raise ValueError(
                f'estimators must list clusterers or be "precomputed", not {self.estimators!r}.'
            )
        else:
            members = [clone(estimator) for estimator in self.estimators]
        rng = make_rng(self.random_state)
        for member in members:
            for name, value in member.get_params().items():
                if name.endswith("random_state") and value is None:
                    member.set_params(**{name: int(rng.integers(2**31))})
        return members
