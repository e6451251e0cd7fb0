"""Notes, articles with few headings, and text pasted from a PDF. The study is fictional."""

import json

import pytest

from corpus_tools import Input, parse_input, parse_text

TITLE = "Evening walks and sleep in older adults"
ABSTRACT = "Poor sleep is common. Walking lengthened it."
PARTS = [("Background", "Sleep is short."), ("Methods", "We walked."), ("Results", "It rose.")]
OPENING = [
    "Insomnia troubles a third of older adults, and the usual drugs cause falls at night.",
    "Exercise is a cheap alternative that few trials have tested in people over seventy.",
]
METHODS = "We enrolled 80 adults and assigned half of them to walk every evening."


def texts(text):
    return [sentence.text for sentence in parse_text(text).sentences]


@pytest.mark.parametrize(
    "abstract",
    [
        [ABSTRACT, "Keywords: sleep"],
        ["Abstract", "Poor sleep is common.", "Walking lengthened it.", "Keywords: sleep"],
        ["Abstract", *(f"{label}. {text}" for label, text in PARTS)],
        [f"{label.upper()} {text}" for label, text in PARTS],
        ["Poor sleep is common. Here we show that walking lengthens it."],
    ],
)
def test_abstract_ends_before_an_untitled_introduction(abstract):
    parts = [TITLE, *abstract, *OPENING, "Methods", METHODS]
    assert texts("\n\n".join(parts)) == [*OPENING, METHODS]


@pytest.mark.parametrize(
    "front", [["Abstract", ABSTRACT], ["A. Okoro, B. Lind", "Sleep Unit, Invented University."]]
)
def test_body_without_headings_is_told_from_the_front(front):
    assert texts("\n\n".join([TITLE, *front, *OPENING])) == OPENING


def test_main_headings_may_run_into_their_paragraphs():
    parts = [
        f"ABSTRACT: {ABSTRACT}",
        f"INTRODUCTION: {OPENING[0]}",
        f"METHODS: {METHODS}",
        "RESULTS: Sleep rose.",
        "REFERENCES: 1. Walking. 2. Sleeping.",
    ]
    text = "\n\n".join(parts)
    document = parse_text(text)
    assert [section.kind for section in document.sections] == ["introduction", "methods", "results"]
    assert [text[s.start : s.end] for s in document.sentences] == [
        OPENING[0],
        METHODS,
        "Sleep rose.",
    ]


@pytest.mark.parametrize(
    "lines",
    [
        ["Pain fell", "Sleep improved", "None died"],
        ["pain fell", "sleep improved", "none died"],
        ["no fever today", *OPENING],
        ["We did two things:", "1. Measured pain", "2. Counted falls", "All improved."],
        ["2019 was a bad year.", "2020 was worse.", "2021 was fine"],
        ["# of patients was 12.", "Pain fell."],
        ["Doses were low,10 mg at most.", "Of the men,45 smoked."],
    ],
)
def test_jotted_notes_lose_nothing(lines):
    assert texts("\n".join(lines)) == lines


@pytest.mark.parametrize(
    "interruption",
    [
        "Table 1 Sleep in each group\nGroup Before After\nWalk 6.1 6.7\nRest 6.0 6.1\nAll 6.1 6.4",
        "Fig. 1 Minutes of sleep in each of the twelve weeks, with\ntheir standard errors.",
        "* Correspondence: ada@example.org\nSleep Unit, Invented University\n© 2020 Okoro",
    ],
)
def test_pasted_page_reads_through_its_floats(interruption):
    document = parse_text(
        f"""RESEARCH ARTICLE
Evening walks and sleep
in older adults
Ada Okoro1, Ben Lind2
Abstract
{ABSTRACT}
Introduction
Insomnia troubles a third of older adults, and the usual
drugs cause falls at night. Exercise is a cheap alternative
{interruption}
that few trials have tested in people over seventy.
"""
    )
    assert document.title == TITLE
    assert [sentence.text for sentence in document.sentences] == OPENING


def test_markdown_entities_and_reference_links_keep_their_words():
    text = "# Walks\n\nH~2~O &amp; salt fell by [a third][ref].<br>\nIt was &lt; 6.\n\n[ref]: a.org"
    assert texts(text) == ["H2O & salt fell by a third.", "It was < 6."]


def test_a_list_of_sentences_is_no_caption():
    sentences = ["Table 3 . displays the doses .", "Pain fell ."]
    (document,) = parse_input(Input("a.json", json.dumps({"article_text": sentences}).encode()))
    assert [sentence.text for sentence in document.sentences] == sentences


def test_one_short_sentence_can_be_a_page_s_abstract():
    page = b'<div class="abstract">Walks help.</div><p>Pain fell.</p>'
    (document,) = parse_input(Input("a.html", page))
    assert document.abstract == ("Walks help.",)
    assert [sentence.text for sentence in document.sentences] == ["Pain fell."]
