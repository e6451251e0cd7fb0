"""GGC's published operators: grown starts, two crossovers and adaptive mutation."""

import heapq

import numpy as np

from ggc.kernels.graph import Graph
from ggc.kernels.jit import kernel, lean_kernel
from ggc.kernels.objectives import Goal, Tally, fitness_of, weight_leaving
from ggc.kernels.random import random_below, random_unit, tournament


@kernel
def grow(graph: Graph, labels: np.ndarray, seeds: np.ndarray) -> None:
    """Spread the seeds' labels to the vertices labelled -1, always along the heaviest edge.

    A component that no edge leads to joins, whole, the seed that has gained fewest vertices.
    """
    best = np.full(len(labels), -np.inf)
    gained = np.zeros(len(seeds), dtype=np.int64)
    frontier = [(-np.inf, np.int64(seeds[owner]), owner) for owner in range(len(seeds))]
    heapq.heapify(frontier)
    names = labels[seeds]
    labels[seeds] = -1
    for unreached in range(len(labels)):
        while labels[unreached] < 0:
            if not frontier:
                frontier.append((0.0, np.int64(unreached), int(gained.argmin())))
            _, vertex, owner = heapq.heappop(frontier)
            if labels[vertex] >= 0:
                continue
            labels[vertex] = names[owner]
            gained[owner] += 1
            for edge in range(graph.indptr[vertex], graph.indptr[vertex + 1]):
                other = np.int64(graph.indices[edge])
                if labels[other] < 0 and graph.weights[edge] > best[other]:
                    best[other] = graph.weights[edge]
                    heapq.heappush(frontier, (-best[other], other, owner))


@kernel
def choose_parents(fitness: np.ndarray, count: int, size: int, rng: np.ndarray) -> np.ndarray:
    """Return the winners of ``count`` tournaments."""
    return np.array([tournament(fitness, size, rng) for _ in range(count)], dtype=np.int64)


@kernel
def resemblance(mother: np.ndarray, father: np.ndarray, k: int) -> np.ndarray:
    """Return ½(|A∩B|/|A| + |A∩B|/|B|) for each cluster A of the father and B of the mother."""
    shared, sizes = np.zeros((k, k)), np.zeros((2, k))
    for item in range(len(mother)):
        sizes[0, father[item]] += 1
        sizes[1, mother[item]] += 1
    for item in range(len(mother)):
        a, b = father[item], mother[item]
        shared[a, b] += 0.5 / sizes[0, a] + 0.5 / sizes[1, b]
    return shared


@lean_kernel
def cross_labels(mother: np.ndarray, father: np.ndarray, rng: np.ndarray) -> None:
    """Swap the genes between two cut points, in place."""
    one, two = random_below(len(mother) + 1, rng), random_below(len(mother) + 1, rng)
    for item in range(min(one, two), max(one, two)):
        mother[item], father[item] = father[item], mother[item]


@lean_kernel
def cross_medoids(mother: np.ndarray, father: np.ndarray, rng: np.ndarray) -> None:
    """Keep what both parents' sets hold, and deal each disputed item to either's set, in place."""
    for item in range(len(mother)):
        if mother[item] != father[item] and random_unit(rng) < 0.5:
            mother[item], father[item] = father[item], mother[item]


@kernel
def misplacement(graph: Graph, nearest: Graph, labels: np.ndarray, k: int) -> np.ndarray:
    """Return 1.01 - a(1 - b) for each item, with KNN-MinCut's a and b."""
    outsiders = np.full(k, len(labels))
    for label in labels:
        outsiders[label] -= 1
    unease = np.empty(len(labels))
    for item in range(len(labels)):
        kept = nearest.degrees[item] - weight_leaving(nearest, labels, item)
        between = weight_leaving(graph, labels, item) / max(outsiders[labels[item]], 1)
        unease[item] = 1.01 - kept * (1 - between)
    return unease


@kernel
def mutate(
    graph: Graph, nearest: Graph, children: np.ndarray, k: int, rate: float, rng: np.ndarray
) -> None:
    """In a share ``rate`` of the rows, move about two items, likelier the badly placed."""
    for labels in children:
        if random_unit(rng) < rate:
            unease = misplacement(graph, nearest, labels, k)
            half = unease.sum() / 2
            for item in range(len(labels)):
                if random_unit(rng) * half < unease[item]:
                    labels[item] = random_below(k, rng)


@kernel
def fitness_of_all(
    graph: Graph, goal: Goal, members: np.ndarray, k: int, tally: Tally
) -> np.ndarray:
    """Return `fitness_of` each row."""
    links = np.zeros(members.shape[1])
    return np.array([fitness_of(graph, goal, labels, k, tally, links) for labels in members])
