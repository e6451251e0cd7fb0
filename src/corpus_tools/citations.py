"""Find numeric citation markers, and tell them from numbers that belong to the sentence."""

import re
from collections.abc import Callable, Iterator, Sequence

from corpus_tools.blocks import CITATION_MARK, HIDDEN

Span = tuple[int, int]
Finder = Callable[[str], Iterator[Span]]

_DASHES = r"\-‐‑–—−"
_LIST = rf"[1-9]\d{{0,2}}(?:\s{{0,3}}[,;{_DASHES}]{{1,2}}\s{{0,3}}[1-9]\d{{0,2}}){{0,40}}"
_TIGHT_LIST = rf"[1-9]\d{{0,2}}(?:[,{_DASHES}][1-9]\d{{0,2}}){{0,40}}"
_LINKS = re.compile(rf"{CITATION_MARK}(?:[\s,;{_DASHES}⁻\[\]()]{{0,5}}{CITATION_MARK})*+")
_CLOSER = {"[": re.compile(r"\s?\]"), "(": re.compile(r"\s?\)")}
_SQUARE = re.compile(rf"\[\s?{_LIST}\s?\](?:[\s,{_DASHES}]{{0,3}}\[\s?{_LIST}\s?\]){{0,40}}")
_ROUND = re.compile(rf"\(\s?{_LIST}\s?\)")
_FLATTENED = re.compile(
    rf"[.,;](?<=[^\W\d_].|[)%”\]].)({_TIGHT_LIST}(?:,? {_TIGHT_LIST}(?=,? [A-Z\d]))*)(?=\s|$)"
)
_RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISED = re.compile(
    rf"[⁽\[]?[¹²³⁴⁵⁶⁷⁸⁹](?:[{_RAISED_DIGITS}]|[,⁻–\s]{{1,2}}[{_RAISED_DIGITS}])*+[⁾\]]?"
)
_NUMBERS = re.compile(r"\d+")
_LAST_WORD = re.compile(r"[^\W\d_]*$")
_QUANTITY = re.compile(r"(?:^|[\s(=±~≈<>≤≥−])(\d+(?:\.\d+)?)\s*(%|[a-zµμ/]{1,7}|mm ?Hg)?\s*$")
_STATISTIC = re.compile(
    r"\b(?:[Mm]edian|[Mm]ean|IQR|SD|SEM?|CI|[Rr]ange|interquartile|quartiles?)\b"
)
_NAMES_NUMBERS = re.compile(
    r"(?:\b(?:CI|IQR|SD|range[sd]?|intervals?|scale|scores?|[Ee]q(?:uation|n)?s?|[Ff]ormula|steps?)"
    r"(?: of| was| were| is| from)?[.:,]?|[=∈±×+]|\b[A-Za-zχ]2?)\s*$"
)
_ENUMERATES = re.compile(r"(?:^|[:;,.]|\b(?:and|or|to|were|was|are|is))\s*$")
_NUMBERED_THING = frozenset(
    "fig figs ref refs vol ver eq eqs tab chr nos cat exp suppl approx sec min max".split()
)
_UNITS = frozenset("mm cm km nm µm μm um dm sec min inch chi eta meter metre meters metres".split())


def mark_citations(paragraphs: Sequence[str]) -> list[str]:
    """Overwrite each marker with one mark and filler, so that every offset stays as it was."""
    links = sum(paragraph.count(CITATION_MARK) for paragraph in paragraphs)
    marked = [_overwrite(text, _linked) if CITATION_MARK in text else text for text in paragraphs]
    # Where the markup links its citations, every other number is the author's.
    if links >= 5:
        return marked
    for finder in _styles(marked):
        marked = [_overwrite(text, finder) for text in marked]
    return marked


def _styles(paragraphs: Sequence[str]) -> list[Finder]:
    """Choose the finders for an article, which cites in one style throughout."""
    whole = "\n".join(paragraphs)
    if sum(1 for _ in _square(whole)) >= 8:
        return [_square]
    styles: list[Finder] = [_square, _flattened]
    if any(digit in whole for digit in _RAISED_DIGITS):
        styles.append(_raised)
    if _cites_in_parentheses(whole):
        styles.append(_round)
    return styles


def _cites_in_parentheses(text: str) -> bool:
    """Look for the first few reference numbers, and for markers that close a sentence."""
    spans = list(_round(text))
    cited = {int(number) for start, end in spans for number in _NUMBERS.findall(text[start:end])}
    closing = sum(text[end : end + 1] == "." for _, end in spans)
    return closing >= 3 and 4 * closing >= len(spans) and len(cited & {1, 2, 3, 4, 5, 6}) >= 3


