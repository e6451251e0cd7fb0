"""The pick-and-drop ants and their ensembles."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.datasets import make_blobs, make_moons
from sklearn.metrics import adjusted_rand_score

from ggc import AntClustering, AntEnsemble, AntKMeans, ARTEnsemble
from ggc.estimators.base import consecutive_labels
from ggc.kernels.pick_and_drop import EMPTY, SPEEDS, Plane, Senses, similarity, walk
from ggc.kernels.random import new_rng
from ggc.search.heaps.blind_ants import BlindAnts, attach_outliers, validity
from ggc.search.heaps.ensembles import agreement, art_consensus
from ggc.search.heaps.plane import Habits, adjacent_pairs, read_heaps, scatter

X, TRUTH = make_blobs(200, centers=[(0, 0), (15, 0), (0, 15), (15, 15)], random_state=0)
DISTANCES = cdist(X, X)
SENSES = Senses((DISTANCES / DISTANCES.mean()).astype(np.float32), np.empty((200, 0), np.int32))
ITEMS = np.arange(10)
partition_tables = arrays(int, (3, 10), elements=st.integers(-1, 2))


def test_similarity_by_hand_and_an_isolated_object_is_always_lifted():
    grid, positions = np.full((12, 12), EMPTY, np.int32), np.array([(0, 0), (11, 11), (5, 5)])
    grid[tuple(positions.T)] = range(3)
    plane = Plane(grid, positions, np.array([EMPTY]))
    senses = Senses(np.full((3, 3), 0.25, np.float32), np.empty((3, 0), np.int32))
    assert similarity(plane, senses, 0, 0.5) == pytest.approx(0.5 / 9)
    assert similarity(plane, senses, 0, 0.1) == similarity(plane, senses, 2, 0.5) == 0
    for seed in range(20):
        alone = scatter(1, 1, np.random.default_rng(seed))
        walk(alone, senses, 0, 0.5, 5.0, 1, new_rng(seed))
        assert alone.loads[0] == 0


@pytest.mark.parametrize("speed_model", range(len(SPEEDS)))
def test_no_object_is_lost_and_plane_neighbours_grow_alike(speed_model):
    plane, rng, gaps = scatter(200, 10, np.random.default_rng(0)), new_rng(0), []
    for steps in 0, 20_000:
        walk(plane, SENSES, speed_model, 0.5, 5.0, steps, rng)
        places = np.append(plane.grid, plane.loads)
        assert sorted(places[places != EMPTY]) == list(range(200))
        heads, tails = adjacent_pairs(plane.positions)
        gaps.append(DISTANCES[heads, tails][heads != tails].mean())
    assert gaps[1] < gaps[0] / 3


@pytest.mark.parametrize("estimator", [AntClustering, AntEnsemble])
def test_labels_can_be_read_from_the_positions_alone(estimator):
    fitted = estimator(random_state=0).fit(np.vstack([X, [(99, 99)]]))
    assert fitted.labels_[-1] == -1
    assert np.array_equal(consecutive_labels(read_heaps(fitted.positions_)), fitted.labels_)


@pytest.mark.parametrize("speed", SPEEDS)
def test_the_published_ants_sort_blobs_and_leave_a_distant_point(speed):
    ants = AntClustering(speed=speed, published=True, random_state=0)
    labels = ants.fit_predict(np.vstack([X, [(60, 60)]]))
    assert adjusted_rand_score(TRUTH, labels[:-1]) > 0.9
    assert labels[-1] == -1


def test_the_most_valid_run_is_returned():
    habits, rng = Habits("random", 5, 10, 100), np.random.default_rng(0)
    sorting = BlindAnts(DISTANCES, (0.05, 0.5, 3)).sort(habits, rng)
    heaps = read_heaps(sorting.positions)
    assert validity(DISTANCES, heaps) == sorting.scores.max() == sorting.scores[1]
    assert np.array_equal(sorting.labels[heaps >= 0], heaps[heaps >= 0])


def test_validity_and_attachment_by_hand():
    line = np.array([[0.0], [1], [10], [11], [12], [30]])
    distances, labels = cdist(line, line), np.array([0, 0, 1, 1, -1, -1])
    assert validity(distances, labels) == pytest.approx(2 * (9 / 10 + 8 / 9) / 6)
    assert attach_outliers(distances, labels).tolist() == [0, 0, 1, 1, 1, -1]


def test_the_published_ants_name_their_limit():
    with pytest.raises(ValueError, match=r"at most 5,000 points.*GGC"):
        AntClustering(published=True).fit(np.arange(5001.0)[:, None])


def test_guided_ants_follow_curves_and_take_k():
    moons, truth = make_moons(400, noise=0.05, random_state=0)
    assert adjusted_rand_score(truth, AntEnsemble(random_state=0).fit_predict(moons)) == 1
    assert AntClustering(5, random_state=0).fit(moons).n_clusters_ == 5


def test_scattered_noise_is_left_out_but_a_pile_of_duplicates_isolates_nobody():
    noise = np.random.default_rng(0).uniform(30, 90, (6, 2))
    labels = AntClustering(random_state=0).fit_predict(np.vstack([X, X[[0] * 15], noise]))
    assert np.flatnonzero(labels < 0).tolist() == list(range(215, 221))


def test_sparse_documents_by_cosine():
    rng, topics = np.random.default_rng(0), np.arange(120) % 4
    rates = 0.02 + 0.2 * (np.arange(400) % 4 == topics[:, None])
    counts = sparse.csr_array(rng.poisson(rates) * rng.integers(1, 50, (120, 1)))
    labels = AntEnsemble(metric="cosine", random_state=0).fit_predict(counts)
    assert adjusted_rand_score(topics, labels) > 0.95


@given(partition_tables)
def test_agreement_is_h_times_its_transpose(partitions):
    H = np.hstack([labels[:, None] == range(3) for labels in partitions]).astype(int)
    renamed = np.where(partitions >= 0, 7 - partitions, -1)
    assert np.allclose(agreement(renamed, ITEMS[:, None], ITEMS), H @ H.T / 3)


def test_identical_partitions_agree_in_blocks():
    Z = agreement(np.tile(ITEMS // 5, (3, 1)), ITEMS[:, None], ITEMS)
    assert np.array_equal(Z, np.kron(np.eye(2), np.ones((5, 5))))


@pytest.mark.parametrize("published", [False, True])
def test_serial_and_parallel_colonies_agree(published):
    serial, parallel = (
        AntEnsemble(published=published, alphas=[0.5], n_jobs=jobs, random_state=0).fit(X)
        for jobs in (1, 3)
    )
    assert np.array_equal(serial.positions_, parallel.positions_)
    assert adjusted_rand_score(TRUTH, parallel.labels_) > 0.9


def test_published_ant_kmeans_takes_k_from_the_heaps():
    labels = AntKMeans(published=True, random_state=0).fit_predict(X)
    assert adjusted_rand_score(TRUTH, labels) > 0.9


@given(partition_tables)
def test_art_returns_identical_partitions_unchanged(partitions):
    found = art_consensus(np.tile(partitions[0], (3, 1)), 0.6)
    assert np.array_equal(consecutive_labels(found), consecutive_labels(partitions[0]))


@given(partition_tables)
def test_full_vigilance_gives_each_distinct_row_a_cluster(partitions):
    rows = np.unique(partitions.T + 1, axis=0, return_inverse=True)[1].ravel()
    assert adjusted_rand_score(rows, art_consensus(partitions + 1, 1)) == 1


def test_art_outvotes_one_partition_in_three():
    votes = np.array([[0, 0, 0, 1, 1, 1], [5, 5, 5, 2, 2, 2], [0, 0, 1, 1, 1, 0]]).T
    assert ARTEnsemble("precomputed").fit_predict(votes).tolist() == [0, 0, 0, 1, 1, 1]


def test_art_takes_any_clusterers():
    members = [KMeans(4), AgglomerativeClustering(4), KMeans(9)]
    first, second = (ARTEnsemble(members, random_state=0).fit(X) for _ in range(2))
    assert adjusted_rand_score(TRUTH, first.labels_) == 1
    assert np.array_equal(first.partitions_, second.partitions_)
