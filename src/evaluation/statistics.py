"""Intervals and paired tests over per-article scores. Rows are articles throughout."""

import math

import numpy as np

_RESAMPLES = 2000


def bootstrap_interval(scores: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the ends of the 95% percentile interval of each column's mean.

    All columns share their resamples, so adding a method changes no other's interval.
    """
    rng = np.random.default_rng(seed)
    n = len(scores)
    columns = scores.reshape(n, -1)
    # Weights in place of copies keep the memory at one number an article.
    totals = [
        np.bincount(rng.integers(n, size=n), minlength=n) @ columns for _ in range(_RESAMPLES)
    ]
    low, high = np.percentile(totals, [2.5, 97.5], axis=0) / n
    return low.reshape(scores.shape[1:]), high.reshape(scores.shape[1:])


def wilcoxon_p(first: np.ndarray, second: np.ndarray) -> float:
    """Return the two-sided p of Wilcoxon's signed-rank test, or 1 where nothing differs."""
    from scipy.stats import wilcoxon

    # Rounding lets equal differences tie.
    differences = np.round(first - second, 12)
    differences = differences[differences != 0]
    return float(wilcoxon(differences).pvalue) if len(differences) else 1.0


def friedman_test(scores: np.ndarray) -> tuple[float, float]:
    """Return Friedman's chi-square and p for methods in columns, or NaN for under three."""
    from scipy.stats import friedmanchisquare

    if scores.shape[1] < 3:
        return math.nan, math.nan
    if not np.ptp(scores, axis=1).any():
        return 0.0, 1.0
    statistic, p = friedmanchisquare(*scores.T)
    return float(statistic), float(p)
