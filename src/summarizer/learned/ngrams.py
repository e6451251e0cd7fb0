"""An article's words, word pairs and sentence openers, under keys that a model can look up."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from summarizer.incidence import Incidence
from summarizer.terms import Terms, text_keys

_OPENER = np.uint32(0x5BD1E995)


def pair_keys(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Mix two arrays of 32-bit keys into one. Stored models depend on this formula."""
    mixed = (left.astype(np.uint64) << np.uint64(32) | right) * np.uint64(0x9E3779B97F4A7C15)
    return (mixed >> np.uint64(32)).astype(np.uint32)


def ngram_keys(texts: Iterable[str]) -> np.ndarray:
    """Return the sorted keys of the words and word pairs in some texts, with repeats."""
    # A key of 0 marks the end of a text, which no pair may span.
    words = np.array([key for text in texts for key in (*text_keys(text), 0)], np.uint32)
    inside = (words[:-1] > 0) & (words[1:] > 0)
    return np.sort(np.concatenate([words[words > 0], pair_keys(words[:-1], words[1:])[inside]]))


@dataclass(frozen=True)
class Ngrams:
    """The first items are the article's terms, and the others its pairs of terms.

    Item i runs from term `left[i]` to term `right[i]`. `openers` has a key for each sentence's
    first word, since "We" or "Thus" tells more there than elsewhere.
    """

    keys: np.ndarray
    left: np.ndarray
    right: np.ndarray
    n_terms: int
    counts: Incidence
    openers: np.ndarray

    @classmethod
    def of(cls, terms: Terms) -> "Ngrams":
        n_terms = len(terms.keys)
        inside = np.flatnonzero(terms.sentence[:-1] == terms.sentence[1:])
        pairs, pair = np.unique(
            terms.ids[inside] * n_terms + terms.ids[inside + 1], return_inverse=True
        )
        left, right = np.divmod(pairs, max(n_terms, 1))
        counts = Incidence.count(
            np.concatenate([terms.sentence, terms.sentence[inside]]),
            np.concatenate([terms.ids, pair + n_terms]),
            len(terms.lengths),
            n_terms + len(pairs),
        )
        tokens = np.append(terms.keys[terms.ids], np.uint32(0))
        first = tokens[np.cumsum(terms.lengths) - terms.lengths]
        return cls(
            keys=np.concatenate([terms.keys, pair_keys(terms.keys[left], terms.keys[right])]),
            left=np.concatenate([np.arange(n_terms), left]),
            right=np.concatenate([np.arange(n_terms), right]),
            n_terms=n_terms,
            counts=counts,
            openers=pair_keys(np.full(len(first), _OPENER), first),
        )

    @cached_property
    def is_pair(self) -> np.ndarray:
        return np.arange(len(self.keys)) >= self.n_terms

    @cached_property
    def present(self) -> Incidence:
        return self.counts.binary()

    @cached_property
    def pairs(self) -> Incidence:
        """Which sentences have which pairs, with the pairs numbered from 0."""
        table = self.present.only(self.is_pair)
        return replace(table, item=table.item - self.n_terms, n_items=table.n_items - self.n_terms)

    @property
    def pair_terms(self) -> tuple[np.ndarray, np.ndarray]:
        return self.left[self.n_terms :], self.right[self.n_terms :]

    @cached_property
    def spread(self) -> np.ndarray:
        """How many sentences hold each item."""
        return np.bincount(self.counts.item, minlength=len(self.keys))

    def occurrences(self, sorted_keys: np.ndarray) -> np.ndarray:
        """Count each item among the result of `ngram_keys`."""
        return sorted_keys.searchsorted(self.keys, "right") - sorted_keys.searchsorted(self.keys)
