import networkx as nx
import numpy as np
import pytest

from corpus_tools import read_document
from summarizer import summarize
from summarizer.scoring.baselines import lexrank, word_frequency
from summarizer.terms import Terms


def test_lexrank_equals_pagerank_of_the_dense_similarity_graph(example_article):
    terms = Terms.of([sentence.text for sentence in read_document(example_article).sentences])
    counts = np.zeros((len(terms.lengths), len(terms.keys)))
    np.add.at(counts, (terms.sentence, terms.ids), 1)
    vectors = (counts * np.log((len(counts) + 1) / (counts > 0).sum(axis=0)))[:, ~terms.is_stop]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    expected = nx.pagerank(nx.DiGraph(vectors @ vectors.T > 0.1), weight=None, tol=1e-9)
    assert lexrank(terms) == pytest.approx(list(expected.values()), abs=1e-5)


def test_word_frequency_averages_the_content_words():
    terms = Terms.of(["The pain fell.", "Pains rose.", "It was so."])
    assert word_frequency(terms).tolist() == [1.5, 1.5, 0]


def test_lead_takes_the_first_sentences(example_article):
    summary = summarize(example_article, sentences=3, method="lead")
    assert summary.selected == summary.sentences[:3]


def test_random_depends_on_the_seed_alone(example_article):
    first, again, other = (summarize(example_article, method="random", seed=s) for s in (1, 1, 2))
    assert first.text == again.text != other.text
