import os
import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.concepts import GENERIC_TYPES, LOCAL_PREFIX, concepts_named, link_concepts
from summarizer.vocabulary import open_vocabulary


def link(*sentences):
    return link_concepts(sentences, open_vocabulary())


def named(*sentences, local=False):
    """Return (text, concept name) for the mentions of vocabulary concepts, or of local ones."""
    linking = link(*sentences)
    return [
        (sentences[m.sentence][m.start : m.end], linking.concepts[m.concept].name)
        for m in linking.mentions
        if m.concept.startswith(LOCAL_PREFIX) == local
    ]


def texts(*sentences, local=False):
    return [text for text, _ in named(*sentences, local=local)]


def test_tokens_with_digits_are_terms():
    text = "IL-6 p53 HbA1c COVID-19 BRCA1"
    assert texts(text) == texts(text.replace(" ", ", ")) == text.split()
    assert texts(text.lower()) == text.lower().split()


def test_an_invented_drug_links_to_no_entry():
    assert named("We gave zebrafenib.", "Zebrafenib was stopped.") == []


def test_only_capitals_match_an_acronym_that_is_a_word():
    assert texts("All children with ALL were seen; WAS was absent.") == ["children", "ALL", "WAS"]
    assert texts("Sleep aids those with AIDS.") == ["Sleep", "AIDS"]


def test_the_longest_name_wins():
    assert named("chronic kidney disease") == [
        ("chronic kidney disease", "Renal Insufficiency, Chronic")
    ]


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("Heart Failure", ["Heart failure", "heart failure", "HEART FAILURE", "heart-failure"]),
        ("Cystic Fibrosis", ["cystic ﬁbrosis", "cystic\xa0fibrosis"]),
        ("Interleukin-6", ["IL6", "IL‐6", "il - 6", "interleukin 6"]),
        ("Tumor Necrosis Factor-alpha", ["TNF-α", "TNFα", "tumour necrosis factor alpha"]),
        ("Parkinson Disease", ["Parkinson’s disease", "parkinson 's disease"]),
        ("Sjogren's Syndrome", ["Sjögren syndrome", "Sjo\u0308gren's syndrome"]),
        ("Biopsy", ["biopsy", "biopsies"]),
        ("Anemia", ["anaemia", "anaemias"]),
        ("Escherichia coli", ["E. coli"]),
        ("Breast Neoplasms", ["breast cancers"]),
    ],
)
def test_spellings_name_one_concept(name, spellings):
    assert named(*spellings) == [(spelling, name) for spelling in spellings]


def test_a_name_crosses_neither_punctuation_nor_sentences():
    assert texts("The kidney, stones aside, and the kidney", "Stones were few.") == ["kidney"] * 2


def test_plain_words_name_nothing():
    assert named("This work may not lead to a role for the table in our study.") == []


def test_a_local_definition_wins():
    found = named("Mitral stenosis (MS) is rare.", "MS causes dyspnoea.")
    assert found[1:] == [*[("MS", "Mitral Valve Stenosis")] * 2, ("dyspnoea", "Dyspnea")]
    assert named("Annual leaf spot (ALS) spread.", "ALS returned.") == []


def test_a_definition_works_in_lower_cased_text_without_claiming_plain_words():
    assert texts("mitral stenosis ( ms ) is rare .", "ms persists .")[1:] == ["ms", "ms"]
    assert texts("the odds ratio ( or ) rose or fell .") == ["odds ratio"]


def test_an_unknown_long_form_is_a_local_concept_and_keeps_its_head():
    sentences = ("Pale thin asthma (PTA) is rare.", "PTAs recur.")
    assert named(*sentences)[-1] == ("PTAs", "Asthma")
    assert named(*sentences, local=True) == [
        (text, "pale thin asthma") for text in ("Pale thin asthma", "PTA", "PTAs")
    ]


