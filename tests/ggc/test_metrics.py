from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from ggc import metrics

STAIRS = [(1, 3), (2, 2), (3, 1)]
labellings = arrays(int, 12, elements=st.integers(0, 3))


@given(labellings, labellings)
def test_accuracy_is_the_best_of_all_renamings(truth, found):
    best = max(np.mean(np.array(names)[found] == truth) for names in permutations(range(4)))
    assert metrics.clustering_accuracy(truth, found) == pytest.approx(best)


def test_f_measure_by_hand():
    # Class a: precision 1, recall 2/3. Class b: precision 1/2, recall 1.
    assert metrics.f_measure(list("aaab"), list("xxyy")) == pytest.approx(0.75 * 0.8 + 0.25 * 2 / 3)


@pytest.mark.parametrize("score", [metrics.clustering_accuracy, metrics.f_measure])
def test_outliers_are_no_cluster(score):
    assert score([0, 0, 1, 1], [0, 0, -1, -1]) == 0.5
    assert score([0, 1], [-1, -1]) == 0


def test_the_three_step_front():
    assert metrics.hypervolume(STAIRS, (4, 4)) == 6
    assert metrics.coverage(STAIRS, STAIRS) == 1
    assert metrics.generational_distance(STAIRS, STAIRS) == 0
    assert metrics.front_entropy(STAIRS) == pytest.approx(np.log(3))
    assert metrics.front_entropy(STAIRS, divisions=1) == 0


@given(arrays(int, st.tuples(st.integers(1, 6), st.integers(1, 4)), elements=st.integers(0, 5)))
def test_hypervolume_counts_the_dominated_unit_cubes(front):
    cubes = product(range(4), repeat=front.shape[1])
    expected = sum((front <= cube).all(axis=1).any() for cube in cubes)
    assert metrics.hypervolume(front, [4] * front.shape[1]) == expected


def test_coverage_and_distances_have_a_direction():
    other = [(2, 2), (6, 5)]
    assert metrics.coverage(STAIRS, other) == 1
    assert metrics.coverage(other, STAIRS) == pytest.approx(1 / 3)
    assert metrics.generational_distance(other, STAIRS) == 2.5
    assert metrics.inverted_generational_distance(other, STAIRS) == pytest.approx(2 / 3)


def test_fronts_are_pooled_and_scaled_together():
    assert metrics.reference_front(STAIRS, [(0, 2)]).tolist() == [[0, 2], [3, 1]]
    first, second = metrics.scale_fronts([(0, 10)], [(2, 30), (4, 20)])
    assert (first.tolist(), second.tolist()) == ([[0, 0]], [[0.5, 1], [1, 0.5]])


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="share their objectives"):
        metrics.hypervolume(STAIRS, (4, 4, 4))
    with pytest.raises(ValueError, match="inconsistent numbers"):
        metrics.f_measure([0, 1], [0])
