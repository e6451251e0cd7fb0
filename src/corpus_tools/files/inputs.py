"""Walk files and folders, and hand over their bytes without parsing them."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from corpus_tools.files.names import is_hidden, is_wanted, printable, suffix_of
from corpus_tools.files.unpacking import Input, at_least_one, failure, unpack


def iter_inputs(paths: Iterable[str | os.PathLike[str]]) -> Iterator[Input]:
    """Yield every input under the paths, lazily and in order. "-" is standard input.

    This never raises for a bad file: its Input carries the error.
    """
    for path in paths:
        if path == "-":
            yield from unpack("<stdin>", sys.stdin.buffer, 0)
        elif os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on some names)
            yield from at_least_one(printable(os.fspath(path)), _folder_inputs(path))
        else:
            yield from _file_inputs(path)


def _folder_inputs(folder: str | os.PathLike[str]) -> Iterator[Input]:
    unreadable: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=unreadable.append):
        # A browser saves a page's frames and scripts in a folder beside it.
        pages = [name for name in files if suffix_of(name) in (".html", ".htm")]
        assets = {f"{Path(page).stem}_files" for page in pages}
        folders[:] = sorted(name for name in set(folders) - assets if not is_hidden(name))
        for name in sorted(filter(is_wanted, files)):
            yield from _file_inputs(Path(parent, name))
    for error in unreadable:
        yield failure(printable(str(error.filename)), error)


def _file_inputs(path: str | os.PathLike[str]) -> Iterator[Input]:
    name = printable(os.fspath(path))
    try:
        with Path(path).open("rb") as stream:
            yield from unpack(name, stream, os.fstat(stream.fileno()).st_size)
    except (OSError, ValueError) as error:
        yield failure(name, error)
