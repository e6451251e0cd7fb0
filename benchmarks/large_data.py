"""MOGGSC and MOGGOC beside their peers: `python -m benchmarks.large_data [PART]`.

The parts are million (needs genieclust), cluster (dask), stream (river) and memory. Without a
part, each runs in a process of its own, so that peak memory is its own.
"""

import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.cluster import MiniBatchKMeans
from sklearn.datasets import make_circles, make_moons
from sklearn.metrics import adjusted_rand_score

from ggc import MOGGOC, MOGGSC

MILLION = 1_000_000
BATCH = 1000


def moons(n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    return make_moons(n, noise=0.07, random_state=seed)


def peak_megabytes() -> int:
    """Return this process's peak resident memory, which Linux counts in KiB."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 // MILLION


def header(*names: str) -> None:
    print("\n| " + " | ".join(names) + " |\n" + "|---" * len(names) + "|")


def million() -> None:
    from genieclust import Genie

    points, truth = moons(MILLION, 0)
    header("1,000,000 moons", "ARI", "Seconds", "CPU seconds")
    for model in MOGGSC(2, random_state=0), Genie(2), MiniBatchKMeans(2, random_state=0):
        model.fit(points[:20_000])
        timings = []
        for _ in range(3):
            wall, cpu = time.perf_counter(), time.process_time()
            labels = model.fit_predict(points)
            timings.append((time.perf_counter() - wall, time.process_time() - cpu))
        wall, cpu = np.min(timings, axis=0)
        ari = adjusted_rand_score(truth, labels)
        print(f"| {type(model).__name__} | {ari:.4f} | {wall:.2f} | {cpu:.2f} |")


def cluster() -> None:
    """Cluster 50 blocks that the workers generate. One worker dies in the k-means pass."""
    import dask
    import dask.array as da
    from distributed import Client

    def read_block(seed: int, log: Path) -> np.ndarray:
        if seed == 25:
            with log.open("a") as file:
                file.write("x")
            if log.read_text() == "xx":  # The first reading draws the sample.
                os.kill(os.getpid(), signal.SIGKILL)
        return np.column_stack(moons(MILLION, seed))

    with (
        TemporaryDirectory() as folder,
        Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client,
    ):
        blocks = [dask.delayed(read_block)(seed, Path(folder, "reads")) for seed in range(50)]
        table = da.concatenate([da.from_delayed(block, (MILLION, 3), float) for block in blocks])
        before = set(client.run(os.getpid).values())
        started = time.perf_counter()
        labels = MOGGSC(2, random_state=0).fit(table[:, :2]).labels_
        agreed = (labels == table[:, 2]).mean().compute()
        seconds = time.perf_counter() - started
        lost = len(before - set(client.run(os.getpid).values()))
        worker = max(client.run(peak_megabytes).values())
    header(
        "Points", "Their MB", "Accuracy", "Seconds", "Workers lost", "Client's MB", "Worker's MB"
    )
    print(
        f"| {len(table):,} | {table[:, :2].nbytes // MILLION} | {max(agreed, 1 - agreed):.5f} "
        f"| {seconds:.0f} | {lost} | {peak_megabytes()} | {worker} |"
    )


def stream() -> None:
    """Learn 20,000 points, then label 2,000 others. DBSTREAM's default radius is 1."""
    from river.cluster import DBSTREAM, CluStream

    def feed_ours(points: np.ndarray, batch: int):
        model = MOGGOC(2, random_state=0)
        for start in range(0, len(points), batch):
            model.partial_fit(points[start : start + batch])
        return model.predict

    def feed_river(points: np.ndarray, model):
        for point in points.tolist():
            model.learn_one(dict(enumerate(point)))
        return lambda probes: [model.predict_one(dict(enumerate(p))) for p in probes.tolist()]

    learners = {
        f"MOGGOC, batches of {BATCH:,}": lambda points: feed_ours(points, BATCH),
        "MOGGOC, one point a call": lambda points: feed_ours(points, 1),
        "CluStream": lambda points: feed_river(points, CluStream(2, seed=0)),
    } | {
        f"DBSTREAM, radius {r}": lambda points, r=r: feed_river(points, DBSTREAM(r))
        for r in (1.0, 0.3, 0.2, 0.1)
    }
    shapes = moons(22_000, 0), make_circles(22_000, noise=0.05, factor=0.5, random_state=0)
    feed_ours(shapes[0][0][:5000], BATCH)(shapes[0][0])
    header(
        "Stream", "Points learnt per CPU second", "Seconds to label", "ARI, moons", "ARI, circles"
    )
    for name, learn in learners.items():
        rows = []
        for points, truth in shapes:
            started = time.process_time()
            predict = learn(points[:20_000])
            learnt = time.process_time()
            ari = adjusted_rand_score(truth[20_000:], predict(points[20_000:]))
            rows.append((learnt - started, time.process_time() - learnt, ari))
        learning, labelling, _ = np.mean(rows, axis=0)
        aris = " | ".join(f"{row[2]:.3f}" for row in rows)
        print(f"| {name} | {20_000 / learning:,.0f} | {labelling:.2f} | {aris} |", flush=True)


def memory() -> None:
    model, (probes, truth) = MOGGOC(2, random_state=0), moons(10_000, 10**6)
    header("Points seen", "Peak MB", "ARI")
    for seed in range(1, 1001):
        model.partial_fit(moons(10_000, seed)[0])
        if seed in (10, 100, 500, 1000):
            ari = adjusted_rand_score(truth, model.predict(probes))
            print(f"| {model.n_samples_seen_:,} | {peak_megabytes()} | {ari:.4f} |")


PARTS = {part.__name__: part for part in (million, cluster, stream, memory)}

if __name__ == "__main__":
    if len(sys.argv) > 1:
        PARTS[sys.argv[1]]()
    else:
        for name in PARTS:
            subprocess.run([sys.executable, "-m", "benchmarks.large_data", name], check=True)
