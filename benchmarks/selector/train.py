"""Train GGC's selector on generated problems: python -m benchmarks.selector.train CACHE_FOLDER.

No public set takes part. Examined problems are kept in the folder, so that a run can resume;
empty it whenever the candidates or their evidence change.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import joblib
import numpy as np

from benchmarks.clustering_sets import LabelledSet
from benchmarks.selector.fitting import Group, fit_ranker
from benchmarks.selector.problems import generate
from ggc.kernels.comparisons import pairwise_ari
from ggc.search.points.contest import GENERATIONS, Contest, hold_contest
from ggc.search.points.counts import describe_winners, most_clusters, promising_counts
from ggc.search.points.evidence import Examiner
from ggc.search.points.sample import draw_sample
from ggc.search.points.selector import Ranker, Selector, save_selector
from ggc.search.points.views import build_views

SHARD = 100
FIRST_COUNT_SEED = 100_000


class Examined(NamedTuple):
    """A problem's contests, with each candidate's adjusted Rand index."""

    name: str
    n_clusters: int
    contests: list[Contest]
    aris: list[np.ndarray]


def examine(problem: LabelledSet, *, find_k: bool, seed: int = 0) -> Examined:
    """Hold the contests that GGC would, with k given or not, and only then look at the labels."""
    rng, k = np.random.default_rng(seed), problem.n_clusters
    sample = draw_sample(problem.points, len(problem.points), k, "euclidean", rng)
    views = build_views(sample, most_clusters(len(sample.rows)) if find_k else k)
    examiners = [Examiner(view) for view in views]
    counts = promising_counts(views) if find_k else [k]
    contests = [hold_contest(examiners, count, GENERATIONS, rng) for count in counts]
    truth = problem.labels[sample.rows]
    scored = (np.vstack([truth, c.partitions]).compress(truth > 0, axis=1) for c in contests)
    aris = [pairwise_ari(rows.astype(np.int32), int(rows.max()) + 1)[0, 1:] for rows in scored]
    return Examined(problem.name, k, [_compact(contest) for contest in contests], aris)


def examined_problems(folder: Path, count: int, *, find_k: bool) -> Iterator[Examined]:
    """Yield generated problems, from the folder where it has them."""
    first = FIRST_COUNT_SEED * find_k
    for start in range(first, first + count, SHARD):
        file = folder / f"{start}.joblib"
        if not file.exists():
            seeds = range(start, start + SHARD)
            joblib.dump([examine(generate(seed), find_k=find_k) for seed in seeds], file)
        yield from joblib.load(file)


def partition_groups(problems: list[Examined]) -> list[Group]:
    """Return the contests held at the true k."""
    return [
        (contest.features, ari)
        for problem in problems
        for contest, ari in zip(problem.contests, problem.aris, strict=True)
        if contest.k == problem.n_clusters
    ]


def count_group(problem: Examined, ranker: Ranker) -> Group:
    """Return the rivalry of each k's winner."""
    winners = [ranker.choose(contest.features, contest.agreement) for contest in problem.contests]
    aris = np.array([ari[winner] for ari, winner in zip(problem.aris, winners, strict=True)])
    return describe_winners(problem.contests, winners)[0], aris


def _compact(contest: Contest) -> Contest:
    return contest._replace(
        partitions=contest.partitions.astype(np.int8),
        profiles=contest.profiles.astype(np.float32),
        contrasts=contest.contrasts.astype(np.float32),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--given", type=int, default=6000, help="problems with k given")
    parser.add_argument("--free", type=int, default=2000, help="problems without")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    given = list(examined_problems(options.folder, options.given, find_k=False))
    free = list(examined_problems(options.folder, options.free, find_k=True))
    partitions = fit_ranker(partition_groups(given + free))
    counts = fit_ranker([count_group(problem, partitions) for problem in free])
    save_selector(Selector(partitions, counts))


if __name__ == "__main__":
    main()
