"""Cluster a concept graph into themes."""

import numpy as np

from ggc.kernels.graph import as_graph
from ggc.search.memetic import Evolution, evolve_partition
from summarizer.graph import ConceptGraph
from summarizer.themes.hubs import cluster_by_hubs
from summarizer.themes.partition import Partition

THEME_COUNTS = (2, 9)
# At full weight, GTC's factor parts the hubs of one topic and the themes vary with the seed.
CENTRALITY = 0.05


def find_themes(graph: ConceptGraph, method: str, seed: int) -> Partition:
    if not graph.concepts:
        return Partition.of(graph, np.zeros(0, int))
    if method == "hubs":
        return Partition.of(graph, *cluster_by_hubs(graph))
    return Partition.of(graph, evolve_themes(graph, method, seed).labels)


def evolve_themes(graph: ConceptGraph, method: str, seed: int) -> Evolution:
    """Run "ggc" or "gtc" on modularity, which also elects the number of themes."""
    return evolve_partition(
        as_graph(graph.indptr, graph.indices, graph.weights),
        THEME_COUNTS,
        objective="modularity",
        salience=graph.salience if method == "gtc" else None,
        centrality=CENTRALITY,
        population=10,
        generations=30,
        patience=15,
        seed=seed,
    )
