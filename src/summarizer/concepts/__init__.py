"""Finding the concepts that an article mentions."""

from summarizer.concepts.linking import concepts_named, link_concepts
from summarizer.concepts.model import (
    GENERIC_TYPES,
    LOCAL_PREFIX,
    Abbreviation,
    Concept,
    Linking,
    Mention,
)

__all__ = [
    "GENERIC_TYPES",
    "LOCAL_PREFIX",
    "Abbreviation",
    "Concept",
    "Linking",
    "Mention",
    "concepts_named",
    "link_concepts",
]
