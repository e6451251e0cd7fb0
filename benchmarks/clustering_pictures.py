"""Draw the pictures of docs/clustering.md: python -m benchmarks.clustering_pictures."""

import warnings

import numpy as np
from matplotlib.figure import Figure
from sklearn.datasets import make_blobs, make_circles, make_moons

from benchmarks.clustering_methods import FINDING_K, GIVEN_K, ggc, spectral
from benchmarks.data import ROOT
from ggc.metrics import clustering_accuracy
from ggc.plotting import plot_grid

IMAGES = ROOT / "docs" / "images"


def two_spirals(n: int, noise: float, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Return two arms of one and a half turns, about 3 apart and 25 across."""
    angles = np.tile(np.sqrt(np.linspace(3**2, (3 + 3 * np.pi) ** 2, n // 2)), 2)
    arms = np.repeat([0, 1], n // 2)
    points = angles * [np.cos(angles + np.pi * arms), np.sin(angles + np.pi * arms)]
    return points.T + noise * rng.normal(size=(n, 2)), arms


def draw_grid() -> None:
    rng = np.random.default_rng(0)
    moons = make_moons(700, noise=0.06, random_state=0)[0]
    blobs = make_blobs(600, random_state=170)[0]
    streaks = rng.normal(size=(2, 300, 2)) * [[[1, 0.06]], [[0.06, 1]]]
    ring = make_circles((300, 0), noise=0.03, random_state=0)[0]
    shapes = {
        "spirals": (two_spirals(600, 0.3, rng)[0], 2),
        "noisy moons": (np.vstack([moons, rng.uniform([-1.5, -1], [2.5, 1.5], (120, 2))]), 2),
        "circles": (make_circles(600, factor=0.5, noise=0.05, random_state=0)[0], 2),
        "sheared": (blobs @ [[0.6, -0.6], [-0.4, 0.8]], 3),
        "unequal": (make_blobs([600, 60, 60], cluster_std=[2, 0.5, 1], random_state=170)[0], 3),
        "cross": (np.vstack(streaks), 2),
        "crossing rings": (np.vstack([ring, ring + np.array([1, 0])]), 2),
    }
    methods = {"GGC": GIVEN_K["GGC"], 'GGC "auto"': FINDING_K['GGC "auto"']} | GIVEN_K
    methods["HDBSCAN"] = FINDING_K["HDBSCAN"]
    labels = {
        name: {shape: method(X, k, 0) for shape, (X, k) in shapes.items()}
        for name, method in methods.items()
    }
    figure = plot_grid({shape: X for shape, (X, _) in shapes.items()}, labels)
    figure.savefig(IMAGES / "ggc-grid.png", dpi=75)


def draw_robustness() -> None:
    """Vary the RBF's parameter, which we read as γ in exp(-γd²), on spirals within ±1."""
    X, y = two_spirals(200, 0.15, np.random.default_rng(0))
    X /= np.abs(X).max()
    gammas = np.geomspace(1, 4000, 13)

    def rbf(gamma: float, **options: object):
        return ggc(affinity="rbf", sigma=(2 * gamma) ** -0.5, n_neighbors=len(X), **options)

    methods = {
        "GGC, published search, grown starts": lambda g: rbf(g, published=True, init="grown"),
        "GGC, published search, random starts": lambda g: rbf(g, published=True),
        "Spectral clustering": lambda g: spectral(affinity="rbf", gamma=g),
        "GGC, defaults (takes no width)": lambda _: ggc(),
    }
    figure = Figure(figsize=(7, 3.8), layout="constrained")
    ax = figure.subplots()
    print(f"| Accuracy at γ | {' | '.join(f'{g:.0f}' for g in gammas)} |\n{'|---' * 14}|")
    for (name, at), style in zip(methods.items(), ["o-", "s-", "^-", "k:"], strict=True):
        scores = [clustering_accuracy(y, at(gamma)(X, 2, 0)) for gamma in gammas]
        print(f"| {name} | {' | '.join(f'{score:.2f}' for score in scores)} |", flush=True)
        ax.semilogx(gammas, scores, style, label=name, markersize=4)
    ax.set(xlabel="γ in exp(−γd²)", ylabel="accuracy on two spirals", ylim=(0.45, 1.03))
    figure.legend(loc="outside lower center", ncols=2)
    figure.savefig(IMAGES / "ggc-robustness.png", dpi=90)


def main() -> None:
    warnings.simplefilter("ignore")
    IMAGES.mkdir(exist_ok=True)
    draw_grid()
    draw_robustness()


if __name__ == "__main__":
    main()
