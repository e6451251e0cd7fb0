"""Cluster a concept graph into themes."""

import numpy as np

from summarizer.graph import ConceptGraph
from summarizer.themes.hubs import cluster_by_hubs
from summarizer.themes.partition import Partition


def find_themes(graph: ConceptGraph, method: str, seed: int) -> Partition:
    if not graph.concepts:
        return Partition.of(graph, np.zeros(0, int))
    return Partition.of(graph, *cluster_by_hubs(graph))
