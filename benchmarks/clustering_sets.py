"""The public clustering sets, and their split into a tuning half and a held-out half."""

import re
from typing import NamedTuple

import numpy as np
from sklearn.metrics import adjusted_rand_score

from benchmarks.data import data_path

LARGE = ("sipu/birch1", "sipu/birch2", "sipu/worms_2")


class LabelledSet(NamedTuple):
    """Raw features and reference labels, of which 0 marks noise."""

    name: str
    points: np.ndarray
    labels: np.ndarray

    @property
    def n_clusters(self) -> int:
        return len(np.unique(self.labels[self.labels > 0]))

    def ari(self, found: np.ndarray) -> float:
        """Return the adjusted Rand index of `found`, with the noise points left out."""
        kept = self.labels > 0
        return adjusted_rand_score(self.labels[kept], found[kept])


def load_set(name: str) -> LabelledSet:
    """Read one set, such as "sipu/jain"."""
    table = np.loadtxt(data_path(f"clustering/{name}.csv.gz"), delimiter=",", skiprows=1)
    return LabelledSet(name, np.ascontiguousarray(table[:, :-1]), table[:, -1].astype(int))


def set_names(half: str = "all") -> list[str]:
    """Name the 77 sets of at most 10,000 points, or their "tuning" or "held-out" half.

    Families go to the halves alternately, in alphabetical order. They stay whole, so that
    tuning on `ring` says nothing about a held-out `ring_noisy`.
    """
    files = data_path("clustering").glob("*/*.csv.gz")
    names = sorted(f"{file.parent.name}/{file.name.removesuffix('.csv.gz')}" for file in files)
    names = [name for name in names if name not in LARGE]
    families = sorted({_family(name) for name in names})
    chosen = {"all": families, "tuning": families[::2], "held-out": families[1::2]}[half]
    return [name for name in names if _family(name) in chosen]


def _family(name: str) -> str:
    battery, stem = name.split("/")
    return f"{battery}/{re.split('[^a-z]', stem)[0]}"
