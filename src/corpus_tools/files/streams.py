"""Read compressed and nested streams within a budget."""

import io
from collections.abc import Callable, Iterator
from typing import IO

from corpus_tools.limits import MAX_EXPANSION, MAX_FILE_BYTES, check_file_size

CHUNK_BYTES = 1 << 18


class ExpansionError(Exception):
    """Ends a whole archive, where an InputError ends only one member."""


class Budget:
    """How many more bytes one file, with all that is nested in it, may expand to."""

    def __init__(self) -> None:
        self.left = MAX_FILE_BYTES + CHUNK_BYTES

    def earn(self, stored_bytes: int) -> None:
        self.left += MAX_EXPANSION * stored_bytes

    def spend(self, expanded_bytes: int) -> None:
        self.left -= expanded_bytes
        if self.left < 0:
            raise ExpansionError


class Tap(io.RawIOBase):
    """A stream whose first bytes can be looked at, and which reports how much passes through."""

    def __init__(self, source: IO[bytes], report: Callable[[int], None] | None) -> None:
        self.source, self.report = source, report
        self.head = source.read(512)
        self.unread = io.BytesIO(self.head)
        self.failed = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        self.failed = True
        # read1 keeps what precedes a truncation, where read would lose it with the error.
        data = self.unread.read(len(buffer)) or self.source.read1(len(buffer))  # type: ignore[attr-defined]
        self.failed = False
        buffer[: len(data)] = data
        if self.report:
            self.report(len(data))
        return len(data)


def read_whole(stream: IO[bytes]) -> bytes:
    """Read to the end, but no further than the limit for one file."""
    data = io.BytesIO()
    while chunk := stream.read(CHUNK_BYTES):
        data.write(chunk)
        check_file_size(data.tell())
    return data.getvalue()


def pieces(stream: IO[bytes], ending: bytes) -> Iterator[bytes]:
    """Yield each stretch up to and including `ending`, and last whatever follows them."""
    pending = bytearray()
    while chunk := stream.read1(CHUNK_BYTES):  # type: ignore[attr-defined]
        start, searched = 0, max(0, len(pending) - len(ending) + 1)
        pending += chunk
        while (found := pending.find(ending, max(start, searched))) >= 0:
            yield bytes(pending[start : found + len(ending)])
            start = found + len(ending)
        del pending[:start]
        check_file_size(len(pending))
    yield bytes(pending)
