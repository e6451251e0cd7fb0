import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_tools import InputError, parse_text
from corpus_tools.prose.sentences import sentence_spans


def texts(text):
    return [sentence.text for sentence in parse_text(text).sentences]


@pytest.mark.parametrize(
    "marked",
    [
        "Okoro et al. [2019] saw no effect.",
        "Okoro et al. (2019) saw no effect. ¦ Neither did Lind et al. ¦ We saw one.",
        "Some statins (e.g. Lipitor) raised ALT.",
        "Levels rose (Fig. 2b, c). ¦ They fell later (Suppl. Fig. S2).",
        "We grew E. coli and P. syringae pv. tomato overnight.",
        "Nets killed An. gambiae. ¦ Sprays killed An. funestus-like flies.",
        "All took vitamin D. ¦ Calcium was optional.",
        "Mice got 5 mg/kg i.v. twice daily.",
        "The drug was given i.v. ¦ Blood was drawn later.",
        "The gap held at p < 0.05. ¦ mTOR was unchanged.",
        "Use cat. no. 4512 as buffer.",
        "Cells were a gift from J. Smith of St. Louis. ¦ They grew well.",
        "The U.S. Food and Drug Administration agreed. ¦ 45 sites opened.",
        "All had MS. ¦ None had CF. ¦ β-blockers were allowed.",
        "Did pain fall? ¦ It did (see below. It is brief) in most.",
        'One said "I slept." ¦ Another did not.',
        "pain fell in group b. ¦ we grew e. coli (fig. 2) as okoro et al. did. ¦ 12 died.",
        "pain fell , e.g. at night . ¦ okoro et al . saw none ( fig . 2 ) . ¦ sleep improved .",
    ],
)
def test_boundaries(marked):
    assert texts(marked.replace(" ¦", "")) == marked.split(" ¦ ")


def test_a_missing_space_hides_no_boundary():
    sentences = ["It fell (P < 0.001).", "See Table 2.", "Figure 1 shows p.Val and Prof.Lind too."]
    assert texts("".join(sentences)) == sentences


def test_lower_cased_lines_are_sentences():
    lines = [
        "pain fell in the e. coli group .",
        "okoro et al . saw none ( p = 0.05 ) .",
        "all took vitamin d .",
        "mice got 5 mg / kg i.v .",
        "twelve slept longer",
    ]
    assert texts("\n".join(lines)) == lines


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Aspirin lowered the\nrisk of stroke.", "Aspirin lowered the risk of stroke."),
        ("We gave\nAspirin daily.", "We gave Aspirin daily."),
        ("An ische-\nmic stroke.", "An ischemic stroke."),
        ("A placebo-\ncontrolled trial.", "A placebo-controlled trial."),
        ("Both pre-\nand postnatal care.", "Both pre- and postnatal care."),
        ("We measured IL-\n6 in serum.", "We measured IL-6 in serum."),
        ("Co-payment is a co-\npayment.", "Co-payment is a co-payment."),
        ("A cost is a co-\nst.", "A cost is a cost."),
        ("Cystic ﬁbrosis hit 10⁶ cells.", "Cystic fibrosis hit 10⁶ cells."),
        ("41 We enrolled\n42 300 adults.", "We enrolled 300 adults."),
    ],
)
def test_wrapped_lines(text, expected):
    assert texts(text) == [expected]


def test_numbers_that_open_sentences_are_no_line_numbers():
    lines = ["12 patients died.", "13 patients left."]
    assert texts("\n".join(lines)) == lines


WORDS = st.sampled_from(["Pain", "fell", "e.g.", "(Fig.", "2)", "E.", "coli.", "mTOR", "?", "7.4"])


@given(st.lists(WORDS | st.text(max_size=3)).map(" ".join), st.booleans())
def test_spans_are_ordered_and_leave_out_no_letter(text, caseless):
    spans = sentence_spans(text, caseless=caseless)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    kept = "".join(text[start:end] for start, end in spans)
    assert list(filter(str.isalnum, kept)) == list(filter(str.isalnum, text))


@given(st.text(st.sampled_from("aB1 .\n\r-[]()#*,²\t\xad"), max_size=80))
def test_offsets_cover_the_wording(text):
    try:
        sentences = parse_text(text).sentences
    except InputError:
        return
    for sentence in sentences:
        source = iter(text[sentence.start : sentence.end])
        assert all(character in source for character in sentence.text.replace(" ", ""))
