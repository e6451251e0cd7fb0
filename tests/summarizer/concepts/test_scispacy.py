"""Run by .ci/scispacy, in an environment of its own."""

import json
from importlib.util import find_spec

import pytest

from corpus_tools import InputError
from summarizer import summarize
from summarizer.concepts import Abbreviation, link_concepts
from summarizer.vocabulary import open_vocabulary

needs_scispacy = pytest.mark.skipif(not find_spec("scispacy"), reason="needs the scispacy extra")

ENTITIES = [
    ("C9000001", "Mitral Valve Stenosis", ["mitral stenosis"], ["T047"]),
    ("C9000002", "Multiple Sclerosis", ["MS"], ["T047"]),
    ("C9000003", "Zebrafenib", ["zebrafenib"], ["T121"]),
]
SENTENCES = [
    "Asthma was common in this fictional trial.",
    "Mitral stenosis (MS) was rare at the harbour clinic.",
    "Zebrafenibe eased MS at the harbour clinic.",
]


@pytest.fixture(scope="module")
def resources(tmp_path_factory):
    """A saved pipeline that finds entities, and a knowledge base."""
    import spacy

    folder = tmp_path_factory.mktemp("scispacy")
    nlp = spacy.blank("en")
    patterns = ["Mitral stenosis", "MS", "Zebrafenibe", "trial"]
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "E", "pattern": p} for p in patterns])
    nlp.to_disk(folder / "model")
    fields = ("concept_id", "canonical_name", "aliases", "types")
    lines = [json.dumps(dict(zip(fields, entity, strict=True))) for entity in ENTITIES]
    (folder / "kb.jsonl").write_text("\n".join(lines))
    return folder


@pytest.fixture
def configured(resources, monkeypatch):
    monkeypatch.setenv("SUMMARIZER_SCISPACY_MODEL", str(resources / "model"))
    monkeypatch.setenv("SUMMARIZER_SCISPACY_KB", str(resources / "kb.jsonl"))


def link(sentences):
    return link_concepts(sentences, open_vocabulary(), "scispacy")


@pytest.mark.skipif(find_spec("scispacy"), reason="the scispacy extra is installed")
def test_a_missing_extra_names_the_command():
    with pytest.raises(InputError, match=r"pip install 'ggc-summarizer\[scispacy\]'"):
        link(SENTENCES)


@needs_scispacy
def test_concepts_come_from_the_linker_and_the_abbreviation_detector(configured):
    linking = link(SENTENCES)
    assert [(SENTENCES[m.sentence][m.start : m.end], m.concept) for m in linking.mentions] == [
        ("Mitral stenosis", "C9000001"),
        ("MS", "C9000001"),
        ("harbour clinic", "LOCAL:harbour_clinic"),
        ("Zebrafenibe", "C9000003"),
        ("MS", "C9000001"),
        ("harbour clinic", "LOCAL:harbour_clinic"),
    ]
    assert linking.abbreviations == (Abbreviation("MS", "Mitral stenosis", 1),)
    stenosis = linking.concepts["C9000001"]
    assert (stenosis.types, stenosis.cui) == (("T047",), "C9000001")
    assert stenosis.parents == ("MESH:D006349",)  # Heart Valve Diseases


@needs_scispacy
@pytest.mark.parametrize("sentences", [[], ["Nothing is known."], ["The trial  ended.", ""]])
def test_text_without_links(configured, sentences):
    assert link(sentences).mentions == ()


@needs_scispacy
def test_a_summary_uses_the_links(configured):
    summary = summarize(" ".join(SENTENCES), sentences=1, linker="scispacy")
    assert summary.mentions["C9000001"] == 3
    assert summary.text in SENTENCES


@needs_scispacy
@pytest.mark.skipif(find_spec("en_core_sci_sm"), reason="the model is installed")
def test_a_missing_model_names_the_command(configured, monkeypatch):
    monkeypatch.delenv("SUMMARIZER_SCISPACY_MODEL")
    with pytest.raises(InputError, match=r"pip install .*en_core_sci_sm"):
        link(SENTENCES)


@needs_scispacy
@pytest.mark.parametrize("content", [None, "", "{", '{"id": 1}'])
def test_a_bad_knowledge_base_is_named(configured, monkeypatch, tmp_path, content):
    path = tmp_path / "bad.jsonl"
    if content is not None:
        path.write_text(content)
    monkeypatch.setenv("SUMMARIZER_SCISPACY_KB", str(path))
    with pytest.raises(InputError, match=r"bad\.jsonl: cannot load"):
        link(SENTENCES)
