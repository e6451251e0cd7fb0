"""GGC's time and memory beside its peers': python -m benchmarks.clustering_speed."""

import time
import tracemalloc
import warnings

import numpy as np
from sklearn.datasets import make_blobs, make_moons
from sklearn.metrics import adjusted_rand_score

from benchmarks.clustering_methods import FINDING_K, GIVEN_K, Method, spectral


def measure(method: Method, X: np.ndarray, y: np.ndarray, repeats: int) -> tuple[float, float]:
    """Return the median wall time and the lowest ARI over several seeds, once warm."""
    k = len(np.unique(y))
    method(X[:1000], k, 0)
    times, aris = [], []
    for seed in range(repeats):
        start = time.perf_counter()
        labels = method(X, k, seed)
        times.append(time.perf_counter() - start)
        aris.append(adjusted_rand_score(y, labels))
    return float(np.median(times)), min(aris)


def peak_megabytes(method: Method, X: np.ndarray, y: np.ndarray) -> float:
    """Return the most that Python, NumPy and numba hold at once during a fit."""
    tracemalloc.start()
    method(X, len(np.unique(y)), 0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    warnings.simplefilter("ignore")
    problems = {
        "300 moons": (*make_moons(300, noise=0.07, random_state=0), 15),
        "5,000 overlapping blobs": (*make_blobs(5000, centers=8, random_state=0), 3),
        "100,000 moons": (*make_moons(100_000, noise=0.07, random_state=0), 3),
        "50,000 blobs in 32 dimensions": (
            *make_blobs(50_000, 32, centers=10, cluster_std=4, random_state=0),
            1,
        ),
    }
    methods = {
        "GGC": GIVEN_K["GGC"],
        'GGC "auto"': FINDING_K['GGC "auto"'],
        "Spectral (amg)": spectral(eigen_solver="amg", n_jobs=-1),
        "Genie": GIVEN_K["Genie"],
    }
    print("| Data | Method | Seconds | ARI | Peak MB |\n|---|---|---|---|---|")
    for problem, (X, y, repeats) in problems.items():
        for name, method in methods.items():
            seconds, ari = measure(method, X, y, repeats)
            memory = f"{peak_megabytes(method, X, y):.0f}" if name.startswith("GGC") else ""
            print(f"| {problem} | {name} | {seconds:.3f} | {ari:.3f} | {memory} |", flush=True)


if __name__ == "__main__":
    main()
