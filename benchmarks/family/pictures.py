"""Draw the pictures of docs/algorithms.md, from generated points."""

import numpy as np
from matplotlib.figure import Figure
from PIL import Image
from sklearn.datasets import make_blobs, make_circles, make_moons

import ggc
from benchmarks.data import ROOT
from benchmarks.family.methods import WITHOUT_K, run
from ggc.plotting import plot_clusters, plot_front, plot_grid

FOLDER = ROOT / "docs" / "images"
CORNERS = [(0, 0), (7, 0), (0, 7), (7, 7)]


def shapes() -> dict[str, tuple[np.ndarray, int]]:
    rng = np.random.default_rng(0)
    blobs = make_blobs(500, centers=CORNERS, random_state=0)[0]
    bars = make_blobs(500, centers=[(0, 0), (0, 7), (0, 14)], random_state=0)[0]
    uneven = make_blobs(
        [350, 100, 50], centers=CORNERS[:3], cluster_std=[1.8, 0.7, 0.4], random_state=0
    )[0]
    return {
        "blobs": (blobs, 4),
        "uneven": (uneven, 3),
        "bars": (bars @ [(1, 0.8), (0, 0.2)], 3),
        "moons": (make_moons(500, noise=0.07, random_state=0)[0], 2),
        "rings": (make_circles(500, factor=0.5, noise=0.05, random_state=0)[0], 2),
        "noise": (np.vstack([blobs, rng.uniform(-10, 17, (40, 2))]), 4),
    }


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    sets = shapes()
    labels = {
        f"{method}{' *' * (method in WITHOUT_K)}": {
            name: run(method, points, k)[0] for name, (points, k) in sets.items()
        }
        for method in ggc.__all__
    }
    grid = plot_grid({name: points for name, (points, _) in sets.items()}, labels)
    grid.savefig(FOLDER / "algorithms.png", dpi=70)
    small = Image.open(FOLDER / "algorithms.png").quantize(method=Image.Quantize.FASTOCTREE)
    small.save(FOLDER / "algorithms.png")

    points = sets["moons"][0]
    mock = ggc.MOCK(random_state=0).fit(points)
    figure = Figure(figsize=(11, 3.2), layout="constrained")
    left, middle, right = figure.subplots(1, 3)
    plot_front(
        mock.pareto_front_, names=("variance", "connectivity"), chosen=mock.best_index_, ax=left
    )
    plot_clusters(points, mock.labels_, ax=middle).set_title("chosen")
    plot_clusters(points, mock.pareto_labels_[0], ax=right).set_title("least variance")
    figure.savefig(FOLDER / "pareto-front.png", dpi=80)


if __name__ == "__main__":
    main()
