import io

import numpy as np
import pytest
from scipy import sparse

from ggc import plotting


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
@pytest.mark.parametrize("n_features", [1, 2, 5])
def test_every_point_is_drawn_in_its_clusters_colour(n_features, form):
    X = form(np.random.default_rng(0).random((4, n_features)))
    ax = plotting.plot_clusters(X, [0, 1, 0, -1], names=["$ or $^"] * n_features, legend=True)
    first, second, third, outlier = map(tuple, ax.collections[0].get_facecolors()[:, :3])
    assert first == third != second != outlier == plotting.OUTLIER_COLOUR
    assert [text.get_text() for text in ax.get_legend().texts] == ["-1 (1)", "0 (2)", "1 (1)"]
    ax.figure.savefig(io.BytesIO(), format="svg")


def test_the_chosen_solution_is_ringed():
    ax = plotting.plot_front([(1, 3, 0), (2, 2, 5), (3, 1, 0)], chosen=1)
    assert ax.collections[1].get_offsets().tolist() == [[2, 2]]


def test_the_grid_has_a_row_per_method():
    labels = {method: {"line": [0, 1]} for method in ("a", "b")}
    figure = plotting.plot_grid({"line": [(0, 0), (1, 1)]}, labels)
    assert [ax.get_ylabel() for ax in figure.axes] == ["a", "b"]


def test_history():
    assert plotting.plot_history([3, 2]).lines[0].get_ydata().tolist() == [3, 2]
