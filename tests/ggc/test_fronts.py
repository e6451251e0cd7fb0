"""MOCA, MOCK, VIENNA and MOGA."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score

from ggc import MOCA, MOCK, MOGA, VIENNA
from ggc.metrics import coverage
from ggc.search.fronts import centroid_lists, fuzzy_centres
from ggc.search.fronts.control_fronts import attainment_scores
from ggc.search.fronts.link_genomes import LinkGenomes, decode
from ggc.search.fronts.neighbour_moves import move_together
from ggc.search.fronts.pareto_search import Front, Member
from ggc.search.links import Links, components, gap_scores
from ggc.search.neighbours import nearest_neighbours

CLOUD = np.random.default_rng(0).normal(size=(120, 2))
BLOBS, TRUTH = make_blobs(150, centers=[(0, 0), (10, 0), (0, 10)], random_state=0)
PAIRS = np.array([[0.0], [1], [10], [11]])


def connectivity(points, labels, count=10):
    ranked = cdist(points, points).argsort(axis=1)[:, 1 : count + 1]
    return ((labels[ranked] != labels[:, None]) / np.arange(1, count + 1)).sum()


def variance(points, labels):
    groups = [points[labels == c] for c in np.unique(labels)]
    return sum(len(group) * group.var(axis=0).sum() for group in groups) / len(points)


def genomes(points, **settings):
    return LinkGenomes(points, crossover=1, rng=np.random.default_rng(0), **settings)


@pytest.mark.parametrize("published", [False, True])
@pytest.mark.parametrize("estimator", [MOCA(), MOCK(population=30), VIENNA(4), MOGA(4)], ids=str)
def test_the_front_is_undominated_and_evolution_improves_it(estimator, published):
    estimator.set_params(published=published, generations=15, random_state=0).fit(CLOUD)
    front = estimator.pareto_front_
    assert (front[:, None] <= front).all(axis=2).sum() == len(front)
    assert np.array_equal(estimator.labels_, estimator.pareto_labels_[estimator.best_index_])
    starts = estimator.set_params(generations=0).fit(CLOUD).pareto_front_
    assert coverage(starts, front) < 1


def test_moca_spans_several_k_with_nearest_centroid_labels():
    front = centroid_lists.evolve_centroids(
        CLOUD,
        8,
        n_neighbors=10,
        population=20,
        generations=5,
        random_starts=True,
        rng=np.random.default_rng(0),
    )
    assert len({len(member.genome) for member in front.members}) > 2
    for centroids, labels, costs in front.members:
        assert np.array_equal(labels, cdist(CLOUD, centroids).argmin(axis=1))
        groups = [CLOUD[labels == c] for c in range(len(centroids))]
        within = np.mean([group.var(axis=0).sum() for group in groups])
        between = np.mean([len(g) * np.square(g.mean(0) - CLOUD.mean(0)).sum() for g in groups])
        assert costs == pytest.approx((within, -between, connectivity(CLOUD, labels)))


def test_mocas_mutations_remove_add_and_move():
    centroids = np.array([[0.0], [1], [9]])
    assert centroid_lists.remove_closest(PAIRS, centroids).ravel().tolist() == [1, 9]
    assert centroid_lists.add_farthest(PAIRS, centroids).ravel().tolist() == [0, 1, 9, 11]
    assert centroid_lists.move_to_means(PAIRS, centroids).ravel().tolist() == [0, 1, 10.5]


def test_mocas_crossover_replaces_the_largest_cluster():
    mother = Member(np.array([[0.0], [10]]), np.array([0, 1, 1, 1]), ())
    father = Member(np.array([[1.0], [8], [12]]), np.array([0, 1, 2, 2]), ())
    assert centroid_lists.exchange_largest(mother, father).ravel().tolist() == [0, 8, 12]


def test_the_genome_from_handl_and_knowles():
    labels, k = decode(np.array([2, 1, 4, 2, 6, 5, 8, 7]) - 1)
    assert (labels.tolist(), k) == ([0, 0, 0, 0, 1, 1, 2, 2], 3)


@given(st.lists(st.integers(0, 11), min_size=12, max_size=12))
def test_decoding_agrees_with_scipys_components(targets):
    assert np.array_equal(decode(np.array(targets))[0], components(12, np.arange(12), targets))


def test_deviation_and_connectivity_by_hand():
    starts = genomes(PAIRS, max_clusters=2, n_neighbors=2, frozen=0, squared=False).starts()
    assert {member.costs for member in starts} == {(20, 0), (2, 2)}


def test_costs_from_frozen_fragments_equal_those_from_the_points():
    space = genomes(CLOUD, max_clusters=10, n_neighbors=10, frozen=0.7, squared=True)
    starts = space.starts()
    assert space.fragment_of.max() + 1 == 36
    for member in [*starts, *filter(None, map(space.breed, starts, starts[3:]))]:
        labels = member.labels[space.fragment_of]
        assert member.costs == pytest.approx((variance(CLOUD, labels), connectivity(CLOUD, labels)))


@pytest.mark.parametrize("published", [False, True])
def test_mocks_front_holds_two_spirals(published):
    turns = np.sqrt(np.linspace(4, 90, 150))
    arm = turns[:, None] * np.column_stack([np.cos(turns), np.sin(turns)])
    mock = MOCK(published=published, generations=5, random_state=0).fit(np.vstack([arm, -arm]))
    assert [0] * 150 + [1] * 150 in mock.pareto_labels_.tolist()


def test_mock_chooses_k_against_control_data():
    mock = MOCK(selection="controls", generations=5, random_state=0).fit(BLOBS)
    assert adjusted_rand_score(TRUTH, mock.labels_) > 0.9


def test_attainment_by_hand():
    def front(*costs):
        members = [Member(np.empty(0), np.array([k]), ()) for k in range(len(costs))]
        return Front(members, np.array(costs, float), np.empty(0))

    # Scaled and rooted, the knee is at (0.1, 0.1) and the control's nearest step at (0.4, 0.5).
    solutions = front((100, 0), (1, 1), (0, 100), (-5, 900))
    scores = attainment_scores(solutions, [front((100, 0), (16, 25), (0, 100))])
    assert scores == pytest.approx([0, 0.5, 0, -1])


def test_the_gap_is_the_rise_in_conductance():
    assert gap_scores([1, 2, 3, 4], [0, 0.001, 0.003, 0.099]) == pytest.approx([0, 2, 25, 1])


def test_viennas_mutation_moves_neighbours_together():
    neighbours, labels = nearest_neighbours(CLOUD, 10), (CLOUD[:, 0] > 0).astype(np.int64)
    groups = [{point, *row} for point, row in enumerate(neighbours.indices)]
    rng, links = np.random.default_rng(0), Links.by_rank(neighbours)
    children = [move_together(labels, neighbours.indices, links, rng) for _ in range(20)]
    moves = [set(np.flatnonzero(child != labels)) for child in children]
    assert all(any(move <= group for group in groups) for move in moves)
    assert max(map(len, moves)) > 2


def test_vienna_keeps_k_and_reports_true_costs():
    vienna = VIENNA(3, generations=10, random_state=0).fit(CLOUD)
    for labels, costs in zip(vienna.pareto_labels_, vienna.pareto_front_, strict=True):
        assert labels.max() == 2
        assert costs == pytest.approx((variance(CLOUD, labels), connectivity(CLOUD, labels)))


def test_fuzzy_costs_by_hand():
    # The middle point is 1 and 2 from the centres, so its memberships are 0.8 and 0.2.
    points, centres = np.array([[0.0], [1], [3]]), np.array([[0.0], [3]])
    assert fuzzy_centres.fixed_k_costs(points, centres) == pytest.approx((0.8, 0.8 / 27))
    variances = 0.64 / 1.8 + 0.16 / 1.2
    assert fuzzy_centres.variable_k_costs(points, centres) == pytest.approx((variances, 0.8 / 27))
    assert fuzzy_centres.i_index(points, centres) == pytest.approx(10 / 3 * 3 / 2)


def test_movga_finds_k():
    moga = MOGA("auto", generations=5, random_state=0).fit(BLOBS)
    assert adjusted_rand_score(TRUTH, moga.labels_) == 1
    assert np.allclose(moga.memberships_.sum(axis=1), 1)
    assert np.array_equal(moga.memberships_.argmax(axis=1), moga.labels_)


def test_the_svm_relabels_only_doubtful_points():
    X, _ = make_blobs(
        300, centers=[(0, 0), (4, 0), (0, 4), (4, 4)], cluster_std=[0.5, 1, 1.5, 2], random_state=0
    )
    plain, voted = (MOGA(4, svm=svm, random_state=0).fit(X) for svm in (False, True))
    sure = plain.memberships_.max(axis=1) > 0.8
    assert adjusted_rand_score(plain.labels_[sure], voted.labels_[sure]) == 1
    assert 0.8 < adjusted_rand_score(plain.labels_, voted.labels_) < 1
