"""An article as every reader returns it."""

from dataclasses import dataclass
from enum import StrEnum


class InputError(ValueError):
    """An input that cannot be used. The message is one line: the input's name and the cause."""


class SectionKind(StrEnum):
    """A section's role in a research article."""

    INTRODUCTION = "introduction"
    METHODS = "methods"
    RESULTS = "results"
    DISCUSSION = "discussion"
    CONCLUSION = "conclusion"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Sentence:
    """The author's wording, with wrapped lines joined and numeric citation markers removed.

    For plain text, `start` and `end` index the decoded characters. `citations` counts the
    markers that were removed, and `page` starts at 1 in a PDF.
    """

    text: str
    start: int
    end: int
    citations: int = 0
    page: int | None = None


Paragraph = tuple[Sentence, ...]


@dataclass(frozen=True, slots=True)
class Section:
    """The paragraphs under one heading. A subsection has its parent's `heading` and `kind`."""

    heading: str
    kind: SectionKind
    paragraphs: tuple[Paragraph, ...]
    subheading: str = ""


@dataclass(frozen=True, slots=True)
class Document:
    """An article: `sections` hold its body, or its abstract where it has nothing else.

    `abstract` is the authors' abstract, one sentence to an item, without its headings.
    """

    source: str
    title: str
    abstract: tuple[str, ...]
    sections: tuple[Section, ...]

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        """The body's sentences in reading order."""
        return tuple(
            sentence
            for section in self.sections
            for paragraph in section.paragraphs
            for sentence in paragraph
        )
