"""JATS, BioC, bibliographic exports and JSON corpora, on fictional studies."""

import json

import pytest

from corpus_tools import InputError, iter_inputs, parse_input, read_document


@pytest.fixture
def documents(tmp_path):
    def read(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content.encode(encoding))
        for item in iter_inputs([path]):
            yield from parse_input(item)

    return read


def jats(body, meta="", after=""):
    return (
        "<article><front><article-meta><title-group><article-title>On <italic>sleep</italic>"
        f"</article-title></title-group>{meta}</article-meta></front>"
        f"<body>{body}</body>{after}</article>"
    )


def texts(document):
    return [sentence.text for sentence in document.sentences]


def link(text):
    return f'<xref ref-type="bibr">{text}</xref>'


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<sup>18</sup>F-FDG rose in 10<sup>6</sup> cells.", ["¹⁸F-FDG rose in 10⁶ cells."]),
        ("Doses differed.<table-wrap><td>12</td><td>5</td></table-wrap>", ["Doses differed."]),
        ("One.<fig><caption><p>No.</p></caption></fig>Two.", ["One.", "Two."]),
        (f"Risk fell [{link(1)}, {link(2)}–{link(4)}].", ["Risk fell."]),
        (f"Risk fell.<sup>{link(1)},{link(2)}</sup> Cost rose.", ["Risk fell.", "Cost rose."]),
        (f"Risk fell{link('<sup>3–5</sup>')} by 5 ({link(6)}).", ["Risk fell by 5."]),
        (f"Risk fell\n      {link('[1]')},\n      {link('[2]')}\n   .", ["Risk fell."]),
        (f"Risk fell ({link('Okoro, 2019')}).", ["Risk fell (Okoro, 2019)."]),
        ("We saw:<list><list-item><p>Pain</p></list-item></list>", ["We saw:", "Pain"]),
        ("Both pre-\n and post<!-- x -->natal.", ["Both pre- and postnatal."]),
    ],
)
def test_jats_paragraphs(documents, markup, expected):
    (document,) = documents("a.xml", jats(f"<p>{markup}</p>"))
    assert texts(document) == expected


def test_jats_structure(documents):
    body = (
        "<p>Sleep matters.</p>"
        "<sec><title>Methods</title><sec><title>Assays</title><p>We measured.</p></sec></sec>"
        '<sec sec-type="results"><title>What we saw</title><p>Pain fell.</p></sec>'
        "<sec><title>Discussion</title><p>It works.</p>"
        "<sec><title>Conclusion</title><p>Walk.</p></sec></sec>"
        "<sec><title>Competing interests</title><p>None.</p></sec>"
    )
    meta = (
        '<abstract abstract-type="executive-summary"><p>A digest.</p></abstract>'
        "<abstract><sec><title>Aim</title><p>We tried. It worked.</p></sec></abstract>"
    )
    review = "<sub-article><body><p>A review.</p></body></sub-article>"
    (document,) = documents("a.nxml", jats(body, meta, review))
    assert (document.title, document.abstract) == ("On sleep", ("We tried.", "It worked."))
    assert texts(document) == ["Sleep matters.", "We measured.", "Pain fell.", "It works.", "Walk."]
    assert [(s.kind, s.heading, s.subheading) for s in document.sections] == [
        ("introduction", "", ""),
        ("methods", "Methods", "Assays"),
        ("results", "What we saw", ""),
        ("discussion", "Discussion", ""),
        ("conclusion", "Conclusion", ""),
    ]


def test_jats_set_in_a_namespace_and_utf_16(documents):
    article = jats("<p>Pain fell.</p>").replace("<article>", '<article xmlns="urn:jats">')
    found = documents("a.xml", f"<pmc-articleset>{article * 2}</pmc-articleset>", "utf-16")
    assert [texts(document) for document in found] == [["Pain fell."]] * 2


def test_xml_reads_no_other_file(documents, tmp_path):
    (tmp_path / "other.txt").write_text("private")
    (tmp_path / "broken.dtd").write_text("<!ENTITY loading this would fail")
    doctype = (
        f'<!DOCTYPE article SYSTEM "{tmp_path / "broken.dtd"}" '
        f'[<!ENTITY other SYSTEM "{tmp_path / "other.txt"}">]>'
    )
    (document,) = documents("a.xml", doctype + jats("<p>Pain &other;fell 2&ndash;3.</p>"))
    assert texts(document) == ["Pain fell 2–3."]


def pubmed_article(pmid, abstract):
    return (
        f'<PubmedArticle><MedlineCitation><PMID Version="1">{pmid}</PMID><Article><ArticleTitle>'
        f'On sleep.</ArticleTitle><Abstract><AbstractText Label="RESULTS">{abstract}</AbstractText>'
        "</Abstract></Article></MedlineCitation></PubmedArticle>\n"
    )


def bioc_passage(kind, text):
    return f'<passage><infon key="type">{kind}</infon><text>{text}</text></passage>'


