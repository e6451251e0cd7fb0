"""Two small networks, trained on generated problems: one ranks partitions, the other counts."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

WEIGHTS = Path(__file__).with_name("selector.npz")
FORMAT_VERSION = 1


class Ranker(NamedTuple):
    """An ensemble of networks with two hidden layers. The weights' first axis is the member."""

    centre: np.ndarray
    spread: np.ndarray
    first: np.ndarray
    first_bias: np.ndarray
    second: np.ndarray
    second_bias: np.ndarray
    last: np.ndarray

    def inputs(self, features: np.ndarray) -> np.ndarray:
        """Standardize features, and bound those unlike any seen in training."""
        return np.clip((features - self.centre) / self.spread, -4, 4).astype(np.float32)

    def layers(self, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return both hidden layers and the scores, for each member."""
        lower = np.maximum(inputs @ self.first + self.first_bias, 0)
        upper = np.maximum(lower @ self.second + self.second_bias, 0)
        return lower, upper, upper @ self.last

    def beliefs(self, features: np.ndarray) -> np.ndarray:
        """Return the probability that each row is the best."""
        scores = self.layers(self.inputs(features))[2][..., 0]
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return (odds / odds.sum(axis=1, keepdims=True)).mean(axis=0)

    def choose(self, features: np.ndarray, agreement: np.ndarray) -> int:
        """Return the row expected to agree most with the best one."""
        beliefs = self.beliefs(features)
        return int(np.argmax(agreement @ beliefs + 0.2 * beliefs))


class Selector(NamedTuple):
    """The ranker of partitions with the same k, and that of the winners at different k."""

    partitions: Ranker
    counts: Ranker


@cache
def load_selector() -> Selector:
    """Read the weights that ship with the package."""
    with np.load(WEIGHTS) as stored:
        if stored["version"] != FORMAT_VERSION:
            raise ValueError(f"{WEIGHTS} belongs to another release. Install the package again.")
        return Selector(
            *(
                Ranker(*(stored[f"{ranker}.{field}"] for field in Ranker._fields))
                for ranker in Selector._fields
            )
        )


def save_selector(selector: Selector) -> None:
    """Replace the weights that ship with the package."""
    arrays = {
        f"{name}.{field}": array.astype(np.float32)
        for name, ranker in selector._asdict().items()
        for field, array in ranker._asdict().items()
    }
    np.savez_compressed(WEIGHTS, version=FORMAT_VERSION, **arrays)
