"""Inputs that no speed was tuned to: the trial reports of articles/findings, in every format."""

import json
from collections.abc import Iterator
from functools import cache
from html import escape
from itertools import islice
from pathlib import Path

import docx
import pypdfium2
from lxml import etree

from benchmarks.data import data_path
from benchmarks.plain_text import render_plain_text
from corpus_tools import Document, Input, iter_inputs, parse_input

_PDF_PAGES = list(range(1, 7))


@cache
def trials(count: int) -> list[Input]:
    return list(islice(iter_inputs([data_path("articles/findings.tar.xz")]), count))


def lengths(quick: bool) -> dict[str, int]:
    """Name the small and the large document, by how many articles each is made of."""
    return {"1 article": 1} if quick else {"1 article": 1, "10 articles in one": 10}


def joined_jats(count: int) -> bytes:
    """Return one article with the bodies of several, so that it is long without repeating."""
    first, *others = (etree.fromstring(item.data) for item in trials(count))
    for other in others:
        first.find("body").extend(other.find("body"))
    return etree.tostring(first)


def paragraphs(document: Document) -> Iterator[str]:
    for section in document.sections:
        for paragraph in section.paragraphs:
            yield " ".join(sentence.text for sentence in paragraph)


def body_text(item: Input) -> str:
    """Return the clean text that sumy needs, as it cannot tell a body from the references."""
    return "\n\n".join(paragraphs(next(parse_input(item))))


def write_formats(count: int, folder: Path) -> dict[str, Path]:
    """Save one document in each format. In bibliographic exports it is one long abstract."""
    jats = joined_jats(count)
    texts = list(paragraphs(next(parse_input(Input("article.xml", jats)))))
    line = " ".join(texts)

    def each(template: str) -> str:
        return "".join(template.format(escape(text)) for text in texts)

    contents = {
        "Text": ("txt", render_plain_text(jats)),
        "Wrapped text": ("80.txt", render_plain_text(jats, width=80)),
        "Markdown": ("md", "# Trial\n\n## Results\n\n" + "\n\n".join(texts)),
        "JATS": ("xml", jats.decode()),
        "HTML": ("html", f"<html><body><article>{each('<p>{}</p>')}</article></body></html>"),
        "JSON Lines": ("jsonl", json.dumps({"text": "\n\n".join(texts)})),
        "BioC JSON": ("json", json.dumps({"passages": [{"text": text} for text in texts]})),
        "BioC XML": (
            "bioc.xml",
            f"<collection><document>{each('<passage><text>{}</text></passage>')}"
            "</document></collection>",
        ),
        "PubMed XML": (
            "pubmed.xml",
            f"<PubmedArticle><MedlineCitation><Abstract>{each('<AbstractText>{}</AbstractText>')}"
            "</Abstract></MedlineCitation></PubmedArticle>",
        ),
        "MEDLINE": ("nbib", f"PMID- 1\nAB  - {line}\n"),
        "RIS": ("ris", f"TY  - JOUR\nAB  - {line}\nER  - \n"),
    }
    files = {"Word": folder / "article.docx", "PDF": folder / "article.pdf"}
    _write_word(texts, files["Word"])
    _write_pdf(count, files["PDF"])
    for name, (suffix, content) in contents.items():
        files[name] = folder / f"article.{suffix}"
        files[name].write_text(content, encoding="utf-8")
    return files


def _write_word(texts: list[str], path: Path) -> None:
    manuscript = docx.Document()
    for text in texts:
        manuscript.add_paragraph(text)
    manuscript.save(str(path))


def _write_pdf(copies: int, path: Path) -> None:
    """Repeat six pages from the body of a publisher's PDF."""
    pdfs = map(pypdfium2.PdfDocument, sorted(data_path("formats/pdf").glob("*.pdf")))
    source = next(pdf for pdf in pdfs if len(pdf) == 12)
    joined = pypdfium2.PdfDocument.new()
    for _ in range(copies):
        joined.import_pages(source, _PDF_PAGES)
    joined.save(path)
