"""Topics of a collection: profiles -> groups -> names, summaries and a map."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from summarizer.topics.pipeline import find_topics

__all__ = ["find_topics"]


def __getattr__(name: str) -> object:
    # Importing on first use keeps the report, which needs only the model, from loading SciPy.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from summarizer.topics.pipeline import find_topics

    return find_topics
