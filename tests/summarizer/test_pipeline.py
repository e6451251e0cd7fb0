import random
import tracemalloc
from dataclasses import replace

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_tools import InputError, read_document
from summarizer import summarize
from summarizer.options import METHODS

EVERY_WAY = [
    *({"method": method} for method in METHODS),
    *({"scoring": scoring} for scoring in ("h1", "h2", "h3")),
    {"theme_count": "svm-rank"},
    {"focus": "pain"},
]
every_way = pytest.mark.parametrize("way", EVERY_WAY, ids=str)


@every_way
def test_short_sentences_are_not_filtered_out(way):
    text = "Pain fell. Sleep improved. None died."
    assert summarize(text, ratio=1, **way).text == "Pain fell.\nSleep improved.\nNone died."
    assert len(summarize(text, ratio=0.3, **way).selected) == 1


@every_way
def test_a_repeated_sentence_is_given_once(way):
    assert summarize("Pain fell. Pain fell. Pain fell.", ratio=1, **way).text == "Pain fell."


@every_way
@pytest.mark.parametrize("words", [30, 100, 400])
def test_a_summary_fills_its_budget(example_article, way, words):
    assert 0.9 * words <= len(summarize(example_article, words=words, **way).text.split()) <= words


@every_way
def test_the_abstract_influences_nothing(example_article, way):
    document = read_document(example_article)
    other = replace(document, abstract=("Warfarin (TST) and headache matter most.",))
    assert summarize(document, **way) == summarize(other, **way)


@every_way
@given(
    st.lists(
        st.sampled_from(
            ["Pain", "fell", "aspirin", "It", "the", ".", ". ", "(", "7", "痛", "İ", "\n"]
        ),
        max_size=30,
    )
)
def test_any_text_gives_a_summary_or_a_clear_error(way, pieces):
    try:
        summary = summarize(" ".join(pieces), **way)
    except InputError:
        return
    ranks = sorted(sentence.rank for sentence in summary.sentences)
    assert ranks == list(range(1, len(ranks) + 1))
    assert summary.selected
    assert all(abs(sentence.score) < 1e9 for sentence in summary.sentences)


def test_sentences_lead_back_to_the_file(example_article):
    text = example_article.read_text(encoding="utf-8")
    summary = summarize(example_article, sentences="30%")
    assert len(summary.selected) == round(0.3 * len(summary.sentences))
    for sentence in summary.sentences:
        assert text[sentence.start : sentence.end].startswith(sentence.text[:15])


def test_a_short_summary_has_the_main_finding_and_conclusion(example_article):
    text = summarize(example_article, words=150).text
    assert "Delirium occurred in 37 patients" in text
    assert "reduced" in text
    assert "fictional randomised trial" not in text


def test_the_graph_is_a_networkx_graph(example_article):
    graph = summarize(example_article).graph
    assert isinstance(graph, nx.Graph)
    assert graph.has_edge("MESH:D008550", "MESH:D003693")  # Melatonin and Delirium


def test_prose_without_medical_concepts():
    text = (
        "The harbour bridge closed on Monday for urgent repairs. It rained. "
        "Engineers found that the harbour bridge has cracked girders and needs a year of repairs. "
        "A gull sat on a post. Ferries will carry commuters while the harbour bridge is closed. "
        "Somebody lost a hat."
    )
    assert "harbour bridge" in summarize(text, sentences=1).text


def test_cut_definitions_are_listed_outside_the_summary():
    text = "We measured total sleep time (TST) in bed. Mean TST rose by an hour. Nobody fell."
    summary = summarize(text, sentences=1, focus="rose")
    assert summary.text == "Mean TST rose by an hour."
    assert [entry[:2] for entry in summary.abbreviations] == [("TST", "total sleep time")]
    assert summarize(text, ratio=1).abbreviations == ()


@pytest.mark.parametrize("method", ["gtc", "lexrank"])
def test_ten_thousand_sentences_need_no_dense_matrix(example_article, method):
    rng = random.Random(0)
    words = [word for word in example_article.read_text(encoding="utf-8").split() if word.isalpha()]
    text = " ".join(
        f"Nurses {' '.join(rng.sample(words, 7)).lower()} there." for _ in range(10_000)
    )
    summarize("Pain fell.", method=method)
    tracemalloc.start()
    summary = summarize(text, method=method)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(summary.sentences) == 10_000
    assert peak < 10_000**2 * 4


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"ratio": 30}, "ratio must be above 0 and at most 1"),
        ({"ratio": float("nan")}, "ratio must be"),
        ({"ratio": 0.3, "words": 5}, "only one of"),
        ({"sentences": "200%"}, "sentences must be"),
        ({"method": "best"}, "method must be one of"),
        ({"theme_count": 0}, "theme_count must be"),
    ],
)
def test_wrong_options_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        summarize("Pain fell.", **arguments)
