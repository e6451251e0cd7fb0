"""Extractive summaries of biomedical articles: the authors' own key sentences."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from summarizer.pipeline import summarize as summarize
    from summarizer.summary import Summary as Summary

_HOMES = {"summarize": "pipeline", "Summary": "summary"}
__all__ = ["Summary", "summarize"]


def __getattr__(name: str) -> object:
    # Importing on first use keeps `summarize --help` from loading numpy.
    if name not in _HOMES:
        raise AttributeError(f"module 'summarizer' has no attribute {name!r}")
    return getattr(import_module(f"summarizer.{_HOMES[name]}"), name)
