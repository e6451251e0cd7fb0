"""Listwise training of a `Ranker` by Adam."""

import numpy as np

from ggc.search.points.selector import Ranker

Group = tuple[np.ndarray, np.ndarray]  # Rivals' features, and their adjusted Rand indices.

MEMBERS, LOWER, UPPER = 6, 48, 24
DECAY, TEMPERATURE, REGRET = 0.3, 0.04, 5.0


def fit_ranker(groups: list[Group], *, epochs: int, blur: float) -> Ranker:
    """Fit networks whose softmax over each group's rows favours the rows of highest ARI.

    The loss is the cross-entropy against softmax(ARI / TEMPERATURE), plus REGRET times the ARI
    that a draw from the softmax is expected to lose. Inputs get Gaussian noise of size `blur`.
    """
    rng = np.random.default_rng(0)
    rows = np.vstack([features for features, _ in groups])
    width = rows.shape[1]

    def layer(inputs: int, outputs: int) -> np.ndarray:
        return (rng.normal(size=(MEMBERS, inputs, outputs)) / np.sqrt(inputs)).astype(np.float32)

    weights = [layer(width, LOWER) / 2, 0 * layer(1, LOWER), layer(LOWER, UPPER)]
    weights += [0 * layer(1, UPPER), layer(UPPER, 1)]
    ranker = Ranker(rows.mean(axis=0), rows.std(axis=0) + 1e-3, *weights)
    groups = [(ranker.inputs(features), ari) for features, ari in groups if len(ari) > 1]
    noise = blur * rng.standard_normal((20_000, width), np.float32)
    means, squares = ([np.zeros_like(w) for w in weights] for _ in range(2))

    batches = [
        batch
        for _ in range(epochs)
        for batch in np.array_split(rng.permutation(len(groups)), len(groups) // 32)
    ]
    for step, batch in enumerate(batches, 1):
        inputs = np.vstack([groups[g][0] for g in batch])
        inputs += noise[rng.integers(len(noise), size=len(inputs))]
        aris = [groups[g][1] for g in batch]
        rate = 0.004 * min(step / 50, 1 - step / len(batches))
        gradients = _gradients(ranker, inputs, aris)
        for weight, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            weight -= rate * (mean / (np.sqrt(square) + 1e-6) + DECAY * weight)
    return ranker


def _gradients(ranker: Ranker, inputs: np.ndarray, aris: list[np.ndarray]) -> list[np.ndarray]:
    sizes = [len(ari) for ari in aris]
    starts, ari = np.cumsum([0, *sizes[:-1]]), np.concatenate(aris)[:, None]

    def over_group(reduce: np.ufunc, values: np.ndarray) -> np.ndarray:
        return np.repeat(reduce.reduceat(values, starts, axis=-2), sizes, axis=-2)

    def softmax(values: np.ndarray) -> np.ndarray:
        odds = np.exp(np.maximum(values - over_group(np.maximum, values), -25))
        return odds / over_group(np.add, odds)

    lower, upper, scores = ranker.layers(inputs)
    beliefs = softmax(scores)
    slope = beliefs - softmax(ari / TEMPERATURE)
    slope -= REGRET * beliefs * (ari - over_group(np.add, beliefs * ari))
    slope = slope.astype(np.float32)
    at_upper = (slope * ranker.last.swapaxes(1, 2)) * (upper > 0)
    at_lower = (at_upper @ ranker.second.swapaxes(1, 2)) * (lower > 0)
    return [
        inputs.T @ at_lower,
        at_lower.sum(axis=1, keepdims=True),
        lower.swapaxes(1, 2) @ at_upper,
        at_upper.sum(axis=1, keepdims=True),
        upper.swapaxes(1, 2) @ slope,
    ]
