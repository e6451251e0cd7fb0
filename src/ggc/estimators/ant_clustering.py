"""Clustering by ants that pick up and drop objects."""

from collections.abc import Sequence
from typing import Any, Self

from numpy.typing import ArrayLike

from ggc.estimators.ant_base import AntClusterer
from ggc.estimators.base import make_rng
from ggc.estimators.parameters import (
    check_parameters,
)
from ggc.kernels.pick_and_drop import SPEEDS


class AntClustering(AntClusterer):
    """Ants carry objects over a plane until like lies with like, after Yang and Kamel (2003).

    The formulas are recalled, and the validity index stands in for the paper's. Published ants
    wander at random, so they need many steps, a well-chosen alpha and all distances, which limits
    them to 5,000 points.

    By default ours take a load straight to one of its nearest neighbours, and know no other object
    as similar. That builds small pure heaps, which are joined along the neighbour graph down to
    the count that is most clearly cut. A point is an outlier if it has fewer than three others
    within three times the spacing of the points near it.

    Parameters
    ----------
    n_clusters : int or "auto"
    max_clusters : int, optional
        By default the root of the number of points, up to 50.
    metric : str
        One of scikit-learn's metrics, such as "cosine". X may be sparse.
    speed : {"constant", "random", "decreasing"}
        Fast ants judge coarsely and slow ones finely.
    alphas : sequence of float
        The tolerances, in mean distances, among which the published form chooses.
    steepness : float
        c, the slope of the probability of dropping. It is quadrupled in the last tenth.
    n_ants : int
    sweeps : int, optional
        Steps per ant and object. By default 10, or 200 in the published form.
    published : bool
    random_state : int, RandomState or None

    Attributes
    ----------
    labels_ : ndarray
        Outliers are -1.
    n_clusters_ : int
    positions_ : ndarray of shape (n_samples, 2)
        The objects' cells on the plane. Distances between heaps mean nothing.
    scores_ : ndarray
        The validity of each count from 2 on, or in the published form of each alpha.
    """

    def __init__(
        self,
        n_clusters: int | str = "auto",
        *,
        max_clusters: int | None = None,
        metric: str = "euclidean",
        speed: str = "decreasing",
        alphas: Sequence[float] = (0.3, 0.4, 0.5),
        steepness: float = 5.0,
        n_ants: int = 10,
        sweeps: int | None = None,
        published: bool = False,
        random_state: Any = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.max_clusters = max_clusters
        self.metric = metric
        self.speed = speed
        self.alphas = alphas
        self.steepness = steepness
        self.n_ants = n_ants
        self.sweeps = sweeps
        self.published = published
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Cluster the rows of X."""
        check_parameters(self, speed=SPEEDS)
        X, rng = self._validate(X), make_rng(self.random_state)
        self._store_sorting(X, self._ants(X).sort(self._habits(self.speed), rng), rng)
        return self
