"""Plain text and Markdown, on a fictional study."""

import textwrap

import pytest

from corpus_tools import Input, parse_input, parse_text

TITLE = "Evening walks and sleep in older adults: a fictional trial"
ABSTRACT = ["Poor sleep is common.", "We randomized 80 adults.", "Sleep rose.", "Walks help."]
STRUCTURED = [
    part
    for pair in zip(["Background", "Methods", "Results", "Conclusions"], ABSTRACT, strict=True)
    for part in pair
]
INTRODUCTION = (
    "Insomnia troubles a third of older adults, and the usual drugs cause falls at night. "
    "Exercise is a cheap alternative that few trials have tested in people over seventy."
)
METHODS = (
    "We enrolled 80 adults at the Sjögren clinic and assigned half to walk every evening. "
    "A wrist-worn device recorded each night’s sleep for twelve weeks in both of the groups."
)
RESULTS = (
    "Walkers slept 34 minutes longer than controls by the end of the twelfth week of study. "
    "Table 1 shows that the gain was the same in women and men of every age that we enrolled."
)
DISCUSSION = (
    "An evening walk lengthened sleep about as much as the common hypnotic drugs are said to. "
    "The trial was short, so we cannot say whether the habit or its benefit will last."
)
BODY = [
    "Introduction", INTRODUCTION, "Methods", "Participants and devices", METHODS, "Results",
    RESULTS, "Figure 1. Sleep by week. Bars show the mean.", "Discussion", DISCUSSION,
]  # fmt: skip
BACK = [
    "Competing interests", "We have none.", "Authors’ contributions", "All wrote it.", "References",
    "1. Okoro A, Lind B. Walking. Invented J Sleep. 2019;4:1-9.",
]  # fmt: skip
ARTICLE = [TITLE, "A. Okoro, B. Lind", "Abstract", *STRUCTURED, "Keywords: sleep", *BODY, *BACK]
EXPECTED = [
    ("introduction", INTRODUCTION),
    ("methods", METHODS),
    ("results", RESULTS),
    ("discussion", DISCUSSION),
]


def shape(document):
    return [
        (section.kind, " ".join(sentence.text for sentence in paragraph))
        for section in document.sections
        for paragraph in section.paragraphs
    ]


def parse(parts):
    return parse_text("\n\n".join(parts))


@pytest.mark.parametrize("gap", ["\n\n", "\n"])
@pytest.mark.parametrize("width", [1000, 80, 62])
@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")],
)
def test_every_way_of_saving_gives_the_same_article(gap, width, encoding, line_end):
    text = gap.join(textwrap.fill(part, width) for part in ARTICLE).replace("\n", line_end)
    (document,) = parse_input(Input("a.txt", text.encode(encoding)))
    assert shape(document) == EXPECTED
    assert list(document.abstract) == ABSTRACT
    assert document.title.startswith(TITLE)
    assert document.sections[1].subheading == "Participants and devices"
    for sentence in document.sentences:
        source = text[sentence.start : sentence.end]
        assert "".join(source.split()) == "".join(sentence.text.split())


@pytest.mark.parametrize("text", ["Dose 5 µg ± 2°C.", "Größe—“α” ≥ 2 µm × 10⁶ †‡ is small."])
def test_symbols_do_not_mislead_the_decoder(text):
    for encoding in ("utf-8", "cp1252"):
        data = text.encode(encoding, errors="ignore")
        (document,) = parse_input(Input("a.txt", data))
        assert document.sentences[0].text.split() == data.decode(encoding).split()


@pytest.mark.parametrize("style", ["{upper}", "{number}. {name}", "{number} {upper}", "{name}:"])
def test_heading_styles(style):
    names = ["Introduction", "Methods", "Results", "Discussion"]
    parts = [
        style.format(name=part, upper=part.upper(), number=names.index(part) + 1)
        if part in names
        else part
        for part in BODY
    ]
    assert shape(parse(parts)) == EXPECTED


@pytest.mark.parametrize("body", [BODY, BODY[1:]], ids=["titled", "untitled introduction"])
@pytest.mark.parametrize(
    "front",
    [
        ["Abstract", " ".join(ABSTRACT)],
        ["Summary", " ".join(ABSTRACT)],
        ["Abstract: " + " ".join(ABSTRACT)],
        ["Abstract", *STRUCTURED],
        ["Abstract", *STRUCTURED, "Keywords", "sleep, walking"],
        STRUCTURED,
        ["Abstract", *(f"{a}: {b}" for a, b in zip(STRUCTURED[::2], ABSTRACT, strict=True))],
        [" ".join(f"{a.upper()}: {b}" for a, b in zip(STRUCTURED[::2], ABSTRACT, strict=True))],
    ],
)
def test_the_abstract_and_the_body_stay_apart(front, body):
    document = parse([TITLE, *front, *body])
    assert shape(document) == EXPECTED
    assert list(document.abstract) == ABSTRACT


