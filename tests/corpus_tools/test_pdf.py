"""The PDF reader, on pages typeset here. The study that they describe is fictional."""

import contextlib
import io
import textwrap
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfgen.canvas import Canvas

from corpus_tools import InputError, SectionKind, read_document
from corpus_tools.readers import pdf
from corpus_tools.readers.pdf.glyphs import spell_ligatures

TITLE = "Zebrafenib for night cramps in a fictional trial"
ABSTRACT = [
    "Night cramps are common, and it is not known whether zebrafenib can prevent them.",
    "We found that cramps were rarer with the drug than with placebo in all of the age groups.",
]
LEFT, RIGHT, TOP = 50, 310, 740


def prose(subject, count=4):
    endings = [
        "was noted at the first visit",
        "was lower after the second week",
        "was not changed by the evening dose",
        "was similar in both of the clinics",
        "was checked by a nurse who was blinded",
        "was higher than we expected",
    ]
    return [f"The {subject} {ending}." for ending in endings[:count]]


def at(x, y, text, font="Times-Roman", size=10):
    return [(x, y, text, font, size)]


def column(x, y, sentences, font="Times-Roman", size=10, width=52):
    lines = textwrap.wrap(" ".join(sentences), width, break_on_hyphens=False)
    return [(x, y - 1.2 * size * row, line, font, size) for row, line in enumerate(lines)]


def section(x, y, heading, sentences, **type_):
    return at(x, y, heading, "Helvetica-Bold", 12) + column(x, y - 18, sentences, **type_)


def typeset(*pages, **options):
    out = io.BytesIO()
    canvas = Canvas(out, invariant=True, **options)
    for page in pages:
        for item in page:
            if callable(item):
                item(canvas)
            else:
                x, y, text, font, size = item
                canvas.setFont(font, size)
                canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()
    return out.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(*pages, **options):
        path = tmp_path / "trial.pdf"
        path.write_bytes(pages[0] if isinstance(pages[0], bytes) else typeset(*pages, **options))
        return read_document(path)

    return read


def texts(document):
    return [sentence.text for sentence in document.sentences]


def opening(*abstract):
    return [
        *at(LEFT, 790, "INVENTED MEDICINE", "Helvetica", 22),
        *at(LEFT, TOP, TITLE, "Helvetica-Bold", 18),
        *at(LEFT, 715, "A. Author, B. Author and C. Author", size=11),
        *abstract,
        *section(LEFT, 560, "Introduction", prose("pain")),
        *section(LEFT, 460, "Methods", prose("dose")),
        *section(RIGHT, 560, "Results", prose("score", 6)),
    ]


BODY = prose("pain") + prose("dose") + prose("score", 6)


@pytest.mark.parametrize(
    "order",
    [lambda item: 0, lambda item: (-item[1], item[0]), lambda item: (-item[0], item[1])],
    ids=["by column", "row by row", "backwards"],
)
def test_left_column_is_read_to_its_end_however_it_is_drawn(read, order):
    document = read(sorted(opening(), key=order))
    assert texts(document) == BODY
    kinds = [SectionKind.INTRODUCTION, SectionKind.METHODS, SectionKind.RESULTS]
    assert [part.kind for part in document.sections] == kinds


@pytest.mark.parametrize(
    "abstract",
    [
        section(LEFT, 680, "Abstract", ABSTRACT, width=110),
        section(LEFT, 680, "A B S T R A C T", ABSTRACT, size=8, width=110),
        column(LEFT, 680, ["Summary:", *ABSTRACT], width=110),
        column(LEFT, 680, ABSTRACT, "Helvetica-Bold", 9, width=100),
        section(LEFT, 690, "Abstract", [])
        + section(LEFT, 665, "Background", ABSTRACT[:1], font="Helvetica", size=9, width=100)
        + section(LEFT, 620, "Results", ABSTRACT[1:], font="Helvetica", size=9, width=100),
    ],
    ids=["heading", "letter-spaced", "run-in label", "type alone", "structured"],
)
def test_title_and_abstract_stay_out_of_the_body(read, abstract):
    document = read(opening(*abstract))
    assert (document.title, list(document.abstract), texts(document)) == (TITLE, ABSTRACT, BODY)


def test_sentence_runs_past_furniture_and_floats_onto_the_next_page(read):
    def furniture(number):
        return [
            *at(LEFT, 815, f"Invented Medicine, volume 3, page {number}"),
            *at(300, 40, str(number)),
            *at(LEFT, 25, f"Downloaded from example.org by guest {'ab'[number - 1]} in 2020"),
        ]

    first = column(LEFT, 100, [*prose("gait", 2), "The risk of a fall was lower in the ische-"])
    second = [
        *column(LEFT, TOP, ["Figure 1. The cramps that were counted in each week of the trial."]),
        *column(LEFT, 690, ["mic group than in the others.", *prose("sleep")]),
        *column(LEFT, 80, ["This footnote was set in type that is smaller than that."], size=7),
    ]
    document = read(section(LEFT, TOP, "Results", prose("pain", 6)) + first + furniture(1),
                    second + furniture(2))  # fmt: skip
    joined = "The risk of a fall was lower in the ischemic group than in the others."
    assert texts(document) == [*prose("pain", 6), *prose("gait", 2), joined, *prose("sleep")]
    assert [sentence.page for sentence in document.sentences] == [1] * 9 + [2] * 4


