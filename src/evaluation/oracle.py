"""A yardstick, not a method: the summary of a greedy search that sees the reference."""

from collections import Counter
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import pairwise

from evaluation.rouge import Reference, tokenize
from summarizer.options import Length


def greedy_oracle(sentences: Sequence[str], reference: Reference, length: Length) -> list[int]:
    """Return, in reading order, the sentences that add most reference bigrams for their cost.

    It fills the budget as the methods do, so that lengths are comparable.
    """
    n_words = [len(sentence.split()) for sentence in sentences]
    room = length.budget(sum(n_words), len(sentences))
    costs = [1 if length.counts_sentences else max(words, 1) for words in n_words]
    wanted = dict(reference.bigrams)
    offers = [Counter(filter(wanted.__contains__, pairwise(tokenize(s)))) for s in sentences]

    def value(index: int) -> float:
        gain = sum(min(count, wanted[bigram]) for bigram, count in offers[index].items())
        return gain / costs[index]

    # Values only fall, so a sentence that still has its queued value is the best.
    queue = sorted((-value(index), index) for index in range(len(sentences)))
    best_alone = [index for _, index in queue[:1]]
    chosen = []
    while queue:
        queued, index = heappop(queue)
        if costs[index] > room:
            continue
        if (current := -value(index)) > queued:
            heappush(queue, (current, index))
            continue
        chosen.append(index)
        room -= costs[index]
        for bigram, count in offers[index].items():
            wanted[bigram] = max(wanted[bigram] - count, 0)
    return sorted(chosen) or best_alone
