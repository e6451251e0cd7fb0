"""Collecting names into the table from phrase keys to concepts."""

import re
from array import array
from collections.abc import Iterator

import numpy as np

from summarizer.vocabulary.phrases import PhraseTable
from summarizer.vocabulary.tokens import Keys, name_keys
from summarizer.vocabulary.words import WordClass, is_english, without_shouting, word_class

_BATCH = 50_000
_LETTERS_THEN_DIGITS = re.compile(r"([A-Za-z]{2,})(\d+[A-Za-z]?)")
_TWO_CAPITALS = re.compile(r"[A-Z]{2}(?=-)")
_VARIANT_PENALTY = 100


class LexiconBuilder:
    """Names of concepts. Where a phrase names several, those of the lowest rank keep it."""

    def __init__(self) -> None:
        self._pending: list[str] = []
        self._keys: list[Keys] = []
        self._beginnings: list[Keys] = []
        self._concepts = array("i")
        self._ranks = array("B")
        self.excluded: list[str] = []

    def add(self, name: str, concept: int, rank: int, preferred: bool) -> None:
        """Add a name in its usual spellings, which yield to any name really spelled so."""
        for position, spelling in enumerate(_spellings(name)):
            self._pending.append(spelling)
            self._concepts.append(concept)
            # The lowest bit orders senses, and the others decide which are kept.
            self._ranks.append(2 * (rank + _VARIANT_PENALTY * (position > 0)) + (not preferred))
        if len(self._pending) >= _BATCH:
            self._hash_pending()

    def table(self, renumbered: np.ndarray) -> PhraseTable:
        """Return the table, in which concept i has the number `renumbered[i]`."""
        self._hash_pending()
        keys, ranks = np.concatenate(self._keys), np.asarray(self._ranks)
        concepts = renumbered[np.asarray(self._concepts)]
        order = np.lexsort((ranks, concepts, keys))
        order = order[~np.isin(keys[order], name_keys([*self.excluded, ""])[0])]
        is_repeat = np.zeros(len(order), bool)
        is_repeat[1:] = (np.diff(keys[order]) == 0) & (np.diff(concepts[order]) == 0)
        order = order[~is_repeat]
        order = order[np.lexsort((ranks[order], keys[order]))]
        keys, tiers, concepts = keys[order], ranks[order] // 2, concepts[order]
        kept = tiers == tiers[np.searchsorted(keys, keys)]
        beginnings = np.concatenate(self._beginnings)
        # "A gene" and "a DNA" are names, but never in prose.
        beginnings = beginnings[beginnings != name_keys(["a"])[0][0]]
        return PhraseTable.build(keys[kept], concepts[kept], beginnings)

    def _hash_pending(self) -> None:
        keys, beginnings = name_keys(self._pending)
        self._keys.append(keys)
        self._beginnings.append(beginnings)
        self._pending.clear()


def _spellings(name: str) -> Iterator[str]:
    """Yield the name, then "IL6" for "IL-6" and the reverse, and "a b" for "b, a"."""
    yield name
    if (quiet := without_shouting(name)) != name:
        yield quiet
    elif (code := _TWO_CAPITALS.match(name)) and word_class(code[0].lower()) >= WordClass.GENERAL:
        yield name.lower()  # "il-6", but not "at-1"
    if name.count("-") == 1:
        closed = name.replace("-", "")
        if len(closed) > 6 or not closed.isalpha():
            yield closed
    elif (parts := _LETTERS_THEN_DIGITS.fullmatch(name)) and not is_english(parts[1].lower()):
        yield f"{parts[1]}-{parts[2]}"
    if name.count(", ") == 1 and " and " not in name:
        head, modifier = name.split(", ")
        yield f"{modifier} {head}"
