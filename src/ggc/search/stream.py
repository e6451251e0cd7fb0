"""The regions that summarize a stream, in memory that does not grow with it."""

import numpy as np

from ggc.kernels.stream import absorb
from ggc.search.regions import row_blocks

_FORGOTTEN = 0.05  # of the mean mass


class StreamRegions:
    """Centroids and their masses. A point's mass halves every ``half_life`` points, if given."""

    def __init__(
        self, count: int, n_features: int, half_life: float | None, *, rebalance: bool
    ) -> None:
        self._columns, self._masses = np.zeros((n_features, count)), np.zeros(count)
        self._growth = 2 ** (1 / half_life) if half_life else 1.0
        self._used, self._rebalance = 0, bool(rebalance)
        self.n_seen = 0

    def update(self, points: np.ndarray) -> None:
        """Absorb finite rows, in order."""
        for block in row_blocks(points):
            rows = np.array(block, dtype=np.float64, order="C")
            self._used = absorb(
                rows, self._columns, self._masses, self._used, self._growth, self._rebalance
            )
        self.n_seen += len(points)

    def live(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the centroids and masses of the regions that are in use and not forgotten."""
        masses = self._masses[: self._used]
        kept = np.flatnonzero(masses >= _FORGOTTEN * masses.mean() * (self._growth > 1))
        return self._columns.T[kept], masses[kept]
