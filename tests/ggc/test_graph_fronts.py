import tracemalloc

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.datasets import make_blobs, make_circles, make_moons
from sklearn.metrics import adjusted_rand_score

from ggc import CEMOG, MOGGC
from ggc.kernels.graph import as_graph
from ggc.kernels.pareto import dominance
from ggc.search import graph_fronts
from ggc.search.graph_fronts import Landscape, Schedule, evolve_fronts, migrants
from ggc.search.published import make_starts

QUICK = {"published": True, "population": 20, "generations": 10}


def landscape_of(matrix, published=True, seed=0):
    matrix = sparse.csr_array(matrix)
    graph = as_graph(matrix.indptr, matrix.indices, matrix.data)
    return Landscape(graph, published=published, rng=np.random.default_rng(seed))


def ring_of_blobs(k):
    angles = 2 * np.pi * np.arange(k) / k
    return make_blobs(30 * k, centers=20 * np.c_[np.cos(angles), np.sin(angles)], random_state=0)


def test_published_objectives_by_hand():
    landscape = landscape_of(
        np.array([[0, 9, 1, 1], [9, 0, 1, 1], [1, 1, 0, 9], [1, 1, 9, 0]]) / 10
    )
    members = np.int32([[0, 0, 1, 1], [0, 1, 0, 1], [0, 0, 0, 1], [0, 0, 0, 0]])
    found = 1 - landscape.measure(members, 2)[:, landscape.objectives]
    assert found == pytest.approx(np.array([[0.45, 0.9], [0.05, 0.5], [1 / 6, 19 / 30], [0, 0]]))


def test_published_objectives_on_the_nearest_neighbour_graph():
    landscape = landscape_of(np.kron(np.eye(2), [[0, 0.9], [0.9, 0]]))
    members = np.int32([[0, 0, 1, 1], [0, 1, 0, 1], [0, 0, 0, 1]])
    found = 1 - landscape.measure(members, 2)[:, landscape.objectives]
    assert found == pytest.approx(np.array([[0.45, 1], [0, 0.55], [0.15, 0.7]]))


@given(st.integers(0, 999))
def test_continuity_agrees_with_networkx(seed):
    rng = np.random.default_rng(seed)
    upper = np.triu(rng.random((12, 12)) * (rng.random((12, 12)) < 0.4), 1)
    labels, peer = rng.permutation(np.arange(12, dtype=np.int32) % 3), nx.from_numpy_array(upper)
    forests = [
        nx.maximum_spanning_tree(peer.subgraph(np.flatnonzero(labels == c))) for c in range(3)
    ]
    found = 1 - landscape_of(upper + upper.T).measure(labels[None], 3)[0, 0]
    assert found == pytest.approx(np.mean([forest.size("weight") / 4 for forest in forests]))


@pytest.mark.parametrize("options", [{}, QUICK, QUICK | {"init": "random"}])
def test_the_front_is_non_dominated_and_holds_the_labels(options):
    model = MOGGC(3, random_state=0, **options).fit(np.random.default_rng(0).random((120, 2)))
    assert len(model.pareto_front_) > 1
    assert not dominance(model.pareto_front_).any()
    assert np.array_equal(model.pareto_labels_[model.best_index_], model.labels_)
    assert all(set(labels) == {0, 1, 2} for labels in model.pareto_labels_)
    assert (np.diff(model.history_, axis=0) <= 0).all()


def test_the_published_choice_is_the_most_continuous_and_evolution_raises_it():
    model = MOGGC(3, init="random", random_state=0, **QUICK).fit(
        np.random.default_rng(0).random((120, 2))
    )
    assert model.best_index_ == model.pareto_front_[:, 0].argmin()
    assert model.history_[-1, 0] < model.history_[0, 0]


@pytest.mark.parametrize("model", [MOGGC(2, random_state=0), CEMOG(random_state=0)])
def test_rings_separate(model):
    points, truth = make_circles(400, noise=0.04, factor=0.4, random_state=0)
    assert adjusted_rand_score(truth, model.fit_predict(points)) == 1
    assert np.array_equal(model.predict(points), model.labels_)


@pytest.mark.parametrize("model", [MOGGC(2), MOGGC(2, **QUICK), CEMOG()])
def test_copies_stay_together(model):
    labels = model.set_params(random_state=0).fit_predict(np.repeat([[0, 0], [5, 5]], 20, axis=0))
    assert labels.tolist() == [0] * 20 + [1] * 20


def test_no_square_array_is_allocated():
    points, model = make_moons(8000, noise=0.05, random_state=0)[0], MOGGC(2, generations=1)
    model.fit(points[:100])
    tracemalloc.start()
    model.fit(points)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(points) ** 2


@pytest.mark.parametrize("k", [3, 5])
@pytest.mark.parametrize("options", [{}, QUICK])
def test_separated_blobs_elect_their_count(k, options):
    model = CEMOG(max_clusters=7, random_state=0, **options).fit(ring_of_blobs(k)[0])
    assert model.n_clusters_ == k == 2 + model.scores_.argmax()
    assert list(model.fronts_) == list(range(2, 8))


@given(st.integers(0, 999), st.floats(0, 0.4))
def test_every_migrant_has_its_destinations_count(seed, density):
    landscape = landscape_of(nx.to_numpy_array(nx.gnp_random_graph(12, density, seed)), seed=seed)
    archives = {}
    for k in 2, 3, 4:
        starts = make_starts(landscape.graph, k, 20, "random", None, landscape.kernel_rng)
        archives[k] = landscape.survive(None, starts, k, 20)
    for k in archives:
        arrivals = migrants(landscape, archives, k)
        assert arrivals
        assert all(set(labels) == set(range(k)) for labels in arrivals)


def test_exchange_carries_a_good_partition_to_the_next_count(monkeypatch):
    def best_separation():
        landscape = landscape_of(nx.to_numpy_array(nx.ring_of_cliques(4, 8)))
        starts = {3: np.arange(32, dtype=np.int32)[None] % 3, 4: np.int32([np.arange(32) // 8])}
        return 1 - evolve_fronts(landscape, starts, Schedule(4, 1))[3].costs[:, 1].min()

    assert best_separation() > 0.98
    monkeypatch.setattr(graph_fronts, "migrants", lambda *_: [])
    assert best_separation() < 0.9


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (CEMOG(min_clusters=5, max_clusters=4), "min_clusters=5"),
        (MOGGC(init="random"), "published=True"),
        (MOGGC(population=0), "population"),
    ],
)
def test_bad_options_name_their_cause(model, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit(ring_of_blobs(3)[0])
