"""A collection as a sparse table of documents by concepts."""

from array import array
from collections.abc import Iterable
from functools import cached_property

import numpy as np
from scipy import sparse

from summarizer.concepts import LOCAL_PREFIX, Concept
from summarizer.topics.profiles import Profile
from summarizer.vocabulary import Vocabulary

# These weights were chosen on collections of training articles (benchmarks/topics.py).
_ANCESTOR_SHARE = 0.5
_SATURATING_MENTIONS = 20
_LOCAL_WEIGHT = 0.5
# Readers sort papers by the condition first, and only then by treatment or study design.
_DISORDER_WEIGHT = 3
_DISORDER_TYPES = frozenset({"T019", "T037", "T046", "T047", "T048", "T184", "T191"})


class Collection:
    """Row d of each table is `profiles[d]`, and column c is `concepts[c]`."""

    def __init__(self, profiles: Iterable[Profile], vocabulary: Vocabulary) -> None:
        self.profiles: list[Profile] = []
        self.concepts: list[Concept] = []
        self.columns: dict[str, int] = {}
        offsets, columns, counts = [0], array("i"), array("d")
        for profile in profiles:
            for identifier, (name, types, count) in profile.concepts.items():
                columns.append(self._column(Concept(identifier, name, tuple(types))))
                counts.append(count)
            offsets.append(len(columns))
            self.profiles.append(profile._replace(concepts={}))
        self._ancestry = self._add_ancestors(vocabulary)
        shape = len(self.profiles), len(self.concepts)
        self._mentions = sparse.csr_array((counts, columns, offsets), shape)

    @cached_property
    def vectors(self) -> sparse.csr_array:
        """Unit rows to compare documents by: two cancers meet in their common ancestors."""
        counts = self._mentions + _ANCESTOR_SHARE * (self._mentions @ self._ancestry)
        return self._weigh(counts, min_documents=2)

    @cached_property
    def named(self) -> sparse.csr_array:
        """Unit rows over only the concepts that each document names."""
        return self._weigh(self._mentions, min_documents=1)

    def _column(self, concept: Concept) -> int:
        if concept.id not in self.columns:
            self.columns[concept.id] = len(self.concepts)
            self.concepts.append(concept)
        return self.columns[concept.id]

    def _add_ancestors(self, vocabulary: Vocabulary) -> sparse.csr_array:
        pairs = [
            (column, self._column(vocabulary.concept(ancestor)))
            for identifier, column in list(self.columns.items())
            if identifier in vocabulary
            for ancestor in vocabulary.ancestors(identifier)
        ]
        rows, columns = np.array(pairs, np.int32).reshape(-1, 2).T
        return sparse.csr_array((np.ones(len(pairs)), (rows, columns)), (len(self.concepts),) * 2)

    def _weigh(self, counts: sparse.csr_array, min_documents: int) -> sparse.csr_array:
        n_documents, n_concepts = counts.shape
        spread = np.bincount(counts.indices, minlength=n_concepts)
        rarity = np.sqrt(np.log((n_documents + 1) / np.maximum(spread, 1)))
        weights = rarity * (spread >= min_documents) * list(map(_kind_weight, self.concepts))
        table = counts.copy()
        table.data = np.log1p(table.data / _SATURATING_MENTIONS) * weights[table.indices]
        table.eliminate_zeros()
        table.data /= np.repeat(np.sqrt(table.power(2).sum(axis=1)), np.diff(table.indptr))
        return table


def centroid(rows: sparse.csr_array) -> np.ndarray:
    """Return the rows' mean direction, or zeros."""
    total = rows.sum(axis=0)
    return total / (np.linalg.norm(total) or 1)


def _kind_weight(concept: Concept) -> float:
    if concept.id.startswith(LOCAL_PREFIX):
        return _LOCAL_WEIGHT
    return 1 if _DISORDER_TYPES.isdisjoint(concept.types) else _DISORDER_WEIGHT
