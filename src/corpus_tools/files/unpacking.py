"""Turn one file into inputs, through compression, archives and corpora, never touching the disk."""

import io
import lzma
import re
import zlib
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import IO, NamedTuple

from corpus_tools.document import InputError
from corpus_tools.files.names import is_wanted, printable, suffix_of
from corpus_tools.files.streams import CHUNK_BYTES, Budget, ExpansionError, Tap, pieces, read_whole
from corpus_tools.limits import MAX_ARCHIVE_LAYERS, MAX_EXPANSION, check_file_size

_COMPRESSION = re.compile(rb"(?P<gzip>\x1f\x8b)|(?P<lzma>\xfd7zXZ\x00)|(?P<bz2>BZh\d1AY)")
_JSON_LINES = (".jsonl", ".ndjson")
_PUBMED_RECORD = re.compile(rb"(?=<Pubmed(?:Book)?Article[\s>])")
_PMID = re.compile(rb"<PMID[^>]{0,40}>(\d{1,12})<")
# What a line counts for, so that millions of empty ones are refused as well.
_LINE_BYTES = 400


class Input(NamedTuple):
    """A file, archive member or corpus record: its bytes, or why they could not be read."""

    name: str
    data: bytes = b""
    error: str = ""
    suffix: str = ""


class _Entry(NamedTuple):
    """A stream to unpack. `size` is 0 where unknown, and `report` hears of every byte read."""

    name: str
    suffix: str
    source: IO[bytes]
    size: int
    report: Callable[[int], None] | None
    layers: int


def unpack(name: str, source: IO[bytes], size: int) -> Iterator[Input]:
    """Yield the inputs in a file of `size` bytes, or in a pipe if that is 0."""
    budget = Budget()
    budget.earn(size)
    try:
        entry = _Entry(name, suffix_of(name), source, size, None if size else budget.earn, 0)
        yield from _guarded(entry, budget)
    except ExpansionError:
        yield Input(name, error=f"expands to more than {MAX_EXPANSION} times its size, the limit")


def at_least_one(name: str, inputs: Iterator[Input]) -> Iterator[Input]:
    """Make an error of a folder or archive that has nothing to read."""
    yield next(inputs, Input(name, error="holds no file of a supported type, such as .txt or .pdf"))
    yield from inputs


def failure(name: str, error: Exception) -> Input:
    """Return the input that reports why reading failed."""
    if isinstance(error, InputError):
        return Input(name, error=str(error))
    if isinstance(error, FileNotFoundError):
        return Input(name, error="no such file or folder")
    if isinstance(error, OSError) and error.strerror:
        return Input(name, error=f"cannot be read ({error.strerror.lower()})")
    return Input(name, error=f"is truncated or corrupt ({' '.join(str(error).split())[:200]})")


def _guarded(entry: _Entry, budget: Budget) -> Iterator[Input]:
    try:
        yield from _inputs(entry, budget)
    except (OSError, EOFError, ValueError, OverflowError, zlib.error, lzma.LZMAError) as error:
        yield failure(entry.name, error)


def _inputs(entry: _Entry, budget: Budget) -> Iterator[Input]:
    if entry.layers > MAX_ARCHIVE_LAYERS:
        raise InputError(f"is nested in more than {MAX_ARCHIVE_LAYERS} archives, the limit")
    tap = Tap(entry.source, entry.report)
    head, stream = tap.head, io.BufferedReader(tap)
    if compression := _COMPRESSION.match(head):
        with import_module(str(compression.lastgroup)).open(stream) as expanded:
            inner = entry._replace(source=expanded, size=0, report=budget.spend)
            yield from _inputs(inner._replace(layers=entry.layers + 1), budget)
    elif head[257:262] == b"ustar":
        yield from at_least_one(entry.name, _tar_inputs(entry, stream, tap, budget))
    elif head.startswith((b"PK\x03\x04", b"PK\x05\x06")) and entry.suffix != ".docx":
        on_disk = entry.size and not entry.layers
        seekable = entry.source if on_disk else io.BytesIO(read_whole(stream))
        yield from at_least_one(entry.name, _zip_inputs(entry, seekable, budget))
    elif entry.suffix in (".zip", ".tar", ".tgz"):
        raise InputError("is an empty or corrupt archive")
    elif _opens_json_lines(head, entry.suffix):
        yield from _json_lines(entry, stream, budget)
    elif b"<PubmedArticleSet>" in head and b"<PubmedArticle>" in head:
        yield from _pubmed_records(entry.name, stream)
    else:
        check_file_size(entry.size)
        yield Input(entry.name, read_whole(stream), suffix=entry.suffix)


