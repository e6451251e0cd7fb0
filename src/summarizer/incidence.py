"""A sparse table of sentences by items (terms, n-grams, concepts).

Importing scipy.sparse would cost as much as summarizing ten articles.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np


@dataclass(frozen=True)
class Incidence:
    """Entry e says that `item[e]` weighs `value[e]` in `sentence[e]`, sorted by sentence."""

    sentence: np.ndarray
    item: np.ndarray
    value: np.ndarray
    n_sentences: int
    n_items: int

    @classmethod
    def count(
        cls, sentence: np.ndarray, item: np.ndarray, n_sentences: int, n_items: int
    ) -> "Incidence":
        """Count the occurrences of each (sentence, item) pair."""
        cells, counts = np.unique(sentence * n_items + item, return_counts=True)
        rows, columns = np.divmod(cells, max(n_items, 1))
        return cls(rows, columns, counts.astype(np.float64), n_sentences, n_items)

    @cached_property
    def offsets(self) -> np.ndarray:
        """Sentence s has the entries `offsets[s]:offsets[s + 1]`."""
        return np.searchsorted(self.sentence, np.arange(self.n_sentences + 1))

    @cached_property
    def _filled(self) -> np.ndarray:
        return np.flatnonzero(np.diff(self.offsets))

    def rows(self) -> list[list[int]]:
        """Return each sentence's items."""
        items = self.item.tolist()
        return [items[start:end] for start, end in pairwise(self.offsets.tolist())]

    def only(self, wanted_items: np.ndarray) -> "Incidence":
        kept = wanted_items[self.item]
        return replace(
            self, sentence=self.sentence[kept], item=self.item[kept], value=self.value[kept]
        )

    def binary(self) -> "Incidence":
        return replace(self, value=np.ones_like(self.value))

    def weighted(self, item_weights: np.ndarray) -> "Incidence":
        return replace(self, value=self.value * item_weights[self.item])

    def normalized(self) -> "Incidence":
        norms = np.sqrt(np.bincount(self.sentence, self.value**2, self.n_sentences))
        return replace(self, value=self.value / np.maximum(norms, 1e-12)[self.sentence])

    def per_sentence(self, item_values: np.ndarray) -> np.ndarray:
        """Return the table times a vector or matrix that has one row per item."""
        sums = np.zeros((*item_values.shape[1:], self.n_sentences))
        products = np.ascontiguousarray(item_values.T, np.float64).take(self.item, axis=-1)
        products *= self.value
        sums[..., self._filled] = np.add.reduceat(products, self.offsets[self._filled], axis=-1)
        return sums.T

    def per_item(self, sentence_values: np.ndarray) -> np.ndarray:
        """Return the transposed table times a vector or matrix with one row per sentence."""
        sums = np.empty((*sentence_values.shape[1:], self.n_items))
        for row, values in zip(np.atleast_2d(sums), np.atleast_2d(sentence_values.T), strict=True):
            row[:] = np.bincount(self.item, self.value * values.take(self.sentence), self.n_items)
        return sums.T

    def max_per_sentence(self, item_values: np.ndarray) -> np.ndarray:
        """Return the highest value among each sentence's items, and at least 0."""
        highest = np.zeros(self.n_sentences, item_values.dtype)
        np.maximum.at(highest, self.sentence, item_values[self.item])
        return highest

    def max_per_item(self, sentence_values: np.ndarray) -> np.ndarray:
        """Return the highest value among each item's sentences, and at least 0."""
        highest = np.zeros(self.n_items, sentence_values.dtype)
        np.maximum.at(highest, self.item, sentence_values[self.sentence])
        return highest
