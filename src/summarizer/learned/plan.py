"""Turn a model's forecast of the abstract into what each sentence is worth."""

import numpy as np

from summarizer.learned.evidence import Evidence
from summarizer.learned.forecast import Forecast
from summarizer.selection.coverage import Coverage
from summarizer.selection.readability import COMPARISON, is_statement, passages_of

# Gains are in expected word pairs of the abstract.
WORD_WORTH = 0.2
FINDING_WORTH = 0.08
COMPARISON_WORTH = 0.0
ECHO_WORTH = 0.0
SENTENCE_PRICE = 0.0
FRAGMENT_QUALITY = 0.5
MAJOR_THEME = 0.2
FOCUS_POWER = 2
FOCUS_BASE = 0.1
FOCUS_FINDING = 0.3
FOCUS_COMPARISON = 0.3


def plan_coverage(
    evidence: Evidence, forecast: Forecast, relevance: np.ndarray | None = None
) -> Coverage:
    article, ngrams, partition = evidence.article, evidence.ngrams, evidence.partition
    content = ~article.terms.is_stop[ngrams.left]
    worth = forecast.occurs * np.where(ngrams.is_pair, 1, WORD_WORTH * content)[:, None]
    words = np.array(article.word_counts)
    compares = np.array([COMPARISON.search(text.lower()) for text in article.texts], bool)
    bonus = (
        words
        * (
            FINDING_WORTH * forecast.merit[:, 1]
            + ECHO_WORTH * forecast.merit[:, 0]
            + COMPARISON_WORTH * compares * evidence.roles[:, 2]
        )
        - SENTENCE_PRICE
    )
    whole = np.array(list(map(is_statement, article.texts)))
    major = np.flatnonzero(partition.weights >= MAJOR_THEME)
    coverage = Coverage(
        items=ngrams.present,
        worth=worth,
        bonus=bonus,
        quality=np.where(whole, 1, FRAGMENT_QUALITY),
        passages=passages_of(article.texts),
        themes=partition.sentence_themes[:, None] == major,
    )
    if relevance is None:
        return coverage
    answers = (
        FOCUS_BASE
        + FOCUS_FINDING * forecast.merit[:, 1]
        + FOCUS_COMPARISON * compares * evidence.roles[:, 2]
    )
    return coverage._replace(
        bonus=bonus + words * answers * (relevance > 0),
        quality=coverage.quality * (relevance**FOCUS_POWER + 0.01),
        themes=coverage.themes[:, :0],
    )
