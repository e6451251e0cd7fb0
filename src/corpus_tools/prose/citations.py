"""Find numeric citation markers, and tell them from numbers that belong to the sentence."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from corpus_tools.blocks import CITATION_MARK, HIDDEN

Span = tuple[int, int]
Finder = Callable[[str], Iterator[Span]]

# This many markers of one style show that the article cites in no other.
_ESTABLISHED = 6

_DASHES = r"\-‐‑–—−"
_NUMBER = r"[1-9]\d{0,2}"
_LIST = rf"{_NUMBER}(?:\s{{0,3}}[,;{_DASHES}]{{1,2}}\s{{0,3}}{_NUMBER}){{0,40}}"
_TIGHT_LIST = rf"{_NUMBER}(?:[,{_DASHES}]\n?{_NUMBER}){{0,40}}"
_RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

_LINKS = re.compile(rf"{CITATION_MARK}(?:[\s,;{_DASHES}⁻\[\]()]{{0,5}}{CITATION_MARK})*+")
_CLOSER = {"[": re.compile(r"\s?\]"), "(": re.compile(r"\s?\)")}

# Most articles need few of the rest, so re compiles each on first use.
_AUTHOR_YEAR = r"al\.,?\s\(?(?:19|20)\d\d"
_SQUARE = rf"\[\s?{_LIST}\s?\](?:[\s,{_DASHES}]{{0,3}}\[\s?{_LIST}\s?\]){{0,40}}"
_ROUND = rf"\(\s?{_LIST}\s?\)"
_AFTER_PUNCTUATION = (
    rf"[.,;](?:(?<=[^\W\d_].)|(?<=[)%”\]].)|(?<=\s(?:19|20)\d\d\.))"
    rf"({_TIGHT_LIST}(?:,?\s{_TIGHT_LIST}(?=,?\s[A-Z\d]|$)){{0,20}})(?=\s|$)"
)
_AFTER_WORD = rf"(?<![\w-])(?:[A-Za-z][a-z]{{3,30}}|al)({_TIGHT_LIST})(?=[.,;:)]?(?:\s|$))"
_RAISED = rf"[⁽¹²³⁴⁵⁶⁷⁸⁹](?:[{_RAISED_DIGITS}]|[,⁻–\s]{{1,2}}[{_RAISED_DIGITS}])*+⁾?"

_NUMBERS = re.compile(r"\d+")
_LAST_WORD = r"[^\W\d_]*$"
_QUANTITY = (
    r"(?:^|[\s(=±~≈<>≤≥−])(?<![Tt]ype )(?<![Pp]hase )(\d+(?:\.\d+)?)"
    r"\s*(%|[A-Za-zµμ°][\w/²]{0,9}|mm Hg)?\s*$"
)
_STATISTIC = r"\b(?:[Mm]edians?|[Mm]eans?|IQR|SD|SEM?|[Rr]ange|\w*quartiles?)\b"
_NAMES_INTERVAL = (
    r"\b(?:CIs?|IQR|[Rr]ange[sd]?|interval|scale|limits|between|within)"
    r"(?: of| was| were| is| from| over)?[.:,]?\s*$"
)
_NAMES_NUMBER = (
    r"(?:\b(?:SD|SEM?|[Ee]q(?:uation|n)?s?|[Ff]ormula|[Ss]teps?)[.:]?\s*|[=∈±×]\s*"
    r"|\b[FHtUχ][2²]?|(?<![\w-] )\bF\s)$"
)
_ENUMERATES = r"(?:^|[:;,.]|\b(?:and|or|to|were|was|are|is))\s*$"
_SHORTENED = r"figs?|refs?|vol|ver|eqs|tab|chr|nos|cat|exp|suppl|approx|sec|min|max"
_NUMBERED_THINGS = (
    r"figure|table|week|month|year|group|type|stage|grade|phase|visit|time|level|model|number"
    r"|\w+[^e]ase|\w+[^a]in"
)
_UNITS = r"[mµμnk]?[glm](?:/\w+)?|mL|h|min|(?:hour|day|week|month|year|patient)s|percent"
_CONNECTIVES = r"and|but|or|as|an?|th\w+|whi\w+|whereas|al?though|with|we|it|in|yet|so|\w+ing"
_FLATTENED = r"[a-z)]\.\d"
_POWERED = r"[a-zµμ]?m|sec|min|inch|chi|eta|met(?:er|re)s?|height|width|length|age|time"


def mark_citations(paragraphs: Sequence[str]) -> list[str]:
    """Overwrite each marker with one mark and filler, so that every offset stays as it was."""
    links = sum(paragraph.count(CITATION_MARK) for paragraph in paragraphs)
    marked = [_overwrite(text, _linked) if CITATION_MARK in text else text for text in paragraphs]
    if links < _ESTABLISHED:
        for finder in _finders("\n".join(marked)):
            marked = [_overwrite(text, finder) for text in marked]
    return marked


def _finders(article: str) -> list[Finder]:
    """Choose the finders for an article, which cites in one style throughout."""
    if _is_established(_Brackets(_SQUARE)(article)):
        return [_Brackets(_SQUARE, established=True)]
    if _cites_in_parentheses(article):
        return [_Brackets(_ROUND, established=True)]
    if len(re.findall(_AUTHOR_YEAR, article)) >= 2 * _ESTABLISHED:
        return []
    finders: list[Finder] = [_Brackets(_SQUARE), _after_punctuation]
    if any(digit in article for digit in _RAISED_DIGITS):
        established = _is_established(_raised(article, established=False))
        finders.append(lambda text: _raised(text, established=established))
        if established:
            return finders
    if _is_established(_after_punctuation(article)) or _numbers_words(article):
        finders.append(_AfterWords(article))
    return finders


def _is_established(spans: Iterator[Span]) -> bool:
    return len(list(islice(spans, _ESTABLISHED))) == _ESTABLISHED


def _numbers(marker: str) -> list[int]:
    return [int(number) for number in _NUMBERS.findall(marker)]


def _overwrite(text: str, finder: Finder) -> str:
    pieces: list[str] = []
    done = 0
    for start, end in finder(text):
        if start >= done:
            pieces += text[done:start], CITATION_MARK.ljust(end - start, HIDDEN)
            done = end
    return "".join(pieces) + text[done:]


def _linked(text: str) -> Iterator[Span]:
    """Find each run of marks that a reader has set, with the brackets around it."""
    for group in _LINKS.finditer(text):
        start, end = group.span()
        opener = text[max(0, start - 2) : start].rstrip()[-1:]
        if opener in _CLOSER and (closed := _CLOSER[opener].match(text, end)):
            yield text.rindex(opener, 0, start), closed.end()
        elif end - start > 1 and all(
            group[0].count(a) == group[0].count(b) for a, b in ("()", "[]")
        ):
            yield start, end


def _cites_in_parentheses(article: str) -> bool:
    """Look for the first few reference numbers, and for markers that close a sentence."""
    spans = list(_Brackets(_ROUND)(article))
    cited = {number for start, end in spans for number in _numbers(article[start:end])}
    closing = sum(article[end : end + 1] == "." for _, end in spans)
    return closing >= 3 and 3 * closing >= len(spans) and len(cited & {1, 2, 3, 4, 5, 6}) >= 4


class _Brackets:
    """Finds "[3, 4]" or "(3, 4)", following the numbering from paragraph to paragraph."""

    def __init__(self, pattern: str, *, established: bool = False) -> None:
        self.pattern, self.established = pattern, established
        self.highest = 0

    def __call__(self, text: str) -> Iterator[Span]:
        for marker in re.finditer(self.pattern, text):
            start, end = marker.span()
            before, after = text[max(0, start - 24) : start], text[end : end + 1]
            numbers = _numbers(marker[0])
            in_name = after.isalpha() and (len(numbers) == 1 or not before[-1:].isspace())
            if in_name or (self.pattern is _ROUND and self._is_aside(before, after, numbers)):
                continue
            if not self._is_data(marker, before, after, numbers):
                self.highest = max(self.highest, *numbers)
                yield start, end

    def _is_aside(self, before: str, after: str, numbers: list[int]) -> bool:
        """Tell whether parentheses number an item or give a count."""
        if not (before[-1:].isspace() or before.endswith((".", ","))):
            return True
        if self.established and min(numbers) > self.highest + 12:
            return True
        enumerates = after not in ".,;)" and len(numbers) == 1 and numbers[0] < 12
        return enumerates and bool(re.search(_ENUMERATES, before)) and "al." not in before

    def _is_data(self, marker: re.Match[str], before: str, after: str, numbers: list[int]) -> bool:
        """Tell whether bracketed numbers are an interval, a spread or a count."""
        if re.search(_NAMES_NUMBER, before):
            return True
        if len(numbers) > 2:
            return False
        if len(numbers) == 2 and re.search(_NAMES_INTERVAL, before):
            return True
        quantity = re.search(_QUANTITY, before)
        if not quantity or 1900 <= (value := float(quantity[1])) <= 2100:
            return False
        clause = marker.string[max(0, marker.start() - 200) : marker.start()].rpartition(". ")[2]
        if re.search(_STATISTIC, clause):
            return True
        if len(numbers) == 2 and numbers[0] <= value <= numbers[1]:
            return True
        if self.established and self.highest > 1 and numbers[0] == self.highest + 1:
            return False
        return not quantity[2] and (after != "." or self.pattern is _ROUND)


def _after_punctuation(text: str) -> Iterator[Span]:
    """Find superscripts that copying has flattened, as in "fell.12,13 Cost"."""
    for marker in re.finditer(_AFTER_PUNCTUATION, text):
        start = marker.start()
        word = _last_word(text, start)
        following = text[marker.end() : marker.end() + 8].lstrip()[:1]
        if word == "al":
            yield marker.span(1)
        elif following.islower() and (text[start] == "." or _is_counted(text, marker)):
            continue
        elif not word or (len(word) > 2 and not re.fullmatch(_SHORTENED, word.lower())):
            yield marker.span(1)


def _is_counted(text: str, marker: re.Match[str]) -> bool:
    """Tell a missing space, as in "of the men,45 smoked", from "in men,45 but"."""
    following = text[marker.end() : marker.end() + 24].split()[0]
    if re.fullmatch(_UNITS, following.rstrip(".,;)")):
        return True
    is_alone = marker[1].isdigit() and len(text) < 2000 and not re.search(_FLATTENED, text)
    return is_alone and not re.fullmatch(_CONNECTIVES, following)


def _numbers_words(article: str) -> bool:
    """Tell whether the opening cites as in "stroke1,2.", with the number before the full stop."""
    markers = list(re.finditer(_AFTER_WORD, article[:6000]))
    cited = {number for marker in markers for number in _numbers(marker[1])}
    words = {marker[0][: -len(marker[1])] for marker in markers}
    return len(words) >= _ESTABLISHED and len(cited & set(range(1, 11))) >= 7


class _AfterWords:
    """Finds "stroke12", where the word also occurs alone and so is no gene name."""

    def __init__(self, article: str) -> None:
        self.words = {word.strip(".,;:()") for word in set(article.split())}
        self.uses = Counter(marker[0] for marker in re.finditer(_AFTER_WORD, article))

    def __call__(self, text: str) -> Iterator[Span]:
        for marker in re.finditer(_AFTER_WORD, text):
            word = marker[0][: -len(marker[1])]
            is_word = word.islower() and (word in self.words or len(word) > 6)
            is_name = self.uses[marker[0]] > 1 or re.fullmatch(_NUMBERED_THINGS, word)
            if word == "al" or not marker[1].isdigit() or (is_word and not is_name):
                yield marker.span(1)


def _raised(text: str, *, established: bool) -> Iterator[Span]:
    """Find superscripts that are neither powers, as in 10⁶ or m², nor isotopes, as in ¹⁸F."""
    for marker in re.finditer(_RAISED, text):
        start, end = marker.span()
        after = text[end : end + 16].lstrip(HIDDEN)[:1]
        if (
            after.isalnum()
            or after in ("⁺", "⁻", "/")
            or marker[0].count("⁽") > marker[0].count("⁾")
        ):
            continue
        word = _last_word(text, start)
        before = text[max(0, start - 2) : start].rstrip()[-1:]
        is_square = marker[0] in ("²", "³")
        if word == "al" or (before and before in ".,;:%”"):
            yield start, end
        elif established and (len(word) > 2 or before == ")"):
            if not (is_square and (before == ")" or re.fullmatch(_POWERED, word.lower()))):
                yield start, end
        elif len(word) > 3 and word.islower() and not is_square and after in ".,;":
            yield start, end


def _last_word(text: str, end: int) -> str:
    found = re.search(_LAST_WORD, text[max(0, end - 12) : end])
    return found[0] if found else ""
