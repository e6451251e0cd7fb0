"""Tseng and Yang's algorithm, and AC-ICA."""

from itertools import islice, pairwise, product

import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score, calinski_harabasz_score

from ggc import ACICA, MOCA, TsengYang
from ggc.search.block_seeds import SeedSearch, _largest_jump, link_blocks
from ggc.search.centres import describe
from ggc.search.empires import World, compete

CLOUD = np.random.default_rng(0).normal(size=(120, 2))
FIVE, TRUTH = make_blobs(
    200, centers=[(0, 0), (12, 0), (0, 12), (90, 90), (90, 102)], random_state=0
)
ROW, _ = make_blobs(200, centers=[(15 * i, 0) for i in range(5)], random_state=0)


def seed_search(points, link_factor=1.4):
    blocks = link_blocks(points, link_factor)
    return SeedSearch(
        blocks,
        len(blocks.sizes),
        population=50,
        generations=100,
        random_starts=True,
        rng=np.random.default_rng(0),
    )


def test_fitness_by_hand():
    search = seed_search(np.array([[0.0], [1], [10], [11]]))
    assert search.fitness(np.array([True, True]), w=1.5) == 40 * 1.5
    assert search.fitness(np.array([True, False]), w=1.5) == -np.inf


def test_k_is_the_number_of_ones_and_no_block_is_split():
    search = seed_search(CLOUD)
    bits = np.arange(len(search.blocks.sizes)) % 4 == 0
    assert len(set(search.decode(bits)[0])) == bits.sum()
    fitted = TsengYang(random_state=0).fit(CLOUD)
    assert len(set(zip(fitted.blocks_, fitted.labels_, strict=True))) == len(set(fitted.blocks_))


@pytest.mark.parametrize("w", [0.3, 1, 3])
def test_the_search_matches_enumeration(w):
    search = seed_search(CLOUD[:9], link_factor=0)
    best = max(map(np.array, product([False, True], repeat=9)), key=lambda b: search.fitness(b, w))
    assert adjusted_rand_score(search.decode(best)[0][search.blocks.labels], search.cluster(w)) == 1


def test_bisection_brackets_the_largest_jump():
    assert _largest_jump(lambda w: 1 + (w > 1.3) + 8 * (w > 2.3), (1, 3), 0.125) == (2.25, 2.375)


def test_the_published_weights_merge_near_groups_that_the_default_keeps():
    assert TsengYang(published=True, random_state=0).fit(FIVE).n_clusters_ == 2
    assert adjusted_rand_score(TRUTH, TsengYang(random_state=0).fit_predict(FIVE)) > 0.95


def test_blocks_do_not_fuse_in_many_dimensions():
    X, truth = make_blobs(200, 100, centers=np.eye(100)[:3] * 9, random_state=0)
    assert link_blocks(X, 1.4).labels.max() == 0
    assert adjusted_rand_score(truth, TsengYang(random_state=0).fit_predict(X)) > 0.95


def censuses(world_class=World):
    """Run a world whose countries all start with two clusters."""
    world = world_class(ROW, 10, 2.0, 0.3, np.random.default_rng(0))
    countries = [world.found(ROW[start : start + 2]) for start in range(20)]
    return list(islice(compete(world, countries, 4), 40))


def test_competition_keeps_its_invariants():
    run = censuses()
    for before, after in pairwise(run):
        assert sum(map(len, after.empires)) == 20
        assert len(after.empires) <= len(before.empires)
        assert after.best.cost <= before.best.cost
        assert all(e[0].cost == min(country.cost for country in e) for e in after.empires)
    assert len(run[-1].empires) < 4


def test_only_merging_and_splitting_reach_the_right_k():
    class FixedK(World):
        def resized(self, clusters, target):
            return clusters.means

    assert adjusted_rand_score(TRUTH, censuses()[-1].best.clusters.labels) == 1
    assert len(censuses(FixedK)[-1].best.clusters.sizes) == 2


def test_homogeneous_merge_and_split_and_empty_centres():
    points = np.array([[0.0], [1], [3], [4], [20], [30]])
    world = World(points, 4, 2.0, 0.3, np.random.default_rng(0))
    clusters = describe(points, np.array([0, 0, 1, 1, 2, 2]), 3)
    assert world.merge(clusters, at_random=False).ravel().tolist() == [2, 25]
    assert sorted(world.split(clusters, at_random=False).ravel()) == [0.5, 3.5, 22.5, 27.5]
    assert world.found(np.array([[2.0], [25], [999]])).clusters.sizes.all()


@pytest.mark.parametrize("estimator", [ACICA, MOCA, TsengYang])
def test_a_single_feature_is_not_cut_to_shreds(estimator):
    assert estimator(random_state=0).fit(ROW[:, :1]).n_clusters_ == 5


def test_the_cost_is_the_inverse_of_scikit_learns_index():
    acica = ACICA(random_state=0).fit(CLOUD)
    assert acica.history_[-1] == pytest.approx(1 / calinski_harabasz_score(CLOUD, acica.labels_))
