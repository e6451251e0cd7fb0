"""Read BioC, the text miners' exchange format, as XML or JSON."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from corpus_tools.blocks import Block, Record, Role
from corpus_tools.document import InputError
from corpus_tools.readers.xml_tree import Element
from corpus_tools.structure.headings import Matter, interpret

_Passage = tuple[Mapping[str, Any], str]

# Values of the section_type key in NCBI's full texts, which mark everything else as well.
_BODY_SECTIONS = frozenset(["", "INTRO", "METHODS", "RESULTS", "DISCUSS", "CONCL", "CASE"])
_NOT_PROSE = ("fig", "table", "ref", "footnote")


def read_xml(collection: Element) -> Iterator[Record]:
    """Yield each document of a <collection>."""
    for document in collection.iter("document"):
        passages = (
            (
                {infon.get("key"): infon.text for infon in passage.iterfind("infon")},
                passage.findtext("text")
                or " ".join(text.text or "" for text in passage.iterfind("sentence/text")),
            )
            for passage in document.iterfind("passage")
        )
        yield Record(document.findtext("id", ""), list(_blocks(passages)))


def read_json(document: Mapping[str, Any]) -> Record:
    """Return one item of a collection's "documents"."""
    try:
        passages = [
            (
                dict(passage.get("infons") or {}),
                "".join(passage.get("text") or "")
                or " ".join(sentence["text"] for sentence in passage.get("sentences") or ()),
            )
            for passage in document["passages"]
        ]
    except (AttributeError, KeyError, TypeError, ValueError):
        raise InputError("is not valid BioC: its passages are malformed") from None
    return Record(str(document.get("id") or ""), list(_blocks(passages)))


def _blocks(passages: Iterable[_Passage]) -> Iterator[Block]:
    open_headings: list[str] = []
    for infons, text in passages:
        kind = str(infons.get("type") or "").lower()
        section = str(infons.get("section_type") or "").upper()
        # Auto-CORPus gives a passage's headings as keys rather than as passages.
        headings = [
            str(infons[key]) for key in ("section_title_1", "section_title_2") if infons.get(key)
        ]
        outer = headings[0] if headings else ""
        if (kind in ("title", "front") and section in ("", "TITLE")) or outer == "document title":
            yield Block(Role.TITLE, text)
        elif (
            "abstract" in kind
            or section == "ABSTRACT"
            or interpret(outer).matter is Matter.ABSTRACT
        ):
            if "title" not in kind:
                yield Block(Role.ABSTRACT, text)
        elif section in _BODY_SECTIONS and not kind.startswith(_NOT_PROSE):
            for level, heading in enumerate(headings, 1):
                if headings[:level] != open_headings[:level]:
                    yield Block(Role.HEADING, heading, level)
            open_headings = headings
            if kind.startswith("title"):
                yield Block(Role.HEADING, text, 1 if kind in ("title", "title_1") else 2)
            else:
                yield Block(Role.PARAGRAPH, text)
