"""The three heuristics that turn theme votes into a summary (Plaza, Díaz & Gervás, 2011)."""

import numpy as np

from summarizer.selection.budget import Budget, Passage, by_score, take
from summarizer.selection.duplicates import Wordings
from summarizer.themes.partition import Partition


def vote_scores(heuristic: str, partition: Partition) -> np.ndarray:
    """h2 counts the votes of the largest theme; h1 and h3 each theme's, divided by its size."""
    if heuristic == "h2" and partition.n_themes:
        return partition.votes[:, partition.sizes.argmax()]
    return partition.votes @ (1 / partition.sizes)


def theme_quotas(partition: Partition, budget: Budget, wordings: Wordings) -> list[Passage]:
    """h1: each theme supplies its best sentences, in proportion to its size; h3 fills up."""
    supplied: dict[Passage, None] = {}
    quotas = largest_remainder(partition.sizes, budget.total)
    for theme in np.argsort(-partition.sizes, kind="stable"):
        votes = partition.votes[:, theme]
        best = np.argsort(-votes, kind="stable")[: np.count_nonzero(votes)].tolist()
        free = [(sentence,) for sentence in best if (sentence,) not in supplied]
        supplied.update(dict.fromkeys(take(free, Budget(quotas[theme], budget.costs), wordings)))
    return [*supplied, *by_score(vote_scores("h3", partition))]


def largest_remainder(sizes: np.ndarray, total: int) -> list[int]:
    """Split `total` into whole parts in proportion to `sizes`."""
    exact = total * sizes / max(sizes.sum(), 1)
    parts = exact.astype(int)
    parts[np.argsort(parts - exact, kind="stable")[: total - parts.sum()]] += 1
    return parts.tolist()
