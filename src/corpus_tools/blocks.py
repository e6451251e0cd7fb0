"""The form in which every reader hands an article to the assembler."""

import re
from enum import Enum, auto
from typing import NamedTuple

from corpus_tools.document import SectionKind

# Unicode noncharacters, so no article holds them.
CITATION_MARK = "\ufdd0"
HIDDEN = "\ufdd1"  # Fills the place of removed characters, which keeps offsets true.
SENTENCE_END = "\u2028"  # Where a corpus has already split a paragraph.

_NUMERIC_CITATION = re.compile(r"([\s\[(]*)\d{1,3}[a-z]?(?:[\s,;\-‐‑–—−\[\]]+\d{1,3})*([\s\]).,]*)")
_RAISED = str.maketrans("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ")
_RAISABLE = re.compile(r"[\d+\-−–=()n,\s]+")


class Role(Enum):
    """What a block is, as far as its reader can tell."""

    TITLE = auto()
    HEADING = auto()
    PARAGRAPH = auto()
    ABSTRACT = auto()


class Block(NamedTuple):
    """A title, heading or paragraph. Readers leave out captions, tables and page furniture.

    In `text`, a line feed is a wrapped line and each form feed turns one page. `level` is a
    heading's depth: 1 for a section, more below it, 0 if unknown. `kind` is what the markup says of
    a section. `start` is the block's offset in a plain-text file.
    """

    role: Role
    text: str
    level: int = 0
    page: int | None = None
    kind: SectionKind | None = None
    start: int | None = None
    before_keywords: bool = False


class Record(NamedTuple):
    """One of the documents in a file. `identifier` is its PMID or the like, if it has one."""

    identifier: str
    blocks: list[Block]


def citation(text: str) -> str:
    """Return what stands for a link to a reference: a mark for "12" or "[3-5]", else its words."""
    numeric = _NUMERIC_CITATION.fullmatch(text) if len(text) < 100 else None
    return f"{numeric[1]}{CITATION_MARK}{numeric[2]}" if numeric else text


def superscript(text: str) -> str:
    """Raise digits and signs, so that 10<sup>6</sup> never reads 106."""
    return text.translate(_RAISED) if _RAISABLE.fullmatch(text) else text
