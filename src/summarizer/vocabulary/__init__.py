"""Vocabularies: concepts, their names and their relations, in one memory-mapped file."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from summarizer.vocabulary.store import Vocabulary, open_vocabulary

__all__ = ["Vocabulary", "open_vocabulary"]


def __getattr__(name: str) -> Any:
    # Lazy, so that `summarize-vocab --help` does not wait for numpy.
    if name in __all__:
        return getattr(import_module("summarizer.vocabulary.store"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
