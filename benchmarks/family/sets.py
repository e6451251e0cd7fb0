"""MOCK, the ants and SACOC on the 77 public sets, and the costs of ACOC and MACOC."""

import kmedoids
import numpy as np
from scipy.spatial.distance import cdist

from benchmarks.clustering_sets import LabelledSet, load_set, set_names
from benchmarks.family.methods import print_heading, print_row, run, warm_up
from ggc import MACOC
from ggc.search.centres import describe

BY_ARI = ("MOCK", "AntClustering", "AntEnsemble", "SACOC", "spectral")


def cost_ratios(data: LabelledSet) -> tuple[float, float]:
    X, k = data.points, data.n_clusters
    acoc, kmeans = (
        describe(X, run(method, X, k)[0].astype(np.int64), k).squares.sum()
        for method in ("ACOC", "k-means")
    )
    pam = kmedoids.fasterpam(cdist(X, X), k, random_state=0, n_cpu=1).loss
    return acoc / kmeans, MACOC(k, random_state=0).fit(X).cost_ / pam


def main() -> None:
    sets = [load_set(name) for name in set_names()]
    held_out = np.isin(set_names(), set_names("held-out"))
    warm_up(BY_ARI)
    print_heading("Method", "Mean ARI", "On the held-out half", "CPU seconds")
    for method in BY_ARI:
        labels, seconds = zip(*(run(method, s.points, s.n_clusters) for s in sets), strict=True)
        ari = np.array(list(map(LabelledSet.ari, sets, labels)))
        print_row(method, f"{ari.mean():.3f}", f"{ari[held_out].mean():.3f}", f"{sum(seconds):.0f}")
    print_heading("Ratio of costs", "Mean", "Worst")
    names = "ACOC / k-means (10 starts), squared error", "MACOC / FasterPAM, summed distance"
    for name, ratios in zip(names, np.transpose(list(map(cost_ratios, sets))), strict=True):
        print_row(name, f"{ratios.mean():.3f}", f"{ratios.max():.3f}")


if __name__ == "__main__":
    main()
