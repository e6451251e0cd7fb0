"""Accuracy, ARI and time of every estimator and three peers on the sets of Menéndez's thesis."""

import argparse

import numpy as np
from scipy.stats import friedmanchisquare, rankdata, wilcoxon

from benchmarks.clustering_sets import LabelledSet, load_set
from benchmarks.family.methods import (
    METHODS,
    PEERS,
    WITHOUT_K,
    print_heading,
    print_row,
    run,
    warm_up,
)
from ggc.metrics import clustering_accuracy

SETS = {
    "Aggregation": "sipu/aggregation",
    "Spiral": "sipu/spiral",
    "R15": "sipu/r15",
    "Jain": "sipu/jain",
    "Iris": "other/iris",
    "Wine": "uci/wine",
    "Digits": "uci_extra/optdigits",
    "Vertebral": "uci_extra/vertebral",
    "Breast Tissue": "uci_extra/breast_tissue",
    "Haberman": "uci_extra/haberman",
}


def measure(method: str, data: LabelledSet, seeds: int) -> np.ndarray:
    """Return the mean accuracy, ARI and seconds."""
    runs = (run(method, data.points, data.n_clusters, seed) for seed in range(seeds))
    scores = [(clustering_accuracy(data.labels, found), data.ari(found), s) for found, s in runs]
    return np.mean(scores, axis=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    seeds = parser.parse_args().seeds
    sets = [load_set(name) for name in SETS.values()]
    warm_up(METHODS)
    results = np.array([[measure(method, data, seeds) for data in sets] for method in METHODS])
    accuracy, ari, seconds = results.transpose(2, 0, 1)

    for title, table in ("Accuracy", accuracy), ("ARI", ari), ("CPU seconds", seconds):
        print_heading(title, *SETS)
        for method, row in zip(METHODS, table, strict=True):
            print_row(method, *(f"{value:.2f}" for value in row))

    ranks = rankdata(-ari, axis=0).mean(axis=1)
    print_heading("Method", "k", "Accuracy", "ARI", "Rank", *(f"p, {peer}" for peer in PEERS))
    for i in np.argsort(ranks):
        gaps = (ari[i] - ari[METHODS.index(peer)] for peer in PEERS)
        tests = [f"{wilcoxon(gap).pvalue:.3f}" if gap.any() else "" for gap in gaps]
        means = f"{accuracy[i].mean():.2f}", f"{ari[i].mean():.2f}", f"{ranks[i]:.1f}"
        print_row(METHODS[i], "found" if METHODS[i] in WITHOUT_K else "given", *means, *tests)
    print(f"\nMeans of {seeds} seeds. Ranks and two-sided Wilcoxon tests are on the sets' ARI.")
    print(f"Friedman test over all methods: p = {friedmanchisquare(*ari).pvalue:.1e}")


main()
