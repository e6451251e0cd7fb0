import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from ggc.kernels import pareto

# Few distinct values, so that ties and repeats are common.
cost_tables = arrays(
    float, st.tuples(st.integers(1, 25), st.integers(2, 3)), elements=st.integers(0, 6)
)


def dominates(a, b):
    return all(a <= b) and any(a < b)


def line_front(*positions):
    return np.array([(x, 10 - x) for x in positions], float)


@given(cost_tables)
def test_a_rank_is_one_more_than_the_worst_dominator(costs):
    ranks = pareto.front_ranks(costs)
    for row, rank in zip(costs, ranks, strict=True):
        above = [r for other, r in zip(costs, ranks, strict=True) if dominates(other, row)]
        assert rank == max(above, default=-1) + 1


@given(cost_tables)
def test_the_front_holds_each_undominated_cost_once(costs):
    expected = {tuple(b) for b in costs if not any(dominates(a, b) for a in costs)}
    assert [tuple(row) for row in costs[pareto.non_dominated(costs)]] == sorted(expected)


def test_spea2_fitness_by_hand():
    # Strengths are 2, 1 and 0. Scaled, every nearest neighbour is sqrt(0.5) away.
    archive, fitness = pareto.spea2_survival(np.array([(2.0, 2), (0, 0), (1, 1)]), 3)
    assert archive.tolist() == [1, 2, 0]
    assert np.allclose(fitness, np.array([0, 2, 3]) + 1 / (2 + np.sqrt(0.5)))


def test_spea2_truncates_the_most_crowded():
    archive, _ = pareto.spea2_survival(line_front(0, 4, 4.5, 6, 10), 4)
    assert sorted(archive) == [0, 1, 3, 4]


@given(cost_tables, st.integers(1, 30))
def test_spea2_fills_the_archive_with_the_front_first(costs, size):
    archive, fitness = pareto.spea2_survival(costs, size)
    on_front = pareto.front_ranks(costs) == 0
    assert len(set(archive)) == min(size, len(costs))
    assert on_front[archive].sum() == (fitness < 1).sum() == min(size, on_front.sum())


def test_crowding_by_hand():
    crowding = pareto.crowding_distances(line_front(0, 1, 5, 10), np.zeros(4, int))
    assert np.allclose(crowding, [np.inf, 1.0, 1.8, np.inf])


def test_nsga2_orders_by_front_then_room_and_drops_repeats():
    costs = np.vstack([line_front(0, 1, 5, 10, 5), [(9, 9)]])
    assert pareto.nsga2_survival(costs, 6).tolist() == [0, 3, 2, 1, 5]


def test_pesa2_thins_the_fullest_cell():
    costs = line_front(0, 0.1, 0.2, 0.3, 5, 10)
    archive = pareto.pesa2_survival(costs, 3, 10, np.random.default_rng(0))
    assert sorted(archive)[1:] == [4, 5]


def test_pesa2_draws_cells_equally_often():
    costs = line_front(0, 0.1, 0.2, 10)
    parents = pareto.pesa2_parents(costs, 6000, 10, np.random.default_rng(0))
    assert np.allclose(np.bincount(parents) / 6000, [1 / 6, 1 / 6, 1 / 6, 1 / 2], atol=0.02)
