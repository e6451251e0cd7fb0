import os
import pickle
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs, make_moons
from sklearn.metrics import adjusted_rand_score, pairwise_distances_argmin

from ggc import MOGGOC, MOGGSC
from ggc.search.regions import fit_regions, nearest_regions
from ggc.search.stream import StreamRegions

POINTS, TRUTH = make_moons(20_000, noise=0.07, random_state=0)
SMALL = {"n_regions": 300, "random_state": 0}


@pytest.fixture
def da():
    return pytest.importorskip("dask.array")


@pytest.mark.parametrize("kind", [MOGGSC, MOGGOC])
def test_moons_separate_and_labels_are_constant_within_a_region(kind):
    model = kind(2, **SMALL).fit(POINTS)
    regions = pairwise_distances_argmin(POINTS, model.region_centers_)
    assert adjusted_rand_score(TRUTH, model.labels_) > 0.98
    assert np.array_equal(model.labels_, model.region_labels_[regions])
    assert model.region_sizes_.sum() == pytest.approx(len(POINTS))


@pytest.mark.parametrize("kind", [MOGGSC, MOGGOC])
def test_the_published_form_offers_the_true_split(kind):
    points, truth = make_blobs(3000, centers=[[0, 0], [20, 0]], random_state=0)
    model = kind(2, n_regions=40, published=True, random_state=0).fit(points)
    regions = pairwise_distances_argmin(points, model.region_centers_)
    assert adjusted_rand_score(truth, model.macro_search_.pareto_labels_[-1][regions]) == 1


@given(st.integers(0, 999), st.integers(1, 5), st.integers(1, 60))
def test_pruned_search_finds_the_nearest_centre(seed, features, count):
    points = np.random.default_rng(seed).standard_t(3, (700, features))
    centres = points[:count] + 0.01
    assert np.array_equal(
        nearest_regions(points, centres), pairwise_distances_argmin(points, centres)
    )


def test_map_reduce_is_lloyds_algorithm_whatever_the_chunks(da):
    peer = KMeans(20, init=POINTS[:20], n_init=1, max_iter=4, tol=0).fit(POINTS)
    for points in POINTS, da.from_array(POINTS, (7000, 2)), da.from_array(POINTS, (1234, 2)):
        assert fit_regions(points, POINTS[:20], 4, 0).centres == pytest.approx(
            peer.cluster_centers_
        )


def test_a_memory_map_is_read_in_blocks_and_threads_change_nothing(tmp_path):
    points, truth = make_blobs(200_000, 40, centers=3, random_state=0)
    np.save(tmp_path / "points.npy", points.astype(np.float32))
    mapped, model = (
        np.load(tmp_path / "points.npy", mmap_mode="r"),
        MOGGSC(3, n_regions=60, random_state=0),
    )
    threaded = model.set_params(n_jobs=2).fit(mapped).region_centers_
    tracemalloc.start()
    model.set_params(n_jobs=None).fit(mapped)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < mapped.nbytes / 2
    assert adjusted_rand_score(truth, model.labels_) == 1
    assert np.array_equal(model.region_centers_, threaded)


def test_dask_arrays_of_any_chunking_give_numpys_labels_lazily(da):
    kept = POINTS[:, 0] > -0.5
    expected = MOGGSC(2, **SMALL).fit_predict(POINTS[kept])
    whole = da.from_array(POINTS, (3000, 2))
    for points in da.from_array(POINTS[kept], (5000, 1)), whole[whole[:, 0] > -0.5]:
        labels = MOGGSC(2, **SMALL).fit_predict(points)
        assert isinstance(labels, da.Array)
        assert np.array_equal(labels.compute(), expected)


def test_a_cluster_survives_the_loss_of_a_worker(da, local_cluster, tmp_path):
    distributed, marker = pytest.importorskip("distributed"), tmp_path / "died"

    def read(block, block_id=None):
        if block_id[0] == 2 and not marker.exists():
            marker.touch()
            os._exit(1)
        return block

    points = da.from_array(POINTS, (5000, 2)).map_blocks(read, meta=POINTS[:0])
    with local_cluster(threads_per_worker=1) as cluster, distributed.Client(cluster):
        labels = MOGGSC(2, **SMALL).fit_predict(points).compute()
    assert marker.exists()
    assert adjusted_rand_score(TRUTH, labels) > 0.98


