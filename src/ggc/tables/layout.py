"""Which records are the header and the data, among titles, notes, totals and blank lines."""

import re
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from ggc.tables.numbers import is_missing, is_number, mostly_numbers
from ggc.tables.records import Record, Sheet, TableError

_SAMPLE_ROWS = 1000
_SUMMARIES = ("total", "totals", "grand total", "sum", "mean", "average", "median")


class Layout(NamedTuple):
    header: Record | None
    rows: list[Record]
    others: list[Record]  # neither blank, header nor data
    width: int

    def name(self, column: int) -> str:
        """Return the column's heading, or its number from 1 if it has none."""
        if self.header is None:
            return str(column + 1)
        return " ".join(self.header.cell(column).split()) or f"column {column + 1}"

    def sample(self, column: int) -> list[str]:
        return [row.cell(column) for row in _spread(self.rows)]


def find_layout(sheet: Sheet, header_line: int | None = None) -> Layout:
    """Find the data. `header_line` overrules the guess at the header, and 0 means none."""
    filled = [record for record in sheet.records if any(map(str.strip, record.cells))]
    candidates = [record for record in filled if record.line >= (header_line or 0)]
    sample = [r for r in _spread(candidates) if any(map(is_number, r.cells))]
    if not sample:
        raise TableError("there are no numbers to cluster." if filled else "the table is empty.")
    width = mode(len(record.cells) for record in reversed(sample))
    numeric = [c for c in range(width) if mostly_numbers([r.cell(c) for r in sample])]
    # "# id,x,y" may be the header and "#12,1.5,2" is data. Shorter such lines are comments.
    lines = [r for r in candidates if not r.cell(0).startswith("#") or len(r.cells) >= width]

    if header_line is None:
        header, start = _guess_header(lines, numeric)
    else:
        header, start = next((r for r in lines if r.line == header_line), None), header_line + 1
        if not header_line:
            start = _first_with_numbers(lines, numeric)
        if header_line and header is None:
            raise TableError(f"line {header_line} is empty, so it cannot be the header.")
    rows = [r for r in lines if r.line >= start and not _is_aside(r, header, numeric)]
    while rows and _is_footnote(rows[-1], numeric, width):
        rows.pop()
    rows = _without_summaries(rows)
    if not rows:
        raise TableError("there are no rows of numbers below the header.")
    if header is None and header_line is None:
        _refuse_short_header(filled, rows[0])
    width = _checked_width(header, rows, width)
    used = {record.line for record in rows}
    return Layout(header, rows, [r for r in filled if r.line not in used and r != header], width)


