"""How good a partition of a graph is. Every fitness is maximized, and none exceeds 1."""

from typing import NamedTuple

import numpy as np

from ggc.kernels.graph import Graph, edge_rows
from ggc.kernels.jit import lean_kernel

OBJECTIVES = ("ncut", "modularity", "knn_mincut", "wcc")
NCUT, MODULARITY, KNN_MINCUT, WCC = range(4)


class Goal(NamedTuple):
    """An objective, with what it needs to know about one graph."""

    objective: int
    total: float  # the volume of the whole graph
    nearest: Graph  # see `nearest_graph`; only KNN-MinCut reads it
    salience: np.ndarray  # per vertex; empty unless the fitness takes GTC's factor
    top_salience: np.ndarray  # the sum of the 1, 2, 3... largest saliences
    centrality: float  # the share of the fitness that GTC's factor scales


class Tally(NamedTuple):
    """Sums over each cluster."""

    size: np.ndarray
    volume: np.ndarray
    cut: np.ndarray
    spare: np.ndarray


def new_goal(
    graph: Graph,
    objective: str,
    salience: np.ndarray | None = None,
    n_nearest: int = 2,
    centrality: float = 1.0,
) -> Goal:
    """Prepare an objective. ``n_nearest`` is KNN-MinCut's K; a salience turns on GTC's factor."""
    if objective not in OBJECTIVES:
        raise ValueError(f"objective={objective!r} is unknown. Use one of {', '.join(OBJECTIVES)}.")
    if salience is not None and len(salience) != len(graph.degrees):
        raise ValueError(f"Got {len(salience)} saliences for {len(graph.degrees)} vertices.")
    salience = np.array(() if salience is None else salience, dtype=np.float64)
    return Goal(
        OBJECTIVES.index(objective),
        float(graph.degrees.sum()) or 1.0,
        nearest_graph(graph, n_nearest) if objective == "knn_mincut" else graph,
        salience,
        np.sort(salience)[::-1].cumsum(),
        float(centrality),
    )


def heaviest_edges(graph: Graph, count: int) -> np.ndarray:
    """Mark each vertex's ``count`` heaviest edges; ties go to the lowest index."""
    rows = edge_rows(graph.indptr)
    marks = np.empty(len(rows), dtype=bool)
    ranks = np.arange(len(rows)) - graph.indptr[rows]
    marks[np.lexsort((graph.indices, -graph.weights, rows))] = ranks < count
    return marks


def nearest_graph(graph: Graph, n_nearest: int) -> Graph:
    """Return the directed graph that links each vertex i to its nearest, Γ(i), by 1 / |Γ(i)|."""
    if n_nearest < 1:
        raise ValueError(f"KNN-MinCut needs at least 1 nearest neighbour, not {n_nearest}.")
    counts = np.minimum(np.diff(graph.indptr), n_nearest)
    indices = graph.indices[heaviest_edges(graph, n_nearest)]
    return Graph(
        np.append(0, counts.cumsum()), indices, 1 / counts.repeat(counts), 1.0 * (counts > 0)
    )


def new_tally(count: int) -> Tally:
    """Return room for up to ``count`` clusters."""
    return Tally(*np.empty((4, count)))


@lean_kernel
def weight_leaving(graph: Graph, labels: np.ndarray, vertex: int) -> float:
    """Sum the weights of the vertex's edges to other clusters."""
    leaving = 0.0
    for edge in range(np.uint64(graph.indptr[vertex]), np.uint64(graph.indptr[vertex + 1])):
        leaving += graph.weights[edge] * (labels[np.uint32(graph.indices[edge])] != labels[vertex])
    return leaving


@lean_kernel
def take_tally(graph: Graph, labels: np.ndarray, count: int, tally: Tally) -> None:
    """Sum up ``count`` clusters, and leave each vertex's share of the cut in ``tally.spare``."""
    for cluster in range(count):
        tally.size[cluster] = tally.volume[cluster] = tally.cut[cluster] = 0.0
    for vertex in range(len(labels)):
        tally.spare[vertex] = weight_leaving(graph, labels, vertex)
        tally.size[labels[vertex]] += 1
        tally.volume[labels[vertex]] += graph.degrees[vertex]
        tally.cut[labels[vertex]] += tally.spare[vertex]


