"""Partitions into k clusters, each good by some idea of what a cluster is."""

from typing import NamedTuple

import numpy as np

from ggc.kernels.comparisons import cluster_totals
from ggc.kernels.graph import Graph
from ggc.kernels.trees import linked_parts
from ggc.search.centres import lloyd, nearest_centres
from ggc.search.memetic import Evolution, evolve_partition
from ggc.search.points.mixtures import Gaussians, fit_gaussians, quadratic_terms, refine_mixtures
from ggc.search.points.views import View

# What each row of `Candidates.partitions` optimizes.
OBJECTIVES = ("density gap",) * 7 + ("cut",) * 5 + ("variance",) + ("likelihood",) * 5

_EM_STEPS = 20
_SHARED_COVARIANCE = 1e9


class Candidates(NamedTuple):
    """One partition per row, and the history of the main search on the normalized cut."""

    partitions: np.ndarray
    history: np.ndarray


def propose(view: View, k: int, generations: int, rng: np.random.Generator) -> Candidates:
    """Cut the trees, evolve those cuts on the graphs, and fit mixtures to what evolved."""
    plain, local, smooth, relative = view.hierarchies
    gap, reach = plain.cut_longest(k, 0.25), local.cut_longest(k, 0.25)
    excess, modes = local.cut(k, local.excess), smooth.cut(k, smooth.significance)
    other_gaps = [
        plain.cut_longest(k, 0.04),
        local.cut_longest(k, 0.08),
        local.cut_longest(k, 0.5),
        relative.cut_longest(k, 0.25),
    ]
    round_clusters = _k_means(view, k)

    def evolve(graph: Graph, starts: list[np.ndarray], children: int) -> Evolution:
        return evolve_partition(
            graph,
            k,
            starts=starts,
            population=len(starts) + (len(starts) > 1),
            generations=children,
            patience=max(1, children // 2),
            seed=int(rng.integers(2**31)),
        )

    graphs = view.graphs
    main = evolve(graphs.ridge, [gap, reach, excess, modes, round_clusters], generations)
    cuts = [
        main,
        evolve(graphs.dense, [main.labels, reach, excess], generations // 3),
        evolve(graphs.contrast, [main.labels, round_clusters], generations // 3),
        evolve(graphs.tight, [main.labels, gap], generations // 3),
        evolve(graphs.ridge, [reach], 0),
    ]
    mixtures = _mixtures(view, k, round_clusters, main.labels, rng)
    rows = [
        gap,
        excess,
        modes,
        *other_gaps,
        *(cut.labels for cut in cuts),
        round_clusters,
        *mixtures,
    ]
    return Candidates(np.array([fill_clusters(row, k) for row in rows], np.int32), main.history)


def fill_clusters(labels: np.ndarray, k: int) -> np.ndarray:
    """Give each empty cluster a point of the largest, in place, so that there are exactly k."""
    for empty in np.flatnonzero(np.bincount(labels, minlength=k) == 0):
        labels[np.argmax(labels == np.bincount(labels).argmax())] = empty
    return labels


def _k_means(view: View, k: int) -> np.ndarray:
    """Run Lloyd's steps from Ward's clusters, which seldom miss one as random centres do."""
    n = len(view.ward_merges) + 1
    children = view.ward_merges[: n - k, :2].astype(np.int64).ravel()
    start = linked_parts(2 * n - k, children, n + np.arange(len(children)) // 2)[:n]
    sums = cluster_totals(start[None], k, view.coordinates[:n])[0]
    columns = np.asfortranarray(view.coordinates)
    return nearest_centres(columns, lloyd(columns, sums / np.bincount(start)[:, None], 10))


def _mixtures(
    view: View, k: int, round_clusters: np.ndarray, cut: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    terms = quadratic_terms(view.coordinates)
    n, d = min(len(terms), max(1000, 40 * k)), view.coordinates.shape[1]
    # Gaussians of single neighbourhoods follow a local direction, and so can start crossing lines.
    patches = terms[view.neighbours.indices[rng.choice(len(terms), k, replace=False)]]
    streaks = _likeliest(fit_gaussians(patches.sum(axis=1)[None], d), terms[:n])[0]
    starts = [cut, streaks, round_clusters, round_clusters, round_clusters]
    pooling = np.array([0, 0, 0, n / k, _SHARED_COVARIANCE])
    labels = np.array([start[:n] for start in starts], np.int32)
    return _likeliest(refine_mixtures(terms[:n], d, labels, k, pooling, _EM_STEPS), terms)


def _likeliest(gaussians: Gaussians, terms: np.ndarray) -> np.ndarray:
    return gaussians.log_densities(terms).argmax(axis=1)
