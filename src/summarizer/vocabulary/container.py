"""The vocabulary file: a signature, a JSON header, then arrays that are mapped, never loaded."""

import json
import mmap
import struct
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from corpus_tools.document import InputError

FORMAT_VERSION = 1
SIGNATURE = b"GGCVOCAB"
_PREAMBLE = struct.Struct("<8sII")  # signature, format version, header size


def write_container(
    path: Path, header: Mapping[str, Any], arrays: Mapping[str, np.ndarray]
) -> None:
    """Write the file. Readers map it, so write a new path and rename that into place."""
    layout = [(name, array.dtype.str, len(array)) for name, array in arrays.items()]
    encoded = json.dumps({**header, "arrays": layout}, separators=(",", ":")).encode()
    with path.open("wb") as file:
        file.write(_PREAMBLE.pack(SIGNATURE, FORMAT_VERSION, len(encoded)) + encoded)
        for array in arrays.values():
            file.write(bytes(-file.tell() % 8))
            file.write(array.data)


def read_container(
    path: Path, names: Iterable[str] = ()
) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """Return the header and the named arrays, or raise InputError."""
    with path.open("rb") as file:
        preamble = file.read(_PREAMBLE.size)
        if len(preamble) < _PREAMBLE.size or not preamble.startswith(SIGNATURE):
            raise InputError(f"{path}: not a vocabulary; build one with summarize-vocab")
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    _, version, header_size = _PREAMBLE.unpack(preamble)
    if version != FORMAT_VERSION:
        raise InputError(f"{path}: vocabulary format {version} needs a newer ggc-summarizer")
    position = _PREAMBLE.size + header_size
    arrays = {}
    try:
        header = json.loads(data[_PREAMBLE.size : position])
        for name, dtype, count in header.pop("arrays"):
            position += -position % 8
            arrays[name] = np.frombuffer(data, dtype, count, position)
            position += arrays[name].nbytes
        return header, {name: arrays[name] for name in names}
    except (ValueError, KeyError, TypeError) as error:
        raise damaged(path) from error


def damaged(path: Path) -> InputError:
    """Return the error for a vocabulary whose content makes no sense."""
    return InputError(f"{path}: the vocabulary is truncated or damaged; rebuild it")