def _overwrite(text: str, finder: Finder) -> str:
    pieces = []
    done = 0
    for start, end in finder(text):
        if start >= done:
            pieces += text[done:start], CITATION_MARK.ljust(end - start, HIDDEN)
            done = end
    return "".join(pieces) + text[done:]


def _linked(text: str) -> Iterator[Span]:
    for group in _LINKS.finditer(text):
        start, end = group.span()
        before = text[max(0, start - 2) : start].rstrip()
        closer = _CLOSER.get(before[-1:])
        if closer and (closed := closer.match(text, end)):
            yield text.rindex(before[-1], 0, start), closed.end()
        elif end - start == 1 or not _unbalanced(group[0]):
            yield start, end


def _unbalanced(text: str) -> bool:
    return text.count("(") != text.count(")") or text.count("[") != text.count("]")


def _square(text: str) -> Iterator[Span]:
    for marker in _SQUARE.finditer(text):
        start, end = marker.span()
        in_name = text[end : end + 1].isalpha() and not text[start - 1 : start].isspace()
        if not in_name and not _is_data(text, marker):
            yield start, end


def _round(text: str) -> Iterator[Span]:
    for marker in _ROUND.finditer(text):
        start, end = marker.span()
        before = text[max(0, start - 12) : start]
        follows_word = before[-1:].isspace() or before[-1:] in ".,"
        ends_clause = text[end : end + 1] in ".,;)"
        enumerates = not ends_clause and _ENUMERATES.search(before) and "al." not in before
        counts = before.rstrip()[-1:].isdigit() and not ends_clause
        if follows_word and not (enumerates or counts or _is_data(text, marker)):
            yield start, end


def _is_data(text: str, marker: re.Match[str]) -> bool:
    """Tell whether bracketed numbers are an interval, a spread or a count."""
    start = marker.start()
    numbers = [int(number) for number in _NUMBERS.findall(marker[0])]
    before = text[max(0, start - 24) : start]
    if len(numbers) > 2:
        return before.rstrip().endswith(("=", "∈"))
    if (named := _NAMES_NUMBERS.search(before)) and _names_numbers(named[0], before, numbers):
        return True
    quantity = _QUANTITY.search(before)
    if not quantity:
        return False
    value = float(quantity[1])
    if len(numbers) == 2 and numbers[0] <= value <= numbers[1]:
        return True
    if 1900 <= value <= 2100:
        return False
    clause = text[max(0, start - 200) : start].rpartition(". ")[2]
    if _STATISTIC.search(clause):
        return True
    return not quantity[2] and text[marker.end() : marker.end() + 1] != "."


def _names_numbers(name: str, before: str, numbers: list[int]) -> bool:
    word = name.strip()
    if len(word.rstrip("2")) == 1 and word[0].isalpha():
        # A test statistic's degrees of freedom, as in "F[1, 24]", touch their letter.
        return not before[-1].isspace()
    return len(numbers) == 2 or word.lower().startswith(("eq", "formula", "step", "=", "±", "sd"))


def _flattened(text: str) -> Iterator[Span]:
    for marker in _FLATTENED.finditer(text):
        start = marker.start()
        before = text[max(0, start - 20) : start]
        word = _last_word(before)
        is_word = len(word) > 2 and word.lower() not in _NUMBERED_THING
        following = text[marker.end() : marker.end() + 8].lstrip()[:1]
        if text[start] == "." and word != "al" and following.islower():
            continue
        if is_word or word == "al" or (not word and text[start] == "."):
            yield marker.span(1)


def _raised(text: str) -> Iterator[Span]:
    for marker in _RAISED.finditer(text):
        start, end = marker.span()
        before = text[max(0, start - 20) : start]
        if text[end : end + 1].isalnum() or text[end : end + 1] in ("⁺", "⁻", "/"):
            continue
        word = _last_word(before)
        is_power = marker[0] in ("²", "³") and (word.lower() in _UNITS or before.endswith(")"))
        is_word = (len(word) > 2 or word == "al") and not is_power
        follows_punctuation = before.rstrip()[-1:] in tuple(".,;:%”)") and not is_power
        if (is_word or follows_punctuation) and not _unbalanced(marker[0]):
            yield start, end


def _last_word(text: str) -> str:
    found = _LAST_WORD.search(text)
    return found[0] if found else ""
