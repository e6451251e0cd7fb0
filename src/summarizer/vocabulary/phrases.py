"""A table of phrase keys, which a vocabulary stores and an article's abbreviations also fill."""

from typing import NamedTuple

import numpy as np

from summarizer.vocabulary.tokens import Indices, Keys, Mask, sorted_distinct


class PhraseTable(NamedTuple):
    """The sorted keys of names and of their beginnings.

    Entry i has the meanings `senses[sense_offsets[i] : sense_offsets[i + 1]]`.
    """

    keys: Keys
    sense_offsets: np.ndarray
    senses: np.ndarray

    @classmethod
    def build(cls, keys: Keys, senses: np.ndarray, beginnings: Keys) -> "PhraseTable":
        """Index names by their keys. The senses of one key keep their order."""
        order = np.argsort(keys, kind="stable")
        # Key 0 keeps the table from being empty.
        table = sorted_distinct(np.concatenate([np.zeros(1, np.uint64), keys, beginnings]))
        offsets = np.append(np.searchsorted(keys[order], table), len(keys))
        return cls(table.astype("<u8"), offsets.astype("<u4"), senses[order].astype("<u4"))

    def find(self, keys: Keys) -> tuple[Indices, Mask, Mask]:
        """Look phrases up: their entries, which begin or are a name, and which are a name."""
        order = keys.argsort()  # searching in order stays in the processor's cache
        entries = np.empty_like(order)
        entries[order] = np.minimum(self.keys.searchsorted(keys[order]), len(self.keys) - 1)
        known = self.keys[entries] == keys
        named = known & (self.sense_offsets[entries] < self.sense_offsets[entries + 1])
        return entries, known, named
