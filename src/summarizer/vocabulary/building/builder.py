"""Gathering concepts, names and links from any source, and writing them as a vocabulary."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal

import numpy as np
from scipy.sparse import csr_array
from tqdm import tqdm

from summarizer.vocabulary.building.hierarchy import link_matrix, untangle
from summarizer.vocabulary.building.lexicon import LexiconBuilder
from summarizer.vocabulary.container import read_container, write_container
from summarizer.vocabulary.store import EMBEDDED, SemanticType

Link = Literal["parent", "related", "role"]


class VocabularyBuilder:
    """Holds links and names in flat arrays, so that a whole UMLS release fits in memory."""

    def __init__(self) -> None:
        self._indices: dict[str, int] = {}
        self._names: list[str] = []
        self._types: list[str] = []
        self._cuis: list[str] = []
        self._links: dict[Link, array[int]] = defaultdict(lambda: array("i"))
        self._lexicon = LexiconBuilder()
        self._semantic_types: dict[str, SemanticType] = {}
        self._network: dict[str, str] = {}

    def __len__(self) -> int:
        return len(self._indices)

    def __contains__(self, concept_id: str) -> bool:
        return concept_id in self._indices

    def add_concept(self, concept_id: str, name: str, types: Iterable[str] = ()) -> None:
        """Add a concept, or rename it. `name` is only shown: `add_name` makes text match."""
        index = self._indices.setdefault(concept_id, len(self._indices))
        if index == len(self._names):
            self._names.append("")
            self._types.append("")
            self._cuis.append("")
        self._names[index] = " ".join(name.split())
        for type_id in types:
            self.add_type(concept_id, type_id)

    def add_type(self, concept_id: str, type_id: str) -> None:
        """Give a concept a semantic type."""
        index = self._indices[concept_id]
        if type_id not in self._types[index]:
            self._types[index] = f"{self._types[index]} {type_id}".lstrip()

    def set_cui(self, concept_id: str, cui: str) -> None:
        """Record a concept's UMLS id."""
        self._cuis[self._indices[concept_id]] = cui

    def add_name(self, concept_id: str, name: str, rank: int = 0, preferred: bool = True) -> None:
        """Let text name a concept.

        Of concepts that share a name, those of the lowest rank (0 to 20) keep it. Context chooses
        among them, and failing that the one whose name is `preferred`.
        """
        self._lexicon.add(name, self._indices[concept_id], rank, preferred)

    def exclude_names(self, names: Iterable[str]) -> None:
        """Let these names match nothing, whichever concepts have them."""
        self._lexicon.excluded += names

    def add_link(self, source: str, kind: Link, target: str) -> None:
        """Say that `target` is a parent, relative or role of `source`, if both were added."""
        first, second = self._indices.get(source), self._indices.get(target)
        if first is not None and second is not None:
            self._links[kind].extend((first, second))

    def set_network(
        self, types: Mapping[str, SemanticType], triples: Iterable[tuple[str, str, str]]
    ) -> None:
        """Set the Semantic Network: its types, and (type id, relation name, type id) triples."""
        pairs: dict[str, list[str]] = defaultdict(list)
        for subject, relation, target in sorted(set(triples)):
            pairs[relation] += [subject, target]
        self._semantic_types = dict(types)
        self._network = {relation: " ".join(type_ids) for relation, type_ids in pairs.items()}

    def write(self, path: Path) -> None:
        """Write the vocabulary, with the embedded Semantic Network unless another was set."""
        ids = sorted(self._indices)
        order = np.array([self._indices[concept_id] for concept_id in ids])
        renumbered = np.argsort(order).astype(np.int32)
        arrays = self._lexicon.table(renumbered)._asdict()
        arrays["ids"] = np.array(ids, "S")
        arrays["records"], arrays["record_offsets"] = self._records(ids, order, renumbered)
        header = {"types": self._semantic_types, "network": self._network}
        if not self._semantic_types:
            embedded = read_container(EMBEDDED)[0]
            header = {key: embedded[key] for key in header}
        write_container(path, header, arrays)

    def _matrix(self, kind: Link, renumbered: np.ndarray) -> csr_array:
        ends = renumbered[np.asarray(self._links[kind])]
        return link_matrix(ends[::2], ends[1::2], len(self))

    def _records(
        self, ids: list[str], order: np.ndarray, renumbered: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return one line of tab-separated fields for each concept, and where each begins."""
        parents, depths = untangle(self._matrix("parent", renumbered))
        related = self._matrix("related", renumbered)
        links = (parents, related + related.T, self._matrix("role", renumbered))
        rows = [(matrix.indptr.data, matrix.indices.data) for matrix in links]
        records, offsets = bytearray(), array("q", [0])
        indices = tqdm(order.data, desc="writing", unit=" concepts", unit_scale=True, delay=1)
        for row, (index, depth) in enumerate(zip(indices, depths.data, strict=True)):
            linked = (
                " ".join([ids[other] for other in targets[bounds[row] : bounds[row + 1]]])
                for bounds, targets in rows
            )
            fields = self._names[index], self._types[index], *linked, str(depth), self._cuis[index]
            records += "\t".join(fields).encode()
            offsets.append(len(records))
        return np.frombuffer(records, np.uint8), np.asarray(offsets, "<i8")
