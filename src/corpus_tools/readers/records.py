"""Read bibliographic exports, one record at a time: PubMed XML, MEDLINE and RIS."""

import re
from collections.abc import Iterator

from corpus_tools.blocks import Block, Record, Role
from corpus_tools.document import InputError
from corpus_tools.readers.jats import flatten
from corpus_tools.readers.xml_tree import Element, text_of

_MEDLINE_FIELD = re.compile(r"([A-Z]{2,4})\s{0,2}[-–]\s?(.*)")
_RIS_FIELD = re.compile(r"([A-Z][A-Z\d])\s{1,2}[-–](?:\s(.*))?")


def read_pubmed_xml(root: Element) -> Iterator[Record]:
    """Yield each article or book chapter of a <PubmedArticleSet>."""
    for entry in root.iter("MedlineCitation", "BookDocument"):
        title = entry.find(".//ArticleTitle")
        parts = entry.iterfind(".//Abstract/AbstractText")
        yield _record(
            entry.findtext("PMID", ""),
            "" if title is None else text_of(flatten(title)),
            [text_of(flatten(part)) for part in parts],
        )


def read_medline(text: str) -> Iterator[Record]:
    """Yield each record of PubMed's tagged format, as in .nbib files."""
    for fields in _tagged(text, _MEDLINE_FIELD, "PMID"):
        yield _record(fields["PMID"], _first(fields, "TI", "BTI"), [_first(fields, "AB")])


def read_ris(text: str) -> Iterator[Record]:
    """Yield each record of a reference manager's export."""
    for fields in _tagged(text, _RIS_FIELD, "TY"):
        if "ER" not in fields:
            raise InputError("is a truncated RIS file: a record lacks its closing ER line")
        identifier = _first(fields, "AN", "DO", "ID")
        yield _record(identifier, _first(fields, "TI", "T1"), [_first(fields, "AB", "N2")])


def _tagged(text: str, field: re.Pattern[str], opening_tag: str) -> Iterator[dict[str, str]]:
    """Yield each record's fields. An untagged line continues the field before it."""
    fields: dict[str, list[str]] = {}
    value: list[str] = []
    for line in text.splitlines():
        if tagged := field.fullmatch(line.rstrip()):
            if tagged[1] == opening_tag:
                if opening_tag in fields:
                    yield {tag: " ".join(lines) for tag, lines in fields.items()}
                fields = {}
            value = fields.setdefault(tagged[1], [])
            line = tagged[2] or ""
        value.append(line.strip())
    if opening_tag in fields:
        yield {tag: " ".join(lines) for tag, lines in fields.items()}


def _first(fields: dict[str, str], *tags: str) -> str:
    return next((fields[tag] for tag in tags if fields.get(tag)), "")


def _record(identifier: str, title: str, abstract: list[str]) -> Record:
    paragraphs = [Block(Role.ABSTRACT, text) for text in abstract]
    return Record(identifier.strip(), [Block(Role.TITLE, title), *paragraphs])
