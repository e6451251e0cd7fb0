"""Concepts and their mentions, as every linker returns them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Concept:
    """A vocabulary entry, or a recurring term of one article (its id starts with `LOCAL:`).

    `types` are semantic type ids such as T109. `parents` (is-a) and `related` are concept ids.
    `depth` is the shortest is-a path from a root, where a root has depth 1.
    """

    id: str
    name: str
    types: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    depth: int = 1
    cui: str | None = None


class Mention(NamedTuple):
    """A concept's id, found at characters `start:end` of the sentence with index `sentence`."""

    sentence: int
    start: int
    end: int
    concept: str


class Abbreviation(NamedTuple):
    """A short form, and the index of the sentence that first defines it."""

    short: str
    long: str
    sentence: int


@dataclass(frozen=True, slots=True)
class Linking:
    """An article's mentions in reading order, the concepts they name, and its abbreviations."""

    mentions: tuple[Mention, ...]
    concepts: Mapping[str, Concept]
    abbreviations: tuple[Abbreviation, ...]


LOCAL_PREFIX = "LOCAL:"

# Semantic types too broad to tell themes apart (Plaza, Díaz and Gervás, 2011).
GENERIC_TYPES = frozenset(
    {
        "T041",  # Mental Process
        "T078",  # Idea or Concept
        "T079",  # Temporal Concept
        "T080",  # Qualitative Concept
        "T081",  # Quantitative Concept
        "T082",  # Spatial Concept
        "T169",  # Functional Concept
        "T170",  # Intellectual Product
        "T171",  # Language
    }
)
