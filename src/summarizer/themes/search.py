"""Cluster a concept graph into themes."""

import numpy as np

from ggc.kernels.graph import Graph, as_graph
from ggc.search.memetic import Evolution, evolve_partition, modularity, partitions_by_count
from summarizer.graph import ConceptGraph
from summarizer.options import THEME_COUNTS
from summarizer.themes.hubs import attach, cluster_by_hubs
from summarizer.themes.partition import Partition

# At full weight, GTC's factor parts the hubs of one topic and the themes vary with the seed.
CENTRALITY = 0.05
# Modularity gives each stray concept a cluster, but no reader would call that a theme.
SLIVER_SHARE = 0.02


def find_themes(graph: ConceptGraph, method: str, seed: int, count: int | None = None) -> Partition:
    """Find `count` themes, or as many as modularity elects."""
    if not graph.concepts:
        return Partition.of(graph, np.zeros(0, int))
    if method == "hubs":
        return Partition.of(graph, *cluster_by_hubs(graph))
    labels = evolve_themes(graph, method, seed, count).labels
    return Partition.of(graph, labels if count else without_slivers(graph, labels))


def without_slivers(graph: ConceptGraph, labels: np.ndarray) -> np.ndarray:
    """Hand the vertices of tiny clusters to their neighbours, or label them -1."""
    mentions, volume = np.bincount(labels, graph.n_mentions), np.bincount(labels, graph.salience)
    is_sliver = (mentions < SLIVER_SHARE * mentions.sum()) & (volume < SLIVER_SHARE * volume.sum())
    return attach(graph, np.where(is_sliver[labels], -1, labels))


def evolve_themes(
    graph: ConceptGraph, method: str, seed: int, count: int | None = None
) -> Evolution:
    """Run "ggc" or "gtc" with modularity as the fitness."""
    return evolve_partition(
        _structure(graph),
        count or (THEME_COUNTS[0], THEME_COUNTS[-1]),
        objective="modularity",
        salience=graph.salience if method == "gtc" else None,
        centrality=CENTRALITY,
        population=8,
        generations=20,
        patience=10,
        seed=seed,
    )


def theme_candidates(
    graph: ConceptGraph, method: str, seed: int
) -> tuple[list[Partition], np.ndarray]:
    """Return a partition for each of `THEME_COUNTS`, and the features that SVM-Rank elects by:
    k, fitness, modularity, the largest and smallest cluster's share, and the entropy of sizes."""
    structure = _structure(graph)
    evolutions = partitions_by_count(
        structure,
        evolve_themes(graph, method, seed).labels,
        THEME_COUNTS,
        objective="modularity",
        salience=graph.salience if method == "gtc" else None,
        centrality=CENTRALITY,
        seed=seed,
    )
    rows = []
    for evolution in evolutions:
        shares = np.bincount(evolution.labels) / len(evolution.labels)
        quality = modularity(structure, evolution.labels)
        entropy = -shares @ np.log(shares)
        rows.append(
            [evolution.fitness, quality, shares.max(initial=0), shares.min(initial=1), entropy]
        )
    table = np.column_stack([np.eye(len(rows)), np.array(rows)])
    features = (table - table.mean(axis=0)) / (table.std(axis=0) + 1e-9)
    return [Partition.of(graph, evolution.labels) for evolution in evolutions], features


def elect_themes(graph: ConceptGraph, method: str, seed: int, weights: np.ndarray) -> Partition:
    """Find as many themes as a trained ranker expects to give the best summary."""
    if method == "hubs" or not graph.concepts:
        return find_themes(graph, method, seed)
    partitions, features = theme_candidates(graph, method, seed)
    return partitions[int((features @ weights).argmax())]


def _structure(graph: ConceptGraph) -> Graph:
    return as_graph(graph.indptr, graph.indices, graph.weights)
