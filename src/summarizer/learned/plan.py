"""Turn a model's forecast of the abstract into what each sentence is worth to a summary."""

import numpy as np

from summarizer.learned.evidence import Evidence, compare
from summarizer.learned.forecast import ECHOED, PARAPHRASED, REPORTED, Forecast
from summarizer.learned.outline import RESULTS
from summarizer.selection.coverage import Coverage
from summarizer.selection.readability import passages_of, standing
from summarizer.themes.partition import Partition

# All worths are in expected word pairs of the abstract, for each word of a sentence.
FINDING_WORTH = 0.09
PARAPHRASE_WORTH = 0.1
# Abstracts omit secondary and null results, which reviewers want.
COMPARISON_WORTH = 0.015
# A word such as "0.43-0.89" is four tokens to read, and a very short sentence seldom informs.
TOKEN_PRICE = 0.1
SENTENCE_PRICE = 0.3
MAJOR_THEME = 0.2

FOCUS_WORTH = 0.1
FOCUS_FINDING_WORTH = 0.3
FOCUS_COMPARISON_WORTH = 0.6


def plan_coverage(
    evidence: Evidence, forecast: Forecast, relevance: np.ndarray | None = None
) -> tuple[Coverage, Partition]:
    """Return the selection problem, and the themes weighed by what their sentences matter."""
    article, ngrams, merit = evidence.article, evidence.ngrams, forecast.merit
    partition = evidence.partition.emphasizing(merit[:, ECHOED] + merit[:, PARAPHRASED])
    words = np.array(article.word_counts)
    results = np.flatnonzero(evidence.roles[:, RESULTS] > 0.1)
    compares = np.zeros(len(words))
    compares[results] = compare([article.texts[index] for index in results.tolist()])
    compares *= evidence.roles[:, RESULTS]
    per_word = (
        FINDING_WORTH * merit[:, REPORTED]
        + PARAPHRASE_WORTH * merit[:, PARAPHRASED]
        + COMPARISON_WORTH * compares
    )
    price = TOKEN_PRICE * (article.terms.lengths - words) + SENTENCE_PRICE
    quality = np.array(list(map(standing, article.texts)))
    major = np.flatnonzero(partition.weights >= MAJOR_THEME)
    if relevance is not None:
        # Someone who asks about an outcome wants its result, whether or not an abstract has it.
        per_word = per_word + (relevance > 0) * (
            FOCUS_WORTH
            + FOCUS_FINDING_WORTH * merit[:, REPORTED]
            + FOCUS_COMPARISON_WORTH * compares
        )
        quality, major = quality * (relevance + 0.01), major[:0]
        price = price * (relevance == 0)
    coverage = Coverage(
        items=ngrams.pairs,
        worth=forecast.occurs,
        bonus=words * per_word - price,
        quality=quality,
        passages=passages_of(article.texts),
        themes=partition.sentence_themes[:, None] == major,
    )
    return coverage, partition