def test_pages_that_open_alike_keep_their_text(read):
    weeks = [prose(f"pain in week {week}", 6) for week in (1, 2)]
    assert texts(read(*(column(LEFT, TOP, week) for week in weeks))) == weeks[0] + weeks[1]


@pytest.mark.parametrize("caption", ["Table 1. Cramps in each group.", "Table 1"])
def test_table_in_the_body_type_and_references_are_left_out(read, caption):
    rows = [("Group", "Results", "Reference"), ("Placebo was given", "12", "5"), ("Drug", "7", "9")]
    cells = [
        item
        for row, values in enumerate(rows)
        for place, value in enumerate(values)
        for item in at(LEFT + (0, 120, 180)[place], 600 - 14 * row, value)
    ]
    page = [
        *section(LEFT, TOP, "Results", prose("pain", 6)),
        *at(LEFT, 620, caption),
        *cells,
        *at(LEFT, 550, "Values are means of the weeks that were counted."),
        *column(LEFT, 510, prose("sleep")),
        *section(LEFT, 400, "References", ["1. Author A. Cramps are not rare. 2019;3:1-9."]),
    ]
    assert texts(read(page)) == prose("pain", 6) + prose("sleep")


def styled(x, y, *pieces):
    def draw(canvas):
        line = canvas.beginText(x, y)
        for text, font, size, rise in pieces:
            line.setFont(font, size)
            line.setRise(rise)
            line.textOut(text)
        canvas.drawText(line)

    return [draw]


def test_superscripts_are_kept_unless_they_cite(read):
    words = ["", "18", "F-FDG uptake rose in 10", "6", " cells. Risk fell.", "12,13", " It rose."]
    pieces = [
        (text, "Times-Roman", *((7, 4) if i % 2 else (10, 0))) for i, text in enumerate(words)
    ]
    document = read(section(LEFT, TOP, "Results", prose("pain")) + styled(LEFT, 640, *pieces))
    assert texts(document)[4:] == ["¹⁸F-FDG uptake rose in 10⁶ cells.", "Risk fell.", "It rose."]


def test_run_in_heading_is_told_from_a_name_in_italics(read):
    def line(y, italic, rest):
        return styled(LEFT, y, (italic, "Times-Italic", 10, 0), (rest, "Times-Roman", 10, 0))

    page = [
        *section(LEFT, TOP, "Methods", prose("dose")),
        *line(640, "Cell culture.", " All of the flasks were kept warm."),
        *line(610, "E. coli", " DH5 was grown in each of them overnight."),
    ]
    last = read(page).sections[-1]
    assert (last.kind, last.subheading) == (SectionKind.METHODS, "Cell culture")
    assert [sentence.text for part in last.paragraphs for sentence in part] == [
        "All of the flasks were kept warm.",
        "E. coli DH5 was grown in each of them overnight.",
    ]


def test_methods_in_small_print_are_body(read):
    page = [
        *section(LEFT, TOP, "Results", prose("pain", 6) + prose("sleep", 6)),
        *section(LEFT, 500, "Methods", prose("dose", 3), font="Helvetica", size=8),
    ]
    assert texts(read(page))[12:] == prose("dose", 3)


@pytest.mark.parametrize("apart", [True, False])
def test_line_numbers_are_removed(read, apart):
    page = []
    for number, (x, y, text, *type_) in enumerate(column(LEFT, TOP, prose("pain", 6)), start=41):
        numbered = (
            at(20, y, str(number)) + at(x, y, text) if apart else at(x, y, f"{number} {text}")
        )
        page += [(*item[:3], *type_) for item in numbered]
    assert texts(read(page)) == prose("pain", 6)


def test_text_that_the_page_does_not_show_is_ignored(read):
    def unseen(canvas):
        canvas.beginForm("figure", 0, 0, 100, 100)
        canvas.setFont("Times-Roman", 10)
        canvas.drawString(LEFT, 640, "This line was cropped out of a figure that is shown.")
        canvas.endForm()
        canvas.doForm("figure")
        canvas.setFillGray(1)
        canvas.drawString(LEFT, 610, "This line is white and was not meant to be read at all.")
        canvas.setFillGray(0)
        canvas.rotate(90)
        canvas.drawString(300, -30, "This banner is turned and it runs along the margin.")

    assert texts(read([*column(LEFT, TOP, prose("pain", 6)), unseen])) == prose("pain", 6)


