import math

import numpy as np
import pytest

from evaluation.statistics import bootstrap_interval, friedman_test, wilcoxon_p


def test_the_interval_is_near_the_normal_one_and_repeats():
    scores = np.random.default_rng(1).random((400, 2))
    low, high = bootstrap_interval(scores, seed=0)
    margin = 1.96 * scores.std(axis=0) / 20
    assert low == pytest.approx(scores.mean(axis=0) - margin, abs=0.003)
    assert high == pytest.approx(scores.mean(axis=0) + margin, abs=0.003)
    assert bootstrap_interval(scores[:, :1], seed=0)[0] == pytest.approx(low[:1], abs=1e-12)


def test_six_wins_in_six_have_a_chance_of_one_in_32():
    assert wilcoxon_p(np.arange(1, 7) / 10, np.zeros(6)) == pytest.approx(2 / 2**6)


def test_friedman_on_unanimous_ranks():
    # Four articles rank three methods alike: chi-square is n(k - 1), on two degrees of freedom.
    assert friedman_test(np.tile([0.1, 0.2, 0.3], (4, 1))) == pytest.approx((8, math.exp(-4)))


def test_equal_methods_do_not_differ():
    assert wilcoxon_p(np.ones(5), np.ones(5)) == 1
    assert friedman_test(np.ones((5, 3))) == (0, 1)
