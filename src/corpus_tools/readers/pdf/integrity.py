"""Checks that PDFium does not make: it reads half a file, and inflates anything."""

import re
import zlib

from corpus_tools.document import InputError

MAX_STREAM_BYTES = 50_000_000
MAX_INFLATED_BYTES = 300_000_000

_DEFLATED_STREAM = re.compile(rb">>\s{0,8}stream\r?\n(?=[\x48\x58\x68\x78])")
_CHUNK_BYTES = 4096


def check_integrity(data: bytes) -> None:
    """Refuse a file that stops short, or whose drawing instructions expand beyond reason."""
    if data.rfind(b"%%EOF") < data.rfind(b"endobj"):
        raise InputError("is a truncated PDF; download or copy it again")
    total = position = 0
    while stream := _DEFLATED_STREAM.search(data, position):
        dictionary = data[max(position, stream.start() - 1000) : stream.start()].rpartition(
            b" obj"
        )[2]
        position = stream.end()
        # Pictures are never decoded, and may rightly be huge.
        if not re.search(rb"/Subtype\s*/Image|/EmbeddedFile", dictionary):
            size, position = _inflate(data, position)
            total += size
            if size > MAX_STREAM_BYTES or total > MAX_INFLATED_BYTES:
                raise InputError(
                    f"expands past the limit of {MAX_STREAM_BYTES:,} bytes for one page"
                    f" or {MAX_INFLATED_BYTES:,} for a PDF"
                )


def _inflate(data: bytes, position: int) -> tuple[int, int]:
    """Return a stream's expanded size, counted no further than the limit, and where it ends."""
    inflater, size = zlib.decompressobj(), 0
    while not inflater.eof and position < len(data) and size <= MAX_STREAM_BYTES:
        chunk = data[position : position + _CHUNK_BYTES]
        try:
            size += len(inflater.decompress(chunk))
        except zlib.error:
            break  # PDFium judges whether the damage matters.
        position += len(chunk) - len(inflater.unused_data)
    return size, position
