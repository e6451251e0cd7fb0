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
from benchmarks.selector.problems import generate, in_unlike_units
from ggc.kernels.comparisons import pairwise_ari
from ggc.search.points.contest import GENERATIONS, Contest, hold_contest
from ggc.search.points.counts import describe_winners, most_clusters, promising_counts
from ggc.search.points.evidence import Examiner
from ggc.search.points.sample import draw_sample
from ggc.search.points.selector import Ranker, Selector, save_selector
from ggc.search.points.views import build_views

SHARD = 100
SUITES = [  # The generator, its seeds, and whether k has to be found.
    (generate, range(3000), False),
    (generate, range(100_000, 101_000), True),
    (in_unlike_units, range(200_000, 200_400), False),
    (in_unlike_units, range(300_000, 300_100), True),
]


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


def examined_problems(folder: Path) -> Iterator[Examined]:
    """Yield every suite's problems, from the folder where it has them."""
    for make, seeds, find_k in SUITES:
        for start in seeds[::SHARD]:
            file = folder / f"{start}.joblib"
            if not file.exists():
                shard = [examine(make(seed), find_k=find_k) for seed in range(start, start + SHARD)]
                joblib.dump(shard, file)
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
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    problems = list(examined_problems(folder))
    partitions = fit_ranker(partition_groups(problems), epochs=15, blur=0.35)
    rivalries = [count_group(each, partitions) for each in problems if len(each.contests) > 1]
    counts = fit_ranker(rivalries, epochs=15, blur=0.5)
    save_selector(Selector(partitions, counts))


if __name__ == "__main__":
    main()