def test_context_chooses_the_sense():
    renal = named("The eGFR, urinalysis and diuresis were normal.")
    molecular = named("EGFR and the insulin receptor were bound.")
    assert renal[0] == ("eGFR", "Glomerular Filtration Rate")
    assert molecular[0] == ("EGFR", "ErbB Receptors")


def test_recurring_noun_phrases_become_local_concepts():
    sentences = (
        "Pain scores fell significantly with sham tDCS and XYZ-12 in this study.",
        "In this study the pain score fell significantly with sham tDCS, XYZ-12 or zebrafenib.",
    )
    assert texts(*sentences, local=True) == [
        *("Pain scores", "sham tDCS", "XYZ-12"),
        *("pain score", "sham tDCS", "XYZ-12"),
    ]
    assert {"LOCAL:pain_score", "MESH:D010146"} <= link(*sentences).concepts.keys()


def test_everyday_prose_has_local_concepts():
    sentences = ("The northern lighthouse is tall.", "Sailors watched the northern lighthouse.")
    assert texts(*sentences, local=True) == ["northern lighthouse"] * 2


def test_cited_authors_are_no_concepts():
    sentence = "As Okoro et al. saw (Brain and Vance-Okoro, 2019; Quill 2020), the brain grew."
    assert list(link(sentence, sentence).concepts) == ["MESH:D001921"]


def test_statistics_are_generic():
    concepts = link("The standard deviation (SD) and analysis of variance.").concepts.values()
    assert [GENERIC_TYPES.issuperset(c.types) and bool(c.types) for c in concepts] == [True, True]


@pytest.mark.parametrize(
    ("phrase", "narrower", "unrelated"),
    [
        ("antibiotics", "amoxicillin", "aspirin"),
        ("Heart diseases", "atrial fibrillation", "asthma"),
        ("beta blockers", "metoprolol", "amoxicillin"),
        ("cancer", "melanoma", "diabetes"),
    ],
)
def test_a_phrase_reaches_narrower_concepts(phrase, narrower, unrelated):
    vocabulary = open_vocabulary()
    (wanted,), (near,), (far,) = (
        concepts_named(text, vocabulary) for text in (phrase, narrower, unrelated)
    )
    assert wanted.id in vocabulary.broader(near.id)
    assert wanted.id not in vocabulary.broader(far.id)


PIECES = ["heart", "failure", "HF", "pain score", " ", " ", " (", ")", "'s", "-", "__", "İ", "\0"]
PIECES += ["Mitral stenosis (MS)", "MS", " et al", ", 2019)", "Okoro", "²", "\u0301", ". "]
SENTENCE = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=25).map("".join)


@given(st.lists(SENTENCE, max_size=5))
def test_any_text_gives_ordered_mentions_inside_their_sentences(sentences):
    linking = link(*sentences)
    assert {m.concept for m in linking.mentions} == linking.concepts.keys()
    assert all(0 <= m.start < m.end <= len(sentences[m.sentence]) for m in linking.mentions)
    assert all(a[:2] <= b[:2] for a, b in pairwise(linking.mentions))
    names = [m for m in linking.mentions if not m.concept.startswith(LOCAL_PREFIX)]
    assert all((a.sentence, a.end) <= (b.sentence, b.start) for a, b in pairwise(names))


def test_linking_is_repeatable_and_imports_nothing_heavy(example_article):
    script = (
        "import sys, pathlib, summarizer.concepts as c, summarizer.vocabulary as v\n"
        "lines = pathlib.Path(sys.argv[1]).read_text('utf-8').splitlines()\n"
        "print(ascii(c.link_concepts(lines, v.open_vocabulary())))\n"
        "assert not {'numba', 'scipy', 'sklearn', 'spacy'} & sys.modules.keys()"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script, example_article],
            env={**os.environ, "PYTHONHASHSEED": seed},
        )
        for seed in "12"
    )
    assert first == second
    assert b"MESH:" in first
