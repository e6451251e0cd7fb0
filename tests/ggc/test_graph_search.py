import itertools

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.spatial.distance import pdist, squareform
from sklearn.datasets import make_moons
from sklearn.metrics import adjusted_rand_score

from ggc.kernels import operators
from ggc.kernels.graph import as_graph
from ggc.kernels.objectives import OBJECTIVES, nearest_graph
from ggc.kernels.random import new_rng
from ggc.search.memetic import evolve_partition, modularity, partitions_by_count
from ggc.search.published import cross, evolve_published, make_starts


def graph_of(source):
    if isinstance(source, nx.Graph):
        source = nx.to_numpy_array(source) if len(source) < 99 else nx.adjacency_matrix(source)
    matrix = sparse.csr_array(source)
    return as_graph(matrix.indptr, matrix.indices, matrix.data)


def two_cliques():
    graph = nx.barbell_graph(6, 0)
    graph[5][6]["weight"] = 0.1
    return graph_of(graph)


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("central", [False, True])
def test_two_cliques_separate(objective, central):
    graph = two_cliques()
    found = evolve_partition(
        graph, 2, objective=objective, salience=graph.degrees if central else None
    )
    assert found.labels.tolist() == [0] * 6 + [1] * 6


@pytest.mark.parametrize("objective", ["ncut", "modularity"])
def test_no_triangle_is_split_when_components_outnumber_clusters(objective):
    labels = evolve_partition(graph_of(nx.caveman_graph(4, 3)), 2, objective=objective).labels
    assert set(labels) == {0, 1}
    assert (labels.reshape(4, 3) == labels[::3, None]).all()


@pytest.mark.parametrize("objective", ["modularity", "knn_mincut"])
def test_the_count_is_elected(objective):
    graph = graph_of(nx.ring_of_cliques(5, 6))
    found = evolve_partition(graph, (2, 9), objective=objective)
    assert found.labels.tolist() == np.repeat(range(5), 6).tolist()


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_the_unit_of_the_weights_does_not_matter(unit):
    graph = graph_of(unit * nx.to_numpy_array(nx.ring_of_cliques(5, 6)))
    assert evolve_partition(graph, (2, 9), objective="modularity").n_clusters == 5


def test_the_karate_club_reaches_its_proven_optimum():
    club = graph_of(nx.to_numpy_array(nx.karate_club_graph(), weight=None))
    assert evolve_partition(club, (2, 9), objective="modularity").fitness == pytest.approx(
        0.41979, abs=1e-5
    )


@pytest.mark.parametrize("seed", range(5))
def test_small_graphs_reach_the_exhaustive_optimum(seed):
    upper = np.triu(np.random.default_rng(seed).random((9, 9)) ** 4, 1)
    matrix = upper + upper.T
    sides = np.array(list(itertools.product([0, 1], repeat=9))[1:-1])
    cuts = ((sides @ matrix) * (1 - sides)).sum(axis=1)
    ncuts = cuts / (sides @ matrix.sum(axis=1)) + cuts / ((1 - sides) @ matrix.sum(axis=1))
    assert evolve_partition(graph_of(matrix), 2).fitness == pytest.approx(1 - ncuts.min() / 2)


def test_evolution_improves_on_its_starts():
    graph = graph_of(nx.powerlaw_cluster_graph(300, 5, 0.5, seed=0))
    found = evolve_partition(graph, (2, 12), objective="modularity", generations=200, patience=200)
    assert found.fitness > found.start_fitness + 0.003


@given(
    st.integers(0, 40),
    st.floats(0, 0.3),
    st.integers(1, 12),
    st.sampled_from(OBJECTIVES),
    st.integers(0, 99),
)
def test_any_graph_gets_exactly_k_clusters_repeatably(n, density, k, objective, seed):
    graph = graph_of(nx.gnp_random_graph(n, density, seed=seed))
    starts = [np.random.default_rng(seed).integers(-1, seed + 1, n)]
    found, again = (
        evolve_partition(graph, k, objective=objective, starts=starts, seed=seed) for _ in range(2)
    )
    assert sorted(set(found.labels)) == list(range(min(k, n)))
    assert np.array_equal(found.labels, again.labels)
    assert (np.diff(found.history) >= 0).all()


