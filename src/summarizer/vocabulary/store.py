"""The one interface to a vocabulary, whichever source it was built from."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpus_tools.document import InputError
from summarizer.concepts.model import Concept
from summarizer.vocabulary.container import damaged, read_container
from summarizer.vocabulary.phrases import PhraseTable
from summarizer.vocabulary.words import DATA

EMBEDDED = DATA / "embedded.vocab"
_ARRAYS = (*PhraseTable._fields, "ids", "records", "record_offsets")
_CACHED_CONCEPTS = 1 << 15


class SemanticType(NamedTuple):
    """A UMLS semantic type's name, and that of its group (empty where unknown)."""

    name: str
    group: str


class Vocabulary:
    """Concepts, their names and their relations. Get one from `open_vocabulary`."""

    def __init__(self, path: Path) -> None:
        self._header, arrays = read_container(path, _ARRAYS)
        self.path = path
        self.names = PhraseTable(*(arrays[field] for field in PhraseTable._fields))
        self._ids = arrays["ids"]
        self._records, self._record_offsets = arrays["records"].data, arrays["record_offsets"].data
        self._at = lru_cache(_CACHED_CONCEPTS)(self._concept_at)
        self._with_id = lru_cache(_CACHED_CONCEPTS)(self._concept)
        self.senses = lru_cache(_CACHED_CONCEPTS)(self._senses_of)

    def __len__(self) -> int:
        return len(self._ids)

    def __contains__(self, concept_id: str) -> bool:
        return self._index(concept_id) is not None

    def concept(self, concept_id: str) -> Concept:
        """Return the concept with this id, or raise KeyError."""
        return self._with_id(concept_id)

    def ancestors(self, concept_id: str) -> tuple[str, ...]:
        """Return every is-a ancestor, nearest first; none for an id that is not ours."""
        return self._closure(concept_id, lambda index: self._at(index).parents)

    def broader(self, concept_id: str) -> tuple[str, ...]:
        """Return the ancestors and the classes of use, such as a drug's actions, nearest first."""
        return self._closure(concept_id, lambda index: self._at(index).parents + self._roles(index))

    @cached_property
    def semantic_types(self) -> dict[str, SemanticType]:
        """The semantic types by id, such as T047."""
        return {type_id: SemanticType(*row) for type_id, row in self._header["types"].items()}

    def type_pairs(self, relation: str = "associated_with") -> frozenset[tuple[str, str]]:
        """Return the (subject, object) type ids that a Semantic Network relation holds between."""
        type_ids = self._header["network"].get(relation, "").split()
        return frozenset(zip(type_ids[::2], type_ids[1::2], strict=True))

    def _senses_of(self, entry: int) -> tuple[Concept, ...]:
        """Return the concepts that an entry of `names` can name, likeliest first."""
        start, end = self.names.sense_offsets[entry : entry + 2].tolist()
        return tuple(map(self._at, self.names.senses[start:end].tolist()))

    def _concept(self, concept_id: str) -> Concept:
        if (index := self._index(concept_id)) is None:
            raise KeyError(concept_id)
        return self._at(index)

    def _index(self, concept_id: str) -> int | None:
        encoded = concept_id.encode()
        # A longer key would make numpy copy all the ids to its width.
        if len(encoded) > self._ids.itemsize:
            return None
        index = int(self._ids.searchsorted(np.array(encoded, self._ids.dtype)))
        return index if index < len(self._ids) and self._ids[index] == encoded else None

    def _fields(self, index: int) -> list[str]:
        record = self._records[self._record_offsets[index] : self._record_offsets[index + 1]]
        fields = str(record, "utf-8", "replace").split("\t")
        if len(fields) != 7 or not fields[5].isdecimal():
            raise damaged(self.path)
        return fields

    def _concept_at(self, index: int) -> Concept:
        name, types, parents, related, _, depth, cui = self._fields(index)
        return Concept(
            self._ids[index].decode(),
            name,
            tuple(types.split()),
            tuple(parents.split()),
            tuple(related.split()),
            int(depth),
            cui or None,
        )

    def _roles(self, index: int) -> tuple[str, ...]:
        return tuple(self._fields(index)[4].split())

    def _closure(self, start: str, step: Callable[[int], Iterable[str]]) -> tuple[str, ...]:
        reached, seen = [start], {start}
        for concept_id in reached:
            if (index := self._index(concept_id)) is not None:
                new = [other for other in dict.fromkeys(step(index)) if other not in seen]
                seen.update(new)
                reached += new
        return tuple(reached[1:])


def open_vocabulary(path: Path | None = None) -> Vocabulary:
    """Open a file that `summarize-vocab` built, or the embedded vocabulary.

    Raises InputError where the file is missing, damaged or no vocabulary.
    """
    path = EMBEDDED if path is None else Path(path)
    try:
        status = path.stat()
        return _open(path, (status.st_ino, status.st_mtime_ns))
    except OSError as error:
        raise InputError(f"{path}: cannot open the vocabulary: {error.strerror}") from error


@lru_cache(maxsize=8)
def _open(path: Path, identity: tuple[int, int]) -> Vocabulary:
    """Share one object for each file; `identity` makes a rebuilt file another one."""
    return Vocabulary(path)
