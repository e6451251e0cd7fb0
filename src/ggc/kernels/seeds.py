"""Tseng and Yang's decoding of a chromosome of seed blocks, and its fitness."""

import numpy as np

from ggc.kernels.centres import fill_squares
from ggc.kernels.jit import kernel


@kernel
def grow_seeds(
    blocks: np.ndarray, sizes: np.ndarray, seeds: np.ndarray, labels: np.ndarray
) -> tuple[float, float]:
    """Let each other block in turn join the nearest cluster, whose centre moves at once.

    `blocks` are the blocks' centres. Fills `labels`, and returns the size-weighted sums of the
    distances to the nearest other cluster's centre and to a block's own.
    """
    k, n_features = len(seeds), blocks.shape[1]
    centres, weights, squares = np.empty((n_features, k)), np.empty(k), np.empty(k)
    for block in range(len(blocks)):
        labels[block] = -1
    for cluster in range(k):
        labels[seeds[cluster]], weights[cluster] = cluster, sizes[seeds[cluster]]
        for feature in range(n_features):
            centres[feature, cluster] = blocks[seeds[cluster], feature]
    for block in range(len(blocks)):
        if labels[block] < 0:
            fill_squares(centres, 0, blocks[block], squares)
            nearest = 0
            for cluster in range(k):
                if squares[cluster] < squares[nearest]:
                    nearest = cluster
            labels[block] = nearest
            weights[nearest] += sizes[block]
            share = sizes[block] / weights[nearest]
            for feature in range(n_features):
                gap = blocks[block, feature] - centres[feature, nearest]
                centres[feature, nearest] += share * gap
    between, within = 0.0, 0.0
    for block in range(len(blocks)):
        fill_squares(centres, 0, blocks[block], squares)
        other = np.inf
        for cluster in range(k):
            if cluster != labels[block] and squares[cluster] < other:
                other = squares[cluster]
        between += sizes[block] * np.sqrt(other)
        within += sizes[block] * np.sqrt(squares[labels[block]])
    return between, within
