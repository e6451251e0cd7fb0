"""Which columns to cluster on, and their values."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ggc.tables.layout import Layout
from ggc.tables.numbers import is_missing, mostly_numbers, parse_number
from ggc.tables.records import Record, TableError

_IDENTIFIER = re.compile(
    r"(?i:(?:.*[\W_]|u|pm)?id|id[\W_].*|idx|index|no\.?|nr\.?|#|mrn|unnamed: \d+|zip(?:.?code)?"
    r"|(?:row|case|record|patient|participant|subject|sample|customer|serial|phone)"
    r"[\W_]?(?:id|no\.?|number)?)|.*[a-z](?:ID|Id)"
)
_CLASS = re.compile(
    r"(?:true.)?(?:label|class|cluster|target|group|species|category)(?:_\d+)?", re.I
)
_DATE = re.compile(r"(?:.*[\W_])?(?:date|timestamp)|date[\W_].*", re.I)
_WITH_UNIT = re.compile(r".*\d( [^\d\s]{1,8})")
_LEAST_COUNTED_ROWS = 5


class Features(NamedTuple):
    """The values in the chosen columns, for the rows that have them all."""

    values: np.ndarray
    rows: list[Record]
    decimal: str


def choose_columns(
    layout: Layout, wanted: Sequence[str], ignored: Sequence[str]
) -> tuple[list[int], dict[int, str]]:
    """Return the columns to use, and why each other one is left out."""
    asked = list(dict.fromkeys(_find(layout, name) for name in wanted))
    barred = {_find(layout, name) for name in ignored}
    reasons = {}
    for column in range(layout.width):
        if column in barred or (asked and column not in asked):
            reasons[column] = "as asked"
        elif not asked and (reason := _unfit(layout, column)):
            reasons[column] = reason
    columns = [column for column in asked or range(layout.width) if column not in reasons]
    if not columns:
        raise TableError(
            f"no column is left to cluster on: {describe_reasons(layout, reasons)}. "
            "Name some with --columns."
        )
    return columns, reasons


def describe_reasons(layout: Layout, reasons: dict[int, str]) -> str:
    return ", ".join(f"{layout.name(column)} ({why})" for column, why in reasons.items())


def read_features(
    layout: Layout, columns: list[int], delimiter: str, decimal: str | None, skip_incomplete: bool
) -> Features:
    """Parse the columns, or name the line and column of the first cell that is no number."""
    cells = {column: _without_unit([row.cell(column) for row in layout.rows]) for column in columns}
    decimal = decimal or _decimal_mark(layout, cells, delimiter)
    values = np.array(
        [[parse_number(cell, decimal) for cell in cells[column]] for column in columns], dtype=float
    ).T
    for index, position in np.argwhere(np.isnan(values)):
        row, column = layout.rows[index], columns[position]
        cell, place = row.cell(column), f"line {row.line}, column {layout.name(column)!r}"
        if not is_missing(cell):
            raise TableError(
                f"{place}: {cell!r} is not a finite number with {decimal!r} as its decimal mark. "
                "Correct it, or leave the column out with --ignore."
            )
        if not skip_incomplete:
            raise TableError(
                f"{place}: the value is missing ({cell!r}). Fill it in, leave the column out with "
                "--ignore, or leave such rows unlabelled with --skip-incomplete."
            )
    complete = ~np.isnan(values).any(axis=1)
    if not complete.any():
        raise TableError("every row lacks a value. Leave the emptiest column out with --ignore.")
    return Features(values[complete], [layout.rows[i] for i in np.flatnonzero(complete)], decimal)


def _find(layout: Layout, name: str) -> int:
    """Look a column up by its heading, in any letter case if need be, or by its number."""
    names = [layout.name(column) for column in range(layout.width)]
    for spellings in names, map(str.casefold, names), map(str, range(1, layout.width + 1)):
        found = [i for i, known in enumerate(spellings) if known in (name, name.casefold())]
        if len(found) > 1:
            numbers = " or ".join(str(column + 1) for column in found)
            raise TableError(f"several columns are called {name!r}. Give its number, {numbers}.")
        if found:
            return found[0]
    raise TableError(f"there is no column {name!r}. The columns are {', '.join(names)}.")


def _unfit(layout: Layout, column: int) -> str | None:
    """Say why a column is no measurement, if it is not."""
    sample, name = _without_unit(layout.sample(column)), layout.name(column)
    if not mostly_numbers(sample):
        return "empty" if all(map(is_missing, sample)) else "text"
    if not any(re.fullmatch(r"-?\d*[.,]0*[1-9]\d*", cell) for cell in sample):  # No fractions.
        if _IDENTIFIER.fullmatch(name):
            return "identifier"
        if _CLASS.fullmatch(name):
            return "class"
        if _DATE.fullmatch(name):
            return "date"
    if layout.width > 1 and _counts_rows(layout, column):
        return "row number"
    return None


def _without_unit(cells: list[str]) -> list[str]:
    """Strip a unit, as in "70 kg", that most cells end in. One in another unit stays no number."""
    first = _WITH_UNIT.fullmatch(next((cell for cell in cells if not is_missing(cell)), ""))
    if first and 2 * sum(cell.endswith(first[1]) for cell in cells) > len(cells):
        return [cell.removesuffix(first[1]) for cell in cells]
    return cells


def _counts_rows(layout: Layout, column: int) -> bool:
    """Recognize a first column that counts up, or that holds a data frame's unnamed index."""
    if column or len(layout.rows) < _LEAST_COUNTED_ROWS:
        return False
    cells = [row.cell(column) for row in layout.rows]
    if not all(re.fullmatch("[0-9]{1,18}", cell) for cell in cells):
        return False
    unnamed = layout.header is not None and not layout.header.cell(column)
    return unnamed or bool((np.diff(np.array(cells, np.int64)) == 1).all())


def _decimal_mark(layout: Layout, cells: dict[int, list[str]], delimiter: str) -> str:
    """Take the mark that more cells call for. Cells like 1,234 fit both."""
    votes, doubtful = {".": 0, ",": 0}, None
    for index, row in enumerate(layout.rows):
        for column in cells:
            cell = cells[column][index]
            if "." in cell or "," in cell:
                with_point, with_comma = parse_number(cell, "."), parse_number(cell, ",")
                if with_point is None or with_comma is None:
                    votes["."] += with_point is not None
                    votes[","] += with_comma is not None
                elif delimiter == ";" or (delimiter != "," and "," in cell):
                    doubtful = doubtful or (row, column)
        if max(votes.values()) > 100:
            break
    if doubtful and not any(votes.values()):
        row, column = doubtful
        raise TableError(
            f"line {row.line}, column {layout.name(column)!r}: {row.cell(column)!r} may hold a "
            "decimal mark or a thousands separator. Pass --decimal . or --decimal ,"
        )
    return max(votes, key=lambda mark: votes[mark])
