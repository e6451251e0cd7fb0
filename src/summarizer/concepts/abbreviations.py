"""Abbreviation definitions such as "mitral stenosis (MS)", after Schwartz and Hearst (2003)."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from summarizer.vocabulary.words import WordClass, is_english, word_class

_BRACKETED = re.compile(r"[(\[](?<= .) ?([^\W_][^()\[\]=<>]{0,90}?) ?(?:[)\]]|[;,:] )")
_CLAUSE_END = re.compile(r"[;:=\[\]]|[a-z]{3}\. | \((?![^()]*\))")
_SHORT_FORM = re.compile(r"(?=.*[^\W\d_])[\w\-‐–/+&.'’]{2,12}(?: [\w\-]{1,6})?")
_NOT_SHORT_FORM = re.compile(r"(?i:(?:fig|tab|eq|ref|suppl|e\.g|i\.e)\b.*|[ivx]+)|[\d.\-–]+ \w+")
_LOCANT = re.compile(r"(?:(?:[\d,'′]+|\w|(?i:alpha|beta|gamma|delta))-){1,4}")
_WORD = re.compile(r"\w+\W*")
_MAX_LONG_FORM = 160


class Definition(NamedTuple):
    """A short form, and the characters of a sentence that spell it out."""

    short: str
    sentence: int
    start: int
    end: int


def find_definitions(sentences: Sequence[str]) -> Iterator[Definition]:
    """Yield every definition, in reading order. Both of its forms are in one sentence."""
    for index, sentence in enumerate(sentences):
        if "(" not in sentence and "[" not in sentence:
            continue
        for bracket in _BRACKETED.finditer(sentence):
            inside, opening = bracket[1], bracket.start()
            if _is_short_form(inside):
                window = max(0, opening - _MAX_LONG_FORM)
                before = sentence[window : opening - 1].rstrip()
                if (start := _long_form_start(inside, before)) is not None:
                    yield Definition(inside, index, window + start, window + len(before))
                    continue
            short = sentence[max(0, opening - 14) : opening - 1].rpartition(" ")[2]
            is_acronym = not short[1:].islower() and _is_short_form(short)
            if is_acronym and _long_form_start(short, inside) == 0:
                yield Definition(short, index, *bracket.span(1))


def _is_short_form(text: str) -> bool:
    if not _SHORT_FORM.fullmatch(text) or _NOT_SHORT_FORM.fullmatch(text):
        return False
    if text[1:].islower():
        return " " not in text and (
            len(text) <= 4 or (len(text) <= 8 and not is_english(text.lower()))
        )
    return True


def _long_form_start(short: str, text: str) -> int | None:
    """Return where the words that spell `short` out begin, given that they end `text`."""
    letters = [c for c in short.lower() if c.isalnum()]
    lower = text.lower()
    if len(lower) != len(text):
        return None
    start = _align_initials(letters, lower)
    if start is None and not (short.islower() and len(short) > 3 and is_english(short)):
        start = _align_letters(letters, lower)
    if start is None:
        start = _align_reordered(short, lower)
    if start is None:
        return None
    start = _compound_start(text, start)
    long = text[start:]
    words = long.split()
    if (
        len(long) <= len(short) + 1
        or len(words) > min(len(letters) + 5, 2 * len(letters))
        or f" {short} " in f" {long} ".replace("'", " ")
        or _CLAUSE_END.search(long)
        or long.count("(") != long.count(")")
        or _is_function_word(words[0])
        or _is_function_word(words[-1])
    ):
        return None
    return start


def _is_function_word(word: str) -> bool:
    return len(word) > 1 and word_class(word) == WordClass.FUNCTION


def _align_initials(letters: list[str], lower: str) -> int | None:
    """Match each letter to the initial of one of the last words, skipping only function words."""
    position, remaining = len(lower), len(letters)
    for word in reversed(lower.replace("-", " ").replace("/", " ").split(" ")):
        position -= len(word)
        if word[:1] == letters[remaining - 1]:
            remaining -= 1
            if remaining == 0:
                return position
        elif word and not _is_function_word(word):
            return None
        position -= 1
    return None


def _align_letters(letters: list[str], lower: str) -> int | None:
    """Match the letters from the right, anywhere; the first must begin a word."""
    position = len(lower)
    for letter in reversed(letters[1:]):
        if (position := lower.rfind(letter, 0, position)) < 0:
            return None
    while (position := lower.rfind(letters[0], 0, position)) >= 0:
        if position == 0 or not lower[position - 1].isalnum():
            return position
    return None


def _align_reordered(short: str, lower: str) -> int | None:
    """Match the initials of the last words in any order, as in "corrected heart rate (HRc)"."""
    if len(short) < 3 or short[1:].islower():
        return None
    words = _WORD.findall(lower[-80:])[-len(short) :]
    if sorted(word[0] for word in words) != sorted(short.lower()):
        return None
    return len(lower) - sum(map(len, words))


def _compound_start(text: str, start: int) -> int:
    """Move left over a chemical locant, so that "5-fluorouracil (FU)" keeps its number."""
    word_start = text.rfind(" ", 0, start) + 1
    prefix = text[word_start:start]
    return word_start if _LOCANT.fullmatch(prefix) else start
