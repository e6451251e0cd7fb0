import json
import random
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from corpus_tools import parse_text
from summarizer.cli import main
from summarizer.topics import find_topics
from summarizer.topics.layout import place_documents

SUBJECTS = {
    "Asthma": ["asthma", "budesonide", "wheezing", "albuterol"],
    "Malaria": ["malaria", "artesunate", "parasitemia", "chloroquine"],
    "Osteoarthritis": ["osteoarthritis", "celecoxib", "arthralgia", "naproxen"],
}
SHARED = "Aspirin was not allowed for any of the patients during the whole trial."


def fictional_article(subject, number):
    rng = random.Random(f"{subject}{number}")
    disease, *others = SUBJECTS[subject]
    sentences = [
        f"In {rng.randrange(999)} patients with {disease}, {rng.choice(others)} mattered much more."
        for _ in range(6)
    ]
    return " ".join([*sentences, SHARED])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("papers")
    for size, subject in enumerate(SUBJECTS, 8):
        for number in range(size):
            (path / f"{subject}-{number}.txt").write_text(fictional_article(subject, number))
    return path


@pytest.fixture(scope="module")
def topic_map(folder):
    return find_topics(folder, words=60)


@pytest.mark.parametrize("clustering", ["ggc", "ants"])
def test_subjects_are_found_and_named_largest_first(folder, clustering):
    found = find_topics(folder, clustering=clustering)
    assert [topic.label.split(";")[0] for topic in found.topics] == list(SUBJECTS)[::-1]
    for document in found.documents:
        assert found.topics[document.topic].label.startswith(
            Path(document.source).stem.split("-")[0]
        )
        assert 0 <= document.x <= 1 and 0 <= document.y <= 1


def test_a_concept_shared_by_all_names_no_topic(topic_map):
    assert not any("Patients" in topic.label for topic in topic_map.topics)


def test_summaries_draw_on_several_sources_within_the_budget(topic_map):
    for topic in topic_map.topics:
        assert 54 <= sum(len(sentence.text.split()) for sentence in topic.sentences) <= 60
        assert len({sentence.document for sentence in topic.sentences}) >= 4
        for sentence in topic.sentences:
            assert sentence.document in topic.documents
            assert Path(sentence.source).read_text()[sentence.start : sentence.end] == sentence.text


def test_copies_form_one_topic_and_repeat_no_sentence():
    (topic,) = find_topics([parse_text(fictional_article("Asthma", 0))] * 5).topics
    texts = [sentence.text for sentence in topic.sentences]
    assert len(set(texts)) == len(texts) == 7


@pytest.mark.parametrize("clustering", ["ggc", "ants"])
@pytest.mark.parametrize("n_articles", [0, 1, 2, 3, 4])
def test_tiny_collections_keep_every_document(n_articles, clustering):
    texts = [fictional_article("Malaria", n) for n in range(n_articles)] + ["It was so."]
    found = find_topics(map(parse_text, texts), clustering=clustering)
    assert sorted(d for topic in found.topics for d in topic.documents) == list(range(len(texts)))
    assert all(topic.label and topic.sentences for topic in found.topics)
    if n_articles > 1:
        assert found.topics[-1].documents == (n_articles,)


@given(st.lists(st.integers(1, 60), min_size=1, max_size=12), st.integers(1, 5))
def test_topics_never_overlap_on_the_map(sizes, n_concepts):
    vectors = sparse.csr_array(np.random.default_rng(0).random((sum(sizes), n_concepts)))
    groups = np.split(np.arange(sum(sizes)), np.cumsum(sizes)[:-1])
    positions = place_documents(vectors, groups)
    for first, second in combinations(groups, 2):
        assert np.linalg.norm(positions[first, None] - positions[second], axis=2).min() > 1


def test_the_command_matches_the_function_and_lists_failures(folder, topic_map, tmp_path, capsys):
    output = tmp_path / "topics.json"
    assert main([str(folder), "missing.txt", "--topics", "--words=60", "-o", str(output)]) == 1
    assert "missing.txt" in capsys.readouterr().err
    record = json.loads(output.read_text())
    assert record["documents"] == [document._asdict() for document in topic_map.documents]
    summaries = ["\n".join(s.text for s in topic.sentences) for topic in topic_map.topics]
    assert [topic["summary"] for topic in record["topics"]] == summaries


@pytest.mark.parametrize("style", ["text", "markdown", "html"])
def test_each_format_gives_sources_and_keeps_markup_as_text(style, tmp_path, capsys):
    path = tmp_path / "trial.jsonl"
    record = {"title": "<img src=x>", "text": "Asthma eased <img src=y> in most of the patients."}
    path.write_text(json.dumps(record) + "\n")
    assert main([str(path), "--topics", "--format", style]) == 0
    out = capsys.readouterr().out
    assert "trial.jsonl:1" in out and "Asthma eased" in out
    assert ("<img src=" in out) == (style == "text")
