"""The Word reader, on files that python-docx writes. The study that they describe is fictional."""

import contextlib
import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

from corpus_tools import InputError, SectionKind, read_document
from corpus_tools.readers import docx as reader

TITLE = "Zebrafenib for night cramps"
ABSTRACT = "In this fictional trial zebrafenib made cramps rarer."
BODY = ["Night cramps disturb sleep.", "We counted cramps for a month.", "Cramps fell by half."]


def saved(manuscript):
    out = io.BytesIO()
    manuscript.save(out)
    return out.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "draft.docx").write_bytes(data)
        return read_document(tmp_path / "draft.docx")

    return read


def with_styles(manuscript, text, level):
    manuscript.add_heading(text, level)


def by_hand(manuscript, text, level):
    run = manuscript.add_paragraph().add_run(text)
    run.bold, run.italic = level < 2, level == 2


def draft(heading=with_styles):
    manuscript = docx.Document()
    heading(manuscript, TITLE, 0)
    manuscript.add_paragraph("A. Author, B. Author")
    for name, level, text in [
        ("Abstract", 1, ABSTRACT),
        ("Introduction", 1, BODY[0]),
        ("Methods", 1, ""),
        ("Diaries", 2, BODY[1]),
        ("Results", 1, BODY[2]),
    ]:
        heading(manuscript, name, level)
        manuscript.add_paragraph(text)
    return manuscript


@pytest.mark.parametrize("heading", [with_styles, by_hand])
def test_manuscript_has_its_parts(read, heading):
    manuscript = draft(heading)
    manuscript.add_table(1, 1).cell(0, 0).text = "This cell is no sentence of the body."
    manuscript.add_paragraph("Cramps were counted weekly.", style="Caption")
    heading(manuscript, "References", 1)
    manuscript.add_paragraph("Author A. Cramps are not rare. 2019.")
    document = read(saved(manuscript))
    assert (document.title, document.abstract) == (TITLE, (ABSTRACT,))
    assert [sentence.text for sentence in document.sentences] == BODY
    methods = document.sections[1]
    assert (methods.kind, methods.subheading) == (SectionKind.METHODS, "Diaries")


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


RAISED = '<w:vertAlign w:val="superscript"/>'


@pytest.mark.parametrize(
    ("middle", "expected"),
    [
        (run("10") + run("6", RAISED), "10⁶"),
        (f"<w:del><w:r><w:delText>5</w:delText></w:r></w:del><w:ins>{run('7')}</w:ins>", "7"),
        (f"<w:moveFrom>{run('5')}</w:moveFrom><w:hyperlink>{run('7')}</w:hyperlink>", "7"),
        (f"<w:r><w:instrText>ADDIN</w:instrText></w:r><w:sdt>{run('7')}</w:sdt>", "7"),
        (run("5", "<w:vanish/>") + '<w:r><w:sym w:char="F0B3"/></w:r>' + run("7"), "≥7"),
    ],
    ids=["superscript", "tracked change", "moved text", "field", "hidden text and symbol"],
)
def test_text_is_what_word_shows(read, middle, expected):
    manuscript = draft()
    paragraph = f"<w:p {nsdecls('w')}>{run('We saw ')}{middle}{run(' cells.')}</w:p>"
    manuscript.element.body.append(parse_xml(paragraph))
    assert read(saved(manuscript)).sentences[-1].text == f"We saw {expected} cells."


def test_truncated_file_is_refused(read):
    with pytest.raises(InputError, match=r"draft\.docx: .*truncated"):
        read(saved(draft())[:-500])


def test_expansion_is_limited(read, monkeypatch):
    monkeypatch.setattr(reader, "MAX_PART_BYTES", 1000)
    with pytest.raises(InputError, match="expands past the limit"):
        read(saved(draft()))


@given(st.integers(0, 10_000), st.binary(min_size=1, max_size=4))
def test_damaged_file_is_read_or_refused(position, damage):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as package:
        text = f"<w:document {nsdecls('w')}><w:p>{run(BODY[0])}</w:p></w:document>"
        package.writestr(zipfile.ZipInfo("word/document.xml"), text, zipfile.ZIP_DEFLATED)
    data = bytearray(out.getvalue())
    position %= len(data)
    data[position : position + len(damage)] = damage
    with contextlib.suppress(InputError):
        assert [block.text for block in reader.read(bytes(data))] in ([BODY[0]], [])
