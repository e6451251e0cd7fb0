"""Numbers as people and spreadsheets write them."""

import math
import re

MISSING = frozenset(
    {"", "-", "–", "—", ".", "?", "na", "n/a", "#n/a", "nan", "null", "none", "<na>", "\\n"}
)

_PLAIN = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?")
_DECORATED = re.compile(
    r"'?(?P<open>\()?(?P<sign>[+-]?)[$€£¥]?\s*(?P<late_sign>-?)(?P<digits>[\d.,][\d.,'’\s]*?)"
    r"(?P<exponent>[eE][+-]?\d+)?\s*[%$€£¥]?(?P<trailing_sign>-?)(?(open)\))"
)
_DIGITS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:[{group}'’\s]\d\d)*(?:[{group}'’\s]\d{{3}})+)(?:[{mark}]\d*)?"
    )
    for mark, group in (".,", ",.")
}
_LONGEST = 100


def parse_number(cell: str, decimal: str) -> float | None:
    """Read a finite number with the given decimal mark, or return None.

    Thousands separators, currency signs, accountants' minus signs and percentages are understood.
    """
    cell = cell.strip()
    if decimal == "." and _PLAIN.fullmatch(cell):
        value = float(cell)
    else:
        found = _DECORATED.fullmatch(cell.replace("−", "-")) if len(cell) <= _LONGEST else None
        if not found or not _DIGITS[decimal].fullmatch(found["digits"]):
            return None
        digits = re.sub(rf"[^\d{decimal}]", "", found["digits"]).replace(",", ".")
        if digits == ".":
            return None
        negative = found["open"] or "-" in found.group("sign", "late_sign", "trailing_sign")
        value = float(digits + (found["exponent"] or "")) * (-1 if negative else 1)
        value /= 100 if "%" in cell else 1
    return value if math.isfinite(value) else None


def is_number(cell: str) -> bool:
    return parse_number(cell, ".") is not None or parse_number(cell, ",") is not None


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def mostly_numbers(cells: list[str]) -> bool:
    """Say whether at least half of the filled cells, and at least one, hold a number."""
    verdicts = [is_number(cell) for cell in cells if not is_missing(cell)]
    return bool(verdicts) and 2 * sum(verdicts) >= len(verdicts)
