"""ACOC, MACOC, SACOC and the ants' k-means."""

from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs, make_circles
from sklearn.metrics import adjusted_rand_score

from ggc import ACOC, MACOC, SACOC
from ggc.kernels.random import new_rng
from ggc.search import spectral
from ggc.search.centres import nearest_centres, spread_centres, voronoi
from ggc.search.colonies.ant_kmeans import ant_kmeans
from ggc.search.colonies.centre_colony import CentreColony
from ggc.search.colonies.colony import ColonySettings, choose_clusters
from ggc.search.neighbour_graph import neighbour_graph

CLOUD = np.random.default_rng(0).normal(size=(300, 3))


def test_nearest_centres_agree_with_scipy():
    assert np.array_equal(nearest_centres(CLOUD, CLOUD[:9]), cdist(CLOUD, CLOUD[:9]).argmin(axis=1))


def test_spread_centres_stay_distinct_beside_a_remote_point():
    points = np.vstack([CLOUD[:20], [(1e13, 0, 0)]])
    assert len(np.unique(spread_centres(points, 21, np.random.default_rng(0)), axis=0)) == 21


def test_ants_draw_clusters_by_trail_over_squared_distance():
    trails, squares = np.tile([1.0, 2, 1], (9000, 1)), np.tile([1.0, 4, 2], (9000, 1))
    drawn = choose_clusters(trails, squares, 2, 0, new_rng(0))
    assert np.allclose(np.bincount(drawn) / 9000, [0.5, 0.25, 0.25], atol=0.02)
    assert not choose_clusters(trails, squares, 2, 1, new_rng(0)).any()


def test_one_iteration_evaporates_and_marks_the_elites_choices():
    colony = CentreColony(CLOUD, 3, ColonySettings(max_iter=1), np.random.default_rng(0))
    before = colony.trails.copy()
    elite, _ = colony.run()
    means = np.array([CLOUD[elite.labels == c].mean(axis=0) for c in range(3)])
    cost = np.linalg.norm(CLOUD - means[elite.labels], axis=1).sum()
    assert np.allclose(colony.trails, 0.9 * before + np.eye(3)[elite.labels] / cost, atol=0)


def test_acoc_reaches_the_cost_of_kmeans():
    X, _ = make_blobs(600, centers=12, random_state=1)
    acoc = ACOC(12, random_state=0).fit(X)
    assert acoc.cost_ == pytest.approx(np.square(X - acoc.cluster_centers_[acoc.labels_]).sum())
    assert acoc.cost_ <= 1.02 * KMeans(12, n_init=10, random_state=0).fit(X).inertia_


@pytest.mark.parametrize("estimator", [ACOC, MACOC, SACOC])
def test_the_published_colonies_learn(estimator):
    X, truth = make_blobs(60, centers=[(0, 0), (10, 0), (0, 10)], random_state=0)
    fitted = estimator(3, published=True, max_iter=100, random_state=0).fit(X)
    assert (np.diff(fitted.history_) <= 0).all()
    assert adjusted_rand_score(truth, fitted.labels_) > 0.9


@pytest.mark.parametrize("published", [False, True])
def test_macoc_needs_no_coordinates(published):
    distances = cdist(CLOUD[:50], CLOUD[:50], "cityblock")
    macoc = MACOC(4, metric="precomputed", published=published, max_iter=10, random_state=0)
    medoids = macoc.fit(distances).medoid_indices_
    assert macoc.labels_[medoids].tolist() == [0, 1, 2, 3]
    assert macoc.cost_ == pytest.approx(distances[np.arange(50), medoids[macoc.labels_]].sum())


def test_macoc_finds_the_best_medoids_of_a_small_set():
    distances = cdist(CLOUD[:25], CLOUD[:25], "cosine")
    best = min(distances[list(trio)].min(axis=0).sum() for trio in combinations(range(25), 3))
    assert MACOC(3, metric="cosine", random_state=0).fit(CLOUD[:25]).cost_ == pytest.approx(best)


@pytest.mark.parametrize(
    ("matrix", "cause"), [([[0, -3], [-3, 0]], "Negative"), (np.eye(2), "diagonal")]
)
def test_macoc_refuses_what_is_no_distance(matrix, cause):
    with pytest.raises(ValueError, match=cause):
        MACOC(metric="precomputed").fit(matrix)


def test_sacoc_separates_the_rings_that_acoc_cannot():
    X, truth = make_circles(400, factor=0.4, noise=0.04, random_state=0)
    assert adjusted_rand_score(truth, SACOC(2, random_state=0).fit_predict(X)) == 1
    assert adjusted_rand_score(truth, ACOC(2, random_state=0).fit_predict(X)) < 0.1


@pytest.mark.parametrize("factor_work", [0, np.inf])
def test_the_sparse_eigensolvers_agree_with_the_dense_one(monkeypatch, factor_work):
    graph, rng = neighbour_graph(CLOUD), np.random.default_rng(0)
    dense = spectral.spectral_embedding(graph, 4, rng)
    monkeypatch.setattr(spectral, "_MAX_DENSE", 0)
    monkeypatch.setattr(spectral, "_MAX_FACTOR_WORK", factor_work)
    found = spectral.spectral_embedding(graph, 4, rng)
    assert np.allclose(found @ found.T, dense @ dense.T, atol=0.02)


def test_ant_kmeans_without_trails_or_chance_is_lloyd():
    labels, history = ant_kmeans(
        CLOUD,
        CLOUD[:5],
        trail_weight=0,
        exploitation=1,
        evaporation=0.1,
        max_iter=60,
        rng=np.random.default_rng(0),
    )
    lloyd = KMeans(5, init=CLOUD[:5], tol=0).fit(CLOUD)
    assert np.array_equal(labels, lloyd.labels_)
    assert history[0] == pytest.approx(voronoi(CLOUD, CLOUD[:5]).squares.sum())
    assert history[-1] == pytest.approx(lloyd.inertia_)


def test_a_bad_parameter_is_named():
    with pytest.raises(ValueError, match="evaporation must be a number from 0 to 1, not 2"):
        ACOC(evaporation=2).fit(CLOUD)
