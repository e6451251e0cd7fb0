"""Learn which number of themes gives the best summary (after Menéndez, 2014, section 3.10)."""

from dataclasses import replace

import numpy as np

from summarizer.learned.evidence import Evidence
from summarizer.learned.forecast import forecast
from summarizer.learned.model import Model
from summarizer.learned.plan import plan_coverage
from summarizer.options import Length, Options
from summarizer.ranking import Ranking
from summarizer.themes.search import theme_candidates

LENGTH = Length(words=250)


def judge_candidates(
    evidence: Evidence, occurrences: np.ndarray, model: Model, options: Options
) -> tuple[np.ndarray, np.ndarray]:
    """Return each candidate's features, and how many of the abstract's word pairs it keeps."""
    partitions, features = theme_candidates(evidence.partition.graph, options.method, options.seed)
    ngrams = evidence.ngrams
    kept = []
    for partition in partitions:
        candidate = replace(evidence, partition=partition)
        coverage, _ = plan_coverage(candidate, forecast(candidate, model))
        chosen = np.zeros(ngrams.counts.n_sentences)
        ranking = Ranking.covering(evidence.article, options.method, coverage)
        chosen[ranking.select(LENGTH)] = 1
        kept.append(np.minimum(ngrams.counts.per_item(chosen), occurrences) @ ngrams.is_pair)
    return features, np.array(kept)
