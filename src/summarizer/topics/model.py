"""The topics of a collection of documents."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from summarizer.concepts.model import Concept

CLUSTERINGS = ("ggc", "ants")
DEFAULT_WORDS = 200


class TopicDocument(NamedTuple):
    """A document, its topic's id, and its place on the map, with `x` and `y` from 0 to 1."""

    source: str
    title: str
    topic: int
    x: float
    y: float


class TopicSentence(NamedTuple):
    """A sentence from `TopicMap.documents[document]`, located as in a `Summary`.

    `abbreviations` pairs each short form that it leaves undefined with its long form.
    """

    text: str
    document: int
    source: str
    section: str
    start: int
    end: int
    page: int | None
    abbreviations: tuple[tuple[str, str], ...] = ()


class Topic(NamedTuple):
    """Documents on one subject, most typical first, with its most telling concepts and summary."""

    id: int
    label: str
    concepts: tuple["Concept", ...]
    documents: tuple[int, ...]
    sentences: tuple[TopicSentence, ...]


@dataclass(frozen=True)
class TopicMap:
    """Topics from the largest down, and documents in input order.

    `failures` has a message for each input that was left out, and `notices` any other messages.
    """

    topics: tuple[Topic, ...]
    documents: tuple[TopicDocument, ...]
    failures: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
