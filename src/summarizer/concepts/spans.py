"""Runs of words that name concepts, as the steps of the dictionary linker pass them on."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from summarizer.vocabulary.tokens import Indices, Mask


class Spans(NamedTuple):
    """Words `firsts[i]` to `lasts[i]`, both included, have the meaning numbered `labels[i]`."""

    firsts: Indices
    lasts: Indices
    labels: Indices

    @classmethod
    def concatenate(cls, parts: Iterable["Spans"]) -> "Spans":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def select(self, which: Mask | Indices) -> "Spans":
        return Spans(self.firsts[which], self.lasts[which], self.labels[which])

    def relabelled(self, labels: Sequence[int]) -> "Spans":
        """Replace each label i by `labels[i]`."""
        return self._replace(labels=np.array(labels, np.intp)[self.labels])

    def in_reading_order(self) -> "Spans":
        """Sort by first word, the longest first; equal spans keep their order."""
        return self.select(np.lexsort((-self.lasts, self.firsts)))

    def without_overlaps(self) -> "Spans":
        """Keep the leftmost, then longest, spans."""
        ordered = self.in_reading_order()
        following = ordered.firsts.searchsorted(ordered.lasts, side="right").tolist()
        kept, index = [], 0
        while index < len(following):
            kept.append(index)
            index = following[index]
        return ordered.select(np.array(kept, np.intp))

    def continuing(self, n_words: int) -> Mask:
        """Mark the words that are in one span with the word after them."""
        opened = np.bincount(self.firsts, minlength=n_words)
        return np.cumsum(opened - np.bincount(self.lasts, minlength=n_words)) > 0
