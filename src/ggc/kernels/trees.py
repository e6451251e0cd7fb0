"""Spanning forests and connected parts of edge lists."""

import numpy as np

from ggc.kernels.jit import kernel, lean_kernel


@kernel
def kruskal(
    heads: np.ndarray, tails: np.ndarray, masses: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Walk the edges in the given order and keep each that joins two parts.

    Returns the kept edges' positions and, for the two parts that each joins, larger first: their
    sizes, the sums of their vertices' `masses`, and their lightest vertices.
    """
    n = len(masses)
    parents, lightest, sizes, totals = np.arange(n), np.arange(n), np.ones(n), masses.copy()
    kept, joined_lightest = np.empty(n - 1, np.int64), np.empty((n - 1, 2), np.int64)
    joined_sizes, joined_masses = np.empty((n - 1, 2)), np.empty((n - 1, 2))
    count = 0
    for edge in range(len(heads)):
        a, b = _root(parents, heads[edge]), _root(parents, tails[edge])
        if a == b:
            continue
        if sizes[a] < sizes[b]:
            a, b = b, a
        kept[count] = edge
        joined_sizes[count, 0], joined_sizes[count, 1] = sizes[a], sizes[b]
        joined_masses[count, 0], joined_masses[count, 1] = totals[a], totals[b]
        joined_lightest[count, 0], joined_lightest[count, 1] = lightest[a], lightest[b]
        if masses[lightest[b]] < masses[lightest[a]]:
            lightest[a] = lightest[b]
        parents[b] = a
        sizes[a] += sizes[b]
        totals[a] += totals[b]
        count += 1
    return kept[:count], joined_sizes[:count], joined_masses[:count], joined_lightest[:count]


@kernel
def linked_parts(n: int, heads: np.ndarray, tails: np.ndarray) -> np.ndarray:
    """Label the connected parts of `n` vertices, in order of first appearance."""
    parents = np.arange(n)
    for edge in range(len(heads)):
        a, b = _root(parents, heads[edge]), _root(parents, tails[edge])
        parents[max(a, b)] = min(a, b)
    labels = np.empty(n, np.int32)
    count = 0
    for vertex in range(n):
        if parents[vertex] == vertex:
            labels[vertex] = count
            count += 1
        else:
            labels[vertex] = labels[parents[vertex]]
    return labels


@lean_kernel
def _root(parents: np.ndarray, vertex: int) -> int:
    while parents[vertex] != vertex:
        parents[vertex] = parents[parents[vertex]]
        vertex = parents[vertex]
    return vertex