def _spread(records: list[Record]) -> list[Record]:
    return records[:: 1 + len(records) // _SAMPLE_ROWS]


def _filled_cells(record: Record) -> int:
    return sum(bool(cell.strip()) for cell in record.cells)


def _count(record: Record, columns: list[int]) -> tuple[int, int]:
    """Count the numbers, and the other filled cells, in the given columns."""
    numbers = [is_number(record.cell(c)) for c in columns if not is_missing(record.cell(c))]
    return sum(numbers), len(numbers) - sum(numbers)


def _guess_header(lines: list[Record], numeric: list[int]) -> tuple[Record | None, int]:
    """Return the header, if any, and the line from which on the data run."""
    first = next((i for i, r in enumerate(lines) if _is_data(r, numeric)), len(lines))
    if first < len(lines) - 1 and _is_numbered_header(lines[first], lines[first + 1 :], numeric):
        return lines[first], lines[first].line + 1
    above = [r for r in lines[:first] if 2 * sum(_count(r, numeric)) > len(numeric)]
    worded = [record for record in above if not _count(record, numeric)[0]]
    if worded:
        gaps = [i for i in range(1, len(worded)) if worded[i].line > worded[i - 1].line + 1]
        worded = worded[max(gaps, default=0) :]
        # Of several adjacent lines, the names are the fullest; below them may come units.
        uncommented = [record for record in worded if not record.cell(0).startswith("#")]
        header = max(uncommented or worded[-1:], key=_filled_cells)
        units = [r for r in lines[:first] if r.line == header.line + 1 and _is_units(r, numeric)]
        return header, max(record.line for record in worded + units) + 1
    if above:
        return above[0], above[0].line + 1
    return None, _first_with_numbers(lines, numeric)


def _first_with_numbers(lines: list[Record], numeric: list[int]) -> int:
    return next((record.line for record in lines if _count(record, numeric)[0]), 1)


def _is_data(record: Record, numeric: list[int]) -> bool:
    numbers, words = _count(record, numeric)
    return not words and 2 * numbers > len(numeric)


def _is_units(record: Record, numeric: list[int]) -> bool:
    return _count(record, numeric)[1] > 0 and not any(map(is_number, record.cells))


def _is_numbered_header(record: Record, below: list[Record], numeric: list[int]) -> bool:
    """Recognize headings such as years, or pandas' 0, 1, 2, by their even steps."""
    columns = [c for c in numeric if record.cell(c)]
    if len(columns) < 2 or not all(re.fullmatch("[0-9]{1,9}", record.cell(c)) for c in columns):
        return False
    values = [int(record.cell(c)) for c in columns]
    steps = {after - before for before, after in pairwise(values)}
    if len(steps) > 1 or min(steps) < 1:
        return False
    years = 1900 <= values[0] <= 2100 and not 1900 <= _whole(below[0].cell(columns[0])) <= 2100
    fractions = all(any(_whole(row.cell(c)) < 0 for row in below[:20]) for c in columns) and (
        len(values) > 2 or values == [0, 1]
    )
    return years or fractions or len(values) > 4 or (values[:2] == [0, 1] and not record.cell(0))


def _whole(cell: str) -> int:
    return int(cell) if re.fullmatch("[0-9]{1,9}", cell) else -1


def _is_aside(record: Record, header: Record | None, numeric: list[int]) -> bool:
    """Recognize a repeated header or a comment."""
    repeated = header is not None and record.cells == header.cells and not _is_data(record, numeric)
    return repeated or (record.cell(0).startswith("#") and not _count(record, numeric)[0])


def _is_footnote(record: Record, numeric: list[int], width: int) -> bool:
    short = len(record.cells) < width or _filled_cells(record) == 1
    return width > 1 and short and not _count(record, numeric)[0]


def _without_summaries(rows: list[Record]) -> list[Record]:
    """Drop rows headed "Total" or the like, unless the word recurs as a category does."""
    captions = [next(filter(None, map(str.strip, row.cells))).lower().rstrip(":") for row in rows]
    summaries = {word for word in _SUMMARIES if captions.count(word) == 1} | {"subtotal"}
    return [row for row, caption in zip(rows, captions, strict=True) if caption not in summaries]


def _refuse_short_header(filled: list[Record], first: Record) -> None:
    """A short line right above the data is a title, or a header that the rows do not match."""
    for record in filled:
        if record.line == first.line - 1 and not record.cell(0).startswith(("#", "sep=")):
            raise TableError(
                f"line {record.line} has too few headings for the {len(first.cells)} cells of line "
                f"{first.line}. If it is a title, pass --header 0. If the numbers have decimal "
                "commas, pass --delimiter ';'."
            )


def _checked_width(header: Record | None, rows: list[Record], usual: int) -> int:
    """Return the number of columns, unless a row spills over the last."""
    allowed = len(header.cells) if header else usual
    for row in rows:
        if any(map(str.strip, row.cells[allowed:])):
            raise TableError(
                f"line {row.line} has {len(row.cells)} cells, but the table has {allowed} columns. "
                "Add the missing heading, or quote the cell that holds a delimiter."
            )
    return max(allowed, *(len(row.cells) for row in rows))
