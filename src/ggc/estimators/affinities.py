"""Graphs as users give them: matrices of affinities, and networkx graphs."""

import sys
from typing import Any

import numpy as np
from scipy import sparse

from ggc.kernels.graph import Graph, as_graph
from ggc.search.neighbours import Points


def adjacency_of(X: Any) -> sparse.csr_array | None:
    """Return a networkx graph's weights in node order, or None if X is something else."""
    networkx = sys.modules.get("networkx")  # Whoever has a graph has imported it.
    if networkx is None or not isinstance(X, networkx.Graph):
        return None
    if len(X) == 0:
        raise ValueError("The graph has no nodes, so there is nothing to cluster.")
    return networkx.to_scipy_sparse_array(X, dtype=np.float64)


def check_affinities(matrix: Points) -> None:
    """Refuse negative affinities, which usually mean that correlations or distances were passed."""
    if (least := matrix.min()) < 0:
        raise ValueError(
            f"Negative values in data: affinities must be 0 or more, but X has {least:g}. "
            "Clip them at 0 or shift them."
        )


def affinity_graph(matrix: Points) -> Graph:
    """Return the graph of a square matrix, with both directions averaged and no weight above 1."""
    if matrix.shape[0] != matrix.shape[1]:
        raise ValueError(
            f"Precomputed affinities must be a square matrix, but X has shape {matrix.shape}."
        )
    check_affinities(matrix)
    one_way = sparse.csr_array(matrix)
    both = one_way + one_way.T
    return as_graph(both.indptr, both.indices, both.data / both.data.max(initial=2))
