"""Run a model's stages on an article."""

from typing import NamedTuple

import numpy as np

from summarizer.learned.evidence import Evidence
from summarizer.learned.model import Model, Network, as_table
from summarizer.learned.ngram_features import ngram_features
from summarizer.learned.sentence_features import sentence_features, standardized

# The columns of `Forecast.merit`.
ECHOED, REPORTED, PARAPHRASED = range(3)


class Forecast(NamedTuple):
    """What the abstract that the authors would write is expected to hold.

    `merit` has each sentence's chance that the abstract echoes it, reports it as a finding, and
    paraphrases it best. `occurs[i, j]` is the chance that it has word pair i more than j times.
    """

    merit: np.ndarray
    occurs: np.ndarray


def forecast(evidence: Evidence, model: Model) -> Forecast:
    merit = sentence_merit(evidence, model.ranker, model.sentences)
    occurs = model.ngrams.predict(as_table(ngram_features(evidence, merit)))
    # Selection relies on a repeat never being worth more than the occurrence before it.
    return Forecast(merit, np.minimum.accumulate(occurs, axis=1))


def sentence_merit(evidence: Evidence, ranker: np.ndarray, network: Network) -> np.ndarray:
    return network.predict(with_rank(as_table(sentence_features(evidence)), ranker))


def with_rank(table: np.ndarray, ranker: np.ndarray) -> np.ndarray:
    """Add to one article's sentence features how its SVM-Rank scores compare."""
    scores = table @ ranker
    place = np.argsort(np.argsort(-scores, kind="stable"))
    return np.column_stack([table, standardized(scores), np.log1p(place)]).astype(np.float32)
