"""GGC and GTC as a memetic search on a sparse graph. Imports neither scikit-learn nor SciPy."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ggc.kernels.graph import Graph, as_graph
from ggc.kernels.machine_code import MachineCode
from ggc.kernels.memetic import evolve, new_workshop
from ggc.kernels.objectives import Goal, new_goal
from ggc.kernels.random import new_rng


class Evolution(NamedTuple):
    """The fittest partition of a search, and the best fitness in each generation from 0 on."""

    labels: np.ndarray
    history: np.ndarray

    @property
    def n_clusters(self) -> int:
        return int(self.labels.max(initial=-1)) + 1

    @property
    def start_fitness(self) -> float:
        """The fitness of the best start, before any evolution."""
        return float(self.history[0])

    @property
    def fitness(self) -> float:
        return float(self.history[-1])


_NOTHING = Evolution(np.empty(0, dtype=np.int32), np.zeros(1))
_EVOLVE = MachineCode(evolve)


def evolve_partition(
    graph: Graph,
    n_clusters: int | tuple[int, int],
    *,
    objective: str = "ncut",
    salience: np.ndarray | None = None,
    centrality: float = 1.0,
    n_nearest: int = 2,
    starts: Sequence[np.ndarray] = (),
    population: int = 6,
    generations: int = 20,
    patience: int = 10,
    seed: int = 0,
) -> Evolution:
    """Search for the fittest partition of a graph, after Menéndez, Barrero and Camacho (2014).

    Unlike the published search, this one crosses partitions by overlay and refines every child.

    Parameters
    ----------
    graph : Graph
        From `as_graph`. It may be disconnected, or have fewer vertices than ``n_clusters``.
    n_clusters : int or (int, int)
        A count, or the least and greatest count, between which modularity elects.
    objective : {"ncut", "modularity", "knn_mincut", "wcc"}
        What the fitness measures. For "ncut" it is 1 - ncut / k.
    salience : array, optional
        One value per vertex. It makes the search GTC, which rewards keeping the most salient
        vertices in different clusters.
    centrality : float
        The share of the fitness that this reward scales, from 0 to 1.
    n_nearest : int
        The K of "knn_mincut".
    starts : sequence of label arrays
        Partitions to begin with. Each is merged or split to a valid count, then refined.
    population : int
        Random starts are added until there are this many.
    generations, patience : int
        The search breeds at most ``generations`` children, one at a time, and stops after
        ``patience`` in a row without a new best.
    """
    n = len(graph.degrees)
    run = bind_search(graph, new_goal(graph, objective, salience, n_nearest, centrality), seed)

    def search(fewest: int, most: int) -> Evolution:
        members = np.empty((max(population, len(starts), 1), n), dtype=np.int32)
        members[:] = np.arange(n)
        for member, start in zip(members, starts, strict=False):
            member[:] = np.unique(start, return_inverse=True)[1]
        return run(fewest, most, members, generations, patience)

    if objective == "modularity" and n:  # One search can then elect as it goes.
        return search(*count_bounds(n_clusters, n))
    return elect_by_modularity(graph, n_clusters, lambda k: search(k, k))


def partitions_by_count(
    graph: Graph,
    labels: np.ndarray,
    counts: Iterable[int],
    *,
    objective: str = "ncut",
    salience: np.ndarray | None = None,
    centrality: float = 1.0,
    seed: int = 0,
) -> list[Evolution]:
    """Merge or split a good partition into each count of clusters, a step at a time."""
    n = len(graph.degrees)
    wanted = [count_bounds(k, n)[0] for k in counts]
    if n == 0:
        return [_NOTHING for _ in wanted]
    run = bind_search(graph, new_goal(graph, objective, salience, centrality=centrality), seed)
    names, start = np.unique(labels, return_inverse=True)
    fewer = sorted({k for k in wanted if k <= len(names)}, reverse=True)
    found = {}
    for ladder in fewer, sorted(set(wanted).difference(fewer)):
        members = start.astype(np.int32).reshape(1, n)
        for k in ladder:
            found[k] = run(k, k, members, 0, 0)
    return [found[k] for k in wanted]


def load_search(on_compile: Callable[[], object] | None = None) -> None:
    """Load the search's machine code now, calling ``on_compile`` first if it must be compiled."""
    graph = as_graph(np.zeros(2, dtype=int), np.empty(0, dtype=int), np.empty(0))
    run = bind_search(graph, new_goal(graph, "modularity"), 0, on_compile)
    run(1, 1, np.zeros((1, 1), dtype=np.int32), 0, 0)


def bind_search(
    graph: Graph, goal: Goal, seed: int, on_compile: Callable[[], object] | None = None
) -> Callable[[int, int, np.ndarray, int, int], Evolution]:
    """Return a function that evolves a population of this graph's partitions in place."""
    kernel = _EVOLVE.bind(graph, goal, new_workshop(graph), new_rng(seed), on_compile=on_compile)

    def run(
        fewest: int, most: int, members: np.ndarray, generations: int, patience: int
    ) -> Evolution:
        fitness, history = np.empty(len(members)), np.empty(max(generations, 0) + 1)
        length = kernel(fewest, most, members, fitness, history, max(int(patience), 1))
        return Evolution(members[fitness.argmax()].copy(), history[:length])

    return run


def count_bounds(n_clusters: int | tuple[int, int], n: int) -> tuple[int, int]:
    """Return the least and greatest count of clusters, neither above the ``n`` vertices."""
    fewest, most = n_clusters if isinstance(n_clusters, Sequence) else (n_clusters, n_clusters)
    if not 1 <= fewest <= most:
        raise ValueError(f"n_clusters={n_clusters} must be at least 1, or a rising pair of such.")
    return min(int(fewest), n), min(int(most), n)


def elect_by_modularity(
    graph: Graph, n_clusters: int | tuple[int, int], search: Callable[[int], Evolution]
) -> Evolution:
    """Search at each count and keep the most modular; the other objectives favour low counts."""
    fewest, most = count_bounds(n_clusters, len(graph.degrees))
    if most == 0:
        return _NOTHING
    if fewest == most:
        return search(most)
    found = map(search, range(fewest, most + 1))
    return max(found, key=lambda evolution: modularity(graph, evolution.labels))


def modularity(graph: Graph, labels: np.ndarray) -> float:
    """Return Newman's weighted modularity of a partition."""
    total = graph.degrees.sum() or 1.0
    cut = graph.weights @ (np.repeat(labels, np.diff(graph.indptr)) != labels[graph.indices])
    volumes = np.bincount(labels, graph.degrees) / total
    return float(volumes.sum() - cut / total - volumes @ volumes)