def test_a_good_start_is_never_lost():
    graph = graph_of(nx.grid_2d_graph(30, 10))
    found = evolve_partition(
        graph, 3, starts=[np.repeat([7, 3, 5], 100)], population=1, generations=0
    )
    assert found.labels.tolist() == np.repeat(range(3), 100).tolist()


def test_thousands_of_components_are_spread_over_the_clusters():
    labels = evolve_partition(graph_of(nx.caveman_graph(5000, 2)), 4, objective="modularity").labels
    assert (labels[::2] == labels[1::2]).all()
    assert np.bincount(labels).min() > 1000


def test_each_count_gets_a_partition():
    graph = graph_of(nx.ring_of_cliques(5, 6))
    ladder = partitions_by_count(
        graph, np.repeat(range(5), 6), range(2, 10), objective="modularity"
    )
    assert [found.n_clusters for found in ladder] == list(range(2, 10))
    assert [f.fitness for f in ladder] == pytest.approx(
        [modularity(graph, f.labels) for f in ladder]
    )
    assert max(ladder, key=lambda found: found.fitness).n_clusters == 5


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"n_clusters": 0}, "n_clusters=0"),
        ({"n_clusters": (5, 2)}, "rising"),
        ({"objective": "cut"}, "objective='cut'"),
        ({"salience": np.ones(3)}, "3 saliences"),
        ({"encoding": "tree"}, "encoding='tree'"),
        ({"start": "warm"}, "start='warm'"),
    ],
)
def test_bad_options_name_their_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        evolve_published(two_cliques(), **{"n_clusters": 2} | options)


@pytest.mark.parametrize("encoding", ["label", "medoid"])
@pytest.mark.parametrize("start", ["random", "grown"])
def test_the_published_search_separates_two_cliques(encoding, start):
    found = evolve_published(
        two_cliques(), 2, encoding=encoding, start=start, n_nearest=5, population=60, patience=30
    )
    assert adjusted_rand_score(found.labels, [0] * 6 + [1] * 6) == 1
    assert (np.diff(found.history) >= 0).all()


def test_grown_starts_follow_moons():
    points, truth = make_moons(150, noise=0.05, random_state=0)
    graph = graph_of(np.exp(-squareform(pdist(points, "sqeuclidean")) / 0.05))
    found = evolve_published(graph, 2, start="grown", population=30, generations=0)
    assert adjusted_rand_score(truth, found.labels) == 1


def test_growth_gives_unreached_components_away_whole():
    members = make_starts(graph_of(nx.caveman_graph(6, 3)), 1, 5, "grown", 9, new_rng(0))
    assert (members == 0).all()
    labels = np.int32([0, -1, -1, 1] + [-1] * 8)
    operators.grow(graph_of(nx.caveman_graph(4, 3)), labels, np.array([0, 3]))
    assert labels.tolist() == [0, 0, 0, 1, 1, 1] * 2


@given(st.permutations(range(4)), st.sampled_from(["label", "medoid"]), st.integers(0, 99))
def test_crossing_with_a_renamed_copy_changes_nothing(names, encoding, seed):
    labels = np.random.default_rng(seed).permutation(np.arange(30, dtype=np.int32) % 4)
    mother, father = labels.copy(), np.int32(names)[labels]
    cross(mother, father, 4, encoding, new_rng(seed))
    assert mother.tolist() == father.tolist() == labels.tolist()


def test_mutation_prefers_the_misplaced_item():
    graph, labels = two_cliques(), np.int32([0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 0])
    children = np.tile(labels, (500, 1))
    operators.mutate(graph, nearest_graph(graph, 2), children, 2, 1.0, new_rng(0))
    moves = (children != labels).sum(axis=0)
    assert moves[11] > 10 * moves[:5].max()
