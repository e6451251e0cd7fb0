"""The scores of several methods on one corpus, and what can be said of them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from evaluation.methods import ORACLE
from evaluation.rouge import MEASURES, Score
from evaluation.statistics import bootstrap_interval, friedman_test, wilcoxon_p
from summarizer.options import BASELINES, Length

VALUES = Score._fields


class Estimate(NamedTuple):
    """A mean over articles, and the ends of its 95% bootstrap interval."""

    mean: float
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Every method's scores on the same articles. Printing it gives the table.

    `scores` is indexed by article, method, measure (`MEASURES`) and value (`VALUES`), and `words`
    by article and method. `curves` holds, by method and word budget, the mean words, ROUGE-2
    recall and ROUGE-2 F1. `left_out` has a message for each article that was not scored.
    """

    methods: tuple[str, ...]
    length: Length
    seed: int
    sources: tuple[str, ...] = field(repr=False)
    titles: tuple[str, ...] = field(repr=False)
    words: np.ndarray = field(repr=False)
    scores: np.ndarray = field(repr=False)
    curves: np.ndarray = field(repr=False)
    left_out: tuple[str, ...] = field(repr=False)

    def __str__(self) -> str:
        from evaluation.tables import markdown_table

        return markdown_table(self)

    @property
    def baselines(self) -> tuple[str, ...]:
        return tuple(method for method in self.methods if method in BASELINES)

    def per_article(self, method: str, measure: str = "rouge2", value: str = "f1") -> np.ndarray:
        """Return one score for each of `sources`."""
        return np.moveaxis(self.scores, 0, -1)[self._index(method, measure, value)]

    def estimate(self, method: str, measure: str = "rouge2", value: str = "f1") -> Estimate:
        index = self._index(method, measure, value)
        return Estimate(*(float(table[index]) for table in self._estimates))

    def wilcoxon(
        self, method: str, other: str, measure: str = "rouge2", value: str = "f1"
    ) -> float:
        """Return the two-sided p of the paired test between two methods."""
        return wilcoxon_p(*(self.per_article(name, measure, value) for name in (method, other)))

    def friedman(self, measure: str = "rouge2", value: str = "f1") -> tuple[float, float]:
        """Return chi-square and p over all methods but the oracle, or NaN for under three."""
        columns = [
            self.per_article(name, measure, value) for name in self.methods if name != ORACLE
        ]
        return friedman_test(np.array(columns).reshape(-1, len(self.sources)).T)

    @cached_property
    def _estimates(self) -> tuple[np.ndarray, ...]:
        return self.scores.mean(axis=0), *bootstrap_interval(self.scores, self.seed)

    def _index(self, method: str, measure: str, value: str) -> tuple[int, ...]:
        asked = ((method, self.methods), (measure, MEASURES), (value, VALUES))
        for name, choices in asked:
            if name not in choices:
                raise ValueError(f"{name!r} is not one of {', '.join(choices)}")
        return tuple(choices.index(name) for name, choices in asked)