@lean_kernel
def worth(objective: int, cut: float, volume: float, total: float) -> float:
    """One cluster's term of modularity or, for any other objective, 1 - cut / volume."""
    if objective == MODULARITY:
        share = volume * (1.0 / total)  # Squaring the volume itself could overflow.
        return share - share * share - cut * (1.0 / total)
    return 1.0 - cut / volume if volume > 0.0 else 0.0


@lean_kernel
def separation(tally: Tally, count: int, n: int) -> float:
    """One minus the mean weight between a cluster's member and an outsider."""
    between = 0.0
    for cluster in range(count):
        if tally.size[cluster] < n:
            between += tally.cut[cluster] / (tally.size[cluster] * (n - tally.size[cluster]))
    return 1.0 - between / count


@lean_kernel
def clustering_coefficient(
    graph: Graph, labels: np.ndarray, vertex: int, links: np.ndarray
) -> float:
    """Barrat's weighted clustering coefficient, counting only the vertex's own cluster."""
    start, stop = graph.indptr[vertex], graph.indptr[vertex + 1]
    degree, strength, closed = 0, 0.0, 0.0
    for edge in range(start, stop):
        if labels[graph.indices[edge]] == labels[vertex]:
            links[graph.indices[edge]] = graph.weights[edge]
            strength += graph.weights[edge]
            degree += 1
    for edge in range(start, stop):
        other = graph.indices[edge]
        if links[other] > 0.0:
            for onward in range(graph.indptr[other], graph.indptr[other + 1]):
                closed += links[graph.indices[onward]]
    for edge in range(start, stop):
        links[graph.indices[edge]] = 0.0
    return closed / (strength * (degree - 1)) if degree > 1 else 0.0


@lean_kernel
def centrality_factor(goal: Goal, labels: np.ndarray, count: int, peaks: np.ndarray) -> float:
    """GTC's factor: the clusters' peak saliences, as a share of the most that they could be."""
    if len(goal.salience) == 0 or goal.top_salience[count - 1] == 0.0:
        return 1.0
    for cluster in range(count):
        peaks[cluster] = 0.0
    held = 0.0
    for vertex in range(len(labels)):
        if goal.salience[vertex] > peaks[labels[vertex]]:
            held += goal.salience[vertex] - peaks[labels[vertex]]
            peaks[labels[vertex]] = goal.salience[vertex]
    return 1.0 - goal.centrality * (1.0 - held / goal.top_salience[count - 1])


@lean_kernel
def fitness_of(
    graph: Graph, goal: Goal, labels: np.ndarray, count: int, tally: Tally, links: np.ndarray
) -> float:
    """Score a partition into ``count`` clusters; it scores 0 if one is empty.

    For the normalized cut that is 1 - ncut / k. ``links`` is all zero, before and after.
    """
    take_tally(graph, labels, count, tally)
    fitness = 0.0
    for cluster in range(count):
        if tally.size[cluster] == 0:
            return 0.0
        fitness += worth(goal.objective, tally.cut[cluster], tally.volume[cluster], goal.total)
    if goal.objective >= KNN_MINCUT:
        fitness = 0.0
        for vertex in range(len(labels)):
            if goal.objective == WCC:
                placed = clustering_coefficient(graph, labels, vertex, links)
            else:
                placed = goal.nearest.degrees[vertex] - weight_leaving(goal.nearest, labels, vertex)
            fitness += placed / tally.size[labels[vertex]]
    if goal.objective == KNN_MINCUT:
        fitness *= separation(tally, count, len(labels))
    if goal.objective != MODULARITY:
        fitness /= count
    return fitness * centrality_factor(goal, labels, count, tally.spare)
