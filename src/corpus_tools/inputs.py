"""Walk files, folders and archives, and hand over their bytes without parsing them."""

import io
import lzma
import os
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from corpus_tools.document import InputError
from corpus_tools.limits import MAX_ARCHIVE_LAYERS, MAX_EXPANSION, MAX_FILE_BYTES

_COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz")
_SUFFIXES = (
    ".txt", ".text", ".md", ".markdown", ".xml", ".nxml", ".bioc", ".pdf", ".html", ".htm", ".xhtml",
    ".docx", ".json", ".jsonl", ".ndjson", ".nbib", ".medline", ".ris", ".zip", ".tar", ".tgz",
)  # fmt: skip
_COMPRESSION = {b"\x1f\x8b": "gzip", b"BZh91AY": "bz2", b"\xfd7zXZ\x00": "lzma"}
_TOO_LARGE = f"is larger than the limit of {MAX_FILE_BYTES // 10**6} MB for one file"
_CHUNK_BYTES = 1 << 20
# What a member or line counts for at least, so that millions of empty ones are a bomb too.
_ENTRY_BYTES = 512


class Input(NamedTuple):
    """A file, archive member or corpus line: its bytes, or why they could not be read."""

    name: str
    data: bytes = b""
    error: str = ""
    suffix: str = ""


def iter_inputs(paths: Iterable[str | os.PathLike[str]]) -> Iterator[Input]:
    """Yield every input under the paths, lazily and in order. "-" is standard input."""
    for path in paths:
        if path == "-":
            yield from _Source(0).inputs("<stdin>", "", sys.stdin.buffer)
        elif os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, it never raises
            yield from _at_least_one(str(path), _folder_inputs(Path(path)))
        else:
            yield from _file_inputs(path)


def is_readable_name(name: str) -> bool:
    """Tell whether a file that is found in a folder or archive is taken as an input."""
    parts = PurePosixPath(name).parts
    hidden = any(part.startswith((".", "~$", "__MACOSX")) and part != ".." for part in parts)
    return not hidden and _suffix(name) in _SUFFIXES


def _suffix(name: str) -> str:
    path = PurePosixPath(name.lower())
    return PurePosixPath(path.stem).suffix if path.suffix in _COMPRESSED_SUFFIXES else path.suffix


def _at_least_one(name: str, inputs: Iterator[Input]) -> Iterator[Input]:
    yield next(inputs, Input(name, error="holds no file of a supported type, such as .txt or .pdf"))
    yield from inputs


def _folder_inputs(folder: Path) -> Iterator[Input]:
    unreadable: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=unreadable.append):
        # A browser saves a page's frames and scripts in a folder beside it.
        assets = {f"{Path(name).stem}_files" for name in files if _suffix(name).startswith(".htm")}
        folders[:] = sorted(
            name for name in set(folders) - assets if is_readable_name(f"{name}/a.txt")
        )
        for name in sorted(filter(is_readable_name, files)):
            yield from _file_inputs(Path(parent, name))
    for error in unreadable:
        yield Input(str(error.filename), error=_cause(error))


def _file_inputs(path: str | os.PathLike[str]) -> Iterator[Input]:
    name = _printable(os.fspath(path))
    try:
        with Path(path).open("rb") as stream:
            size = os.fstat(stream.fileno()).st_size
            yield from _Source(size).inputs(name, _suffix(name), stream, size=size)
    except (OSError, ValueError) as error:
        yield Input(name, error=_cause(error))


def _printable(name: str) -> str:
    return name if name.isprintable() else repr(name)[1:-1]


def _cause(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, FileNotFoundError):
        return "no such file or folder"
    if isinstance(error, OSError) and error.strerror:
        return f"cannot be read ({error.strerror.lower()})"
    return f"is truncated or corrupt ({' '.join(str(error).split())[:200]})"


class _ExpansionError(Exception):
    """Ends a whole archive, where an InputError ends only one member."""


class _Rewound(io.RawIOBase):
    """A stream with the bytes that were read to identify it put back."""

    def __init__(self, head: bytes, rest: IO[bytes], pipe: "_Source | None") -> None:
        self.head, self.rest, self.pipe = io.BytesIO(head), rest, pipe

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "memoryview") -> int:  # type: ignore[override]
        data = self.head.read(len(buffer)) or self.rest.read(len(buffer))
        buffer[: len(data)] = data
        if self.pipe:
            self.pipe.size += len(data)
        return len(data)


