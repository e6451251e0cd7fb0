"""Take sentences in order of merit until a budget is full. Every method ends here."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from summarizer.selection.duplicates import DistinctSentences, Wordings

MIN_FILL = 0.9
# Filler scores under this share of the summary's median. The first choices may serve themes.
FILLER_SHARE = 0.5
_NEVER_FILLER = 5
# Only the last few choices are reconsidered when a summary falls short.
_MAX_UNDONE = 12

Passage = tuple[int, ...]
"""Sentences that are taken together or not at all: one, after those that it leans on."""


class Budget(NamedTuple):
    """The total that a summary may spend, and what each sentence costs."""

    total: int
    costs: Sequence[int]


def by_score(scores: np.ndarray) -> list[Passage]:
    """Return single sentences from the highest score down; the earlier wins a tie."""
    return [(sentence,) for sentence in np.argsort(-scores, kind="stable").tolist()]


def fill(passages: Sequence[Passage], budget: Budget, wordings: Wordings) -> list[int]:
    """Return the chosen sentences, best first: never a near-duplicate, and at least one."""
    taken = take(passages, budget, wordings)
    chosen = [sentence for passage in taken for sentence in passage]
    if sum(budget.costs[sentence] for sentence in chosen) < MIN_FILL * budget.total:
        # Reaching the length outranks keeping neighbours together, but only as a last resort.
        standalone = [passage[0] for passage in passages if len(passage) == 1]
        everything = [passage[-1] for passage in passages]
        chosen = (
            _top_up(taken, standalone, budget, wordings)
            or _top_up(taken, everything, budget, wordings)
            or chosen
        )
    return chosen or [passages[0][0]]


def without_filler(chosen: Sequence[int], scores: np.ndarray, budget: Budget) -> list[int]:
    """Drop the last choices if only their shortness got them in, and the budget stays filled."""
    kept = list(chosen)
    floor = FILLER_SHARE * np.sort(scores[kept])[len(kept) // 2]
    spare = sum(budget.costs[sentence] for sentence in kept) - MIN_FILL * budget.total
    while (
        len(kept) > _NEVER_FILLER and scores[kept[-1]] < floor and budget.costs[kept[-1]] <= spare
    ):
        spare -= budget.costs[kept.pop()]
    return kept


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


def _distinct(sentences: Iterable[int], distinct: DistinctSentences) -> Passage:
    """Add to `distinct` the sentences that repeat nothing in it, and return them."""
    added = []
    for sentence in sentences:
        if not distinct.repeats(sentence):
            distinct.add(sentence)
            added.append(sentence)
    return tuple(added)


def _top_up(
    taken: Sequence[Passage], candidates: Sequence[int], budget: Budget, wordings: Wordings
) -> list[int] | None:
    """Undo as few of the last choices as lets other sentences fill the budget."""
    least = math.ceil(MIN_FILL * budget.total)
    everything = _distinct(candidates, DistinctSentences(wordings))
    if sum(budget.costs[s] for s in {*everything, *(s for p in taken for s in p)}) < least:
        return None
    for n_kept in range(len(taken), max(len(taken) - _MAX_UNDONE, 0) - 1, -1):
        distinct = DistinctSentences(wordings)
        kept = _distinct((s for passage in taken[:n_kept] for s in passage), distinct)
        spent = sum(budget.costs[sentence] for sentence in kept)
        room = budget.total - spent
        others = _distinct((s for s in candidates if budget.costs[s] <= room), distinct)
        picks = _subset_sum([budget.costs[s] for s in others], least - spent, room)
        if picks is not None:
            return [*kept, *(others[pick] for pick in picks)]
    return None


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
