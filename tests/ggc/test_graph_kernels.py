import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, stats

from ggc.kernels import operators
from ggc.kernels.graph import as_graph, contract, new_scratch, overlay
from ggc.kernels.objectives import new_goal, new_tally
from ggc.kernels.random import new_rng, random_below, random_unit, shuffle, tournament
from ggc.search.memetic import modularity

PAIRS = np.array([[0, 9, 1, 1], [9, 0, 1, 1], [1, 1, 0, 9], [1, 1, 9, 0]]) / 10


def graph_of(matrix):
    matrix = sparse.csr_array(matrix)
    return as_graph(matrix.indptr, matrix.indices, matrix.data)


def fitness(matrix, labels, objective, k=None, **options):
    graph, members = graph_of(matrix), np.array([labels], dtype=np.int32)
    goal, k = new_goal(graph, objective, **options), k or int(max(labels)) + 1
    return operators.fitness_of_all(graph, goal, members, k, new_tally(len(labels)))[0]


@st.composite
def partitioned(draw):
    """A connected weighted graph, and labels without an empty cluster."""
    rng, n = np.random.default_rng(draw(st.integers(0, 10**6))), draw(st.integers(4, 14))
    upper = np.triu(rng.random((n, n)) * (rng.random((n, n)) < 0.5), 1) + np.eye(n, k=1) / 100
    labels = rng.permutation(np.arange(n) % draw(st.integers(2, 4)))
    return upper + upper.T, labels.astype(np.int32)


@pytest.mark.parametrize(
    ("labels", "expected"), [([0, 0, 1, 1], 0.9), ([0, 1, 0, 1], 0), ([0, 0, 0, 1], 19 / 90)]
)
def test_knn_mincut_by_hand(labels, expected):
    assert fitness(PAIRS, labels, "knn_mincut", n_nearest=1) == pytest.approx(expected)


def test_an_empty_cluster_scores_zero():
    assert fitness(PAIRS, [0, 0, 1, 1], "knn_mincut", k=3, n_nearest=1) == 0


def test_wcc_by_hand():
    triangle_with_tail = np.zeros((4, 4))
    triangle_with_tail[[0, 0, 1, 0], [1, 2, 2, 3]] = 0.2, 0.4, 0.6, 0.9
    triangle_with_tail += triangle_with_tail.T
    hub = (0.2 + 0.4) / (1.5 * 2)
    assert fitness(triangle_with_tail, [0, 0, 0, 0], "wcc") == pytest.approx((hub + 2) / 4)
    assert fitness(triangle_with_tail, [0, 0, 0, 1], "wcc") == pytest.approx(1 / 2)
    assert fitness(PAIRS, [0, 0, 0, 0], "wcc") == pytest.approx(1)


@given(partitioned())
def test_modularity_and_ncut_agree_with_networkx(case):
    matrix, labels = case
    peer = nx.from_numpy_array(matrix)
    groups = [set(np.flatnonzero(labels == c)) for c in np.unique(labels)]
    expected = nx.community.modularity(peer, groups)
    leaks = [nx.cut_size(peer, g, weight="weight") / nx.volume(peer, g, "weight") for g in groups]
    assert fitness(matrix, labels, "modularity") == pytest.approx(expected)
    assert modularity(graph_of(matrix), labels) == pytest.approx(expected)
    assert fitness(matrix, labels, "ncut") == pytest.approx(1 - np.mean(leaks))


@given(partitioned())
def test_gtc_equals_ggc_exactly_when_the_top_vertices_are_apart(case):
    matrix, labels = case
    salience, k = matrix.sum(axis=1) + np.arange(len(labels)) / 1e4, labels.max() + 1
    plain = fitness(matrix, labels, "knn_mincut")
    central = fitness(matrix, labels, "knn_mincut", salience=salience)
    apart = len(set(labels[np.argsort(-salience)[:k]])) == k
    assert central <= plain + 1e-12
    assert (abs(central - plain) < 1e-12) == (apart or plain == 0)


@given(partitioned())
def test_contraction_sums_edges_and_keeps_modularity(case):
    matrix, labels = case
    coarse, onehot = contract(graph_of(matrix), labels), np.eye(labels.max() + 1)[labels]
    expected = onehot.T @ matrix @ onehot
    found = sparse.csr_array((coarse.weights, coarse.indices, coarse.indptr), expected.shape)
    assert coarse.degrees == pytest.approx(expected.sum(axis=1))
    assert found.toarray() == pytest.approx(expected - np.diag(expected.diagonal()))
    assert modularity(coarse, np.arange(len(expected))) == pytest.approx(
        modularity(graph_of(matrix), labels)
    )


def test_overlay_gives_connected_fragments():
    path, fragments = graph_of(nx.to_numpy_array(nx.path_graph(6))), np.empty(6, np.int32)
    mother, father = np.int32([0, 0, 0, 1, 0, 0]), np.int32([0, 0, 1, 1, 0, 0])
    assert overlay(path, mother, father, fragments, new_scratch(6)) == 4
    assert fragments.tolist() == [0, 0, 1, 2, 3, 3]


def test_loops_and_stored_zeros_are_dropped():
    graph = as_graph(np.array([0, 3, 4, 5]), np.array([0, 1, 2, 0, 0]), np.array([7, 2, 0, 2, 0]))
    assert graph.indptr.tolist() == [0, 1, 2, 2]
    assert graph.degrees.tolist() == [2, 2, 0]


@pytest.mark.parametrize("weight", [-3, np.nan, np.inf])
def test_bad_weights_are_refused(weight):
    with pytest.raises(ValueError, match="finite and not negative"):
        graph_of([[0, weight], [weight, 0]])


def test_generator_gives_splitmix64s_first_word():
    assert random_unit(new_rng(0)) == (0xE220A8397B1DCDAF >> 11) / 2**53


def test_draws_shuffles_and_tournaments_have_the_right_odds():
    rng, items, fronts = new_rng(1), np.arange(4), []
    for _ in range(4000):
        items.sort()
        shuffle(items, rng)
        fronts.append(items[0])
    draws = [random_below(4, rng) for _ in range(4000)]
    winners = [tournament(np.arange(4.0), 2, rng) for _ in range(4000)]
    assert stats.chisquare(np.bincount(fronts)).pvalue > 0.001
    assert stats.chisquare(np.bincount(draws)).pvalue > 0.001
    assert stats.chisquare(np.bincount(winners), np.array([1, 3, 5, 7]) * 250).pvalue > 0.001
