"""GGC and its peers, each a function from points, k and a seed to labels.

Peers are imported on use. Genie and Lumbermark are AGPL, and serve only as benchmarks.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np

Method = Callable[[np.ndarray, int, int], np.ndarray]


def _make(path: str, *args: Any, **options: Any) -> Any:
    module, name = path.rsplit(".", 1)
    return getattr(import_module(module), name)(*args, **options)


def _seeded(path: str, **options: Any) -> Method:
    return lambda X, k, seed: _make(path, k, random_state=seed, **options).fit_predict(X)


def _unseeded(path: str) -> Method:
    return lambda X, k, _: _make(path, k).fit_predict(X)


def spectral(**options: Any) -> Method:
    """Return spectral clustering, by default on the graph of 10 neighbours."""
    options = {"affinity": "nearest_neighbors"} | options
    return _seeded("sklearn.cluster.SpectralClustering", **options)


def ggc(**options: Any) -> Method:
    """Return GGC with k given."""
    return _seeded("ggc.GGC", **options)


GIVEN_K: dict[str, Method] = {
    "GGC": ggc(),
    "Lumbermark": _unseeded("lumbermark.Lumbermark"),
    "Genie": _unseeded("genieclust.Genie"),
    "Spectral": spectral(),
    "Gaussian mixture": _seeded("sklearn.mixture.GaussianMixture"),
    "k-means": _seeded("sklearn.cluster.KMeans"),
}
FINDING_K: dict[str, Method] = {
    'GGC "auto"': lambda X, _, seed: ggc()(X, "auto", seed),
    "PLSCAN": lambda X, *_: _make("fast_hdbscan.PLSCAN").fit_predict(X),
    "HDBSCAN": lambda X, *_: _make("fast_hdbscan.HDBSCAN").fit_predict(X),
}
DETERMINISTIC = {"Lumbermark", "Genie", "PLSCAN", "HDBSCAN"}
