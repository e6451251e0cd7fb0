from itertools import product
from string import ascii_lowercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_metric import PyRouge
from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenizers import DefaultTokenizer

from evaluation.oracle import greedy_oracle
from evaluation.rouge import Reference, rouge, tokenize
from summarizer.options import Length

PEER = RougeScorer(["rouge1", "rouge2", "rougeLsum"], use_stemmer=True)
WORDS = ["a", "b", "c", "Dying", "die", "doses", "dose,", "IL-6", "types2", "µg", "İ", "—", "\n"]
STARTS = ["dy", "generat", "generati", "generalis", "generali", "powerf", "depende", "dependa"]
texts = st.lists(st.sampled_from(WORDS), max_size=90).map(" ".join)


@settings(max_examples=300)
@given(texts, texts)
def test_scores_equal_rouge_score(summary, reference):
    ours = rouge(summary, reference)
    for measure, theirs in PEER.score(reference, summary).items():
        expected = (theirs.recall, theirs.precision, theirs.fmeasure)
        assert ours[measure] == pytest.approx(expected, abs=1e-9)


def test_stems_equal_rouge_scores_for_every_ending():
    endings = map("".join, product(ascii_lowercase + "1", repeat=2))
    text = " ".join(f"{start}{end}" for end in endings for start in STARTS)
    assert tokenize(text) == DefaultTokenizer(use_stemmer=True).tokenize(text)


@given(texts, texts)
def test_su4_equals_rouge_metric(summary, reference):
    peer = PyRouge(rouge_n=(), rouge_l=False, rouge_su=True, skip_gap=4)
    theirs = peer.evaluate_tokenized([[tokenize(summary)]], [[[tokenize(reference)]]])["rouge-su4"]
    assert rouge(summary, reference)["rougeSU4"] == pytest.approx([theirs[key] for key in "rpf"])


@pytest.mark.parametrize(
    ("summary", "reference", "recall", "precision"),
    [
        ("a b c", "a b d", 0.6, 0.6),
        ("a b c", "d e c", 0, 0),
        ("a x x x x b", "a b", 1, 0.1),
        ("a x x x x x b", "a b", 0.5, 1 / 26),
    ],
)
def test_su4_counts_as_the_perl_script(summary, reference, recall, precision):
    assert rouge(summary, reference)["rougeSU4"][:2] == pytest.approx((recall, precision))


def test_lsum_ignores_the_order_of_sentences():
    assert rouge(["pain fell", "sleep improved"], "sleep improved\npain fell")["rougeLsum"].f1 == 1


@pytest.mark.parametrize(
    ("length", "expected"),
    [
        (Length(words=6), [1, 3]),
        (Length(words=1), [1]),
        (Length(sentences=1), [4]),
        (Length(ratio=1), [0, 1, 2, 3, 4]),
    ],
)
def test_oracle_takes_new_bigrams_within_the_budget(length, expected):
    sentences = [
        "We enrolled adults.",
        "Pain fell sharply.",
        "Pain fell sharply.",
        "Sleep improved too.",
        "In the end pain fell sharply and sleep improved in all.",
    ]
    reference = Reference(["Pain fell sharply.", "Sleep improved."])
    assert greedy_oracle(sentences, reference, length) == expected
