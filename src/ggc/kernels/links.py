"""Partitions read from links between items, and the links that a partition cuts."""

import numpy as np

from ggc.kernels.jit import lean_kernel


@lean_kernel
def follow_links(targets: np.ndarray, labels: np.ndarray) -> int:
    """Number the components of the links i -> targets[i] in `labels`, and return their count."""
    unseen, on_path = -1, -2
    for item in range(len(labels)):
        labels[item] = unseen
    count = 0
    for start in range(len(labels)):
        item = start
        while labels[item] == unseen:
            labels[item] = on_path
            item = targets[item]
        label = labels[item]
        if label == on_path:
            label = count
            count += 1
        item = start
        while labels[item] == on_path:
            labels[item] = label
            item = targets[item]
    return count


@lean_kernel
def cut_weight(
    heads: np.ndarray, tails: np.ndarray, weights: np.ndarray, labels: np.ndarray
) -> float:
    """Sum the weights of the links whose ends have different labels."""
    total = 0.0
    for link in range(len(weights)):
        if labels[heads[link]] != labels[tails[link]]:
            total += weights[link]
    return total
