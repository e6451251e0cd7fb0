"""GGC on points, from start to finish: sample, views, contests, choice, and labels for all rows."""

from functools import cache
from typing import NamedTuple

import numpy as np
from joblib import effective_n_jobs
from scipy import sparse
from threadpoolctl import ThreadpoolController

from ggc.search.centres import describe, lloyd, nearest_centres
from ggc.search.neighbours import Points, map_in_threads
from ggc.search.points.candidates import OBJECTIVES, fill_clusters
from ggc.search.points.contest import GENERATIONS, hold_contest
from ggc.search.points.counts import describe_winners, most_clusters, promising_counts
from ggc.search.points.evidence import Examiner
from ggc.search.points.sample import Sample, Scaling, draw_sample, extend_labels
from ggc.search.points.selector import load_selector
from ggc.search.points.views import View, build_views

MAX_SAMPLES = 10_000
_PILOT_SAMPLES = 3_000
_SAMPLES_PER_CLUSTER = 20
_MIN_THREADED_SAMPLES = 1_000
_WELL_SAMPLED = 100
_CLEAN_CUT = 0.002


class Clustering(NamedTuple):
    """The chosen partition, and how it came about."""

    labels: np.ndarray
    objective: str  # the one that proposed it
    history: np.ndarray  # of the search on the normalized cut
    scaling: Scaling | None  # set if the standardized view won
    clean: bool  # whether the clusters lie clearly apart


def cluster_points(
    points: Points,
    k: int | None,
    rng: np.random.Generator,
    *,
    metric: str = "euclidean",
    generations: int = GENERATIONS,
    max_samples: int = MAX_SAMPLES,
    n_jobs: int | None = None,
) -> Clustering:
    """Partition points, of which k must be distinct; None finds k.

    More than `max_samples` points are clustered through a sample. A small one is tried first,
    and is enough where it falls clearly apart.
    """
    size = max(max_samples, _SAMPLES_PER_CLUSTER * (k or 2))
    pilot = size * _PILOT_SAMPLES // MAX_SAMPLES
    try_pilot = points.shape[0] > size and pilot >= 2 * _WELL_SAMPLED * (k or 2)
    # The matrices are small, so BLAS threads would only add overhead and vary the rounding.
    with _libraries().limit(limits=1, user_api="blas"):
        for rows in [pilot, size] if try_pilot else [size]:
            sample = draw_sample(points, rows, k or 2, metric, rng)
            found = _cluster_sample(sample, k, generations, rng, n_jobs)
            if found.clean:
                break
        scaled = found.scaling.apply(points) if found.scaling else points
        labels = extend_labels(scaled, sample, found.labels, n_jobs)
        sampled = len(sample.rows) < len(labels)
        if sampled and found.objective == "variance" and metric == "euclidean":
            labels = _settle_means(scaled, labels)
    return found._replace(labels=labels)


def _cluster_sample(
    sample: Sample, k: int | None, generations: int, rng: np.random.Generator, n_jobs: int | None
) -> Clustering:
    n, distinct = sample.points.shape[0], np.unique(sample.originals)
    if k == 1 or len(distinct) <= (k or 2):
        labels = np.searchsorted(distinct, np.arange(n)) * (k != 1)
        return Clustering(labels, "none", np.ones(1), None, clean=k == 1)

    views = build_views(sample, k or most_clusters(n), n_jobs)
    examiners = [Examiner(view) for view in views]
    counts = [k] if k else [count for count in promising_counts(views) if count <= len(distinct)]
    threads = effective_n_jobs(n_jobs) if n >= _MIN_THREADED_SAMPLES and len(counts) > 1 else 1
    rngs = dict(zip(counts, rng.spawn(len(counts)), strict=True))
    contests = map_in_threads(
        lambda count: hold_contest(examiners, count, generations, rngs[count]), counts, threads
    )

    selector = load_selector()
    winners = [selector.partitions.choose(c.features, c.agreement) for c in contests]
    best = 0 if k else selector.counts.choose(*describe_winners(contests, winners))
    contest, winner = contests[best], winners[best]
    labels, (view, slot) = contest.partitions[winner], contest.origins[winner]
    # Repeats take their original's label, which could leave a cluster with no row.
    labels[distinct] = fill_clusters(labels[distinct], contest.k)
    scaling = Scaling.of(sample.points) if view else None
    clean = _is_clean(views[view], labels)
    return Clustering(labels, OBJECTIVES[slot], contest.histories[view], scaling, clean)


def _settle_means(points: Points, labels: np.ndarray) -> np.ndarray:
    """Refine round clusters on all points, which place their means better than a sample does."""
    if sparse.issparse(points):
        return labels
    columns, k = np.asfortranarray(points), int(labels.max()) + 1
    settled = nearest_centres(columns, lloyd(columns, describe(columns, labels, k).means, 5))
    return settled if np.bincount(settled, minlength=k).all() else labels


def _is_clean(view: View, labels: np.ndarray) -> bool:
    """Tell whether every cluster is well sampled, and next to none of its links leave it."""
    leaving = (labels[view.neighbours.indices] != labels[:, None]).mean(axis=1)
    sizes = np.bincount(labels)
    return bool(
        sizes.min() >= _WELL_SAMPLED and (np.bincount(labels, leaving) <= _CLEAN_CUT * sizes).all()
    )


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()
