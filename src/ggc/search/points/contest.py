"""The candidates for one k from all views, described for the selector."""

from typing import NamedTuple

import numpy as np

from ggc.kernels.comparisons import pairwise_ari
from ggc.search.points.candidates import OBJECTIVES, propose
from ggc.search.points.evidence import Examiner
from ggc.search.points.views import split_jumps

GENERATIONS = 12


class Contest(NamedTuple):
    """Partitions into k clusters. The first five fields have one row for each."""

    partitions: np.ndarray
    origins: np.ndarray  # which view proposed it, and as which of its `OBJECTIVES`
    profiles: np.ndarray  # evidence in that view, agreement with the others, and the data's kind
    contrasts: np.ndarray  # evidence less the candidates' mean, in that view and in the other
    agreement: np.ndarray  # adjusted Rand index with each other row
    k: int
    # One entry per view:
    likelihoods: np.ndarray  # the best of any candidate, per point
    parameters: np.ndarray  # how many numbers a mixture with k components has
    jumps: np.ndarray  # see `split_jumps`
    histories: list[np.ndarray]

    @property
    def features(self) -> np.ndarray:
        return np.hstack([self.profiles, self.contrasts])


def hold_contest(
    examiners: list[Examiner], k: int, generations: int, rng: np.random.Generator
) -> Contest:
    """Gather each view's distinct candidates, and examine all of them in every view."""
    proposals = [propose(examiner.view, k, generations, rng) for examiner in examiners]
    partitions = np.vstack([proposal.partitions for proposal in proposals])
    agreement = pairwise_ari(partitions, k)
    distinct, copy_of = np.unique((agreement == 1).argmax(axis=1), return_inverse=True)
    tables, likelihoods = zip(*(e.examine(partitions[distinct], k) for e in examiners), strict=True)
    evidence = np.array(tables)
    centred = evidence - evidence.mean(axis=1, keepdims=True)

    views, slots = np.divmod(np.arange(len(partitions)), len(OBJECTIVES))
    rows = np.sort(np.unique(views * len(partitions) + copy_of, return_index=True)[1])
    own, which = views[rows], copy_of[rows]
    other = len(examiners) - 1 - own
    by_view = agreement.reshape(len(partitions), len(examiners), -1)
    kinds = np.array([_kind(examiner, k) for examiner in examiners])
    widths = np.array([examiner.view.coordinates.shape[1] for examiner in examiners])
    profiles = np.column_stack(
        [
            evidence[own, which],
            by_view[rows, own],
            (by_view[rows, own] > 0.95).mean(axis=1),
            by_view[rows, other].mean(axis=1),
            by_view[rows, other].max(axis=1),
            kinds[own],
            kinds[own, :2] - kinds[other, :2],
            own,
            other,
        ]
    )
    return Contest(
        partitions[rows],
        np.column_stack([own, slots[rows]]),
        profiles,
        np.hstack([centred[own, which], centred[other, which]]),
        agreement[np.ix_(rows, rows)],
        k,
        np.array(likelihoods),
        k * (widths + 1) * (widths + 2) / 2,
        np.array([split_jumps(examiner.view, k)[:, -1] for examiner in examiners]),
        [proposal.history for proposal in proposals],
    )


def _kind(examiner: Examiner, k: int) -> np.ndarray:
    """Describe the problem, since the same evidence means more in some than in others."""
    view = examiner.view
    n, d = view.coordinates.shape
    first, last = view.neighbours.distances.T[[0, -1]]
    return np.log(
        [
            view.dimension,
            1 / (view.coordinates.var(axis=0) ** 2 + 1e-9).sum(),
            n,
            d,
            k,
            np.log(view.radii[1]).std() + 0.02,
            np.log(first / last).std() + 0.02,  # low where points are evenly spaced
            np.median(view.radii[1]) / np.quantile(view.radii[1], 0.95),
        ]
    )
