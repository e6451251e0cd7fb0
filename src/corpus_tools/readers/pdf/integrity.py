"""Checks that PDFium does not make: it reads half a file, and inflates anything."""

import base64
import re
import zlib
from contextlib import suppress

from corpus_tools.document import InputError

MAX_STREAM_BYTES = 50_000_000
MAX_INFLATED_BYTES = 300_000_000

_STREAM = re.compile(rb">>\s{0,8}stream(?:\r\n|[\r\n])")
_FILTER = re.compile(rb"/(Fl(?:ateDecode)?|A85|ASCII85Decode)\b")
# Pictures and attachments are never decoded, and may rightly be huge.
_NEVER_DECODED = re.compile(rb"/Subtype\s*/Image|/EmbeddedFile")
_CHUNK_BYTES = 4096
# Python decodes ASCII85 slowly. This much of it can expand far past the limit.
_ASCII85_BYTES = 250_000


def check_ending(data: bytes) -> None:
    """Refuse a file that stops short."""
    if data.rfind(b"%%EOF") < data.rfind(b"endobj"):
        raise InputError("is a truncated PDF; download or copy it again")


def check_expansion(data: bytes) -> None:
    """Refuse an unencrypted file whose drawing instructions expand beyond reason."""
    total = position = 0
    while stream := _STREAM.search(data, position):
        before = data[max(position, stream.start() - 1000) : stream.start()]
        dictionary = before.rpartition(b" obj")[2]
        position = data.find(b"endstream", stream.end())
        if position < 0:
            position = len(data)
        if _NEVER_DECODED.search(dictionary):
            continue
        content = data[stream.end() : position]
        for name in _FILTER.findall(dictionary):
            content = _inflate(content) if name.startswith(b"Fl") else _from_ascii85(content)
            total += len(content)
            if len(content) > MAX_STREAM_BYTES or total > MAX_INFLATED_BYTES:
                raise InputError(
                    f"expands past the limit of {MAX_STREAM_BYTES:,} bytes for one page"
                    f" or {MAX_INFLATED_BYTES:,} for a PDF"
                )


def _inflate(content: bytes) -> bytes:
    """Expand a stream no further than the limit."""
    inflater, expanded = zlib.decompressobj(), bytearray()
    # In chunks, so that what precedes any damage still counts.
    with suppress(zlib.error):
        for start in range(0, len(content), _CHUNK_BYTES):
            expanded += inflater.decompress(content[start : start + _CHUNK_BYTES])
            if inflater.eof or len(expanded) > MAX_STREAM_BYTES:
                break
    return bytes(expanded)


def _from_ascii85(content: bytes) -> bytes:
    try:
        return base64.a85decode(content[:_ASCII85_BYTES].partition(b"~")[0])
    except ValueError:
        return b""  # PDFium judges whether the damage matters.
