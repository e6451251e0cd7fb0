"""Read JSON: BioC collections, and the records of summarization corpora."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any

from corpus_tools.blocks import SENTENCE_END, Block, Record, Role
from corpus_tools.document import InputError
from corpus_tools.limits import check_node_count
from corpus_tools.readers import bioc, text

_BODY_KEYS = ("article_text", "article", "text", "body", "full_text", "document", "content")
_ABSTRACT_KEYS = ("abstract_text", "abstract", "summary", "reference")
_ID_KEYS = ("article_id", "id", "pmcid", "pmid", "doi")
_NOT_BLANK = re.compile(r"\S")
_SENTENCE_TAG = re.compile(r"</?S>")


def read(source: str) -> Iterator[Record]:
    """Yield the records of an object, a BioC collection, or a list of either."""
    check_node_count(source.count("{") + source.count("["))
    for item in chain.from_iterable(map(_objects, _values(source))):
        for record in _objects(item.get("documents") or item.get("PubTator3") or item):
            yield bioc.read_json(record) if "passages" in record else _corpus_record(record)


def _values(source: str) -> Iterator[object]:
    """Yield each JSON value, of which a corpus has one to a line."""
    decoder = json.JSONDecoder()
    has_surrogates = "\\ud" in source or "\\uD" in source
    end = 0
    while start := _NOT_BLANK.search(source, end):
        try:
            value, end = decoder.raw_decode(source, start.start())
            if has_surrogates:
                # JSON can spell half of a pair, which could not be printed later.
                value = json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
        except RecursionError:
            raise InputError("is JSON nested too deeply") from None
        except ValueError as error:
            raise InputError(f"is truncated or corrupt JSON ({error})") from None
        yield value


def _objects(value: object) -> list[dict[str, Any]]:
    items: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(item, dict) for item in items):
        raise InputError("is JSON, but not an object or a list of objects")
    return items


def _corpus_record(record: Mapping[str, Any]) -> Record:
    fields = {key.lower(): value for key, value in record.items()}
    if not any(key in fields for key in (*_BODY_KEYS, *_ABSTRACT_KEYS, "sections")):
        raise InputError(
            'is JSON with no article in it: expected BioC, or a key such as "text" or "abstract"'
        )
    blocks = []
    if title := _text(fields, "title"):
        blocks.append(Block(Role.TITLE, title))
    if abstract := _SENTENCE_TAG.sub("", _text(fields, *_ABSTRACT_KEYS)):
        blocks.append(Block(Role.ABSTRACT, abstract))
    identifier = next((str(fields[key]) for key in _ID_KEYS if fields.get(key)), "")
    return Record(identifier, blocks + _body(fields))


def _body(fields: Mapping[str, Any]) -> list[Block]:
    names, sections = fields.get("section_names"), fields.get("sections")
    if isinstance(names, list) and isinstance(sections, list) and len(names) == len(sections) > 0:
        blocks: list[Block] = []
        for name, sentences in zip(names, sections, strict=True):
            blocks += (
                Block(Role.HEADING, _joined(name), 1),
                Block(Role.PARAGRAPH, _joined(sentences)),
            )
        return blocks
    body = _text(fields, *_BODY_KEYS)
    return [Block(Role.PARAGRAPH, body)] if body.endswith(SENTENCE_END) else text.read(body)


def _text(fields: Mapping[str, Any], *keys: str) -> str:
    return next((_joined(fields[key]) for key in keys if fields.get(key)), "")


def _joined(value: object) -> str:
    """Return a string, or a list of sentences as one paragraph that is already split."""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        is_sentences = sum(map(len, value)) < 400 * len(value)
        value = "".join(item + (SENTENCE_END if is_sentences else "\n\n") for item in value)
    if not isinstance(value, str):
        raise InputError("has a JSON field that should be text, or a list of sentences, but is not")
    return value
