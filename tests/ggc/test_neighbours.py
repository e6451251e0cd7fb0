import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree
from sklearn.datasets import make_blobs
from sklearn.metrics import pairwise_distances
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neighbors import NearestNeighbors

from ggc.search.neighbour_graph import neighbour_graph, spanning_tree
from ggc.search.neighbours import nearest_neighbours


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine"])
@pytest.mark.parametrize(("d", "form"), [(3, np.array), (40, np.array), (40, sparse.csr_array)])
def test_neighbours_agree_with_scikit_learn(metric, d, form):
    X = np.random.default_rng(0).normal(size=(150, d))
    distances, indices = NearestNeighbors(n_neighbors=6, metric=metric).fit(X).kneighbors()
    found = nearest_neighbours(form(X), 6, metric=metric)
    np.testing.assert_array_equal(found.indices, indices)
    expected = np.sqrt(2 * distances) if metric == "cosine" else distances
    np.testing.assert_allclose(found.distances, expected)


def test_neighbours_stay_exact_far_from_the_origin():
    X = np.random.default_rng(0).normal(size=(100, 30))
    moved = nearest_neighbours(X + 1e8, 3)
    np.testing.assert_array_equal(moved.indices, nearest_neighbours(X, 3).indices)


@pytest.mark.parametrize("d", [3, 20])
def test_ties_do_not_depend_on_threads(d):
    X = np.random.default_rng(0).integers(3, size=(2100, d)).astype(float)
    one, two = (nearest_neighbours(X, 5, n_jobs=jobs).indices for jobs in (1, 2))
    np.testing.assert_array_equal(one, two)
    assert (one != np.arange(len(X))[:, None]).all()


def test_the_tree_bridges_distant_groups_as_the_exact_one_does():
    X = make_blobs(300, centers=11, cluster_std=0.05, random_state=0)[0]
    tree = spanning_tree(X, nearest_neighbours(X, 15))
    assert tree.lengths.sum() == pytest.approx(minimum_spanning_tree(pairwise_distances(X)).sum())


@given(
    st.integers(2, 60), st.integers(1, 12), st.sampled_from([None, "median"]), st.integers(0, 99)
)
def test_any_graph_is_connected_symmetric_and_within_one(n, count, sigma, seed):
    X = np.random.default_rng(seed).integers(4, size=(n, 2)) ** 3.0
    graph = neighbour_graph(X, count, sigma=sigma)
    assert connected_components(graph)[0] == 1
    assert (graph != graph.T).nnz == 0
    assert not graph.diagonal().any()
    assert 0 < graph.data.min() <= graph.data.max() <= 1


@pytest.mark.parametrize("sigma", [0.7, "median"])
def test_the_complete_rbf_graph_is_the_published_one(sigma):
    X = np.random.default_rng(0).normal(size=(30, 2))
    width = np.median(np.sort(pairwise_distances(X))[:, 7]) if sigma == "median" else sigma
    expected = rbf_kernel(X, gamma=1 / (2 * width**2)) - np.eye(30)
    np.testing.assert_allclose(neighbour_graph(X, 29, sigma=sigma).toarray(), expected)
