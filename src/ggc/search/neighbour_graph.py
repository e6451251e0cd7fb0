"""The sparse similarity graph of a set of points, and the spanning tree that connects it."""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree

from ggc.search.neighbours import Neighbours, Points, nearest_neighbours, query_neighbours

_SCALE_RANK = 7
_FAINT_WEIGHT = 1e-4
_BRIDGE_SAMPLE = 2000


class Edges(NamedTuple):
    """Undirected edges with their lengths."""

    heads: np.ndarray
    tails: np.ndarray
    lengths: np.ndarray


def neighbour_graph(
    points: Points,
    n_neighbors: int = 10,
    *,
    metric: str = "euclidean",
    sigma: float | None = None,
    n_jobs: int | None = None,
) -> sparse.csr_array:
    """Return the connected, symmetric similarity graph of `points`; see `similarity_graph`."""
    neighbours = nearest_neighbours(points, n_neighbors, metric=metric, n_jobs=n_jobs)
    tree = spanning_tree(points, neighbours, metric=metric)
    return similarity_graph(neighbours, tree, sigma=sigma)


def similarity_graph(
    neighbours: Neighbours, tree: Edges, *, sigma: float | None = None
) -> sparse.csr_array:
    """Weigh neighbour links within (0, 1], and add the tree's edges faintly to connect them.

    A link weighs exp(-d²/(σᵢσⱼ)), where σᵢ is the distance to i's 7th neighbour (Zelnik-Manor
    and Perona, 2004), or exp(-d²/2σ²) given `sigma`. One that is not mutual counts half.
    """
    n = len(neighbours.indices)
    links = neighbour_edges(neighbours)
    scales = local_scales(neighbours) if sigma is None else np.full(n, np.sqrt(2) * sigma)
    heads, tails, lengths = (np.concatenate(pair) for pair in zip(links, tree, strict=True))
    squared = (lengths / scales[heads]) * (lengths / scales[tails])
    split = len(links.heads)
    weights = np.concatenate(
        [np.exp(-np.minimum(squared[:split], 30)), _FAINT_WEIGHT / (1 + squared[split:])]
    )
    weights /= 2 + _FAINT_WEIGHT
    one_way = sparse.csr_array((weights, (heads.astype(np.int32), tails.astype(np.int32))), (n, n))
    return one_way + one_way.T


def local_scales(neighbours: Neighbours, rank: int = _SCALE_RANK) -> np.ndarray:
    """Return each point's distance to its `rank`-th neighbour, kept above 0 among duplicates."""
    distances = neighbours.distances[:, :rank]
    positive = distances[distances > 0]
    return np.maximum(distances.max(axis=1, initial=0), positive.min() if len(positive) else 1.0)


def neighbour_edges(neighbours: Neighbours) -> Edges:
    """List the links from every point to its neighbours."""
    n, count = neighbours.indices.shape
    heads = np.repeat(np.arange(n), count)
    return Edges(heads, neighbours.indices.ravel(), neighbours.distances.ravel())


def spanning_tree(points: Points, neighbours: Neighbours, *, metric: str = "euclidean") -> Edges:
    """Return the minimum spanning tree over the neighbour links and bridges between their parts."""
    n = points.shape[0]
    tree = shortest_forest(n, neighbour_edges(neighbours))
    while len(tree.heads) < n - 1:
        parts = connected_components(_matrix(n, tree), directed=False)[1]
        tree = shortest_forest(n, tree, *_bridges(points, parts, metric))
    return tree


def shortest_forest(n: int, *edge_lists: Edges) -> Edges:
    """Return the minimum spanning forest of the given edges, shortest edge first."""
    edges = Edges(*map(np.concatenate, zip(*edge_lists, strict=True)))
    forest = minimum_spanning_tree(_matrix(n, edges), overwrite=True).tocoo()
    order = np.argsort(forest.data, kind="stable")
    return Edges(forest.row[order], forest.col[order], forest.data[order])


def _matrix(n: int, edges: Edges) -> sparse.csr_array:
    # SciPy would add up repeated entries, and read a length of 0 as no edge.
    kept = np.unique(edges.heads.astype(np.int64) * n + edges.tails, return_index=True)[1]
    lengths = np.maximum(edges.lengths[kept], np.finfo(float).tiny)
    ends = edges.heads[kept].astype(np.int32), edges.tails[kept].astype(np.int32)
    return sparse.csr_array((lengths, ends), (n, n))


def _bridges(points: Points, parts: np.ndarray, metric: str) -> list[Edges]:
    """Link sampled points to their nearest in other parts.

    Any two parts differ in some bit of their numbers, so one search per bit and side is enough.
    """
    evenly = np.linspace(0, len(parts) - 1, min(len(parts), _BRIDGE_SAMPLE)).astype(int)
    sample = np.union1d(evenly, np.unique(parts, return_index=True)[1])
    bridges = []
    for bit in range(int(parts.max()).bit_length()):
        side = (parts[sample] >> bit) & 1 == 1
        for heads, others in (sample[side], sample[~side]), (sample[~side], sample[side]):
            found = query_neighbours(points[others], points[heads], 1, metric=metric)
            bridges.append(Edges(heads, others[found.indices[:, 0]], found.distances[:, 0]))
    return bridges
