"""Links between items: their components, what a partition cuts, and the k that they suggest."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from ggc.kernels.links import cut_weight
from ggc.search.neighbours import Neighbours

_NEGLIGIBLE_CONDUCTANCE = 1e-3


class Links(NamedTuple):
    """Weighted links between items, each listed once."""

    heads: np.ndarray
    tails: np.ndarray
    weights: np.ndarray

    @classmethod
    def by_rank(cls, neighbours: Neighbours) -> Self:
        """Weigh the link to the j-th neighbour 1/j, so that a cut is MOCK's connectivity."""
        n, count = neighbours.indices.shape
        weights = np.tile(1 / np.arange(1, count + 1), n)
        return cls(np.repeat(np.arange(n), count), neighbours.indices.ravel(), weights)

    @classmethod
    def of_graph(cls, graph: sparse.csr_array) -> Self:
        edges = sparse.triu(graph, format="coo")
        return cls(edges.row.astype(np.int64), edges.col.astype(np.int64), edges.data)

    def between(self, groups: np.ndarray) -> Self:
        """Return the summed links between groups of items. Those inside a group become a loop."""
        ends, size = np.sort([groups[self.heads], groups[self.tails]], axis=0), groups.max() + 1
        summed = sparse.coo_array((self.weights, tuple(ends)), (size, size)).tocsr().tocoo()
        return type(self)(summed.row.astype(np.int64), summed.col.astype(np.int64), summed.data)

    def cut(self, labels: np.ndarray) -> float:
        return cut_weight(self.heads, self.tails, self.weights, labels)

    def worst_conductance(self, labels: np.ndarray) -> float:
        """Return the largest share of a cluster's link weight that leaves the cluster."""
        cuts, volumes = self._cuts_and_volumes(labels)
        return float(np.max(cuts[volumes > 0] / volumes[volumes > 0], initial=0))

    def clearness(self, labellings: Sequence[np.ndarray]) -> np.ndarray:
        """Score partitions with different k by `gap_scores` times the root of their modularity.

        The gap alone tends to split off one odd group and stop, above all in many dimensions.
        """
        modularities = []
        for cuts, volumes in map(self._cuts_and_volumes, labellings):
            total = volumes.sum()
            modularities.append(max(1 - cuts.sum() / total - volumes @ volumes / total**2, 0))
        counts = [labels.max() + 1 for labels in labellings]
        gaps = gap_scores(counts, [self.worst_conductance(labels) for labels in labellings])
        return gaps * np.sqrt(modularities)

    def _cuts_and_volumes(self, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        ends = np.array([labels[self.heads], labels[self.tails]])
        cuts = np.bincount(ends.ravel(), np.tile(self.weights * (ends[0] != ends[1]), 2))
        return cuts, np.bincount(ends.ravel(), np.tile(self.weights, 2))


def components(n: int, heads: np.ndarray, tails: np.ndarray) -> np.ndarray:
    """Number the groups of n items that the links connect."""
    links = sparse.csr_array((np.ones(len(heads)), (heads, tails)), (n, n))
    return connected_components(links, directed=False)[1].astype(np.int64)


def gap_scores(counts: Sequence[int], conductances: Sequence[float]) -> np.ndarray:
    """Return the factor by which the worst conductance rises if each partition is made finer.

    `counts` are the partitions' numbers of clusters. A single cluster scores 0, and the finest
    partitions, which have nothing to be compared with, score 1.
    """
    k, cost = np.asarray(counts), np.asarray(conductances) + _NEGLIGIBLE_CONDUCTANCE
    finer = np.where(k > k[:, None], cost, np.inf).min(axis=1)
    return np.where(k > 1, np.where(finer < np.inf, finer, cost) / cost, 0)
