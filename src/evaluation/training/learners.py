"""SVM-Rank and small perceptrons, fitted by scikit-learn and returned as plain arrays."""

import warnings
from collections.abc import Sequence

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.svm import LinearSVC

from summarizer.learned.model import Network

# Epochs at each learning rate.
SCHEDULE = ((3, 2e-3), (2, 6e-4), (1, 1e-4))
BATCH = 512
# A small corpus gets more epochs, so that it has at least this many updates in each stage.
MIN_UPDATES = 150


def fit_ranker(
    tables: Sequence[np.ndarray],
    relevance: Sequence[np.ndarray],
    rng: np.random.Generator,
    *,
    pairs_per_table: int = 60,
) -> np.ndarray:
    """Return weights that order the rows of each table by relevance (Joachims, 2002).

    Pairs are drawn in proportion to their gap in relevance, since near-ties are noise.
    """
    differences = []
    for table, values in zip(tables, relevance, strict=True):
        first, second = rng.integers(len(table), size=(2, 10 * pairs_per_table))
        gap = values[first] - values[second]
        if gap.any():
            drawn = rng.choice(len(gap), pairs_per_table, p=np.abs(gap) / np.abs(gap).sum())
            signs = np.sign(gap[drawn, None])
            differences.append((table[first[drawn]] - table[second[drawn]]) * signs)
    if not differences:
        return np.zeros(tables[0].shape[1], np.float32)
    pairs = np.vstack(differences)
    scale = _spread(pairs)
    # A classifier needs two classes, so every other pair is turned round.
    side = np.resize([1, -1], len(pairs))
    svm = LinearSVC(C=1.0, dual=False, fit_intercept=False, tol=1e-2)
    svm.fit(pairs / scale * side[:, None], side)
    return (svm.coef_[0] / scale).astype(np.float32)


def fit_network(
    table: np.ndarray, labels: np.ndarray, hidden: tuple[int, ...], penalty: float, seed: int
) -> Network:
    """Fit one probability for each column of `labels`. Standardizes `table` in place."""
    centre = table.mean(axis=0, dtype=np.float64).astype(np.float32)
    table -= centre
    scale = _spread(table)
    table /= scale
    batch = min(BATCH, len(table))
    perceptron = MLPClassifier(
        hidden,
        alpha=penalty,
        batch_size=batch,
        warm_start=True,
        random_state=np.random.RandomState(seed),
    )
    for epochs, rate in SCHEDULE:
        epochs = max(epochs, MIN_UPDATES * batch // len(table))
        perceptron.set_params(max_iter=epochs, learning_rate_init=rate)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            perceptron.fit(table, labels)
    # The first layer absorbs the standardization, and ignores features that never varied.
    first = perceptron.coefs_[0] / scale[:, None]
    weights = [first, *perceptron.coefs_[1:]]
    biases = [perceptron.intercepts_[0] - centre @ first, *perceptron.intercepts_[1:]]
    # Dead units decay to subnormal numbers, which processors multiply a hundred times slower.
    return Network([layer * (np.abs(layer) > 1e-7) for layer in weights], biases)


def _spread(table: np.ndarray) -> np.ndarray:
    """Return each column's root mean square, or infinity for one that is all but zero."""
    spread = np.sqrt(np.einsum("ij,ij->j", table, table, dtype=np.float64) / len(table))
    return np.where(spread > 1e-4, spread, np.inf).astype(np.float32)
