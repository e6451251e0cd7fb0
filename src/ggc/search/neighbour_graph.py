"""The sparse similarity graph of a set of points, and the spanning tree that connects it."""

from typing import Literal, NamedTuple

import numpy as np
from scipy import sparse

from ggc.kernels.trees import kruskal, linked_parts
from ggc.search.neighbours import Neighbours, Points, nearest_neighbours, query_neighbours

_SCALE_RANK = 7
_FAINT_WEIGHT = 1e-4
_BRIDGE_SAMPLE = 2000


class Edges(NamedTuple):
    """Undirected edges with their lengths."""

    heads: np.ndarray
    tails: np.ndarray
    lengths: np.ndarray

    def take(self, which: np.ndarray) -> "Edges":
        """Return the edges that an index or a mask picks."""
        return Edges(self.heads[which], self.tails[which], self.lengths[which])


def neighbour_graph(
    points: Points,
    n_neighbors: int = 10,
    *,
    metric: str = "euclidean",
    sigma: float | Literal["median"] | None = None,
    n_jobs: int | None = None,
) -> sparse.csr_array:
    """Return the connected, symmetric graph of `points`, with weights within (0, 1].

    It is the `similarity_graph` or, given a width `sigma`, has the weights exp(-d²/2σ²).
    "median" stands for the median distance to the 7th neighbour.
    """
    neighbours = nearest_neighbours(points, n_neighbors, metric=metric, n_jobs=n_jobs)
    tree = spanning_tree(points, neighbours, metric=metric)
    if sigma is None:
        return similarity_graph(neighbours, tree)
    width = np.median(local_scales(neighbours)) if sigma == "median" else sigma
    links, spans = (
        _matrix(points.shape[0], edges, np.exp(-(np.minimum(edges.lengths / width, 20) ** 2) / 2))
        for edges in (neighbour_edges(neighbours), tree)
    )
    one_way = links.maximum(spans)
    return one_way.maximum(one_way.T)


def similarity_graph(neighbours: Neighbours, tree: Edges) -> sparse.csr_array:
    """Weigh neighbour links by the local scale, and add the tree's edges faintly to connect them.

    A link weighs exp(-d²/(σᵢσⱼ)), where σᵢ is the distance to i's 7th neighbour (Zelnik-Manor
    and Perona, 2004). One that is not mutual counts half.
    """
    edges, scales = join_edges(neighbour_edges(neighbours), tree), local_scales(neighbours)
    squared = (edges.lengths / scales[edges.heads]) * (edges.lengths / scales[edges.tails])
    split = neighbours.indices.size
    weights = np.concatenate(
        [np.exp(-np.minimum(squared[:split], 30)), _FAINT_WEIGHT / (1 + squared[split:])]
    )
    one_way = _matrix(len(scales), edges, weights / (2 + _FAINT_WEIGHT))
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


def join_edges(*edge_lists: Edges) -> Edges:
    """Put lists of edges end to end."""
    return Edges(*map(np.concatenate, zip(*edge_lists, strict=True)))


def spanning_tree(points: Points, neighbours: Neighbours, *, metric: str = "euclidean") -> Edges:
    """Return the minimum spanning tree over the neighbour links and bridges between their parts."""
    n = points.shape[0]
    tree = shortest_forest(n, neighbour_edges(neighbours))
    while len(tree.heads) < n - 1:
        parts = linked_parts(n, tree.heads, tree.tails)
        tree = shortest_forest(n, tree, *_bridges(points, parts, metric))
    return tree


def shortest_forest(n: int, *edge_lists: Edges) -> Edges:
    """Return the minimum spanning forest of the given edges, shortest edge first."""
    edges = join_edges(*edge_lists)
    edges = edges.take(np.argsort(edges.lengths, kind="stable"))
    return edges.take(kruskal(edges.heads, edges.tails, np.zeros(n))[0])


def _matrix(n: int, edges: Edges, weights: np.ndarray) -> sparse.csr_array:
    ends = edges.heads.astype(np.int32), edges.tails.astype(np.int32)
    return sparse.csr_array((weights, ends), (n, n))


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
