"""The estimators and their peers, built alike and timed alike."""

import time
import warnings
from collections.abc import Iterable

import numpy as np
from sklearn.cluster import KMeans, SpectralClustering
from sklearn.datasets import make_blobs
from sklearn.mixture import GaussianMixture

import ggc
from ggc.cli import FIND_K

PEERS = {
    "k-means": lambda k, seed: KMeans(k, n_init=10, random_state=seed),
    "EM": lambda k, seed: GaussianMixture(k, random_state=seed),
    "spectral": lambda k, seed: SpectralClustering(
        k, affinity="nearest_neighbors", random_state=seed
    ),
}
METHODS = [*ggc.__all__, *PEERS]
# The pick-and-drop ants can take k, but finding it is what they are for.
WITHOUT_K = FIND_K | {"AntClustering", "AntKMeans", "AntEnsemble"}


def run(method: str, points: np.ndarray, k: int, seed: int = 0) -> tuple[np.ndarray, float]:
    """Return a method's labels with default settings, and the CPU seconds that it took."""
    if method in PEERS:
        estimator = PEERS[method](k, seed)
    else:
        given = {} if method in WITHOUT_K else {"n_clusters": k}
        estimator = getattr(ggc, method)(**given, random_state=seed)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Graph is not fully connected")
        start = time.process_time()
        labels = estimator.fit_predict(points)
        return labels, time.process_time() - start


def warm_up(methods: Iterable[str]) -> None:
    points, _ = make_blobs(400, random_state=0)
    for method in methods:
        run(method, points, 3)


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_heading(*cells: object) -> None:
    print()
    print_row(*cells)
    print("|" + "---|" * len(cells))
