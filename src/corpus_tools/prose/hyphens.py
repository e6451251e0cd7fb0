"""Decide whether a hyphen at the end of a line belongs to the word."""

import re
from collections.abc import Sequence
from itertools import pairwise

from corpus_tools.blocks import HIDDEN

_LINE_END_HYPHEN = re.compile(r"[-‐\xad](?<=\w.)[ \t]*+[\n\f]\s*+(?=(\w{1,40}))")
_WORD = re.compile(r"\w+")
_LAST_WORD = re.compile(r"\w*$")
_SUSPENDING = frozenset(["and", "or", "to", "versus", "vs"])
_FIRST_PARTS = (
    r"non|self|well|double|single|long|short|high|low|first|second|third|one|two|three|four|five"
    r"|six|seven|eight|nine|ten|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|cross"
    r"|follow|half|wild|dose|time|health|placebo|open|real|full|large|small|cost|age|cell|all"
)
_LAST_PARTS = (
    r"based|related|controlled|induced|dependent|independent|specific|associated|mediated"
    r"|treated|free|term|blind|blinded|up|like|type|positive|negative|binding|derived|reported"
    r"|adjusted|matched|deficient|resistant|sensitive|containing|expressing|effective"
    r"|effectiveness|fold|wide|year|years|month|week|day|old|risk|group|label|centered|centred"
    r"|linked|driven"
)


def join_broken_words(paragraphs: Sequence[str]) -> list[str]:
    """Hide line-end hyphens that only break a word, judging by the article's other words."""
    breaks = [
        list(_LINE_END_HYPHEN.finditer(text)) if _is_wrapped(text) else [] for text in paragraphs
    ]
    if not any(breaks):
        return list(paragraphs)
    spelling = _Spelling(paragraphs, [found for group in breaks for found in group])
    joined = []
    for text, group in zip(paragraphs, breaks, strict=True):
        pieces: list[str] = []
        done = 0
        for found in group:
            pieces += text[done : found.start()], spelling.replacement(found)
            done = found.end()
        joined.append("".join(pieces) + text[done:])
    return joined


def _is_wrapped(text: str) -> bool:
    return "\n" in text or "\f" in text


def _halves(found: re.Match[str]) -> tuple[str, str]:
    left = _LAST_WORD.search(found.string[max(0, found.start() - 30) : found.start()])
    return left[0] if left else "", found[1]


class _Spelling:
    """The words and hyphenated pairs that an article spells out within its lines."""

    def __init__(self, paragraphs: Sequence[str], breaks: list[re.Match[str]]) -> None:
        whole = " ".join(paragraphs).lower()
        # The halves of broken words are no evidence of what is a word.
        tokens = " ".join(set(_LINE_END_HYPHEN.sub("_", whole).split()))
        self.words = set(_WORD.findall(tokens))
        compounds = [token for token in tokens.split() if "-" in token]
        self.pairs = {pair for token in compounds for pair in pairwise(_WORD.findall(token))}
        halves = [(left.lower(), right.lower()) for left, right in map(_halves, breaks)]
        kept = sum(pair in self.pairs for pair in halves)
        broken = sum(
            left + right in self.words and (left, right) not in self.pairs for left, right in halves
        )
        # Text editors wrap at existing hyphens only, while typesetters also add their own.
        self.breaks_words = kept < 2 or 4 * broken > kept

    def replacement(self, found: re.Match[str]) -> str:
        left, right = _halves(found)
        known_word = (left + right).lower() in self.words
        if right in _SUSPENDING and not known_word and (left.lower(), right) not in self.pairs:
            return found[0]
        hyphen = found[0][0] if found[0][0] != "\xad" and self._is_compound(left, right) else ""
        return hyphen.ljust(len(found[0]), HIDDEN)

    def _is_compound(self, left: str, right: str) -> bool:
        first, last = left.lower(), right.lower()
        if (first, last) in self.pairs or not self.breaks_words:
            return True
        if first + last in self.words:
            return False
        if not (left[1:].islower() and right.islower() and (left + right).isalpha()):
            return True
        if re.fullmatch(_FIRST_PARTS, first) or (
            re.fullmatch(_LAST_PARTS, last) and len(first) > 3
        ):
            return True
        return len(first) > 2 and len(last) > 3 and first in self.words and last in self.words
