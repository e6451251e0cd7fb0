"""The rows that the search sees, and the way back from their labels to those of all rows."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from ggc.search.neighbours import Points, query_neighbours
from ggc.search.points.duplicates import distinct_rows, scatter_copies

_VOTERS = 5


class Sample(NamedTuple):
    """Shuffled rows, so that any leading part of them is a sample too."""

    points: Points  # all distinct: repeats are scattered a little, or else left out
    metric: str
    rows: np.ndarray  # the rows drawn
    originals: np.ndarray  # for each of them, the row of `points` that equals it

    @property
    def n_distinct(self) -> int:
        return len(np.unique(self.originals))


class Scaling(NamedTuple):
    """Standard scores, with long tails drawn in."""

    means: np.ndarray
    spreads: np.ndarray

    @classmethod
    def of(cls, points: np.ndarray) -> "Scaling":
        return cls(
            points.mean(axis=0), np.where(np.ptp(points, axis=0), points.std(axis=0), np.inf)
        )

    def apply(self, points: Points) -> np.ndarray:
        dense = points.toarray() if sparse.issparse(points) else points
        return np.arcsinh((dense - self.means) / (2 * self.spreads))


def draw_sample(
    points: Points, size: int, fewest: int, metric: str, rng: np.random.Generator
) -> Sample:
    """Draw `size` rows, and more if it takes more to hold `fewest` distinct ones."""
    n = points.shape[0]
    rows = rng.choice(n, min(n, size), replace=False)
    first, inverse = distinct_rows(points[rows])
    if len(first) < fewest and size < n:
        rows = rng.permutation(np.union1d(rows, distinct_rows(points)[0][:fewest]))
        first, inverse = distinct_rows(points[rows])
    drawn = normalize(points[rows]) if metric == "cosine" else points[rows]
    if metric in ("euclidean", "manhattan") and not sparse.issparse(points) and len(first) > 1:
        return Sample(scatter_copies(drawn, first, inverse, rng), metric, rows, first[inverse])
    kept = np.sort(first)
    return Sample(drawn[kept], metric, rows, np.searchsorted(kept, first)[inverse])


def extend_labels(
    points: Points, sample: Sample, labels: np.ndarray, n_jobs: int | None = None
) -> np.ndarray:
    """Label all `points`, given one label for each of the sample's, by a vote of the nearest."""
    if len(sample.rows) == points.shape[0]:
        return labels[sample.originals][np.argsort(sample.rows)]
    voters, first = np.unique(sample.originals, return_index=True)
    indices, distances = query_neighbours(
        points[sample.rows[first]], points, _VOTERS, metric=sample.metric, n_jobs=n_jobs
    )
    votes = labels[voters][indices]
    extended = votes[:, 0].copy()
    disputed = (votes != votes[:, :1]).any(axis=1) & (distances[:, 0] > 0)
    votes, weights = votes[disputed], 1 / distances[disputed]
    support = ((votes[:, :, None] == votes[:, None, :]) * weights[:, None, :]).sum(axis=2)
    extended[disputed] = votes[np.arange(len(votes)), support.argmax(axis=1)]
    extended[sample.rows] = labels[sample.originals]
    return extended
