"""An article's words, word pairs and sentence openers, under keys that a model can look up."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from summarizer.incidence import Incidence
from summarizer.terms import Terms, key_stream

_OPENER = np.uint32(0x5BD1E995)


def pair_keys(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Mix two arrays of 32-bit keys into one. Stored models depend on this formula."""
    mixed = (left.astype(np.uint64) << np.uint64(32) | right) * np.uint64(0x9E3779B97F4A7C15)
    return (mixed >> np.uint64(32)).astype(np.uint32)


def ngram_keys(texts: Iterable[str]) -> tuple[np.ndarray, np.ndarray]:
    """Return the keys of the words and word pairs in some texts, and the text that each is in."""
    words, lengths = key_stream(texts)
    text = np.repeat(np.arange(len(lengths)), lengths)
    inside = np.flatnonzero(text[:-1] == text[1:])
    keys = np.concatenate([words, pair_keys(words[inside], words[inside + 1])])
    return keys, np.concatenate([text, text[inside]])


def lookup(known: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Return each key's index among the sorted `known` keys, or their number if it is absent."""
    rows = known.searchsorted(keys)
    return np.where(known.take(rows, mode="clip") == keys, rows, len(known)) if len(known) else rows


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

    @cached_property
    def by_key(self) -> np.ndarray:
        """The items in the order of their keys."""
        return self.keys.argsort(kind="stable")

    def find(self, keys: np.ndarray) -> np.ndarray:
        """Return the item that has each key, or the number of items if there is none."""
        return np.append(self.by_key, len(self.keys))[lookup(self.keys[self.by_key], keys)]

    def occurrences(self, texts: Iterable[str]) -> np.ndarray:
        """Count each item in other texts, such as a title."""
        return np.bincount(self.find(ngram_keys(texts)[0]), minlength=len(self.keys) + 1)[:-1]
