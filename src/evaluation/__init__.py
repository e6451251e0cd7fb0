"""ROUGE, comparisons of summarizing methods on a corpus, and training."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from evaluation.comparison import evaluate
    from evaluation.plot import plot_lengths
    from evaluation.results import Evaluation

_HOMES = {"evaluate": "comparison", "plot_lengths": "plot", "Evaluation": "results"}
__all__ = ["Evaluation", "evaluate", "plot_lengths"]


def __getattr__(name: str) -> object:
    # Importing on first use keeps `summarize-eval --help` from loading numpy.
    if name not in _HOMES:
        raise AttributeError(f"module 'evaluation' has no attribute {name!r}")
    return getattr(import_module(f"evaluation.{_HOMES[name]}"), name)
