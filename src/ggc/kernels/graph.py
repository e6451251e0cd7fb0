"""Sparse graphs and partitions of them. A partition labels its clusters from 0, as int32."""

from typing import NamedTuple

import numpy as np

from ggc.kernels.jit import lean_kernel


class Graph(NamedTuple):
    """A symmetric graph in CSR form, without loops."""

    indptr: np.ndarray
    indices: np.ndarray
    weights: np.ndarray
    degrees: np.ndarray  # summed weights; in a contracted graph, those of the vertices absorbed


class Scratch(NamedTuple):
    """Room for kernels that must not allocate, one entry per vertex."""

    links: np.ndarray  # weight towards each cluster; all zero between uses
    linked: np.ndarray  # the clusters whose link is not zero
    first: np.ndarray  # each cluster's first member, or -1
    following: np.ndarray  # the next member of the same cluster, or -1


def as_graph(indptr: np.ndarray, indices: np.ndarray, weights: np.ndarray) -> Graph:
    """Wrap the arrays of a symmetric CSR matrix, dropping its diagonal and its stored zeros."""
    n = len(indptr) - 1
    weights = np.asarray(weights, dtype=np.float64)
    if len(weights) and not 0 <= weights.min() <= weights.max() < np.inf:
        raise ValueError(
            f"Edge weights must be finite and not negative, but they run from {weights.min()} "
            f"to {weights.max()}."
        )
    if len(indices) and not 0 <= indices.min() <= indices.max() < n:
        raise ValueError(f"The graph has {n} vertices, but an edge names one outside that range.")
    rows = edge_rows(indptr)
    kept = (rows != indices) & (weights > 0)
    if not kept.all():
        rows, indices, weights = rows[kept], indices[kept], weights[kept]
        indptr = np.searchsorted(rows, np.arange(n + 1))
    return Graph(
        np.require(indptr, np.int64, ["C", "W"]),
        np.require(indices, np.int32, ["C", "W"]),
        np.require(weights, np.float64, ["C", "W"]),
        np.bincount(rows, weights, n).astype(np.float64),
    )


def edge_rows(indptr: np.ndarray) -> np.ndarray:
    """Return the vertex that each stored edge leaves."""
    return np.repeat(np.arange(len(indptr) - 1), np.diff(indptr))


def new_scratch(n: int) -> Scratch:
    """Return room for graphs of up to ``n`` vertices."""
    linked, first, following = np.empty((3, n + 1), dtype=np.int32)
    return Scratch(np.zeros(n), linked, first, following)


def room_for(graph: Graph) -> Graph:
    """Return arrays that can hold any contraction of the graph."""
    return Graph(*map(np.empty_like, graph))


def contract(graph: Graph, labels: np.ndarray) -> Graph:
    """Return the graph with one vertex per cluster. Cuts and volumes stay as they were."""
    count, room = int(labels.max()) + 1, room_for(graph)
    contract_into(graph, labels.astype(np.int32), count, room, new_scratch(len(labels)))
    entries = room.indptr[count]
    return Graph(
        room.indptr[: count + 1], room.indices[:entries], room.weights[:entries], room[3][:count]
    )


@lean_kernel
def contract_into(
    graph: Graph, labels: np.ndarray, count: int, coarse: Graph, scratch: Scratch
) -> None:
    """Write the contraction of ``count`` clusters to the start of ``coarse``."""
    list_members(labels, count, scratch)
    entries = coarse.indptr[0] = 0
    for cluster in range(count):
        coarse.degrees[cluster] = 0.0
        for slot in range(link_cluster(graph, labels, cluster, scratch)):
            other = scratch.linked[slot]
            if other != cluster:
                coarse.indices[entries] = other
                coarse.weights[entries] = scratch.links[other]
                entries += 1
            scratch.links[other] = 0.0
        coarse.indptr[cluster + 1] = entries
    for vertex in range(len(labels)):
        coarse.degrees[labels[vertex]] += graph.degrees[vertex]


@lean_kernel
def list_members(labels: np.ndarray, count: int, scratch: Scratch) -> None:
    """Chain each cluster's members through ``scratch.first`` and ``scratch.following``."""
    for cluster in range(count):
        scratch.first[cluster] = -1
    for vertex in range(len(labels)):
        scratch.following[vertex] = scratch.first[labels[vertex]]
        scratch.first[labels[vertex]] = vertex


@lean_kernel
def link_vertex(graph: Graph, labels: np.ndarray, vertex: int, found: int, scratch: Scratch) -> int:
    """Add a vertex's edges to ``scratch.links``; return how many clusters are now linked."""
    for edge in range(np.uint64(graph.indptr[vertex]), np.uint64(graph.indptr[vertex + 1])):
        # Unsigned indices skip the test for negative ones, and the count needs no branch.
        cluster = np.uint32(labels[np.uint32(graph.indices[edge])])
        scratch.linked[np.uint64(found)] = cluster
        found += scratch.links[cluster] == 0.0
        scratch.links[cluster] += graph.weights[edge]
    return found


@lean_kernel
def link_cluster(graph: Graph, labels: np.ndarray, cluster: int, scratch: Scratch) -> int:
    """Do `link_vertex` for each listed member of a cluster."""
    found = np.int64(0)  # For a plain 0, numba would compile the callee once more.
    member = np.int64(scratch.first[cluster])
    while member >= 0:
        found = link_vertex(graph, labels, member, found, scratch)
        member = scratch.following[member]
    return int(found)


@lean_kernel
def renumber(labels: np.ndarray, scratch: Scratch) -> int:
    """Number clusters by first appearance, in place, and count them. Labels must be below n."""
    for cluster in range(len(labels)):
        scratch.first[cluster] = -1
    count = 0
    for vertex in range(len(labels)):
        if scratch.first[labels[vertex]] < 0:
            scratch.first[labels[vertex]] = count
            count += 1
        labels[vertex] = scratch.first[labels[vertex]]
    return count


@lean_kernel
def overlay(
    graph: Graph, mother: np.ndarray, father: np.ndarray, fragments: np.ndarray, scratch: Scratch
) -> int:
    """Label the connected fragments that neither partition cuts, and count them."""
    for vertex in range(len(fragments)):
        fragments[vertex] = -1
    count, stack = 0, scratch.linked
    for root in range(len(fragments)):
        if fragments[root] >= 0:
            continue
        fragments[root], stack[0], depth = count, root, 1
        while depth:
            depth -= 1
            vertex = stack[depth]
            for edge in range(np.uint64(graph.indptr[vertex]), np.uint64(graph.indptr[vertex + 1])):
                other = np.uint32(graph.indices[edge])
                agreed = (mother[other] == mother[root]) & (father[other] == father[root])
                if agreed & (fragments[other] < 0):
                    fragments[other], stack[depth] = count, other
                    depth += 1
        count += 1
    return count
