"""Every clustering estimator with its defaults, beside the scikit-learn method of its kind.

`python -m benchmarks.speed.estimators PEER TABLE` is the peer's whole command.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score

import ggc
from benchmarks.family.methods import WITHOUT_K, run, warm_up
from benchmarks.speed.timing import Row, Timing, time_command

K = 8
SHAPES = [(1000, 2), (10_000, 16)]
PEERS = ("spectral", "k-means")
ON_A_GRAPH = {"GGC", "GTC", "MOGGC", "CEMOG", "MOGGSC", "MOGGOC", "SACOC", "MOCK", "VIENNA"}


def rows(scratch: Path, quick: bool) -> Iterator[Row]:
    methods = ggc.__all__[::9] if quick else ggc.__all__
    table = scratch / "points.csv"
    warm_up([*methods, *PEERS])
    for n, d in SHAPES[:1] if quick else SHAPES:
        points, truth = make_blobs(n, d, centers=K, random_state=19)
        np.savetxt(table, points, fmt="%.6f", delimiter=",")
        calls = {name: _fit(name, points, truth) for name in (*methods, *PEERS)}
        commands = {peer: time_command("python", "-m", __name__, peer, table) for peer in PEERS}
        for method in methods:
            size, peer = f"{n:,} × {d} blobs", "spectral" if method in ON_A_GRAPH else "k-means"
            k = "auto" if method in WITHOUT_K else K
            work = f"{method}, k = {k}"
            yield Row(work, size, "Python", calls[method], peer, calls[peer])
            # The command adds the same cost to each estimator, so one shows it on the large table.
            if (n, d) == SHAPES[0] or method == "GGC":
                command = time_command("ggc", table, f"--algorithm={method}", f"--clusters={k}")
                yield Row(work, size, "Command", command, peer, commands[peer])


def _fit(method: str, points: np.ndarray, truth: np.ndarray) -> Timing:
    labels, seconds = run(method, points, K)
    return Timing(seconds, f"ARI {adjusted_rand_score(truth, labels):.2f}")


if __name__ == "__main__":
    print(*run(sys.argv[1], np.loadtxt(sys.argv[2], delimiter=","), K)[0], sep="\n")
