import numpy as np
import pytest

from summarizer.concepts.model import Concept, Linking, Mention
from summarizer.graph import build_graph

CONCEPTS = {
    concept.id: concept
    for concept in (
        Concept("root", "Root", depth=1),
        Concept("branch", "Branch", parents=("root",), depth=2),
        Concept("class", "Class", parents=("branch",), depth=3),
        Concept("drug", "Drug", ("T121",), ("class",), ("far",), depth=4),
        Concept("disease", "Disease", ("T047",), ("branch",), depth=3),
        Concept("sign", "Sign", ("T184",)),
        Concept("far", "Far", ("T023",)),
        Concept("amount", "Amount", ("T081",)),
    )
}


class TinyVocabulary:
    def concept(self, identifier):
        return CONCEPTS[identifier]

    def type_pairs(self, relation):
        return frozenset({("T184", "T047")})


def graph_of(*sentences):
    mentions = [Mention(i, 0, 1, c) for i, line in enumerate(sentences) for c in line.split()]
    linking = Linking(tuple(mentions), {m.concept: CONCEPTS[m.concept] for m in mentions}, ())
    return build_graph(linking, len(sentences), TinyVocabulary())


def edges(graph):
    return {
        "-".join(sorted((a, b))): (data["relation"], data["weight"])
        for a, b, data in graph.to_networkx().edges(data=True)
    }


def test_each_kind_of_edge_has_its_weight():
    assert edges(graph_of("drug disease amount", "sign", "", "far")) == {
        "class-drug": ("is-a", 0.75),
        "disease-drug": ("co-occurs", 1),
        "disease-sign": ("associated", 1),
        "drug-far": ("related", 1),
    }


def test_salience_sums_edge_weights():
    nodes = graph_of("drug disease", "", "far drug").to_networkx().nodes
    assert nodes["drug"]["salience"] == pytest.approx(2.75)
    assert (nodes["drug"]["mentions"], nodes["class"]["mentions"]) == (2, 0)


def test_the_heavier_of_duplicate_edges_stays():
    assert edges(graph_of("drug class")) == {"class-drug": ("co-occurs", 1)}


def test_top_levels_stay_only_where_mentioned():
    assert set(graph_of("drug").to_networkx()) == {"drug", "class"}
    assert set(graph_of("branch").to_networkx()) == {"branch"}


def test_a_sentence_graph_holds_the_ancestors():
    graph = graph_of("drug", "sign")
    entries = zip(graph.ancestry.sentence, graph.ancestry.item, strict=True)
    assert {(s, graph.concepts[v].id) for s, v in entries} == {
        (0, "drug"),
        (0, "class"),
        (1, "sign"),
    }


@pytest.mark.parametrize("seed", range(10))
def test_random_graphs_are_symmetric_and_loopless(seed):
    rng = np.random.default_rng(seed)
    graph = graph_of(*(" ".join(rng.choice(list(CONCEPTS), rng.integers(5))) for _ in range(6)))
    matrix = np.zeros((len(graph.concepts),) * 2)
    matrix[graph.sources, graph.indices] = graph.weights
    assert (matrix == matrix.T).all()
    assert not matrix.diagonal().any()
    assert np.count_nonzero(matrix) == len(graph.weights)
