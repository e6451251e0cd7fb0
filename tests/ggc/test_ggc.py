import pickle
import tracemalloc

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.datasets import make_blobs, make_circles, make_moons
from sklearn.metrics import adjusted_rand_score as ari
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ggc import GGC, GTC
from ggc.metrics import clustering_accuracy

MOONS = make_moons(300, noise=0.06, random_state=0)
BLOBS = make_blobs(150, centers=[[0, 9], [9, 0], [-9, -9]], random_state=0)


def fit(X, k="auto", **options):
    return GGC(k, random_state=0, **options).fit(X)


@pytest.mark.parametrize("k", [2, "auto"])
@pytest.mark.parametrize("data", [MOONS, make_circles(400, noise=0.05, factor=0.5, random_state=0)])
def test_curved_clusters(data, k):
    assert ari(data[1], fit(data[0], k).labels_) > 0.98


@pytest.mark.parametrize("k", [3, 7, 25])
def test_auto_counts_blobs(k):
    centres = 9 * np.column_stack(np.divmod(np.arange(k), 5))
    assert fit(make_blobs(40 * k, centers=centres, random_state=0)[0]).n_clusters_ == k


def test_crossing_lines_are_told_apart_by_likelihood():
    lines = np.random.default_rng(0).normal(size=(2, 300, 2)) * [[[1, 0.04]], [[0.04, 1]]]
    model = fit(np.vstack(lines), 2)
    assert model.objective_ == "likelihood"
    assert clustering_accuracy(np.repeat([0, 1], 300), model.labels_) > 0.9


def test_noise_and_a_far_outlier_take_no_cluster():
    X, y = make_moons(600, noise=0.05, random_state=0)
    noise = np.random.default_rng(0).uniform([-1.5, -1], [2.5, 1.5], (80, 2))
    assert ari(y, fit(np.vstack([X, noise, [[1e6, 1e6]]]), 2).labels_[:600]) > 0.97


def test_a_column_in_large_units_does_not_hide_the_clusters():
    X, y = BLOBS
    X = np.column_stack([X, 1e4 * np.random.default_rng(0).normal(size=len(X))])
    model = fit(X[:120], 3)
    assert model.standardized_
    assert ari(y, model.predict(X)) == 1


@pytest.mark.parametrize("name", ["aggregation", "jain", "spiral", "r15"])
def test_the_thesis_shapes(shared_data, name):
    table = np.loadtxt(shared_data / f"clustering/sipu/{name}.csv.gz", delimiter=",", skiprows=1)
    X, y = table[:, :-1], table[:, -1].astype(int)
    assert clustering_accuracy(y, fit(X, y.max()).labels_) >= 0.99


@pytest.mark.parametrize("estimator", [GGC, GTC])
@pytest.mark.parametrize(
    "form", [np.ndarray.tolist, pd.DataFrame, sparse.csr_array, sparse.coo_matrix]
)
def test_forms_of_input(estimator, form):
    model = estimator(3, random_state=0).fit(form(BLOBS[0]))
    assert ari(BLOBS[1], model.labels_) == 1
    np.testing.assert_array_equal(model.predict(form(BLOBS[0])), model.labels_)


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_cosine_ignores_length(form):
    X, y = make_blobs(200, 30, centers=4, random_state=0)
    X *= np.exp(2 * np.random.default_rng(0).normal(size=(200, 1)))
    assert ari(y, fit(form(X), 4, metric="cosine").labels_) == 1


def test_a_pickled_pipeline_predicts_new_points():
    pipeline = make_pipeline(StandardScaler(), GGC(2, random_state=0)).fit(MOONS[0])
    X, y = make_moons(100, noise=0.05, random_state=1)
    assert ari(y, pickle.loads(pickle.dumps(pipeline)).predict(X)) == 1


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_precomputed_affinities_fit_and_predict(form):
    affinities = rbf_kernel(BLOBS[0], BLOBS[0][:100], gamma=0.2)
    model = fit(form(affinities[:100]), affinity="precomputed")
    assert ari(BLOBS[1], model.predict(form(affinities))) == 1


@pytest.mark.parametrize("estimator", [GGC, GTC])
def test_no_triangle_is_split(estimator):
    triangles = nx.disjoint_union_all([nx.complete_graph(3)] * 4)
    labels = estimator(2, random_state=0).fit_predict(triangles).reshape(4, 3)
    assert (labels == labels[:, :1]).all()
    assert set(labels.ravel()) == {0, 1}


