"""What the model learns to predict, read off an article's abstract."""

from typing import NamedTuple

import numpy as np

from corpus_tools.document import Document
from summarizer.learned.evidence import compare
from summarizer.learned.ngrams import Ngrams
from summarizer.learned.outline import INTRODUCTION, METHODS, Outline

MAX_REPEATS = 3
ECHO_SHARE = 0.25
_MIN_SIMILARITY = 0.15


class Targets(NamedTuple):
    """For each sentence, the share of its word pairs that the abstract has (`overlap`), and the
    columns of `Forecast.merit`. For each n-gram, its `occurrences` in the abstract."""

    overlap: np.ndarray
    merit: np.ndarray
    occurrences: np.ndarray


def read_targets(document: Document, ngrams: Ngrams, idf: np.ndarray) -> Targets:
    occurrences = ngrams.occurrences(document.abstract)
    echoed = ngrams.pairs.per_sentence(occurrences[ngrams.is_pair] > 0)
    # The added pairs keep a three-word sentence from scoring 1 by chance.
    overlap = echoed / (np.diff(ngrams.pairs.offsets) + 3)

    similarity = _similarity(document, ngrams, idf)
    kind = Outline.of(document.sections).kind
    compares = compare([sentence.text for sentence in document.sentences])
    could_be_finding = compares & (kind != INTRODUCTION) & (kind != METHODS)
    finding = _closest(similarity[:, compare(document.abstract)] * could_be_finding[:, None], 0.6)
    merit = np.column_stack([overlap >= ECHO_SHARE, finding, _closest(similarity, 0.95)])
    return Targets(overlap, merit, occurrences)


def _similarity(document: Document, ngrams: Ngrams, idf: np.ndarray) -> np.ndarray:
    """Return the cosine of each body sentence with each sentence of the abstract."""
    weights = np.sqrt(idf[ngrams.left] + idf[ngrams.right]) * np.where(ngrams.is_pair, 0.6, 1)
    claims = np.column_stack(
        [(ngrams.occurrences([claim]) > 0) * weights for claim in document.abstract]
    )
    claims /= np.linalg.norm(claims, axis=0) + 1e-9
    return ngrams.present.weighted(weights).normalized().per_sentence(claims)


def _closest(similarity: np.ndarray, tolerance: float) -> np.ndarray:
    """Mark the sentences that come near the best match of some sentence of the abstract."""
    return (similarity >= np.maximum(tolerance * similarity.max(axis=0), _MIN_SIMILARITY)).any(1)
