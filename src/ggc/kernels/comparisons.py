"""Measurements over many partitions of the same points, one partition per row."""

import numpy as np

from ggc.kernels.jit import kernel


@kernel
def boundary_totals(
    partitions: np.ndarray,
    k: int,
    heads: np.ndarray,
    tails: np.ndarray,
    amounts: np.ndarray,
    levels: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Over the edges that leave each cluster, add up `amounts` and find the least of `levels`."""
    sums = np.zeros((len(partitions), k, amounts.shape[1]))
    lows = np.full((len(partitions), k, levels.shape[1]), np.inf)
    for row in range(len(partitions)):
        for edge in range(len(heads)):
            a, b = partitions[row, heads[edge]], partitions[row, tails[edge]]
            if a == b:
                continue
            for column in range(amounts.shape[1]):
                sums[row, a, column] += amounts[edge, column]
                sums[row, b, column] += amounts[edge, column]
            for column in range(levels.shape[1]):
                lows[row, a, column] = min(lows[row, a, column], levels[edge, column])
                lows[row, b, column] = min(lows[row, b, column], levels[edge, column])
    return sums, lows


@kernel
def cluster_totals(partitions: np.ndarray, k: int, values: np.ndarray) -> np.ndarray:
    """Add up the rows of `values` within each cluster."""
    sums = np.zeros((len(partitions), k, values.shape[1]))
    for row in range(len(partitions)):
        for point in range(len(values)):
            for column in range(values.shape[1]):
                sums[row, partitions[row, point], column] += values[point, column]
    return sums


@kernel
def pairwise_ari(partitions: np.ndarray, k: int) -> np.ndarray:
    """Return the adjusted Rand index of every two partitions, whose labels are below `k`."""
    count, n = partitions.shape
    together = np.zeros((count, count))
    table = np.zeros(k * k, np.int64)
    for a in range(count):
        for b in range(a + 1):
            pairs = 0
            for point in range(n):
                cell = partitions[a, point] * k + partitions[b, point]
                pairs += table[cell]
                table[cell] += 1
            for cell in range(k * k):
                table[cell] = 0
            together[a, b] = together[b, a] = pairs
    ari = np.ones((count, count))
    for a in range(count):
        for b in range(count):
            chance = together[a, a] * together[b, b] / (n * (n - 1) / 2)
            most = (together[a, a] + together[b, b]) / 2
            if most > chance:
                ari[a, b] = (together[a, b] - chance) / (most - chance)
    return ari