ABSTRACTS = {"11": "Pain fell. Sleep rose.", "12": "None died."}
EXPORTS = {
    "a.xml": "<PubmedArticleSet>\n"
    + "".join(pubmed_article(*item) for item in ABSTRACTS.items())
    + "</PubmedArticleSet>",
    "a.nbib": "\nPMID- 11\nTI  - On\n      sleep.\nAB  - RESULTS: Pain fell.\n      Sleep rose.\n"
    "AU  - Okoro A\n\nPMID- 12\nTI  - On sleep.\nAB  - None died.\n",
    "ris.txt": "TY  - JOUR\nT1  - On sleep.\nN2  - Pain fell.\nSleep rose.\nAN  - 11\nER  - \n\n"
    "TY  - JOUR\nAN  - 12\nTI  - On sleep.\nAB  - None died.\nER  -\n",
    "bioc.xml": "<collection>"
    + "".join(
        f"<document><id>{pmid}</id>{bioc_passage('title', 'On sleep.')}"
        f"{bioc_passage('abstract', text)}</document>"
        for pmid, text in ABSTRACTS.items()
    )
    + "</collection>",
    "a.json": json.dumps(
        [{"id": pmid, "title": "On sleep.", "abstract": text} for pmid, text in ABSTRACTS.items()]
    ),
}


@pytest.mark.parametrize("name", EXPORTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_one_document_to_a_record(documents, name, encoding):
    found = list(documents(name, EXPORTS[name].replace("\n", "\r\n"), encoding))
    assert [document.source.rpartition("#")[2] for document in found] == ["11", "12"]
    assert [texts(document) for document in found] == [
        ["Pain fell.", "Sleep rose."],
        ["None died."],
    ]
    assert {document.title for document in found} == {"On sleep."}


def test_a_record_without_an_abstract_costs_only_itself(documents):
    found = documents("a.nbib", "PMID- 10\nTI  - A letter.\n" + EXPORTS["a.nbib"])
    assert [texts(next(found))[-1] for _ in range(2)] == ["Sleep rose.", "None died."]
    with pytest.raises(InputError, match=r"a\.nbib: record 10 has no body text or abstract"):
        next(found)


@pytest.mark.parametrize("name", ["a.xml", "ris.txt", "bioc.xml", "a.json"])
def test_a_truncated_export_is_reported(documents, name):
    with pytest.raises(InputError, match="truncated"):
        list(documents(name, EXPORTS[name][:-25]))


def test_read_document_wants_exactly_one(tmp_path):
    (tmp_path / "a.nbib").write_text(EXPORTS["a.nbib"])
    with pytest.raises(InputError, match="more than one document"):
        read_document(tmp_path / "a.nbib")


def test_bioc_full_text(documents):
    rows = [
        ("TITLE", "front", "On sleep"),
        ("ABSTRACT", "abstract_title_1", "Aim"),
        ("ABSTRACT", "abstract", "We tried."),
        ("METHODS", "title_1", "Methods"),
        ("METHODS", "title_2", "Assays"),
        ("METHODS", "paragraph", "We measured."),
        ("FIG", "fig_caption", "A plot."),
        ("REF", "ref", "A book."),
    ]
    passages = [{"infons": {"section_type": a, "type": b}, "text": c} for a, b, c in rows]
    collection = [{"documents": [{"id": "1", "passages": passages}]}]
    (document,) = documents("a.json", json.dumps(collection, indent=1))
    assert (document.title, document.abstract) == ("On sleep", ("We tried.",))
    assert (texts(document), document.sections[0].kind) == (["We measured."], "methods")


def test_an_abstract_repeated_in_a_records_text_stays_out_of_the_body(documents):
    text = "Abstract\nBackground\nWe tried.\nResults\nIt works.\nIntroduction\nPain \ud800 fell."
    (document,) = documents("a.jsonl", json.dumps({"abstract": "We tried.", "text": text}))
    assert texts(document) == ["Pain ? fell."]


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-16", "\r\n"), ("utf-8-sig", "\r")])
def test_json_lines_as_other_systems_save_them(documents, encoding, line_end):
    found = documents("a.jsonl", f'{{"text": "Pain fell."}}{line_end}' * 2, encoding)
    assert [texts(document) for document in found] == [["Pain fell."]] * 2


def test_summarization_corpus_keeps_its_sentences(documents):
    body = ["we gave vitamin d .", "e. coli grew . it died ."]
    plain = {"article_text": body, "abstract_text": ["<S> it works . </S>"]}
    sectioned = plain | {"section_names": ["methods", "results"], "sections": [body[:1], body[1:]]}
    first, second = documents("test.txt", f"{json.dumps(plain)}\n\n{json.dumps(sectioned)}\n")
    assert texts(first) == texts(second) == body
    assert first.abstract == ("it works .",)
    assert second.source.endswith("test.txt:3")
    assert [section.kind for section in second.sections] == ["methods", "results"]
