"""Spanning trees whose edges are rated as places to cut, so that any k is one cheap cut away."""

from typing import NamedTuple

import numpy as np

from ggc.kernels.trees import kruskal, linked_parts
from ggc.search.neighbour_graph import Edges


class Hierarchy(NamedTuple):
    """A tree's edges, with what each parts at its level of the single-linkage dendrogram.

    The measures are after Stuetzle and Nugent (2010). Each is the lesser of the two sides'.
    """

    edges: Edges  # shortest first
    runts: np.ndarray  # size
    excess: np.ndarray  # how many points the density at the edge fails to explain
    depths: np.ndarray  # log of the edge's length over the side's typical radius
    peaks: np.ndarray  # both sides' densest points

    @property
    def significance(self) -> np.ndarray:
        """The excess in units of its sampling error."""
        return self.excess / np.sqrt(self.runts)

    def cut(self, k: int, priority: np.ndarray) -> np.ndarray:
        """Return the k parts left by removing the edges of highest priority."""
        kept = np.argpartition(-priority, k - 2)[k - 1 :]
        return linked_parts(len(priority) + 1, self.edges.heads[kept], self.edges.tails[kept])

    def cut_longest(self, k: int, share: float) -> np.ndarray:
        """Cut the longest edges that part off at least `share` of an average cluster."""
        n = len(self.runts) + 1
        eligible = self.runts >= max(2, share * n / k)
        return self.cut(k, np.where(eligible, n + np.arange(n - 1), self.runts))


def build_hierarchy(edges: Edges, radii: np.ndarray, dimension: float) -> Hierarchy:
    """Span connected `edges`, between points whose density is 1 / `radii` ** `dimension`."""
    edges = edges.take(np.argsort(edges.lengths))
    kept, sizes, volumes, peaks = kruskal(edges.heads, edges.tails, radii**dimension)
    tree = edges.take(kept)
    ratios = volumes / sizes / tree.lengths[:, None] ** dimension
    excess = np.maximum(np.minimum(*(sizes * (1 - ratios)).T), 0)
    return Hierarchy(tree, sizes[:, 1], excess, -np.log(np.maximum(*ratios.T)) / dimension, peaks)


def reachability(edges: Edges, radii: np.ndarray) -> Edges:
    """Lengthen each edge to its ends' radii, so that chains of noise do not link clusters."""
    reach = np.maximum(edges.lengths, np.maximum(radii[edges.heads], radii[edges.tails]))
    # A point's edges mostly tie at its radius; it should then join its nearest neighbour.
    return edges._replace(lengths=reach + 1e-6 * edges.lengths)
