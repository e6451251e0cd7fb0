"""A steady-state genetic search whose every child is locally optimal.

Crossover overlays two parents into the fragments that neither cuts, mutation shatters a cluster,
and `assemble` builds a partition from the pieces. Nothing here allocates.
"""

from typing import NamedTuple

import numpy as np

from ggc.kernels.graph import (
    Graph,
    Scratch,
    contract_into,
    new_scratch,
    overlay,
    renumber,
    room_for,
)
from ggc.kernels.jit import lean_kernel
from ggc.kernels.objectives import MODULARITY, Goal, Tally, fitness_of, new_tally, take_tally
from ggc.kernels.random import random_below, random_unit, tournament
from ggc.kernels.refinement import merge, refine

MUTATION_RATE = 0.5


class Workshop(NamedTuple):
    """Room for `assemble`."""

    pieces: Graph  # one vertex per fragment
    top: Graph  # one vertex per group of fragments
    groups: np.ndarray  # labels of `pieces`
    moves: np.ndarray  # labels of `top`
    child: np.ndarray
    tally: Tally
    scratch: Scratch


def new_workshop(graph: Graph) -> Workshop:
    """Return room for searching the graph."""
    n = len(graph.degrees)
    groups, moves, child = np.empty((3, n), dtype=np.int32)
    return Workshop(
        room_for(graph), room_for(graph), groups, moves, child, new_tally(n), new_scratch(n)
    )


@lean_kernel
def evolve(
    graph: Graph,
    goal: Goal,
    shop: Workshop,
    rng: np.ndarray,
    fewest: int,
    most: int,
    population: np.ndarray,
    fitness: np.ndarray,
    history: np.ndarray,
    patience: int,
) -> int:
    """Assemble each row of ``population``, then breed one child a generation.

    Fills in ``fitness``, and ``history`` with the best fitness from generation 0 on. Stops when
    that is full or has been flat for ``patience`` generations, and returns its length.
    """
    size, best, child = len(population), -np.inf, shop.child
    for step in range(size + len(history) - 1):
        generation = max(step - size + 1, 0)
        if generation:
            mother = population[tournament(fitness, np.int64(2), rng)]
            count = cross(
                graph, mother, population[random_below(size, rng)], child, shop.scratch, rng
            )
        else:
            for vertex in range(len(child)):
                child[vertex] = population[step, vertex]
            count = renumber(child, shop.scratch)
        count = assemble(graph, goal, child, count, fewest, most, shop, rng)
        score = fitness_of(graph, goal, child, count, shop.tally, shop.scratch.links)
        place = place_for(score, fitness) if generation else step
        if place >= 0:
            fitness[place] = score
            for vertex in range(len(child)):
                population[place, vertex] = child[vertex]
        history[generation] = best = max(best, score)
        if generation >= patience and step >= size and best == history[generation - patience]:
            return generation + 1
    return len(history)


@lean_kernel
def cross(
    graph: Graph,
    mother: np.ndarray,
    father: np.ndarray,
    child: np.ndarray,
    scratch: Scratch,
    rng: np.ndarray,
) -> int:
    """Write the parents' common fragments to ``child``, mutated, and count them."""
    mutant, count = scratch.following, np.int64(0)
    for vertex in range(len(mother)):
        mutant[vertex] = mother[vertex]
        count = max(count, mother[vertex] + 1)
    if random_unit(rng) < MUTATION_RATE:
        shatter(mutant[: len(mother)], random_below(count, rng), count)
    return overlay(graph, mutant, father, child, scratch)


@lean_kernel
def place_for(score: float, fitness: np.ndarray) -> int:
    """Return the least fit member's place, or -1 if the child is no fitter or is a twin."""
    worst = 0
    for member in range(len(fitness)):
        if fitness[member] == score:
            return -1
        if fitness[member] < fitness[worst]:
            worst = member
    return worst if score > fitness[worst] else -1


@lean_kernel
def shatter(labels: np.ndarray, cluster: int, count: int) -> int:
    """Give each member of a cluster a label of its own; return the new count of labels."""
    fresh, count = cluster, count - 1
    for vertex in range(len(labels)):
        if labels[vertex] == cluster:
            labels[vertex] = fresh
            fresh = count = count + 1
    return count


@lean_kernel
def assemble(
    graph: Graph,
    goal: Goal,
    labels: np.ndarray,
    count: int,
    fewest: int,
    most: int,
    shop: Workshop,
    rng: np.ndarray,
) -> int:
    """Turn ``count`` fragments into a refined partition, in place, and return its cluster count.

    Louvain's moves (Blondel et al., 2008) coarsen the fragments for any objective. Greedy merging
    then brings the count within bounds, and the result is refined by fragments and by vertices.
    """
    pieces, top, _, _, _, tally, scratch = shop
    objective, total, louvain = goal.objective, goal.total, np.int64(MODULARITY)
    while count < fewest:
        take_tally(graph, labels, count, tally)
        heaviest, volume = 0, -1.0
        for cluster in range(count):
            if tally.size[cluster] > 1 and tally.volume[cluster] > volume:
                heaviest, volume = cluster, tally.volume[cluster]
        count = shatter(labels, np.int64(heaviest), count)
    floor = fewest if objective == MODULARITY else 4 * most
    if count == len(labels):
        count = refine(graph, labels, count, floor, louvain, total, tally, scratch, rng)

    contract_into(graph, labels, count, pieces, scratch)
    groups, level, done = shop.groups[:count], pieces, False
    for piece in range(count):
        groups[piece] = piece
    while not done:
        moves = shop.moves[:count]
        for group in range(count):
            moves[group] = group
        count = refine(level, moves, count, floor, louvain, total, tally, scratch, rng)
        done = count == len(moves)
        if done:
            count = merge(level, moves, fewest, most, objective, total, tally, scratch)
        for piece in range(len(groups)):
            groups[piece] = moves[groups[piece]]
        if not done:
            contract_into(pieces, groups, count, top, scratch)
            level = top

    count = refine(pieces, groups, count, fewest, objective, total, tally, scratch, rng)
    for vertex in range(len(labels)):
        labels[vertex] = groups[labels[vertex]]
    return refine(graph, labels, count, fewest, objective, total, tally, scratch, rng)
