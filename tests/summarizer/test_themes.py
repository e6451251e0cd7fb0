from itertools import combinations

import numpy as np
import pytest

from summarizer import summarize
from summarizer.concepts.model import Concept, Linking, Mention
from summarizer.graph import build_graph
from summarizer.scoring.votes import largest_remainder, theme_quotas, vote_scores
from summarizer.selection.budget import Budget
from summarizer.selection.duplicates import Wordings
from summarizer.terms import Terms
from summarizer.themes.partition import Partition
from summarizer.themes.search import find_themes
from summarizer.vocabulary import open_vocabulary


def graph_of(sentences):
    """Each character is a concept, and vertices are numbered in order of appearance."""
    mentions = [Mention(i, 0, 1, c) for i, line in enumerate(sentences) for c in line]
    concepts = {m.concept: Concept(m.concept, m.concept) for m in mentions}
    return build_graph(Linking(tuple(mentions), concepts, ()), len(sentences), open_vocabulary())


def clusters(partition):
    names = np.array([concept.id for concept in partition.graph.concepts])
    return {"".join(sorted(names[partition.labels == t])) for t in range(partition.n_themes)}


def test_votes_of_a_hand_computed_sentence():
    graph = graph_of(["abcdef", "abcf"])
    partition = Partition.of(graph, np.array([0, 0, 0, 0, 1, 1]), np.array([1, 0, 0, 0, 1, 0]) > 0)
    assert partition.votes[1].tolist() == [2, 0.5]
    assert vote_scores("h2", partition)[1] == 2
    assert vote_scores("h3", partition)[1] == 0.75


def test_largest_remainder():
    assert largest_remainder(np.array([5, 3, 2]), 4) == [2, 1, 1]


def test_h1_takes_from_themes_in_proportion_to_their_size():
    sentences = ["abcd", "abc", "ab", "a", "ef", "e"]
    partition = Partition.of(graph_of(sentences), np.array([0, 0, 0, 0, 1, 1]))
    wordings = Wordings(Terms.of(sentences), sentences)
    assert theme_quotas(partition, Budget(3, [1] * 6), wordings)[:3] == [(0,), (1,), (4,)]


@pytest.mark.parametrize("method", ["ggc", "gtc"])
def test_joined_cliques_separate_without_being_told_k(method):
    graph = graph_of(["abcde", "fghij", "klmno", "ef", "jk"])
    assert clusters(find_themes(graph, method, 0)) == {"abcde", "fghij", "klmno"}


def test_hub_sets_gather_their_neighbours():
    first, second = "abcdefghijklmnopqrst", "ABCDEFGHIJKLMNOPQRST"
    stars = [side[:2] + leaf for side in (first, second) for leaf in side[2:]]
    partition = find_themes(graph_of([*stars, "tT", "z"]), "hubs", 0)
    assert clusters(partition) == {first, second}
    assert partition.in_hub_set.sum() == 4
    assert partition.labels[-1] == -1


def test_the_top_hub_forms_a_set_where_none_survives():
    graph = graph_of(["ab", "ac", "ad", "ef", "eg"])
    assert clusters(find_themes(graph, "hubs", 0)) == {"abcd"}


def test_a_synonym_changes_no_score():
    text = "Aspirin prevented {}. Statins lowered cholesterol. Aspirin caused bleeding."
    one, other = (
        [s.score for s in summarize(text.format(name), scoring="h3").sentences]
        for name in ("myocardial infarction", "heart attack")
    )
    assert one == other


@pytest.mark.parametrize("count", [1, 3, 6])
def test_the_user_may_fix_the_number_of_themes(example_article, count):
    assert len(summarize(example_article, theme_count=count).themes) == count


def test_themes_are_disjoint_and_say_what_the_article_is_about(example_article):
    summary = summarize(example_article)
    assert sum(theme.weight for theme in summary.themes) == pytest.approx(1)
    assert "melatonin" in summary.themes[0].label.lower()
    for one, other in combinations(summary.themes, 2):
        assert not set(one.concepts) & set(other.concepts)
    assert summary.graph.nodes["MESH:D008550"]["theme"] == 0
