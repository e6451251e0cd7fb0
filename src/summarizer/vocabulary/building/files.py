"""Opening a vocabulary's source files, which are large enough to need a progress bar."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader, FileIO, RawIOBase
from pathlib import Path
from typing import IO, Any, cast

from tqdm import tqdm

from corpus_tools.document import InputError

_BUFFER_BYTES = 1 << 20


@contextmanager
def open_source(path: Path) -> Iterator[IO[bytes]]:
    """Yield a file's bytes, unpacked if its name ends in .gz. Failures become InputError."""
    try:
        size = path.stat().st_size
        with (
            path.open("rb", buffering=0) as raw,
            tqdm(total=size, desc=path.name, unit="B", unit_scale=True, delay=1) as bar,
        ):
            file = BufferedReader(_Reporting(raw, bar), _BUFFER_BYTES)
            is_packed = path.suffix.lower() == ".gz"
            yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if is_packed else file
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{path}: cannot be read: {cause}") from error


class _Reporting(RawIOBase):
    """Moves the bar once for each buffer, where tqdm's own wrapper would for each line."""

    def __init__(self, raw: FileIO, bar: tqdm) -> None:
        self._raw, self._bar = raw, bar

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._raw.readinto(buffer) or 0
        self._bar.update(count)
        return count
