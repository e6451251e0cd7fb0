"""MOCK's published choice of k: the solution that stands out most from those for random data."""

import numpy as np

from ggc.kernels.pareto import range_scaled
from ggc.search.fronts.pareto_search import Front


def control_points(points: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Draw as many points uniformly from a box whose sides follow the principal variances."""
    variances = np.linalg.svd(points - points.mean(axis=0), compute_uv=False) ** 2
    return rng.random((len(points), len(variances))) * variances / variances[0]


def attainment_scores(front: Front, controls: list[Front]) -> np.ndarray:
    """Return each solution's distance to the nearest control staircase.

    Solutions with more clusters than some front reaches score -1.
    """
    counts = [np.array([m.labels.max() + 1 for m in each.members]) for each in (front, *controls)]
    limit = max(min(k.max() for k in counts), *(k.min() for k in counts))
    solutions, *staircases = (
        np.sqrt(range_scaled(each.costs[k <= limit]))
        for each, k in zip((front, *controls), counts, strict=True)
    )
    shortfalls = np.maximum(np.vstack(staircases) - solutions[:, None], 0)
    scores = np.full(len(front.members), -1.0)
    scores[counts[0] <= limit] = np.linalg.norm(shortfalls, axis=2).min(axis=1)
    return scores
