from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.incidence import Incidence
from summarizer.options import Length
from summarizer.selection.budget import Budget, fill
from summarizer.selection.coverage import Coverage
from summarizer.selection.duplicates import DistinctSentences, Wordings
from summarizer.selection.readability import leans_back, passages_of
from summarizer.terms import Terms


def wordings(texts):
    return Wordings(Terms.of(texts), texts)


def singles(n):
    return [(index,) for index in range(n)]


def unrelated(n):
    return wordings([f"word{index}" for index in range(n)])


@pytest.mark.parametrize(
    ("length", "budget"),
    [
        (Length(), 30),
        (Length(ratio=0.29), 29),
        (Length(words=7), 7),
        (Length(sentences=4), 4),
        (Length(sentences="25%"), 3),
        (Length(sentences="1%"), 1),
    ],
)
def test_budgets(length, budget):
    assert length.budget(n_words=100, n_sentences=10) == budget


@given(st.lists(st.integers(1, 40), min_size=1, max_size=8), st.integers(0, 120), st.booleans())
def test_a_budget_is_filled_whenever_any_subset_could(costs, total, trims):
    n = len(costs)
    chosen = fill(singles(n), 0.3 ** np.arange(n), Budget(total, costs), unrelated(n), trims=trims)
    spent = sum(costs[index] for index in chosen)
    sums = {sum(subset) for n in range(len(costs)) for subset in combinations(costs, n + 1)}
    assert len(set(chosen)) == len(chosen) >= 1
    assert spent <= total or (len(chosen) == 1 and min(costs) > total)
    if any(0.9 * total <= reachable <= total for reachable in sums):
        assert spent >= 0.9 * total


def test_a_short_summary_is_mended_in_the_way_that_scores_best():
    scores, costs = np.array([9, 9, 8, 7, 1]), [22, 9, 12, 16, 9]
    assert fill(singles(5), scores, Budget(40, costs), unrelated(5), trims=True) == [0, 3]


def test_a_sentence_comes_with_its_context_or_not_at_all():
    passages = [(1, 2), (0,), (1,)]
    assert fill(passages, np.ones(3), Budget(10, [10, 6, 5]), unrelated(3)) == [0]
    assert fill(passages, np.ones(3), Budget(11, [10, 6, 5]), unrelated(3)) == [1, 2]


@pytest.mark.parametrize(("last_score", "total", "n_kept"), [(1, 55, 5), (9, 55, 6), (1, 58, 6)])
def test_filler_goes_only_if_the_budget_stays_filled(last_score, total, n_kept):
    scores = np.array([10] * 5 + [last_score])
    budget = Budget(total, [10] * 5 + [4])
    assert len(fill(singles(6), scores, budget, unrelated(6), trims=True)) == n_kept


@pytest.mark.parametrize(
    ("ending", "repeats"),
    [
        ("FELL BY 12 points after surgery!", True),
        ("clearly fell by 12 points after surgery.", True),
        ("fell by 14 points after surgery.", False),
        ("fell by 12 points after exercise.", False),
        ("rose by 12 points after surgery.", False),
        ("never fell by 12 points after surgery.", False),
    ],
)
def test_near_duplicates_must_report_the_same_finding(ending, repeats):
    start = "In the older treated patients the mean evening pain score "
    distinct = DistinctSentences(
        wordings([start + "fell by 12 points after surgery.", start + ending])
    )
    distinct.add(0)
    assert distinct.repeats(1) == repeats


@given(st.lists(st.sets(st.sampled_from("bcdfhjklmn"), min_size=1), min_size=2, max_size=8))
def test_the_duplicate_index_agrees_with_comparing_all_pairs(sets):
    distinct = DistinctSentences(wordings([" ".join(sorted(words)) for words in sets]))
    for index, words in enumerate(sets):
        expected = any(
            len(words & old) / len(words | old) >= (0.8 if words <= old or old <= words else 0.9)
            for old in sets[:index]
        )
        assert distinct.repeats(index) == expected
        distinct.add(index)


def coverage(rows, worth, passages=None, themes=None):
    sentence, item = np.array([(s, i) for s, row in enumerate(rows) for i in row]).T
    n = len(rows)
    return Coverage(
        Incidence.count(sentence, item, n, len(worth)),
        np.array(worth, float),
        np.zeros(n),
        np.ones(n),
        passages or singles(n),
        np.zeros((n, 0), bool) if themes is None else np.array(themes, bool),
    )


def test_covered_items_lose_their_worth():
    plan = coverage([[0, 1], [0], [2]], [[5, 1], [1, 0], [2, 0]])
    assert plan.order(Budget(2, [1, 1, 1])) == [(0,), (2,), (1,)]


def test_gain_is_weighed_against_length():
    assert coverage([[0], [1]], [[5], [3]]).order(Budget(10, [10, 5]))[0] == (1,)


def test_a_major_theme_is_represented_before_another_is_repeated():
    plan = coverage([[0], [1], [2]], [[5], [4], [1]], themes=[[1, 0], [1, 0], [0, 1]])
    assert plan.order(Budget(2, [1, 1, 1]))[:2] == [(0,), (2,)]


def test_a_leaning_sentence_pays_for_its_context():
    plan = coverage([[0], [1], [2]], [[0], [5], [3]], passages=[(0,), (0, 1), (2,)])
    assert plan.order(Budget(3, [1, 1, 1]))[:2] == [(2,), (0, 1)]


@pytest.mark.parametrize(
    ("text", "leans"),
    [
        ("Thus, pain fell.", True),
        ("This group slept longer.", True),
        ("(3) Is the dose safe?", True),
        ("however , they recovered .", True),
        ("In these patients pain fell.", True),
        ("It rose again.", True),
        ("This randomised trial shows that pain fell.", False),
        ("It is unknown whether pain falls.", False),
        ("In addition to pain, we measured sleep.", False),
        ("Second-line therapy failed.", False),
        ("Thusness is no word.", False),
    ],
)
def test_leaning_openers(text, leans):
    assert leans_back(text) == leans


def test_context_reaches_back_to_a_sentence_that_stands_alone():
    texts = ["Pain fell.", "However, it came back.", "This was brief.", "Sleep improved."]
    assert passages_of(texts) == [(0,), (0, 1), (0, 1, 2), (3,)]
