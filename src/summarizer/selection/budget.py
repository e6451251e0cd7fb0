"""Take sentences in order of merit until a budget is full. Every method ends here."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from summarizer.selection.duplicates import DistinctSentences, Wordings

MIN_FILL = 0.9
# Filler scores under this share of the summary's median. The first choices may serve themes.
FILLER_SHARE = 0.5
_NEVER_FILLER = 2
_MAX_FILLERS = 3
# Only the last few choices are reconsidered when a summary falls short.
_MAX_UNDONE = 12
_WAYS_COMPARED = 2

Passage = tuple[int, ...]
"""Sentences that are taken together or not at all: one, after those that it leans on."""


class Budget(NamedTuple):
    """The total that a summary may spend, and what each sentence costs."""

    total: int
    costs: Sequence[int]


def by_score(scores: np.ndarray) -> list[Passage]:
    """Return single sentences from the highest score down; the earlier wins a tie."""
    return [(sentence,) for sentence in np.argsort(-scores, kind="stable").tolist()]


def fill(
    passages: Sequence[Passage],
    scores: np.ndarray,
    budget: Budget,
    wordings: Wordings,
    *,
    trims: bool = False,
) -> list[int]:
    """Return the chosen sentences, best first: never a near-duplicate, and at least one.

    With `trims`, last choices that only their shortness got in stay only if the length needs them.
    """
    taken = take(passages, budget, wordings)
    chosen = _sentences(taken)
    if trims and taken:
        floor = FILLER_SHARE * np.sort(scores[chosen])[len(chosen) // 2]
        fewest = max(len(taken) - _MAX_FILLERS, _NEVER_FILLER)
        while len(taken) > fewest and scores[taken[-1][-1]] < floor:
            taken.pop()
    if sum(budget.costs[sentence] for sentence in _sentences(taken)) >= MIN_FILL * budget.total:
        return _sentences(taken) or [passages[0][0]]
    # Reaching the length outranks keeping neighbours together, but only as a last resort.
    standalone = [passage[0] for passage in passages if len(passage) == 1]
    for candidates in (standalone, [passage[-1] for passage in passages]):
        candidates.sort(key=lambda sentence: -scores[sentence])
        if ways := list(islice(_top_ups(taken, candidates, budget, wordings), _WAYS_COMPARED)):
            return max(ways, key=lambda way: sum(scores[s] * budget.costs[s] for s in way))
    return chosen or [passages[0][0]]


def take(passages: Iterable[Passage], budget: Budget, wordings: Wordings) -> list[Passage]:
    """Return, of each passage that still fits, the sentences that are new."""
    taken: list[Passage] = []
    chosen: set[int] = set()
    distinct = DistinctSentences(wordings)
    room = budget.total
    for passage in passages:
        new = [sentence for sentence in passage if sentence not in chosen]
        if not new or sum(budget.costs[sentence] for sentence in new) > room:
            continue
        added = _distinct(new, distinct)
        if added:
            taken.append(added)
            chosen.update(added)
            room -= sum(budget.costs[sentence] for sentence in added)
    return taken


def _sentences(passages: Iterable[Passage]) -> list[int]:
    return [sentence for passage in passages for sentence in passage]


def _distinct(sentences: Iterable[int], distinct: DistinctSentences) -> Passage:
    """Add to `distinct` the sentences that repeat nothing in it, and return them."""
    added = []
    for sentence in sentences:
        if not distinct.repeats(sentence):
            distinct.add(sentence)
            added.append(sentence)
    return tuple(added)


def _top_ups(
    taken: Sequence[Passage], candidates: Sequence[int], budget: Budget, wordings: Wordings
) -> Iterator[list[int]]:
    """Yield ways to fill the budget, undoing ever more of the last choices."""
    least = math.ceil(MIN_FILL * budget.total)
    everything = _distinct(candidates, DistinctSentences(wordings))
    if sum(budget.costs[s] for s in {*everything, *_sentences(taken)}) < least:
        return
    for n_kept in range(len(taken), max(len(taken) - _MAX_UNDONE, 0) - 1, -1):
        distinct = DistinctSentences(wordings)
        kept = _distinct(_sentences(taken[:n_kept]), distinct)
        spent = sum(budget.costs[sentence] for sentence in kept)
        room = budget.total - spent
        others = _distinct((s for s in candidates if budget.costs[s] <= room), distinct)
        picks = _subset_sum([budget.costs[s] for s in others], least - spent, room)
        if picks is not None:
            yield [*kept, *(others[pick] for pick in picks)]


def _subset_sum(costs: Sequence[int], least: int, most: int) -> list[int] | None:
    """Return indices, from the shortest possible prefix, whose costs sum to within the bounds."""
    # Bit s of reachable[i] is set where some of the first i costs sum to s.
    reachable = [1]
    within_most = (2 << most) - 1
    for cost in costs:
        reachable.append((reachable[-1] | reachable[-1] << cost) & within_most)
        if reachable[-1] >> least:
            break
    else:
        return None
    total = reachable[-1].bit_length() - 1
    picks = []
    for index in reversed(range(len(reachable) - 1)):
        if not reachable[index] >> total & 1:
            picks.append(index)
            total -= costs[index]
    return picks[::-1]
