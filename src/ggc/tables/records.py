"""Delimited text as records that remember their exact wording."""

import codecs
import csv
import io
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from charset_normalizer import from_bytes

from ggc.tables.numbers import is_number

_DELIMITERS = ",\t;| "
_SAMPLE_RECORDS = 200


class TableError(ValueError):
    """The table cannot be used. The message says where and why."""


class Record(NamedTuple):
    line: int
    cells: list[str]
    text: str

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""


class Sheet(NamedTuple):
    """Every record of a file, with what it takes to write the file again."""

    records: list[Record]
    delimiter: str
    encoding: str
    byte_order_mark: str

    def with_column(self, cells: Mapping[int, str], width: int) -> str:
        """Return the text with a cell added after column `width` on the given lines."""
        parts = []
        for line, old_cells, text in self.records:
            if line in cells:
                body = text.rstrip("\r\n")
                gap = self.delimiter * max(1, width + 1 - len(old_cells))
                text = body + gap + cells[line] + text[len(body) :]
            parts.append(text)
        return "".join(parts)

    def encode(self, text: str) -> bytes:
        return (self.byte_order_mark + text).encode(self.encoding)


def read_sheet(data: bytes, delimiter: str | None = None) -> Sheet:
    """Split a file into records, by default at the delimiter that lays bare the most digits."""
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None or "\0" in str(match):
        raise TableError("this is not a text table. Save it as CSV in UTF-8.")
    text, encoding = str(match), match.encoding
    if encoding == "utf_16":
        encoding += "_be" if data.startswith(codecs.BOM_UTF16_BE) else "_le"
    if declared := re.match(r"sep=(.)[\r\n]", text):
        delimiter = delimiter or declared[1]
    delimiter = delimiter or max(_DELIMITERS, key=lambda option: _evidence(text, option))
    return Sheet(list(_records(text, delimiter)), delimiter, encoding, "\ufeff" * match.bom)


def _records(text: str, delimiter: str) -> Iterator[Record]:
    consumed: list[str] = []

    def lines() -> Iterator[str]:
        for line in io.StringIO(text, newline=""):
            consumed.append(line)
            # Blanks that pad a quoted cell or a line's end are no part of any cell.
            yield line.rstrip() if delimiter == " " else padded_quote.sub('"', line)

    padded_quote, start = re.compile(rf'" +(?={re.escape(delimiter)}|\r|$)'), 1
    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            yield Record(start, cells, "".join(consumed))
            start += len(consumed)
            consumed.clear()
    except csv.Error as error:
        raise TableError(
            f"line {start} is not valid CSV ({error}). Look for an unmatched quotation mark."
        ) from error


def _evidence(text: str, delimiter: str) -> tuple[int, int]:
    """Count the characters that would be in numbers, then the lines that would be split."""
    digits = split = 0
    with suppress(TableError):
        for record in islice(_records(text, delimiter), _SAMPLE_RECORDS):
            numbers = [cell.strip() for cell in record.cells if is_number(cell)]
            words = "".join(cell for cell in record.cells if not is_number(cell))
            if delimiter == " " and set(words) & set(_DELIMITERS):
                continue  # Blanks part cells only where nothing else does.
            if len(record.cells) > 1 or delimiter == ",":
                digits += sum(map(len, numbers))
            split += len(record.cells) > 1
    return digits, split