def test_a_graphs_weights_and_node_order_count():
    ring = nx.DiGraph()
    ring.add_nodes_from("acbd")
    ring.add_weighted_edges_from([("a", "b", 9), ("b", "c", 1), ("c", "d", 9), ("d", "a", 1)])
    assert fit(ring, 2).labels_.tolist() == [0, 1, 0, 1]


@pytest.mark.parametrize("encoding", ["label", "medoid"])
@pytest.mark.parametrize("estimator", [GGC, GTC])
def test_the_published_form_finds_the_hand_computed_optimum(estimator, encoding):
    weights = np.kron(np.eye(2), np.full((2, 2), 0.8)) + 0.1
    options = {"affinity": "precomputed", "published": True, "encoding": encoding}
    model = estimator(2, population=10, generations=20, random_state=0, **options)
    assert model.fit_predict(weights).tolist() == [0, 0, 1, 1]
    # Of each item's two nearest, one is in its cluster; the mean outside similarity is 0.1.
    assert model.history_[-1] == pytest.approx(0.5 * 0.9)


@pytest.mark.parametrize("objective", ["knn_mincut", "wcc"])
def test_published_evolution_improves_on_random_starts(objective):
    options = {"affinity": "rbf", "published": True, "objective": objective}
    history = fit(BLOBS[0][:40], 3, population=20, generations=40, **options).history_
    assert (np.diff(history) >= 0).all()
    assert history[-1] > history[0]


def test_duplicates_and_rare_rows():
    assert fit(np.repeat([[0, 0], [5, 5]], 20, axis=0), 2).labels_.tolist() == [0] * 20 + [1] * 20
    X = np.vstack([np.zeros((5000, 2)), [[1, 1], [2, 2]]])
    assert np.bincount(fit(X, 3, max_samples=100).labels_).tolist() == [5000, 1, 1]


def test_counts_of_repeats_are_evidence():
    X, y = make_blobs(2000, centers=[[0, 0], [5, 0]], random_state=0)
    assert ari(y, fit(np.round(X), 2).labels_) > 0.93


@given(st.integers(1, 30), st.integers(1, 4), st.integers(1, 8), st.integers(0, 99))
def test_any_small_table_gets_k_clusters_that_keep_copies_together(n, d, k, seed):
    X = np.random.default_rng(seed).integers(4, size=(n, d))
    distinct = len(np.unique(X, axis=0))
    labels = fit(X, min(k, distinct)).labels_
    assert set(labels) == set(range(min(k, distinct)))
    assert len(np.unique(np.column_stack([X, labels]), axis=0)) == distinct


def test_large_data_needs_little_memory_and_any_number_of_threads():
    X, y = make_moons(60_000, noise=0.07, random_state=0)
    labels = fit(X, 2, n_jobs=1).labels_
    tracemalloc.start()
    threaded = fit(X, 2, n_jobs=2).labels_
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert ari(y, labels) > 0.99
    assert peak < 100e6
    np.testing.assert_array_equal(labels, threaded)


def test_the_choice_of_k_does_not_depend_on_threads():
    X = np.random.default_rng(0).random((1000, 2))
    np.testing.assert_array_equal(fit(X, n_jobs=1).labels_, fit(X, n_jobs=3).labels_)


@pytest.mark.parametrize(
    ("X", "options", "cause"),
    [
        ([[0, np.nan], [1, 1]], {}, "NaN"),
        ([[0, np.inf], [1, 1]], {}, "infinity"),
        ([[0], [1]], {"k": 3}, "n_clusters=3 is more than the n_samples=2"),
        (np.ones((6, 2)), {"k": 3}, "distinct points"),
        ([[1, -3], [-3, 1]], {"affinity": "precomputed"}, "Negative values"),
        (np.ones((3, 2)), {"affinity": "precomputed"}, "square"),
        (nx.Graph(), {}, "no nodes"),
        (BLOBS[0], {"k": 2.5}, "n_clusters must be"),
        (BLOBS[0], {"metric": "precomputed"}, "similarities"),
        (BLOBS[0], {"sigma": 1}, "no effect"),
        (BLOBS[0], {"init": "grown"}, "no effect"),
    ],
)
def test_bad_input_names_its_cause(X, options, cause):
    with pytest.raises(ValueError, match=cause):
        fit(X, **options)
