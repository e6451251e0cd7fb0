"""Real PDFs and saved pages against the JATS of the same articles."""

import re
from collections import Counter
from itertools import pairwise

import pytest

from corpus_tools import read_document


def agreement(found, truth):
    """The lower of bigram precision and recall."""
    words = (re.findall(r"[a-z0-9]+", " ".join(texts).lower()) for texts in (found, truth))
    ours, theirs = (Counter(pairwise(sequence)) for sequence in words)
    return (ours & theirs).total() / max(ours.total(), theirs.total())


@pytest.mark.parametrize("kind", ["pdf", "html"])
def test_body_and_abstract_agree_with_jats(shared_data, kind):
    paths = sorted((shared_data / "formats" / kind).glob("*.xml"))
    assert paths
    for path in paths:
        found, truth = read_document(path.with_suffix(f".{kind}")), read_document(path)
        bodies = ([sentence.text for sentence in each.sentences] for each in (found, truth))
        assert agreement(*bodies) >= 0.95, path.name
        assert agreement(found.abstract, truth.abstract) >= 0.9, path.name


def test_manuscript_reads_the_same_from_word_and_from_a_browsers_pdf(shared_data):
    paths = (shared_data / "formats" / "other" / f"deep-rules.{kind}" for kind in ("pdf", "docx"))
    bodies = ([sentence.text for sentence in read_document(path).sentences] for path in paths)
    assert agreement(*bodies) >= 0.99
