"""Pictures of clusterings, Pareto fronts and search histories.

Each helper draws on the axes that you pass, or on a new figure that needs no display, and
returns them: ``plot_clusters(X, labels).figure.savefig("clusters.png")``. For a window or a
notebook, pass ``ax=matplotlib.pyplot.gca()``.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike
from sklearn.decomposition import PCA
from sklearn.utils import check_array, check_consistent_length, column_or_1d

__all__ = ["cluster_colours", "plot_clusters", "plot_front", "plot_grid", "plot_history"]

OUTLIER_COLOUR = (0.6, 0.6, 0.6)
# Matplotlib's twenty colours, the strong ones first, less the greys that would pass for outliers.
_PALETTE = colormaps["tab20"]([0, 2, 4, 6, 8, 10, 12, 16, 18, 1, 3, 5, 7, 9, 11, 13, 17, 19])[:, :3]


def cluster_colours(labels: ArrayLike) -> np.ndarray:
    """Return an RGB row per integer label, grey for -1. Colours repeat after 18 clusters."""
    numbers = np.asarray(labels)
    return np.where(numbers[:, None] < 0, OUTLIER_COLOUR, _PALETTE[numbers % len(_PALETTE)])


def plot_clusters(
    X: ArrayLike,
    labels: ArrayLike,
    *,
    names: Sequence[str] | None = None,
    legend: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Scatter the points in their clusters' colours, with outliers (-1) in grey.

    More than two features are projected on their first two principal components, and a single
    one is drawn against the row number. `names` are the features' names, for the axes.
    """
    points, numbers = check_array(X, accept_sparse="csr"), column_or_1d(labels)
    check_consistent_length(points, numbers)
    if numbers.dtype.kind not in "iu":
        numbers = np.unique(numbers, return_inverse=True)[1]
    plane, axis_names = _on_a_plane(points, names)
    ax = _axes(ax)
    area = float(np.clip(4000 / len(plane), 1, 25))
    x, y = plane.T
    ax.scatter(x, y, c=cluster_colours(numbers), s=area, linewidths=0, rasterized=area == 1)
    # A column called "cost in $ or $k" is no formula.
    ax.set_xlabel(axis_names[0], parse_math=False)
    ax.set_ylabel(axis_names[1], parse_math=False)
    if legend:
        _add_legend(ax, numbers)
    return ax


def plot_grid(
    datasets: Mapping[str, ArrayLike], labels: Mapping[str, Mapping[str, ArrayLike]]
) -> Figure:
    """Draw a row per method and a column per data set, from ``labels[method][dataset]``."""
    figure = Figure(figsize=(1.5 * len(datasets) + 1, 1.3 * len(labels)), layout="constrained")
    panels = figure.subplots(len(labels), len(datasets), squeeze=False)
    for row, (method, found) in zip(panels, labels.items(), strict=True):
        for ax, (name, X) in zip(row, datasets.items(), strict=True):
            plot_clusters(X, found[name], ax=ax).set(xticks=[], yticks=[], xlabel="", ylabel="")
            ax.collections[0].set(sizes=[3])
        row[0].set_ylabel(method, rotation=0, ha="right", va="center")
    for ax, name in zip(panels[0], datasets, strict=True):
        ax.set_title(name, fontsize="medium")
    return figure


def plot_front(
    front: ArrayLike,
    *,
    names: Sequence[str] = ("objective 1", "objective 2", "objective 3"),
    chosen: int | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Scatter a Pareto front, with a third objective as colour and a ring round row `chosen`."""
    values = check_array(front, input_name="front")
    if values.shape[1] not in (2, 3):
        raise ValueError(f"A front of {values.shape[1]} objectives cannot be drawn. Pass 2 or 3.")
    ax = _axes(ax)
    colours = values[:, 2] if values.shape[1] == 3 else None
    dots = ax.scatter(values[:, 0], values[:, 1], c=colours, s=16)
    if colours is not None:
        ax.figure.colorbar(dots, ax=ax, label=names[2])
    if chosen is not None:
        x, y = values[chosen, :2]
        ax.scatter(x, y, s=160, facecolors="none", edgecolors="red", label="chosen")
        ax.legend()
    ax.set(xlabel=names[0], ylabel=names[1])
    return ax


def plot_history(history: ArrayLike, *, name: str = "best score", ax: Axes | None = None) -> Axes:
    """Draw an estimator's ``history_`` against the generation."""
    ax = _axes(ax)
    ax.plot(history)
    ax.set(xlabel="generation", ylabel=name)
    return ax


def _axes(ax: Axes | None) -> Axes:
    return Figure(layout="constrained").subplots() if ax is None else ax


def _on_a_plane(
    points: np.ndarray, names: Sequence[str] | None
) -> tuple[np.ndarray, Sequence[str]]:
    n_points, n_features = points.shape
    if n_features > 2:
        plane = PCA(2, random_state=0).fit_transform(points)
        return plane, ("principal component 1", "principal component 2")
    points = points.toarray() if hasattr(points, "toarray") else points
    names = ("", "") if names is None else names
    if n_features == 1:
        return np.column_stack([np.arange(1, n_points + 1), points]), ("row", names[0])
    return points, names


def _add_legend(ax: Axes, labels: np.ndarray) -> None:
    found, sizes = (part[: len(_PALETTE)] for part in np.unique(labels, return_counts=True))
    handles = [
        Line2D([], [], marker="o", linestyle="", color=colour, label=f"{label} ({size:,})")
        for label, size, colour in zip(found, sizes, cluster_colours(found), strict=True)
    ]
    ax.legend(handles=handles, title="cluster (size)", loc="upper left", bbox_to_anchor=(1, 1))
