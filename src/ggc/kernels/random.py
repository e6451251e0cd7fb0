"""Random choices for kernels, from SplitMix64 (Steele, Lea and Flood, 2014).

A generator is an array of one word, passed as the last argument, ``rng``. Unlike NumPy's, it
costs nothing to pass or compile, and gives the same numbers in every release.
"""

import numpy as np

from ggc.kernels.jit import lean_kernel


def new_rng(seed: int) -> np.ndarray:
    """Return a generator. Threads need one each."""
    return np.array([int(seed) % 2**64], dtype=np.uint64)


@lean_kernel
def random_unit(rng: np.ndarray) -> float:
    """Draw uniformly from [0, 1)."""
    rng[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = rng[0]
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return ((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) * 2.0**-53


@lean_kernel
def random_below(bound: int, rng: np.ndarray) -> int:
    """Draw uniformly from 0 to ``bound - 1``."""
    return int(random_unit(rng) * bound)


@lean_kernel
def shuffle(items: np.ndarray, rng: np.ndarray) -> None:
    """Put a one-dimensional array in random order, in place."""
    for last in range(1, len(items)):
        other = random_below(last + 1, rng)
        items[last], items[other] = items[other], items[last]


@lean_kernel
def tournament(fitness: np.ndarray, size: int, rng: np.ndarray) -> int:
    """Return the index of the fittest (highest) of ``size`` entrants, drawn with replacement."""
    winner = random_below(len(fitness), rng)
    for _ in range(size - 1):
        rival = random_below(len(fitness), rng)
        if fitness[rival] > fitness[winner]:
            winner = rival
    return winner
