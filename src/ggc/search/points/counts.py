"""The choice of k: which counts to try, and how their winners compare."""

import numpy as np

from ggc.kernels.comparisons import pairwise_ari
from ggc.search.points.contest import Contest
from ggc.search.points.views import View, split_jumps

MOST_CLUSTERS = 100
_ALWAYS_TRIED = 8
_JUMPS_TRIED = 2
_NOTABLE_JUMP = 0.3


def most_clusters(n: int) -> int:
    """Return the greatest k worth trying on n points."""
    return int(np.clip(n // 5, 2, MOST_CLUSTERS))


def promising_counts(views: list[View]) -> list[int]:
    """Return the small counts, and those after which a hierarchy's next split is far weaker."""
    most = most_clusters(len(views[0].coordinates))
    counts = set(range(2, min(_ALWAYS_TRIED, most) + 1))
    for view in views:
        for jumps in split_jumps(view, most):
            counts.update((np.argsort(-jumps, kind="stable")[:_JUMPS_TRIED] + 2).tolist())
            # Among many clusters, groups of them may make the largest jumps.
            late = jumps[_ALWAYS_TRIED - 1 :]
            if late.max(initial=0) > _NOTABLE_JUMP:
                counts.add(_ALWAYS_TRIED + 1 + int(late.argmax()))
    return sorted(counts)


def describe_winners(contests: list[Contest], winners: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """Return features that set the winner at each k beside the others, and their agreement."""
    ks = np.array([contest.k for contest in contests])
    pairs = list(zip(contests, winners, strict=True))
    profiles = np.array([contest.profiles[row] for contest, row in pairs])
    own = np.array([contest.origins[row, 0] for contest, row in pairs])
    agreement = pairwise_ari(np.array([c.partitions[row] for c, row in pairs], np.int32), ks[-1])
    here = np.arange(len(ks))
    before, after = np.maximum(here - 1, 0), np.minimum(here + 1, len(ks) - 1)

    n = contests[0].partitions.shape[1]
    parameters = np.array([contest.parameters for contest in contests])
    likelihoods = np.array([contest.likelihoods for contest in contests])
    # The Bayesian information criterion, per point.
    criteria = likelihoods - parameters * np.log(n) / (2 * n)
    shortfalls = (criteria.max(axis=0) - criteria)[here, own]
    gains = [likelihoods[here, own] - likelihoods[side, own] for side in (before, after)]
    jumps = np.array([contest.jumps for contest in contests])
    features = np.column_stack(
        [
            profiles,
            profiles - profiles.mean(axis=0),
            np.log(shortfalls + 0.005),
            np.log1p(n * shortfalls),
            *(np.arcsinh(10 * gain * ks) for gain in gains),
            jumps[here, own],
            (jumps - jumps.max(axis=0))[here, own],
            agreement[here, before],
            agreement[here, after],
            agreement.mean(axis=1),
            here == 0,
        ]
    )
    return features, agreement
