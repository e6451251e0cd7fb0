"""Recognise a sentence that says what an already chosen one says."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from summarizer.terms import Terms, text_keys

MIN_JACCARD = 0.8
# Where each has a content word that the other lacks, they may be about different outcomes.
MIN_JACCARD_IF_SWAPPED = 0.9
# Two sentences that differ in one of these, or in a number, report different findings.
_DECISIVE_WORDS = (
    "no not none never neither nor without increased decreased reduced higher lower more less "
    "fewer greater rose fell better worse improved worsened positive negative before after"
)
_DECISIVE = np.array(text_keys(_DECISIVE_WORDS), np.uint32)[:, None]


class Wording(NamedTuple):
    """A sentence's terms, and its buckets, one of which any near-duplicate shares."""

    terms: frozenset[int]
    buckets: tuple[object, ...]


class Wordings:
    """Each sentence's `Wording`, made when it is first needed."""

    def __init__(self, terms: Terms, texts: Sequence[str]) -> None:
        self._texts = texts
        self._items, self._offsets = terms.counts.item, terms.counts.offsets
        self._rarity = np.argsort(np.argsort(-terms.idf, kind="stable")).tolist()
        decisive = terms.is_number | (terms.keys == _DECISIVE).any(axis=0)
        self._decisive = frozenset(np.flatnonzero(decisive).tolist())
        self.stop_words = frozenset(np.flatnonzero(terms.is_stop).tolist())
        self._made: dict[int, Wording] = {}

    def __getitem__(self, sentence: int) -> Wording:
        if sentence not in self._made:
            self._made[sentence] = self._make(sentence)
        return self._made[sentence]

    def _make(self, sentence: int) -> Wording:
        row = self._items[self._offsets[sentence] : self._offsets[sentence + 1]].tolist()
        if not row:
            return Wording(frozenset(), (self._texts[sentence],))
        terms = frozenset(row)
        # Prefix filtering: similar sets share one of their rarest few terms.
        n_rarest = int(len(row) * (1 - MIN_JACCARD) + 1e-9) + 1
        rarest = sorted(row, key=self._rarity.__getitem__)[:n_rarest]
        decisive = terms & self._decisive
        return Wording(terms, tuple(zip(repeat(decisive), rarest)))


class DistinctSentences:
    """A growing set of sentences in which no two are near-duplicates."""

    def __init__(self, wordings: Wordings) -> None:
        self._wordings = wordings
        self._buckets: dict[object, list[frozenset[int]]] = defaultdict(list)

    def repeats(self, sentence: int) -> bool:
        terms, buckets = self._wordings[sentence]
        for bucket in buckets:
            for other in self._buckets.get(bucket, ()):
                if self._are_alike(terms, other):
                    return True
        return False

    def add(self, sentence: int) -> None:
        terms, buckets = self._wordings[sentence]
        for bucket in buckets:
            self._buckets[bucket].append(terms)

    def _are_alike(self, one: frozenset[int], other: frozenset[int]) -> bool:
        shared = len(one & other)
        either = len(one) + len(other) - shared
        if shared < MIN_JACCARD * either:
            return False
        stop_words = self._wordings.stop_words
        is_swapped = one - other - stop_words and other - one - stop_words
        return not is_swapped or shared >= MIN_JACCARD_IF_SWAPPED * either
