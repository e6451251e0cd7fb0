"""Recognise an input's format, and have the right reader turn it into documents."""

import os
import re
from collections.abc import Iterator
from importlib import import_module
from itertools import chain, islice

from corpus_tools.blocks import Record
from corpus_tools.document import Document, InputError
from corpus_tools.files.inputs import iter_inputs
from corpus_tools.files.unpacking import Input
from corpus_tools.limits import MAX_TEXT_CHARACTERS
from corpus_tools.structure.assembly import assemble

_ROOT_TAG = re.compile(
    r"(?:\s|<\?[^>]*>|<!--.*?-->)*+<(?:!DOCTYPE\s+)?(?:\w+:)?([A-Za-z][\w.-]*)", re.I | re.S
)
_HTML_TAGS = frozenset(
    ["html", "head", "body", "meta", "title", "div", "main", "section", "p", "h1"]
)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_MEDLINE = re.compile(r"\s*PMID- ")
_RIS = re.compile(r"^TY {1,2}- ", re.MULTILINE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_UNSUPPORTED = {
    b"\xd0\xcf\x11\xe0": "is an old or password-protected Office file; save it as plain .docx",
    b"{\\rtf": "is an RTF file; save it as .docx or plain text",
}


def parse_text(text: str, source: str = "<text>") -> Document:
    """Read plain text or Markdown. Each sentence's `start` and `end` index `text`."""
    from corpus_tools.readers.text import read

    try:
        if not text or text.isspace():
            raise InputError("is empty")
        return assemble(read(text), source)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def read_document(path: str | os.PathLike[str]) -> Document:
    """Read a file, in any supported format, that holds exactly one document."""
    documents = list(islice(chain.from_iterable(map(parse_input, iter_inputs([path]))), 2))
    if len(documents) > 1:
        raise InputError(f"{path}: holds more than one document, where one was expected")
    return documents[0]


def parse_input(item: Input) -> Iterator[Document]:
    """Yield an input's documents, of which there is at least one, or raise InputError.

    Records that cannot be used are reported in one error after all the others are yielded.
    """
    try:
        if item.error:
            raise InputError(item.error)
        yield from _documents(_records(item), item.name)
    except InputError as error:
        raise InputError(f"{item.name}: {error}") from None


def _documents(records: Iterator[Record], name: str) -> Iterator[Document]:
    first = list(islice(records, 2))
    if not first:
        raise InputError("holds no records")
    if len(first) == 1:
        yield assemble(first[0].blocks, name)
        return
    failures = []
    for number, record in enumerate(chain(first, records), 1):
        identifier = " ".join(record.identifier.split())[:100] or str(number)
        try:
            document = assemble(record.blocks, f"{name}#{identifier}")
        except InputError as error:
            failures.append(f"record {identifier} {error}")
        else:
            yield document
    if failures:
        others = f" (and {len(failures) - 1} more were skipped)" if failures[1:] else ""
        raise InputError(failures[0] + others)


def _records(item: Input) -> Iterator[Record]:
    data = item.data
    if not data or data.isspace():
        raise InputError("is empty")
    for signature, cause in _UNSUPPORTED.items():
        if data.startswith(signature):
            raise InputError(cause)
    is_wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    head = data[:4096].decode("utf-16" if is_wide else "utf-8-sig", errors="ignore")
    root = found[1].lower() if (found := _ROOT_TAG.match(head)) else ""
    if data.startswith(b"%PDF-") or (item.suffix == ".pdf" and b"%PDF-" in data[:1024]):
        return _read_with("pdf", data)
    if data.startswith(b"PK\x03\x04"):
        return _read_with("docx", data)
    if root in _HTML_TAGS or item.suffix in (".html", ".htm"):
        return _read_with("html", data)
    if root and (item.suffix not in (".txt", ".md") or "<?xml" in head or root == "article"):
        return _xml_records(data)
    if item.suffix in (".pdf", ".docx", ".xml", ".nxml"):
        raise InputError(f"is corrupt, or is not the {item.suffix[1:].upper()} its name says")
    return _text_records(data, head, item.suffix)


def _read_with(reader: str, data: bytes) -> Iterator[Record]:
    yield Record("", import_module(f"corpus_tools.readers.{reader}").read(data))


def _xml_records(data: bytes) -> Iterator[Record]:
    from corpus_tools.readers import bioc, jats, records
    from corpus_tools.readers.xml_tree import parse_xml

    root = parse_xml(data)
    if root.tag == "collection":
        return bioc.read_xml(root)
    if root.tag in ("PubmedArticleSet", "PubmedArticle", "PubmedBookArticle", "MedlineCitationSet"):
        return records.read_pubmed_xml(root)
    return jats.read_articles(root)


def _text_records(data: bytes, head: str, suffix: str) -> Iterator[Record]:
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON.match(head):
        from corpus_tools.readers import json_records

        return json_records.read(decode(data))
    is_ris = _RIS.search(head.replace("\r", "\n"))
    if is_ris or _MEDLINE.match(head):
        from corpus_tools.readers import records

        return (records.read_ris if is_ris else records.read_medline)(decode(data))
    if len(data) > 4 * MAX_TEXT_CHARACTERS:
        raise InputError(f"is longer than the limit of {MAX_TEXT_CHARACTERS:,} characters of text")
    from corpus_tools.readers.text import read

    return iter([Record("", read(decode(data), is_markdown=suffix in (".md", ".markdown")))])


def decode(data: bytes) -> str:
    """Decode UTF-8, UTF-16 or Windows-1252, dropping any byte order mark."""
    from charset_normalizer import from_bytes

    # Its measure of mess is turned off, as it prefers mojibake for 3% of UTF-8 articles.
    matches = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=16,
        threshold=100.0,
        preemptive_behaviour=False,
    )
    match = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    text = "\0" if match is None else str(match)
    if 100 * len(_CONTROL.findall(text, 0, 4096)) > min(len(text), 4096):
        raise InputError("is a binary file, or text in none of UTF-8, UTF-16 and Windows-1252")
    return text
