"""Corpus statistics of n-grams, and linear models of what a sentence's wording tells."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge

from corpus_tools.document import Document
from evaluation.training.targets import Targets, read_targets
from summarizer.learned.evidence import CorpusView
from summarizer.learned.model import Lexicon, cue_scale
from summarizer.learned.ngrams import Ngrams, lookup
from summarizer.learned.outline import CONCLUSION, DISCUSSION, OTHER, Outline
from summarizer.terms import Terms

MIN_BODIES = 5
# Keeps a model under 10 MB however large the corpus is.
MAX_NGRAMS = 300_000
N_FOLDS = 4
RIDGE_ALPHA = 4.0


class Example(NamedTuple):
    document: Document
    ngrams: Ngrams
    targets: Targets


def make_example(document: Document) -> Example:
    terms = Terms.of([sentence.text for sentence in document.sentences])
    ngrams = Ngrams.of(terms)
    return Example(document, ngrams, read_targets(document, ngrams, terms.idf))


def fit_lexicon(examples: Sequence[Example]) -> tuple[Lexicon, list[CorpusView]]:
    """Return the lexicon, and each example as a lexicon that never saw it would view it.

    Later stages train on those views, so they trust the lexicon as far as a new article can.
    """
    keys, bodies = _common_keys(examples)
    rows = [lookup(keys, example.ngrams.keys) for example in examples]
    hits = [
        row[example.targets.occurrences > 0] for row, example in zip(rows, examples, strict=True)
    ]
    abstracts = np.bincount(np.concatenate(hits), minlength=len(bodies))
    abstracts[-1] = 0
    weights, bias, cues = _fit_cues(examples, keys, rows)

    views = []
    for example, row, own_cues in zip(examples, rows, cues, strict=True):
        known = bodies[row] > MIN_BODIES
        others = abstracts[row] - (example.targets.occurrences > 0)
        views.append(CorpusView((bodies[row] - 1) * known, others * known, own_cues))
    count_type = np.min_scalar_type(max(bodies.max(), abstracts.max()))
    counts = bodies.astype(count_type), abstracts.astype(count_type)
    return Lexicon(keys, *counts, weights.astype(np.float16), bias), views


def _common_keys(examples: Sequence[Example]) -> tuple[np.ndarray, np.ndarray]:
    everything = [np.union1d(example.ngrams.keys, example.ngrams.openers) for example in examples]
    keys, bodies = np.unique(np.concatenate(everything), return_counts=True)
    commonest = np.argsort(-bodies, kind="stable")[:MAX_NGRAMS]
    kept = np.sort(commonest[: max(1, np.count_nonzero(bodies >= MIN_BODIES))])
    return keys[kept], np.append(bodies[kept], 0)


def _fit_cues(
    examples: Sequence[Example], keys: np.ndarray, rows: Sequence[np.ndarray]
) -> tuple[np.ndarray, np.ndarray, list[np.ndarray]]:
    """Return the mean of the folds' weights and biases, and the out-of-fold predictions."""
    table = sparse.vstack(
        [_cue_table(e.ngrams, keys, row) for e, row in zip(examples, rows, strict=True)]
    )
    wanted = np.vstack([_cue_targets(example) for example in examples]).astype(np.float32)
    sizes = [len(example.targets.overlap) for example in examples]
    fold = np.repeat(np.arange(len(examples)) % N_FOLDS, sizes)
    cues = np.empty(wanted.shape)
    models = []
    for held_out in range(N_FOLDS):
        ridge = Ridge(RIDGE_ALPHA, solver="lsqr", tol=3e-3)
        models.append(ridge.fit(table[fold != held_out], wanted[fold != held_out]))
        cues[fold == held_out] = ridge.predict(table[fold == held_out])
    weights = np.mean([ridge.coef_.T for ridge in models], axis=0)
    bias = np.mean([ridge.intercept_ for ridge in models], axis=0)
    return weights, bias, np.split(cues, np.cumsum(sizes)[:-1])


def _cue_table(ngrams: Ngrams, keys: np.ndarray, rows: np.ndarray) -> sparse.csr_array:
    counts = ngrams.counts
    sentence = np.concatenate([counts.sentence, np.arange(counts.n_sentences)])
    column = np.concatenate([rows[counts.item], lookup(keys, ngrams.openers)])
    values = cue_scale(ngrams)[sentence].astype(np.float32)
    cells = sentence.astype(np.int32), column.astype(np.int32)
    return sparse.csr_array((values, cells), (counts.n_sentences, len(keys) + 1))


def _cue_targets(example: Example) -> np.ndarray:
    roles = np.zeros((OTHER + 1, CONCLUSION))
    roles[:CONCLUSION] = np.eye(CONCLUSION)
    roles[CONCLUSION, DISCUSSION] = 1
    roles[OTHER] = 1 / CONCLUSION
    kind = Outline.of(example.document.sections).kind
    return np.column_stack([example.targets.overlap, example.targets.merit[:, 1], roles[kind]])
