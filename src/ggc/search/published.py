"""GGC and GTC as published (Menéndez, 2014): a generational search without local refinement."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from ggc.kernels import operators
from ggc.kernels.graph import Graph, edge_rows
from ggc.kernels.objectives import heaviest_edges, nearest_graph, new_goal, new_tally
from ggc.kernels.random import new_rng, random_unit, shuffle
from ggc.search.memetic import Evolution, elect_by_modularity

# The medoid encoding holds k sets of items. Naming each item's set stores the same thing and
# cannot lose or repeat an item, so the encodings differ only in their crossover.
CROSSOVERS = {"label": operators.cross_labels, "medoid": operators.cross_medoids}


class Breeding(NamedTuple):
    """The settings of the published operators."""

    encoding: str = "label"
    tournament_size: int = 2
    crossover_rate: float = 0.4
    mutation_rate: float = 0.5


def evolve_published(
    graph: Graph,
    n_clusters: int | tuple[int, int],
    *,
    objective: str = "knn_mincut",
    salience: np.ndarray | None = None,
    n_nearest: int = 2,
    encoding: str = "label",
    start: str = "random",
    growth_neighbours: int | None = 9,
    population: int = 200,
    generations: int = 2000,
    patience: int = 200,
    elite: int = 50,
    crossover_rate: float = 0.4,
    mutation_rate: float = 0.5,
    seed: int = 0,
) -> Evolution:
    """Search as `evolve_partition` does, but with the published operators.

    ``encoding`` is "label" or "medoid"; for ``start`` and ``growth_neighbours`` see `make_starts`.
    Each generation keeps the ``elite``, at most half of the population, and replaces the rest.
    The optimal relabelling, the mutation's formula and the grown starts are our reconstruction.
    """
    if encoding not in CROSSOVERS:
        raise ValueError(f'encoding={encoding!r} is unknown. Use "label" or "medoid".')
    goal, rng = new_goal(graph, objective, salience, n_nearest), new_rng(seed)
    nearest, tally = nearest_graph(graph, n_nearest), new_tally(len(graph.degrees))
    breeding = Breeding(encoding, 2, crossover_rate, mutation_rate)
    elite = max(1, min(elite, population // 2))

    def search(k: int) -> Evolution:
        members = make_starts(graph, k, population, start, growth_neighbours, rng)
        fitness = operators.fitness_of_all(graph, goal, members, k, tally)
        history = [fitness.max()]
        while len(history) <= generations and not stagnant(history, patience):
            kept = np.argsort(-fitness, kind="stable")[:elite]
            children = breed(graph, nearest, members, fitness, population - elite, k, breeding, rng)
            scores = operators.fitness_of_all(graph, goal, children, k, tally)
            members, fitness = (
                np.vstack([members[kept], children]),
                np.append(fitness[kept], scores),
            )
            history.append(fitness.max())
        return Evolution(members[fitness.argmax()].copy(), np.array(history))

    return elect_by_modularity(graph, n_clusters, search)


def stagnant(history: Sequence[object], patience: int) -> bool:
    """Tell whether the last ``patience`` generations brought nothing."""
    return len(history) > patience and history[-1] == history[-1 - patience]


def make_starts(
    graph: Graph, k: int, count: int, start: str, growth_neighbours: int | None, rng: np.ndarray
) -> np.ndarray:
    """Return ``count`` partitions into k clusters, "random" or "grown" from k random seeds.

    Growth prefers each vertex's ``growth_neighbours`` heaviest edges; None treats all alike.
    """
    if start not in ("random", "grown"):
        raise ValueError(f'start={start!r} is unknown. Use "random" or "grown".')
    if start == "grown" and growth_neighbours is not None:
        graph = _favour_neighbours(graph, growth_neighbours)
    order = np.arange(len(graph.degrees))
    members = np.full((count, len(order)), -1, dtype=np.int32)
    for labels in members:
        shuffle(order, rng)
        if start == "grown":
            labels[order[:k]] = np.arange(k)
            operators.grow(graph, labels, order[:k])
        else:
            labels[order] = np.arange(len(order)) % k
    return members


def _favour_neighbours(graph: Graph, count: int) -> Graph:
    """Put the edges of the symmetrized neighbour graph above all others."""
    rows, near = edge_rows(graph.indptr), heaviest_edges(graph, count)
    near[np.lexsort((graph.indices, rows))] |= near[np.lexsort((rows, graph.indices))]
    lowered = graph.weights - graph.weights.max(initial=0)
    return graph._replace(weights=np.where(near, graph.weights, lowered))


def breed(
    graph: Graph,
    nearest: Graph,
    members: np.ndarray,
    fitness: np.ndarray,
    count: int,
    k: int,
    breeding: Breeding,
    rng: np.ndarray,
) -> np.ndarray:
    """Return ``count`` children of tournament winners, crossed in pairs and mutated."""
    children = members[operators.choose_parents(fitness, count, breeding.tournament_size, rng)]
    for mother, father in zip(children[::2], children[1::2], strict=False):
        if random_unit(rng) < breeding.crossover_rate:
            cross(mother, father, k, breeding.encoding, rng)
    operators.mutate(graph, nearest, children, k, float(breeding.mutation_rate), rng)
    return children


def cross(mother: np.ndarray, father: np.ndarray, k: int, encoding: str, rng: np.ndarray) -> None:
    """Rename the father's clusters to resemble the mother's, then cross the two in place."""
    _, names = linear_sum_assignment(operators.resemblance(mother, father, k), maximize=True)
    father[:] = names[father]
    CROSSOVERS[encoding](mother, father, rng)
