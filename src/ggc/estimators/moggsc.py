"""Multi-objective graph clustering of data too large for a graph."""

from typing import Any, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted, validate_data

from ggc.estimators.base import distinct_rows, make_rng
from ggc.estimators.parameters import COUNT, SHARE, check_parameters
from ggc.estimators.two_level import TwoLevelClusterer
from ggc.search.centres import lloyd
from ggc.search.regions import fit_regions, in_row_blocks, is_dask, label_points, sample_rows

_SAMPLE_PER_REGION = 30
_WARM_UP_STEPS = 4


class MOGGSC(TwoLevelClusterer):
    """Reduce the points to regions by map-reduce k-means, and join those by `MOGGC`.

    After Menéndez (2014). X may be a NumPy array, a memory map, or a Dask array or DataFrame. It
    is read a block at a time; Dask blocks are read where Dask schedules them, and only a sample
    and each block's sums come back. Regions are Euclidean, so give the columns like units.

    We depart from the thesis by warming k-means up on a sample, after which one pass over the data
    usually settles it. The macro-search runs on one thread, since it sees only the regions.

    Parameters
    ----------
    n_clusters : int
    n_regions : int, optional
        By default 25 per cluster and at least 1,000; 10 and 100 if `published`. A cluster is found
        only if it holds several regions' share of the points.
    max_iter : int
        The most passes of k-means over the data.
    tol : float
        Stop after a pass that lowers the squared error by at most this share.
    published : bool
        Skip the warm-up, and join the regions by the published `MOGGC`.
    n_jobs : int, optional
        Threads for a NumPy array. The result does not depend on them.
    random_state : int, RandomState or None

    Attributes
    ----------
    labels_ : ndarray, or a lazy Dask array if X is one
    n_clusters_ : int
    region_centers_, region_sizes_, region_labels_ : ndarray
    macro_search_ : MOGGC
        Fitted to the regions' centres. It holds the Pareto front.
    n_iter_ : int
    """

    def __init__(
        self,
        n_clusters: int = 2,
        *,
        n_regions: int | None = None,
        max_iter: int = 20,
        tol: float = 0.1,
        published: bool = False,
        n_jobs: int | None = None,
        random_state: Any = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.n_regions = n_regions
        self.max_iter = max_iter
        self.tol = tol
        self.published = published
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: Any, y: None = None) -> Self:
        """Cluster the rows of X."""
        check_parameters(self, max_iter=COUNT, tol=SHARE)
        count, rng = self._region_count(), make_rng(self.random_state)
        X = self._in_place(X, reset=True)
        sample = sample_rows(X, _SAMPLE_PER_REGION * count, rng)
        centres = sample[np.sort(distinct_rows(sample)[0])[:count]]
        if not self.published:
            centres = lloyd(np.asfortranarray(sample), centres, _WARM_UP_STEPS)
        regions = fit_regions(X, centres, self.max_iter, self.tol, self.n_jobs)
        self.macro_search_ = self._join(regions.centres, len(X), int(rng.integers(2**31)))
        self.region_centers_, self.region_sizes_, self.n_iter_ = regions
        self.region_labels_, self.n_clusters_ = self.macro_search_.labels_, self.n_clusters
        self.labels_ = label_points(X, self.region_centers_, self.region_labels_, self.n_jobs)
        return self

    def predict(self, X: Any) -> Any:
        """Return the cluster of each row of X, lazily if X is a Dask collection."""
        check_is_fitted(self)
        X = self._in_place(X, reset=False)
        return label_points(X, self.region_centers_, self.region_labels_, self.n_jobs)

    def _in_place(self, X: Any, *, reset: bool) -> Any:
        """Check X without copying or computing it. Values are checked as blocks are read."""
        if not is_dask(X):
            return validate_data(self, X, reset=reset, ensure_all_finite=False)
        blocks = in_row_blocks(X)
        # A Dask DataFrame describes its columns by a few made-up rows.
        model = getattr(X, "_meta_nonempty", np.zeros((1, blocks.shape[1]), blocks.dtype))
        validate_data(self, model, reset=reset, ensure_all_finite=False)
        return blocks
