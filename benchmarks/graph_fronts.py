"""MOGGC and its relatives on the 77 sets: `python -m benchmarks.graph_fronts [NAME...]`.

CEMOG is not given k. Each set is fitted once, with seed 0.
"""

import sys
import time

import numpy as np
from sklearn.cluster import MiniBatchKMeans

from benchmarks.clustering_sets import load_set, set_names
from ggc import CEMOG, MOGGC, MOGGOC, MOGGSC

KINDS = {kind.__name__: kind for kind in (MOGGC, CEMOG, MOGGSC, MOGGOC, MiniBatchKMeans)}


def main(names: list[str]) -> None:
    sets, held_out = list(map(load_set, set_names())), set_names("held-out")
    unseen = np.isin(set_names(), held_out)
    print(
        f"| Estimator | Mean ARI, {len(sets)} sets | Held-out {len(held_out)} | CPU seconds a set |"
    )
    print("|---|---|---|---|")
    for kind in map(KINDS.__getitem__, names):
        kind().fit(sets[0].points)
        started, scores = time.process_time(), np.empty(len(sets))
        for row, data in enumerate(sets):
            given = {} if kind is CEMOG else {"n_clusters": data.n_clusters}
            scores[row] = data.ari(kind(**given, random_state=0).fit_predict(data.points))
        seconds = (time.process_time() - started) / scores.size
        means = f"{scores.mean():.3f} | {scores[unseen].mean():.3f}"
        print(f"| {kind.__name__} | {means} | {seconds:.2f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or list(KINDS))
