"""MOGGC and CEMOG: SPEA2 on a sparse graph, with one sub-population for each count of clusters."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ggc.kernels import continuity, operators, pareto
from ggc.kernels.graph import Graph, contract, edge_rows, new_scratch
from ggc.kernels.memetic import cross
from ggc.kernels.objectives import nearest_graph, new_goal, new_tally
from ggc.kernels.random import new_rng
from ggc.search.memetic import bind_search
from ggc.search.published import Breeding, breed, stagnant

_BREEDING = Breeding(tournament_size=7)
_MIGRANT_SHARE = 0.1


class Schedule(NamedTuple):
    """The size of a search. It stops early once no objective has improved for ``patience``."""

    population: int
    generations: int
    archive: int = 50
    patience: int = 200


class Archive(NamedTuple):
    """A sub-population's survivors, fittest first. ``table`` holds their `measure`."""

    members: np.ndarray
    table: np.ndarray


class GraphFront(NamedTuple):
    """The non-dominated partitions with one count of clusters, most continuous first."""

    members: np.ndarray
    costs: np.ndarray  # one minus continuity, one minus separation, and any third cost
    history: np.ndarray  # the lowest of each cost in each generation
    worst_conductance: float  # the lowest in the archive; CEMOG elects k by it


class Landscape:
    """The objectives and operators on one graph.

    Unless ``published``, separation is one minus the mean conductance, as the published one is
    always near 1, and children come from overlay crossover and are refined. ``third_cost`` maps
    rows of labels to a further objective.
    """

    def __init__(
        self,
        graph: Graph,
        *,
        published: bool,
        rng: np.random.Generator,
        third_cost: Callable[[np.ndarray], np.ndarray] | None = None,
    ) -> None:
        self.graph, self.published, self.rng, self._third_cost = graph, published, rng, third_cost
        separation = continuity.MEAN_LINK if published else continuity.MEAN_CONDUCTANCE
        self.objectives = [continuity.DISCONTINUITY, separation] + ([-1] if third_cost else [])
        rows = edge_rows(graph.indptr)
        edges = np.flatnonzero(rows < graph.indices)
        edges = edges[np.argsort(-graph.weights[edges], kind="stable")]
        self._edges = np.array([rows[edges], graph.indices[edges]]), graph.weights[edges]
        self._tally, self._scratch = new_tally(len(graph.degrees)), new_scratch(len(graph.degrees))
        self.kernel_rng = new_rng(int(rng.integers(2**63)))
        if published:
            self._nearest = nearest_graph(graph, 2)
        else:
            self._search = bind_search(graph, new_goal(graph, "ncut"), int(rng.integers(2**63)))

    def measure(self, members: np.ndarray, k: int) -> np.ndarray:
        """Return the columns of `continuity.measure`, then any third cost."""
        table = continuity.measure(self.graph, *self._edges, members, k, self._tally)
        return np.column_stack([table, self._third_cost(members)]) if self._third_cost else table

    def survive(self, archive: Archive | None, children: np.ndarray, k: int, size: int) -> Archive:
        """Return SPEA2's next archive, in which no two members cost the same."""
        pool = Archive(children, self.measure(children, k))
        if archive is not None:
            pool = Archive(*map(np.concatenate, zip(archive, pool, strict=True)))
        costs = pool.table[:, self.objectives]
        valid = np.flatnonzero([np.count_nonzero(np.bincount(row)) == k for row in pool.members])
        rows = valid[pareto.distinct(costs[valid])]
        rows = rows[pareto.spea2_survival(costs[rows], size)[0]]
        return Archive(pool.members[rows], pool.table[rows])

    def breed(self, archive: Archive, count: int, k: int) -> np.ndarray:
        """Return children of the archive, which `finish` must still be given."""
        members, rng = archive.members, self.kernel_rng
        standing = -np.arange(len(members), dtype=float)
        if self.published:
            return breed(self.graph, self._nearest, members, standing, count, k, _BREEDING, rng)
        children = np.empty((count, members.shape[1]), dtype=np.int32)
        couples = operators.choose_parents(standing, 2 * count, 2, rng).reshape(count, 2)
        for child, (mother, father) in zip(children, couples, strict=True):
            cross(self.graph, members[mother], members[father], child, self._scratch, rng)
        return children

    def finish(self, children: np.ndarray, k: int) -> np.ndarray:
        """Assemble and refine the children in place, unless the search is the published one."""
        if not self.published:
            self._search(k, k, children, 0, 0)
        return children

    def merged(self, labels: np.ndarray) -> np.ndarray:
        """Return a copy in which the two most connected clusters are one."""
        coarse, kept, gone = contract(self.graph, labels), 0, 1
        if len(coarse.weights):
            edge = coarse.weights.argmax()
            kept, gone = sorted((edge_rows(coarse.indptr)[edge], coarse.indices[edge]))
        return np.where(labels == gone, kept, labels - (labels > gone)).astype(np.int32)

    def split(self, labels: np.ndarray) -> np.ndarray:
        """Return a copy in which a random cluster has regrown from two seeds."""
        sizes = np.bincount(labels)
        cluster = self.rng.choice(np.flatnonzero(sizes > 1))
        seeds = self.rng.choice(np.flatnonzero(labels == cluster), 2, replace=False)
        regrown = np.where(labels == cluster, np.int32(-1), labels)
        regrown[seeds] = cluster, len(sizes)
        operators.grow(self.graph, regrown, seeds)
        return regrown


def evolve_fronts(
    landscape: Landscape, starts: dict[int, np.ndarray], schedule: Schedule
) -> dict[int, GraphFront]:
    """Evolve the starts of each count of clusters; adjacent counts exchange members."""
    archives = {k: landscape.survive(None, starts[k], k, schedule.archive) for k in starts}
    history = [_lowest_costs(landscape, archives)]
    while len(history) <= schedule.generations and not stagnant(history, schedule.patience):
        broods = {k: landscape.breed(archives[k], schedule.population, k) for k in archives}
        for k, brood in broods.items():
            arrivals = migrants(landscape, archives, k)[: len(brood)]
            for child, migrant in zip(brood, arrivals, strict=False):  # Broods are in random order.
                child[:] = migrant
        archives = {
            k: landscape.survive(archives[k], landscape.finish(brood, k), k, schedule.archive)
            for k, brood in broods.items()
        }
        history.append(_lowest_costs(landscape, archives))

    fronts = {}
    for (k, archive), lows in zip(archives.items(), np.swapaxes(history, 0, 1), strict=True):
        costs = archive.table[:, landscape.objectives]
        rows = pareto.non_dominated(costs)
        worst = archive.table[:, continuity.WORST_CONDUCTANCE].min()
        fronts[k] = GraphFront(archive.members[rows], costs[rows], lows, worst)
    return fronts


def migrants(landscape: Landscape, archives: dict[int, Archive], k: int) -> list[np.ndarray]:
    """Return a tenth of each adjacent count's archive, merged or split into k clusters."""
    arrivals: list[np.ndarray] = []
    for origin, adapt in (k + 1, landscape.merged), (k - 1, landscape.split):
        if origin in archives:
            members = archives[origin].members
            count = max(1, round(_MIGRANT_SHARE * len(members)))
            arrivals += map(adapt, members[landscape.rng.permutation(len(members))[:count]])
    return arrivals


def _lowest_costs(landscape: Landscape, archives: dict[int, Archive]) -> list[list[float]]:
    return [each.table[:, landscape.objectives].min(axis=0).tolist() for each in archives.values()]
