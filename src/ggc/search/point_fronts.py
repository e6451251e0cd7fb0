"""MOGGC and CEMOG on points: which graph they search, where they start, and what they choose."""

from typing import NamedTuple

import numpy as np

from ggc.kernels.comparisons import pairwise_ari
from ggc.kernels.graph import as_graph
from ggc.search.graph_fronts import GraphFront, Landscape, Schedule, evolve_fronts
from ggc.search.memetic import modularity
from ggc.search.neighbour_graph import neighbour_graph
from ggc.search.points.candidates import fill_clusters
from ggc.search.points.contest import GENERATIONS, hold_contest
from ggc.search.points.evidence import Examiner
from ggc.search.points.sample import Sample, Scaling, draw_sample, extend_labels
from ggc.search.points.selector import load_selector
from ggc.search.points.views import View, build_views
from ggc.search.published import make_starts

_PUBLISHED_NEIGHBOURS = 9
# Conductances far below these count as equal.
_PUBLISHED_FLOOR, _FLOOR = 1e-3, 1e-4


class Outcome(NamedTuple):
    """Each count's front, and the chosen member of one."""

    fronts: dict[int, GraphFront]
    k: int
    best: int
    scaling: Scaling | None = None  # set if the standardized columns were clustered
    gaps: tuple[float, ...] = (1.0,)  # see `_elect`


def published_fronts(
    points: np.ndarray, counts: range, schedule: Schedule, start: str, rng: np.random.Generator
) -> Outcome:
    """Search as published, and choose the most continuous. Of several counts, see `_elect`."""
    matrix = neighbour_graph(points, _PUBLISHED_NEIGHBOURS, sigma="median")
    graph = as_graph(matrix.indptr, matrix.indices, matrix.data)
    landscape = Landscape(graph, published=True, rng=rng)
    starts = {
        k: make_starts(graph, k, schedule.population, start, None, landscape.kernel_rng)
        for k in counts
    }
    fronts = evolve_fronts(landscape, starts, schedule)
    return _elect(fronts, _PUBLISHED_FLOOR) if len(counts) > 1 else Outcome(fronts, counts[0], 0)


def selected_front(
    points: np.ndarray, k: int, schedule: Schedule, rng: np.random.Generator
) -> Outcome:
    """Start from GGC's candidates, and choose the member of least doubt.

    Doubt is one minus the expected adjusted Rand index with the best candidate, by the beliefs of
    GGC's selector. It is an objective too, or the other two would often drop that candidate.
    """
    sample = draw_sample(points, len(points), k, "euclidean", rng)
    if k in (1, sample.n_distinct):  # There is only one partition.
        labels = np.unique(sample.originals, return_inverse=True)[1] % k
        front = GraphFront(
            labels[None, np.argsort(sample.rows)], np.zeros((1, 3)), np.zeros((1, 3)), 0.0
        )
        return Outcome({k: front}, k, 0)
    views = build_views(sample, k)
    contest = hold_contest([Examiner(view) for view in views], k, GENERATIONS, rng)
    beliefs = load_selector().partitions.beliefs(contest.features)
    view = contest.origins[np.argmax(contest.agreement @ beliefs), 0]

    def doubt(members: np.ndarray) -> np.ndarray:
        agreement = pairwise_ari(np.vstack([members, contest.partitions]), k)
        return 1 - (agreement[: len(members), len(members) :] * beliefs).sum(axis=1)

    landscape = Landscape(views[view].graphs.dense, published=False, rng=rng, third_cost=doubt)
    fronts = evolve_fronts(landscape, {k: contest.partitions}, schedule)
    best = int(fronts[k].costs[:, 2].argmin())
    return _for_all_rows(Outcome(fronts, k, best), points, sample, view)


def elected_front(
    points: np.ndarray, counts: range, schedule: Schedule, rng: np.random.Generator
) -> Outcome:
    """Co-evolve in each view, keep the one with the widest gap, and choose the most separated."""
    sample = draw_sample(points, len(points), counts[-1], "euclidean", rng)
    outcomes = [_coevolve(view, counts, schedule, rng) for view in build_views(sample, 1)]
    view = int(np.argmax([max(outcome.gaps) for outcome in outcomes]))
    outcome = outcomes[view]
    best = len(outcome.fronts[outcome.k].members) - 1
    return _for_all_rows(outcome._replace(best=best), points, sample, view)


def _coevolve(view: View, counts: range, schedule: Schedule, rng: np.random.Generator) -> Outcome:
    """Start from two cuts of spanning trees, and from single points."""
    landscape = Landscape(view.graphs.dense, published=False, rng=rng)
    plain, local = view.hierarchies.plain, view.hierarchies.local
    singles, starts = np.arange(len(view.coordinates)), {}
    for k in counts:
        pieces = [plain.cut_longest(k, 0.25), local.cut(k, local.excess), singles]
        starts[k] = landscape.finish(np.array(pieces, dtype=np.int32), k)
    fronts = evolve_fronts(landscape, starts, schedule)
    # The gap alone tends to split off one odd group and stop, above all in many dimensions.
    modularities = [modularity(view.graphs.dense, front.members[-1]) for front in fronts.values()]
    return _elect(fronts, _FLOOR, np.sqrt(np.maximum(modularities[:-1], 0)))


def _elect(fronts: dict[int, GraphFront], floor: float, weights: np.ndarray | float = 1) -> Outcome:
    """Elect the count after which the worst conductance rises by the greatest factor, its gap.

    Each gap is multiplied by its weight. The last count only serves the comparison, and is dropped.
    """
    worst = np.array([front.worst_conductance for front in fronts.values()]) + floor
    gaps, counts = weights * worst[1:] / worst[:-1], list(fronts)[:-1]
    return Outcome({k: fronts[k] for k in counts}, counts[gaps.argmax()], 0, None, tuple(gaps))


def _for_all_rows(outcome: Outcome, points: np.ndarray, sample: Sample, view: int) -> Outcome:
    """Undo the sample's shuffle. Repeats take their original's label, which may empty a cluster."""
    distinct, fronts = np.unique(sample.originals), {}
    for k, front in outcome.fronts.items():
        for labels in front.members:
            labels[distinct] = fill_clusters(labels[distinct], k)
        members = [extend_labels(points, sample, labels) for labels in front.members]
        fronts[k] = front._replace(members=np.array(members))
    return outcome._replace(fronts=fronts, scaling=Scaling.of(sample.points) if view else None)