def test_a_nan_outside_the_sample_is_refused():
    points = POINTS.copy()
    points[-1, 0] = np.nan
    with pytest.raises(ValueError, match="NaN"):
        MOGGSC(2, n_regions=10, random_state=0).fit(points)


@pytest.mark.parametrize("kind", [MOGGSC, MOGGOC])
def test_too_few_distinct_points_or_regions_are_refused(kind):
    with pytest.raises(ValueError, match="distinct"):
        kind(3).fit(np.ones((6, 2)))
    with pytest.raises(ValueError, match="n_regions"):
        kind(3, n_regions=2).fit(POINTS)


def test_online_k_means_by_hand():
    regions = StreamRegions(2, 1, None, rebalance=False)
    regions.update(np.array([[0.0], [0], [10], [3], [12]]))
    centres, masses = regions.live()
    assert centres.tolist() == [[1], [11]]
    assert masses.tolist() == [3, 2]


def test_a_point_counts_half_after_its_half_life():
    regions = StreamRegions(1, 1, 1, rebalance=True)
    regions.update(np.array([[0.0], [3]]))
    assert regions.live() == (pytest.approx(2), pytest.approx(1.5))
    regions.update(np.full((5000, 1), 7.0))
    assert regions.live() == (pytest.approx(7), pytest.approx(2))


def test_iterators_batches_and_questions_on_the_way_change_nothing():
    whole, stepwise = MOGGOC(2, **SMALL).fit(POINTS), MOGGOC(2, **SMALL)
    for batch in np.array_split(POINTS, 3):
        stepwise = pickle.loads(pickle.dumps(stepwise.partial_fit(batch)))
        stepwise.predict(batch[:1])
    by_point = MOGGOC(2, **SMALL).fit(iter(POINTS))
    by_batch = MOGGOC(2, **SMALL).fit(iter(np.array_split(POINTS, 7)))
    for model in stepwise, by_point, by_batch:
        assert model.n_samples_seen_ == len(POINTS)
        assert np.array_equal(model.predict(POINTS), whole.labels_)


def test_memory_does_not_grow_with_the_stream():
    model = MOGGOC(2, **SMALL)
    sizes = [len(pickle.dumps(model.partial_fit(POINTS))) for _ in range(5)]
    assert max(sizes) - min(sizes) < 8


def test_a_cluster_that_arrives_late_is_found():
    model = MOGGOC(2, **SMALL).partial_fit(POINTS[TRUTH == 0]).partial_fit(POINTS[TRUTH == 1])
    assert adjusted_rand_score(TRUTH, model.predict(POINTS)) > 0.98


def test_forgetting_follows_a_stream_that_moves():
    def agreement(half_life):
        model = MOGGOC(2, half_life=half_life, **SMALL).partial_fit(POINTS + 50)
        return adjusted_rand_score(TRUTH, model.partial_fit(POINTS).predict(POINTS))

    assert agreement(2000) > 0.95
    assert agreement(None) < 0.1


@pytest.mark.parametrize(
    ("batch", "cause"), [([[0, np.nan]], "NaN"), ([[0.0, 0, 0]], "3 features")]
)
def test_a_refused_batch_changes_nothing(batch, cause):
    model = MOGGOC(2, **SMALL).partial_fit(POINTS)
    before = model.region_centers_
    with pytest.raises(ValueError, match=cause):
        model.partial_fit(np.array(batch))
    assert np.array_equal(model.region_centers_, before)


def test_a_spent_iterator_is_named():
    with pytest.raises(ValueError, match="read already"):
        MOGGOC().fit(iter([]))
    with pytest.raises(TypeError, match="read twice"):
        MOGGOC().fit_predict(iter(POINTS))