class _Source:
    """One file or standard input, and how much more it may expand."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.expanded = 0

    def inputs(
        self, name: str, suffix: str, stream: IO[bytes], layers: int = 0, size: int = 0
    ) -> Iterator[Input]:
        try:
            yield from self._unpack(name, suffix, stream, layers, size)
        except _ExpansionError:
            if layers:
                raise
            yield Input(name, error=f"expands to over {MAX_EXPANSION} times its size, the limit")
        except (OSError, EOFError, ValueError, zlib.error, lzma.LZMAError) as error:
            yield Input(name, error=_cause(error))

    def _count(self, size: int) -> None:
        self.expanded += max(size, _ENTRY_BYTES)
        if self.expanded > MAX_FILE_BYTES + MAX_EXPANSION * self.size:
            raise _ExpansionError

    def _unpack(
        self, name: str, suffix: str, original: IO[bytes], layers: int, size: int
    ) -> Iterator[Input]:
        if layers > MAX_ARCHIVE_LAYERS:
            raise InputError(f"is nested in more than {MAX_ARCHIVE_LAYERS} archives, the limit")
        head = original.read(512)
        stream = io.BufferedReader(
            _Rewound(head, original, self if not layers and not size else None), 1 << 16
        )
        if module := next((m for sign, m in _COMPRESSION.items() if head.startswith(sign)), None):
            with import_module(module).open(stream) as expanded:
                yield from self._unpack(name, suffix, expanded, layers + 1, 0)
        elif head[257:262] == b"ustar":
            yield from _at_least_one(name, self._tar_inputs(name, stream, layers + 1))
        elif head.startswith((b"PK\x03\x04", b"PK\x05\x06")) and suffix != ".docx":
            seekable = original if size and not layers else io.BytesIO(self._read(stream))
            yield from _at_least_one(name, self._zip_inputs(name, seekable, layers + 1))
        elif suffix in (".zip", ".tar", ".tgz"):
            raise InputError("is empty, or is a corrupt archive")
        elif suffix in (".jsonl", ".ndjson") or head.startswith(b'{"'):
            yield from self._lines(name, stream, suffix in (".jsonl", ".ndjson"))
        elif size > MAX_FILE_BYTES:
            raise InputError(_TOO_LARGE)
        else:
            yield Input(name, self._read(stream), suffix=suffix)

    def _read(self, stream: IO[bytes]) -> bytes:
        data = io.BytesIO()
        while chunk := stream.read(_CHUNK_BYTES):
            data.write(chunk)
            if data.tell() > MAX_FILE_BYTES:
                self.expanded += data.tell()
                raise InputError(_TOO_LARGE)
        self._count(data.tell())
        return data.getvalue()

    def _lines(self, name: str, stream: IO[bytes], is_certain: bool) -> Iterator[Input]:
        found = False
        for number, line in enumerate(iter(lambda: stream.readline(MAX_FILE_BYTES + 1), b""), 1):
            if len(line) > MAX_FILE_BYTES:
                raise InputError(_TOO_LARGE)
            self._count(len(line))
            if number == 1 and not is_certain and not line.rstrip().endswith(b"}"):
                yield Input(name, line + self._read(stream), suffix=".json")
                return
            if not line.isspace():
                found = True
                yield Input(f"{name}:{number}", line, suffix=".jsonl")
        if not found:
            raise InputError("is empty")

    def _tar_inputs(self, name: str, stream: IO[bytes], layers: int) -> Iterator[Input]:
        import tarfile

        with _corrupt_on(tarfile.TarError), tarfile.open(fileobj=stream, mode="r|") as archive:
            while member := archive.next():
                archive.members.clear()  # type: ignore[attr-defined]
                wanted = member.isfile() and is_readable_name(member.name)
                self._count(0 if wanted and member.size <= MAX_FILE_BYTES else member.size)
                if wanted and (content := archive.extractfile(member)):
                    inner = f"{name}/{_printable(member.name.removeprefix('./'))}"
                    yield from self.inputs(inner, _suffix(inner), content, layers, member.size)
            # Only the end of a compressed stream shows that it is whole.
            while chunk := stream.read(_CHUNK_BYTES):
                self._count(len(chunk))

    def _zip_inputs(self, name: str, stream: IO[bytes], layers: int) -> Iterator[Input]:
        import zipfile

        with (
            _corrupt_on(zipfile.BadZipFile, NotImplementedError),
            zipfile.ZipFile(stream) as archive,
        ):
            names = set(archive.namelist())
            if "word/document.xml" in names:
                stream.seek(0)
                yield Input(name, self._read(stream), suffix=".docx")
                return
            if names & {"[Content_Types].xml", "mimetype"}:
                raise InputError(
                    "is an office or e-book format that is not supported; save it as .docx"
                )
            for member in archive.infolist():
                if member.filename.endswith("/") or not is_readable_name(member.filename):
                    continue
                inner = f"{name}/{_printable(member.filename)}"
                if member.flag_bits & 1:
                    yield Input(inner, error="is locked with a password")
                    continue
                try:
                    with archive.open(member) as content:
                        yield from self.inputs(
                            inner, _suffix(inner), content, layers, member.file_size
                        )
                except (zipfile.BadZipFile, NotImplementedError) as error:
                    yield Input(inner, error=_cause(error))


@contextmanager
def _corrupt_on(*errors: type[Exception]) -> Iterator[None]:
    try:
        yield
    except errors as error:
        raise InputError(_cause(error)) from None