def test_prose_above_the_introduction_is_the_abstract():
    document = parse([TITLE, " ".join(ABSTRACT), *BODY])
    assert (list(document.abstract), shape(document)) == (ABSTRACT, EXPECTED)


@pytest.mark.parametrize("abstract", [STRUCTURED, [" ".join(ABSTRACT)], ABSTRACT])
def test_a_lone_abstract_is_the_body(abstract):
    assert [s.text for s in parse([TITLE, "Abstract", *abstract]).sentences] == ABSTRACT


def test_a_short_paper_is_no_abstract():
    assert [sentence.text for sentence in parse(STRUCTURED).sentences] == ABSTRACT


@pytest.mark.parametrize(
    "lines",
    [
        ["Pain fell.", "Sleep improved.", "None died."],
        ["Pain fell.", "Pain fell.", "Pain fell."],
        ["Pain fell in most", "Sleep improved in some", "None died"],
        ["Results were mixed.", "Funding was public.", "Summary: it helps."],
        ["Pain fell.", "Appendix 2 lists them.", "Figure 1 shows it."],
        ["Results."],
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_headingless_text_loses_nothing(lines, gap):
    assert " ".join(s.text for s in parse_text(gap.join(lines)).sentences) == " ".join(lines)


def test_a_heading_directly_above_its_sentence():
    assert shape(parse_text("Results\nPain fell.")) == [("results", "Pain fell.")]
    assert shape(parse_text("Results\nwere mixed.")) == [("other", "Results were mixed.")]


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("Patients and Methods", "methods"),
        ("Methods/Design", "methods"),
        ("Experimental design and sample", "methods"),
        ("III. RESULTS & DISCUSSION", "results"),
        ("Case presentation", "results"),
        ("Discussion and conclusions", "discussion"),
        ("Concluding remarks", "conclusion"),
        ("Why we sleep", "other"),
    ],
)
def test_section_kinds(heading, kind):
    assert parse(["Introduction", INTRODUCTION, heading, RESULTS]).sections[1].kind == kind


def test_the_body_resumes_after_an_aside_and_after_the_references():
    document = parse(
        [
            *["Introduction", INTRODUCTION, "Results", RESULTS, "Discussion", DISCUSSION, *BACK],
            *["Methods", "Ethics statement", "All consented.", "Funding", "A charity paid."],
            *["Devices", METHODS, "Acknowledgements", "We thank all.", "Staff", "Ann helped."],
        ]
    )
    assert shape(document)[3:] == [("methods", "All consented."), ("methods", METHODS)]


def test_text_pasted_from_pages_loses_its_furniture():
    sentences = [
        f"Patient {'xyz'[n % 3] * (1 + n // 3)} slept well on the night of the visit."
        for n in range(70)
    ]
    lines = textwrap.wrap(" ".join(sentences), 50)
    for page, position in enumerate(range(60, 0, -18)):
        lines[position:position] = [str(9 - page), f"\fOkoro et al. Invented J 2019, 4:{page}"]
    assert [s.text for s in parse_text("\n".join(lines)).sentences] == [
        " ".join(sentence.split()) for sentence in sentences
    ]


def test_a_repeated_passage_is_no_running_head():
    text = "\n\n".join(textwrap.fill(part, 30) for part in ["Abstract", "It works.", *BODY * 4])
    assert shape(parse_text(text)) == EXPECTED * 4


def test_markdown():
    text = textwrap.dedent("""\
        # Walks and *sleep*

        ## Methods

        ### Results of the pilot

        We grew *E. coli* in **rich** [broth](https://example.org/a_b).[^1] We used 10<sup>6</sup>.

        | Dose | n |
        |---|---|

        ```python
        print("No. Not prose.")
        ```

        ![Sleep by week](sleep.png)

        Results
        -------

        - Pain fell by 2 * 3 points
        - The `sleep_score` rose

        [^1]: Okoro, 2019.
        """)
    document = parse_text(text)
    assert document.title == "Walks and sleep"
    assert shape(document) == [
        ("methods", "We grew E. coli in rich broth. We used 10⁶."),
        ("results", "Pain fell by 2 * 3 points"),
        ("results", "The sleep_score rose"),
    ]
    assert text[document.sentences[-1].start :].startswith("The `sleep_score`")
