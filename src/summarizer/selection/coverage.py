"""Choose, again and again, the passage that adds most for its cost to those already chosen."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from summarizer.incidence import Incidence
from summarizer.selection.budget import Budget, Passage

# Past this many sentences several are chosen in a round, which keeps the time linear.
_SENTENCES_PER_PICK = 500
_NEGLIGIBLE = 0.02


class Coverage(NamedTuple):
    """The j-th chosen sentence that has item i gains `worth[i, j]`, and later ones nothing.

    A sentence also gains its `bonus`, and its gain counts `quality` times. It can only be chosen
    with its `passages` entry. `themes` marks, for each theme that must be represented, the
    sentences that would do so.
    """

    items: Incidence
    worth: np.ndarray
    bonus: np.ndarray
    quality: np.ndarray
    passages: Sequence[Passage]
    themes: np.ndarray

    def gains(self) -> np.ndarray:
        """Return what each sentence would gain as the first choice."""
        return (self.items.per_sentence(self.worth[:, 0]) + self.bonus) * self.quality

    def order(self, budget: Budget) -> list[Passage]:
        """Return the passages chosen within the budget, then the others by what they would add."""
        search = _Search(self, budget)
        chosen: list[int] = []
        while picks := search.choose():
            chosen += picks
        others = np.argsort(-search.values, kind="stable").tolist()
        return [self.passages[index] for index in dict.fromkeys(chosen + others)]


class _Search:
    def __init__(self, coverage: Coverage, budget: Budget) -> None:
        self._coverage = coverage
        items, worth = coverage.items, coverage.worth
        # Only items that sentences compete for need to be followed.
        shared = (np.bincount(items.item, minlength=len(worth)) > 1) & (worth[:, 0] > _NEGLIGIBLE)
        self._shared = items.only(shared)
        self._fixed = items.per_sentence(worth[:, 0] * ~shared) + coverage.bonus
        self._ladder = np.column_stack([worth, np.zeros(len(worth))])
        self._rung = np.zeros(len(worth), int)
        self._next_worth = worth[:, 0].copy()
        self._starts = np.array([passage[0] for passage in coverage.passages])
        self._costs = np.array(budget.costs, np.float64)
        self._open = np.ones(len(self._costs), bool)
        self._room = float(budget.total)
        self._missing = list(coverage.themes.T)
        self.values = np.zeros(len(self._costs))

    def choose(self) -> list[int]:
        """Take the next best passages and return their indices; none once nothing fits."""
        shared = self._shared
        gains = self._fixed + np.bincount(
            shared.sentence, self._next_worth[shared.item], shared.n_sentences
        )
        costs = self._per_passage(self._costs)
        self.values = self._per_passage(gains * self._coverage.quality) / np.maximum(costs, 1)
        allowed = self._open & (costs <= self._room)
        if self._missing and not self._open.all():
            representing = allowed & np.any(self._missing, axis=0)
            allowed = representing if representing.any() else allowed
        values = np.where(allowed, self.values, -np.inf)
        n_picks = 1 if self._missing else 1 + len(values) // _SENTENCES_PER_PICK
        best = [values.argmax()] if n_picks == 1 else np.argsort(-values, kind="stable")[:n_picks]
        picks = []
        for index in map(int, best):
            if allowed[index] and costs[index] <= self._room:
                self._take(self._coverage.passages[index])
                picks.append(index)
        return picks

    def _per_passage(self, values: np.ndarray) -> np.ndarray:
        """Sum over each passage's sentences that are not chosen yet."""
        values = values * self._open
        sums = values.cumsum()
        return sums - (sums - values)[self._starts]

    def _take(self, passage: Passage) -> None:
        for sentence in passage:
            if self._open[sentence]:
                self._open[sentence] = False
                self._room -= self._costs[sentence]
                self._missing = [theme for theme in self._missing if not theme[sentence]]
                offsets = self._shared.offsets
                items = self._shared.item[offsets[sentence] : offsets[sentence + 1]]
                rung = np.minimum(self._rung[items] + 1, self._ladder.shape[1] - 1)
                self._rung[items] = rung
                self._next_worth[items] = self._ladder[items, rung]
