"""Genetic, multi-objective and ant-colony clustering of points and graphs.

Estimators load on first use, since importing scikit-learn takes about a second.
"""

from importlib import import_module
from typing import Any

_MODULES = {
    "GGC": "ggc",
    "GTC": "ggc",
    "MOGGC": "moggc",
    "CEMOG": "cemog",
    "MOGGSC": "moggsc",
    "MOGGOC": "moggoc",
    "ACOC": "acoc",
    "MACOC": "macoc",
    "SACOC": "sacoc",
    "MOCA": "moca",
    "MOCK": "mock",
    "VIENNA": "vienna",
    "MOGA": "moga",
    "TsengYang": "tseng_yang",
    "ACICA": "acica",
    "AntClustering": "ant_clustering",
    "AntKMeans": "ant_kmeans",
    "AntEnsemble": "ant_ensemble",
    "ARTEnsemble": "art_ensemble",
}

__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'ggc' has no attribute {name!r}")
    return getattr(import_module(f"ggc.estimators.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
