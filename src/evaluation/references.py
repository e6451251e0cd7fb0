"""Pair articles with the files that hold their reference summaries."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from corpus_tools import Document, Input, InputError, iter_inputs
from corpus_tools.parsing import decode
from corpus_tools.prose.sentences import sentence_spans
from corpus_tools.runs.corpus import Work, read_documents

_TEXT_SUFFIXES = (".txt", ".text", ".md", ".markdown")
_TAGS = ("ref", "reference", "abstract", "summary")
_TAG = re.compile(rf"[._-](?:{'|'.join(_TAGS)})$")
_FOLDERS = frozenset([*_TAGS, "refs", "references", "abstracts", "summaries"])
_BREAK = re.compile(r"(?<=[.!?])[ \t]*\n|\n\s*\n")


def iter_cases(corpus: Path, references: Path | None) -> Iterator[Work]:
    """Stream a corpus. An article that has a reference file gets that text as its `abstract`.

    The reference of `NAME.txt` is `NAME.ref.txt`, `references/NAME.txt` or the like, or the file
    of that name under `references`.
    """
    files = None if references is None else _ReferenceFiles(references, takes_all=True)
    for item in iter_inputs(["-" if corpus == Path("-") else corpus]):
        if references is None:
            if item.suffix not in _TEXT_SUFFIXES:
                yield item
                continue
            # Only a corpus with text files is read twice.
            files = files or _ReferenceFiles(corpus, takes_all=False)
        assert files is not None
        if not files.holds(item):
            yield from files.paired(item, _key(item, corpus))
    if files is not None:
        yield from files.unclaimed()


def with_reference(document: Document) -> Document:
    """Return the document, or raise `InputError` unless it has both a body and a reference."""
    abstract = " ".join(document.abstract)
    if not re.search("[A-Za-z0-9]", abstract):
        raise InputError(f"{document.source}: has no abstract or reference file to score against")
    if abstract == " ".join(sentence.text for sentence in document.sentences):
        raise InputError(f"{document.source}: has only an abstract, and no body to summarize")
    return document


class _ReferenceFiles:
    """Reference files by the path, without suffixes, that their article would have."""

    def __init__(self, root: Path, *, takes_all: bool) -> None:
        self._is_required = takes_all
        self._files: dict[Path, list[Input]] = {}
        self._claimed: set[Path] = set()
        # A walk passes over files such as NAME.ref, as no article has such a suffix.
        tagged = sorted(path for path in root.rglob("*.*") if path.suffix[1:].lower() in _TAGS)
        for item in iter_inputs([root, *filter(Path.is_file, tagged)]):
            if item.error and item.name == str(root):
                if takes_all and not tagged:
                    raise InputError(f"{root}: {item.error}")
                continue
            own = _key(item, root)
            folder = own.parent.parent if own.parent.name in _FOLDERS else own.parent
            key = folder / _TAG.sub("", own.name)
            is_named_so = key != own and item.suffix in _TEXT_SUFFIXES
            if takes_all or is_named_so or item.suffix[1:] in _TAGS:
                self._files.setdefault(key, []).append(item)
        self._paths = {
            Path(item.name).absolute() for items in self._files.values() for item in items
        }

    def holds(self, item: Input) -> bool:
        return Path(item.name).absolute() in self._paths

    def paired(self, article: Input, key: Path) -> Iterator[Work]:
        found = next((k for k in (key, key.parent.parent / key.name) if k in self._files), None)
        if found is None:
            is_missing = self._is_required and not article.error
            yield InputError(f"{article.name}: has no reference file") if is_missing else article
            return
        self._claimed.add(found)
        try:
            abstract = _read_reference(self._files[found])
        except InputError as error:
            yield InputError(f"{article.name}: {error}")
            return
        for read in read_documents(article):
            yield replace(read, abstract=abstract) if isinstance(read, Document) else read

    def unclaimed(self) -> Iterator[InputError]:
        for key, items in self._files.items():
            if key not in self._claimed:
                yield InputError(f"{items[0].name}: is taken for a reference, but has no article")


def _key(item: Input, root: Path) -> Path:
    path = Path(root.name if item.name == str(root) else os.path.relpath(item.name, root))
    name = path.name.lower().rpartition(item.suffix or ".")[0] or path.name.lower()
    return Path(str(path.parent).lower(), name.removesuffix(".txt"))


def _read_reference(files: list[Input]) -> tuple[str, ...]:
    if len(files) > 1:
        raise InputError(f"has several references ({', '.join(f.name for f in files)}); keep one")
    try:
        if files[0].error:
            raise InputError(files[0].error)
        text = "\n".join(decode(files[0].data).splitlines())
    except InputError as error:
        raise InputError(f"its reference {files[0].name} {error}") from None
    # A line may be a sentence, a paragraph, or a wrapped part of either.
    passages = (" ".join(passage.split()) for passage in _BREAK.split(text))
    return tuple(
        passage[start:end] for passage in passages for start, end in sentence_spans(passage)
    )