def test_text_at_an_impossible_position_is_ignored(read):
    def lost(canvas):
        canvas.addLiteral(f"{'9' * 30}.0 0 0 1 0 0 cm " * 3)
        canvas.drawString(LEFT, 600, "This line was thrown off the page.")

    assert texts(read([*column(LEFT, TOP, prose("pain", 6)), lost])) == prose("pain", 6)


def test_page_stored_on_its_side_is_read_as_it_is_shown(read):
    def turn(canvas):
        canvas.setPageRotation(90)
        canvas.translate(842, 0)
        canvas.rotate(90)

    assert texts(read([turn, *opening()], pagesize=(842, 842))) == BODY


def test_unnamed_ligatures_are_spelled():
    broken = "signi\0cant e\0ect, \0rst in\0uenza, su\0cient cuto\0 \0 5"
    assert spell_ligatures(broken) == "significant effect, first influenza, sufficient cutoff  5"


def test_short_abstract_in_the_body_type_ends_at_the_introduction(read):
    page = [
        *at(LEFT, 780, TITLE, "Helvetica-Bold", 18),
        *section(LEFT, 700, "Abstract", ABSTRACT),
        *section(LEFT, 600, "Introduction", prose("pain")),
        *section(LEFT, 500, "Methods", prose("dose")),
    ]
    document = read(page, encrypt=StandardEncryption("", ownerPassword="owner"))
    assert list(document.abstract) == ABSTRACT
    assert texts(document) == prose("pain") + prose("dose")


def test_structured_abstract_may_have_an_unusual_heading(read):
    page = [
        *at(LEFT, 780, TITLE, "Helvetica-Bold", 18),
        *at(LEFT, 730, "Abstract", "Helvetica-Bold", 12),
        *section(LEFT, 700, "Objective", ABSTRACT[:1]),
        *section(LEFT, 640, "Population", prose("town", 2)),
        *section(LEFT, 580, "Results", ABSTRACT[1:]),
        *section(LEFT, 500, "Introduction", prose("pain")),
    ]
    assert texts(read(page)) == prose("pain")


def test_headings_are_found_in_a_file_with_one_type_and_no_gaps(read):
    lines = ["Methods", "We walked.", "Results", "Pain fell."]
    page = [item for row, line in enumerate(lines) for item in at(LEFT, TOP - 12 * row, line)]
    assert texts(read(page)) == lines[1::2]


def test_wide_cells_of_prose_are_left_out(read):
    page = [
        *section(LEFT, TOP, "Results", prose("pain", 6), width=110),
        *at(LEFT, 660, "Table 1. What the participants said."),
        *at(LEFT, 640, "Sleep"),
        *column(LEFT + 65, 640, prose("night"), width=104),
        *column(LEFT, 580, prose("sleep", 6), width=110),
    ]
    assert texts(read(page)) == prose("pain", 6) + prose("sleep", 6)


def bomb(layers=1):
    stream = b" " * 60_000_000
    for _ in range(layers):
        stream = zlib.compress(stream, 1)
    head = b"%PDF-1.4\n1 0 obj\n<</Filter[" + b"/FlateDecode" * layers + b"]>>\nstream\n"
    return head + stream + b"\nendobj\n%%EOF"


def encrypted_bomb():
    page = [lambda canvas: canvas.addLiteral(" " * 51_000_000)]
    return typeset(page, encrypt=StandardEncryption("", ownerPassword="owner"), pageCompression=1)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: typeset([lambda canvas: canvas.rect(9, 9, 400, 600, fill=1)]), "scanned"),
        (lambda: typeset(column(LEFT, TOP, prose("cover")), [], [], []), "scanned"),
        (lambda: typeset(opening(), encrypt="secret"), "locked"),
        (lambda: typeset(opening())[:-400], "truncated"),
        (lambda: b"%PDF-1.7\nnothing of use", "corrupt"),
        (lambda: typeset(*[[]] * 2001), "2,001 pages"),
        (bomb, "expands past"),
        (lambda: bomb(layers=2), "expands past"),
        (encrypted_bomb, "expands past"),
    ],
)
def test_unusable_file_is_named_with_the_cause(read, make, cause):
    with pytest.raises(InputError, match=rf"^\S*trial\.pdf: .*{cause}"):
        read(make())


@given(
    st.lists(
        st.tuples(
            st.integers(0, 12).map(lambda step: 40 * step),
            st.integers(0, 20).map(lambda step: 12 * step),
            st.sampled_from([*prose("pain", 2), "Abstract", "Methods", "Table 1", "7", ".", "- "]),
            st.sampled_from(["Times-Roman", "Times-Bold", "Symbol"]),
            st.sampled_from([1, 7, 10, 10, 18]),
        ),
        max_size=40,
    )
)
def test_any_arrangement_is_read_or_refused_and_invents_no_words(items):
    with contextlib.suppress(InputError):
        blocks = pdf.read(typeset(items[::2], items[1::2]))
        found = "".join(block.text for block in blocks)
        assert found.count("pain") <= sum("pain" in item[2] for item in items)
