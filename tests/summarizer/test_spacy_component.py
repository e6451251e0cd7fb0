import pytest

spacy = pytest.importorskip("spacy")

from spacy.tokens import Doc, DocBin  # noqa: E402

import summarizer.spacy_component  # noqa: E402, F401
from summarizer import summarize  # noqa: E402
from summarizer.concepts import link_concepts  # noqa: E402
from summarizer.concepts.entities import entity_links, with_links  # noqa: E402
from summarizer.vocabulary import open_vocabulary  # noqa: E402


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("ggc_summarizer", config=config)
    return nlp


def test_the_summary_is_spans_of_the_body_within_the_budget(example_article):
    text = example_article.read_text("utf-8")
    doc = pipeline(words=120)(text)
    spans = doc.spans["summary"]
    body = summarize(text, method="lead").sentences
    assert 108 <= sum(len(span.text.split()) for span in spans) <= 120
    assert [span.start for span in spans] == sorted(span.start for span in spans)
    assert all(any(s.start <= span.start_char < s.end for s in body) for span in spans)
    assert len(spans.attrs["scores"]) == len(spans.attrs["themes"]) == len(spans)


def test_the_docs_own_sentences_are_used():
    nlp = pipeline(sentences=1, method="lead")
    words = ["Pain", "fell", ";", "sleep", "improved", "."]
    doc = Doc(nlp.vocab, words, sent_starts=[True, False, False, True, False, False])
    nlp.get_pipe("ggc_summarizer")(doc)
    assert [span.text for span in doc.spans["summary"]] == ["Pain fell ;"]


def test_a_heading_stays_out_of_a_span():
    doc = pipeline(ratio=1)("Methods\nWe gave aspirin.\n\nResults\nPain fell.\n")
    assert [span.text for span in doc.spans["summary"]] == ["We gave aspirin.", "Pain fell."]


@pytest.mark.parametrize("text", ["", " \n", "...", "References\n"])
def test_a_doc_without_a_body_has_no_summary(text):
    doc = pipeline()(text)
    assert list(doc.spans["summary"]) == []


def test_entity_links_make_themes():
    nlp, text = pipeline(ratio=1), "Zorbex eased it. They then stopped Quillex."
    assert nlp(text).spans["summary"].attrs["themes"] == [None, None]
    nlp.add_pipe("entity_ruler", first=True).add_patterns(
        [{"label": "DRUG", "pattern": name, "id": "D001241"} for name in ("Zorbex", "Quillex")]
    )
    first, second = nlp(text).spans["summary"].attrs["themes"]
    assert first == second is not None


def test_links_replace_only_the_mentions_that_they_overlap():
    doc = pipeline()("Nothing. Heart failure worsened asthma.")
    doc.ents = [doc.char_span(9, 14, "ORGAN", kb_id="Q1"), doc.char_span(32, 38, "DISEASE")]
    sentences, vocabulary = list(doc.sents), open_vocabulary()
    dictionary = link_concepts([span.text for span in sentences], vocabulary)
    linking = with_links(dictionary, entity_links(doc, sentences, {}, vocabulary))
    assert linking.mentions == ((1, 0, 5, "Q1"), (1, 23, 29, "MESH:D001249"))


def test_pipeline_and_result_can_be_saved(tmp_path):
    pipeline(sentences="50%", method="lead").to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    stored = DocBin(docs=[nlp("Pain fell. Sleep improved.")]).to_bytes()
    (doc,) = DocBin().from_bytes(stored).get_docs(nlp.vocab)
    assert [span.text for span in doc.spans["summary"]] == ["Pain fell."]


def test_a_wrong_setting_is_refused_at_once():
    with pytest.raises(ValueError, match="ratio must be"):
        pipeline(ratio=30)


def test_a_fragment_without_letters_stays_with_its_sentence():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("ggc_summarizer", config={"ratio": 1.0})
    doc = nlp("Levels rose (Fig. 2). Pain fell.")
    assert [span.text for span in doc.spans["summary"]] == ["Levels rose (Fig. 2).", "Pain fell."]
