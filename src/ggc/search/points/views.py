"""A view is the geometry of the points under one scaling, computed once for every k."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import ward
from sklearn.utils.extmath import randomized_svd

from ggc.kernels.graph import Graph, as_graph
from ggc.search.neighbour_graph import (
    Edges,
    join_edges,
    local_scales,
    neighbour_edges,
    similarity_graph,
    spanning_tree,
)
from ggc.search.neighbours import Neighbours, Points, nearest_neighbours
from ggc.search.points.hierarchies import Hierarchy, build_hierarchy, reachability
from ggc.search.points.sample import Sample, Scaling

_NEIGHBOURS = 16
_MAX_COORDINATES = 10
_LONG_TAILED_KURTOSIS = 5
_UNLIKE_SPREADS = 2.5


class Graphs(NamedTuple):
    """Similarity graphs, which differ in where they are cheap to cut."""

    ridge: Graph  # where the density is lower than nearby
    dense: Graph  # where it is lower than in most of the data
    contrast: Graph  # where it changes
    tight: Graph  # at narrow gaps, having half the neighbours


class Hierarchies(NamedTuple):
    """Spanning trees under four notions of length."""

    plain: Hierarchy
    local: Hierarchy  # reachability by the points' own radii
    smooth: Hierarchy  # by those of their surroundings
    relative: Hierarchy  # distance over the local scale


class View(NamedTuple):
    """Neighbours, densities and trees of the points, which must be distinct and shuffled."""

    neighbours: Neighbours
    tree: Edges
    radii: np.ndarray  # two rows of sparseness: each point's own, and its surroundings'
    dimension: float  # intrinsic
    graphs: Graphs
    hierarchies: Hierarchies
    coordinates: np.ndarray  # leading principal components, for the models that need few
    ward_merges: np.ndarray  # SciPy's linkage matrix of the first rows of `coordinates`


def build_views(sample: Sample, most: int, n_jobs: int | None = None) -> list[View]:
    """Return the view as given and, if columns are unlike or long-tailed, a standardized one.

    `most` is the greatest number of clusters that will be asked for.
    """
    points, metric = sample.points, sample.metric
    views = [_build_view(points, metric, most, n_jobs)]
    if metric == "euclidean" and not sparse.issparse(points) and _worth_standardizing(points):
        views.append(_build_view(Scaling.of(points).apply(points), metric, most, n_jobs))
    return views


def split_jumps(view: View, most: int) -> np.ndarray:
    """For each k from 2 to `most`, the log ratio of the last split it needs to the first it leaves.

    There is a row for each of four ways to rate splits.
    """
    _, local, smooth, _ = view.hierarchies
    ratings = local.excess + 1, smooth.excess + 1, local.significance + 0.2, view.ward_merges[:, 2]
    return np.array([-np.diff(np.log(np.sort(rating)[::-1][:most] + 1e-9)) for rating in ratings])


def _worth_standardizing(points: np.ndarray) -> bool:
    varying = points[:, np.ptp(points, axis=0) > 0]
    spreads = varying.std(axis=0)
    if spreads.max() > _UNLIKE_SPREADS * spreads.min():
        return True
    # Up to three columns are more likely a map, where a long tail is just a distant cluster.
    squares = ((varying - varying.mean(axis=0)) / spreads) ** 2
    return len(spreads) > 3 and bool((squares**2).mean(axis=0).max() > _LONG_TAILED_KURTOSIS)


def _build_view(points: Points, metric: str, most: int, n_jobs: int | None) -> View:
    found = nearest_neighbours(points, _NEIGHBOURS, metric=metric, n_jobs=n_jobs)
    tree = spanning_tree(points, _first(found, 10), metric=metric)
    # Logarithms and powers follow, and some metrics put distinct points at no distance.
    unit = found.distances.max() or 1.0
    neighbours = found._replace(distances=np.maximum(found.distances / unit, 1e-12))
    tree = tree._replace(lengths=np.maximum(tree.lengths / unit, 1e-12))
    near = _first(neighbours, 10)

    logs = np.log(neighbours.distances)
    dimension = 1 / max(float(np.mean(logs[:, -1:] - logs)), 0.02)
    outer = logs[:, logs.shape[1] // 2 :].mean(axis=1)
    smoothed = np.exp((outer + outer[near.indices].mean(axis=1)) / 2)
    radii = np.array([local_scales(neighbours, 4), smoothed])
    coordinates = _principal_coordinates(points)
    return View(
        neighbours,
        tree,
        radii,
        dimension,
        _graphs(neighbours, tree, radii),
        _hierarchies(near, tree, radii, min(dimension, 4)),
        coordinates,
        ward(coordinates[: max(300, min(25 * most, 2000), most + 1)]),
    )


def _graphs(neighbours: Neighbours, tree: Edges, radii: np.ndarray) -> Graphs:
    own, smoothed = radii
    wide, tight = (similarity_graph(_first(neighbours, count), tree) for count in (10, 5))
    heads, tails = np.repeat(np.arange(len(own)), np.diff(wide.indptr)), wide.indices
    densest_nearby = smoothed[neighbours.indices].min(axis=1)[neighbours.indices].min(axis=1)
    ridge = np.minimum(1, 0.8 * densest_nearby / own)
    dense = np.minimum(1, np.median(smoothed) / smoothed)
    contrast = np.minimum(own[heads], own[tails]) / np.maximum(own[heads], own[tails])

    def weakened(factors: np.ndarray) -> Graph:
        return as_graph(wide.indptr, wide.indices, wide.data * (factors**2 + 1e-6))

    return Graphs(
        weakened(ridge[heads] * ridge[tails]),
        weakened(dense[heads] * dense[tails]),
        weakened(contrast**2),
        as_graph(tight.indptr, tight.indices, tight.data),
    )


def _hierarchies(near: Neighbours, tree: Edges, radii: np.ndarray, dimension: float) -> Hierarchies:
    own, smoothed = radii
    edges = join_edges(neighbour_edges(near), tree)
    scales = local_scales(near)
    relative = edges.lengths / np.sqrt(scales[edges.heads] * scales[edges.tails])
    return Hierarchies(
        build_hierarchy(tree, own, dimension),
        build_hierarchy(reachability(edges, own), own, dimension),
        build_hierarchy(reachability(edges, smoothed), smoothed, dimension),
        build_hierarchy(edges._replace(lengths=relative), smoothed, dimension),
    )


def _first(neighbours: Neighbours, count: int) -> Neighbours:
    return Neighbours(neighbours.indices[:, :count], neighbours.distances[:, :count])


def _principal_coordinates(points: Points) -> np.ndarray:
    """Project onto the leading axes of variance, and scale to a total variance of 1."""
    if sparse.issparse(points) or points.shape[1] > 200:
        centred = points if sparse.issparse(points) else points - points.mean(axis=0)
        left, strengths, _ = randomized_svd(centred, 3 * _MAX_COORDINATES, random_state=0)
        points = left * strengths
    centred = points - points.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    if variances[-1] <= 0:
        return centred[:, :1].copy()
    kept = variances > 1e-12 * variances[-1]
    components = centred @ (axes[:, kept] / np.sqrt(variances[-_MAX_COORDINATES:].sum()))
    if components.shape[1] <= _MAX_COORDINATES:
        return components
    minor, leading = np.split(components, [1 - _MAX_COORDINATES], axis=1)
    # Clusters may differ in how far they reach into the minor axes, so one column keeps that.
    reach = np.log((minor**2).sum(axis=1) + 1e-12)
    reach = (reach - reach.mean()) * leading[:, 0].std() / (2 * reach.std() + 1e-3)
    return np.column_stack([reach, leading])