def _opens_json_lines(head: bytes, suffix: str) -> bool:
    start = head.removeprefix(BOM_UTF8).lstrip()
    # An array, or UTF-16, cannot be cut at line feeds.
    is_whole = not start or start.startswith((b"[", BOM_UTF16_LE, BOM_UTF16_BE))
    return start.startswith(b'{"') or (suffix in _JSON_LINES and not is_whole)


def _json_lines(entry: _Entry, stream: IO[bytes], budget: Budget) -> Iterator[Input]:
    lines = pieces(stream, b"\n")
    for number, line in enumerate(lines, 1):
        if number == 1 and not _is_json_line(line, entry.suffix):
            whole = bytearray(line)
            for rest in lines:
                whole += rest
                budget.spend(_LINE_BYTES)
                check_file_size(len(whole))
            yield Input(entry.name, bytes(whole), suffix=".json")
        elif line.strip():
            yield Input(f"{entry.name}:{number}", line, suffix=".jsonl")
        budget.spend(_LINE_BYTES)


def _is_json_line(first: bytes, suffix: str) -> bool:
    return suffix in _JSON_LINES or first.rstrip().endswith(b"}")


def _pubmed_records(name: str, stream: IO[bytes]) -> Iterator[Input]:
    """Cut the set into its articles, since NLM's baseline files have hundreds of megabytes."""
    for piece in pieces(stream, b"</PubmedArticle>"):
        if not piece.rstrip().endswith((b"</PubmedArticle>", b"</PubmedArticleSet>")):
            raise InputError("is truncated: it does not end with </PubmedArticleSet>")
        # Book chapters have a tag of their own, so they come along with the next article.
        for record in _PUBMED_RECORD.split(piece)[1:]:
            identifier = found[1].decode() if (found := _PMID.search(record)) else "?"
            end = record.rfind(b"Article>") + len(b"Article>")
            yield Input(f"{name}#{identifier}", record[:end], suffix=".xml")


def _member(archive: _Entry, name: str, source: IO[bytes], size: int) -> _Entry:
    inner = f"{archive.name}/{printable(name.removeprefix('./'))}"
    return _Entry(inner, suffix_of(name), source, size, None, archive.layers + 1)


def _tar_inputs(entry: _Entry, stream: IO[bytes], tap: Tap, budget: Budget) -> Iterator[Input]:
    import tarfile

    class Header(tarfile.TarInfo):
        """Reports a damaged header, which tarfile would take for the end of the archive."""

        @classmethod
        def fromtarfile(cls, archive: tarfile.TarFile) -> "Header":
            try:
                return super().fromtarfile(archive)
            except tarfile.HeaderError as error:
                if isinstance(error, tarfile.EOFHeaderError):  # type: ignore[attr-defined]
                    raise
                raise tarfile.ReadError(error) from None

    try:
        with tarfile.open(fileobj=stream, mode="r|", tarinfo=Header) as archive:
            while not tap.failed and (member := archive.next()):
                archive.members.clear()  # type: ignore[attr-defined]
                if member.issparse():
                    budget.spend(member.size)
                if member.isfile() and is_wanted(member.name):
                    content = archive.extractfile(member) or io.BytesIO()
                    yield from _guarded(_member(entry, member.name, content, member.size), budget)
    except (tarfile.TarError, RecursionError) as error:
        yield failure(entry.name, error)
        return
    # Only the checksum at its end shows that a compressed stream is whole.
    while not tap.failed and stream.read(CHUNK_BYTES):
        pass


def _zip_inputs(entry: _Entry, stream: IO[bytes], budget: Budget) -> Iterator[Input]:
    import zipfile

    corrupt = (zipfile.BadZipFile, NotImplementedError)
    try:
        archive = zipfile.ZipFile(stream)
    except corrupt as error:
        yield failure(entry.name, error)
        return
    names = set(archive.namelist())
    if "word/document.xml" in names:
        stream.seek(0)
        yield Input(entry.name, read_whole(stream), suffix=".docx")
        return
    if names & {"[Content_Types].xml", "mimetype"}:
        raise InputError("is an office or e-book format that is not supported; save it as .docx")
    members = [m for m in archive.infolist() if is_wanted(m.filename) and not m.is_dir()]
    # zipfile never returns more than a member declares.
    budget.spend(sum(member.file_size for member in members))
    for member in members:
        inner = _member(entry, member.filename, stream, member.file_size)
        try:
            if member.flag_bits & 1:
                raise InputError("is locked with a password")
            with archive.open(member) as content:
                yield from _guarded(inner._replace(source=content), budget)
        except (*corrupt, ValueError, OSError) as error:
            yield failure(inner.name, error)
