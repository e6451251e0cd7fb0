"""MOGGC and its relatives on the 77 sets: `python -m benchmarks.graph_fronts [SEEDS]`.

CEMOG is not given k.
"""

import sys
import time

import numpy as np
from sklearn.cluster import MiniBatchKMeans

from benchmarks.clustering_sets import load_set, set_names
from ggc import CEMOG, MOGGC, MOGGOC, MOGGSC


def main(seeds: int) -> None:
    sets, held_out = list(map(load_set, set_names())), set_names("held-out")
    unseen = np.isin(set_names(), held_out)
    print(
        f"| Estimator | Mean ARI, {len(sets)} sets | Held-out {len(held_out)} | CPU seconds a set |"
    )
    print("|---|---|---|---|")
    for kind in MOGGC, CEMOG, MOGGSC, MOGGOC, MiniBatchKMeans:
        kind().fit(sets[0].points)
        started, scores = time.process_time(), np.empty((len(sets), seeds))
        for row, seed in np.ndindex(scores.shape):
            data = sets[row]
            given = {} if kind is CEMOG else {"n_clusters": data.n_clusters}
            scores[row, seed] = data.ari(kind(**given, random_state=seed).fit_predict(data.points))
        seconds = (time.process_time() - started) / scores.size
        print(
            f"| {kind.__name__} | {scores.mean():.3f} | {scores[unseen].mean():.3f} | {seconds:.2f} |",
            flush=True,
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
