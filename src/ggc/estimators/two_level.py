"""What MOGGSC and MOGGOC share: many small regions, which MOGGC joins into clusters."""

from typing import Any

import numpy as np

from ggc.estimators.base import Clusterer
from ggc.estimators.moggc import MOGGC
from ggc.estimators.parameters import COUNT, FLAG, Span, check_parameters


class TwoLevelClusterer(Clusterer):
    """A clusterer that gives a point the cluster of its region."""

    n_clusters: int
    n_regions: int | None
    published: bool

    def _region_count(self) -> int:
        check_parameters(self, n_clusters=COUNT, published=FLAG)
        check_parameters(self, n_regions=(None, Span(self.n_clusters, whole=True)))
        least, each = (100, 10) if self.published else (1000, 25)
        return self.n_regions or max(least, each * self.n_clusters)

    def _join(self, centres: np.ndarray, n_samples: int, seed: Any) -> MOGGC:
        """Run the macro-search."""
        if len(centres) < self.n_clusters:
            raise ValueError(
                f"n_clusters={self.n_clusters} is more than the {len(centres)} distinct regions "
                f"that n_samples={n_samples} gave. Lower n_clusters, or give more distinct points."
            )
        return MOGGC(self.n_clusters, published=self.published, random_state=seed).fit(centres)
