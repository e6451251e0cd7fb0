"""A colony whose ants know each object's nearest neighbours, and whose heaps are then joined."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy import sparse

from ggc.kernels.graph import as_graph, contract
from ggc.kernels.pick_and_drop import Senses
from ggc.search.heaps.ensembles import agreement
from ggc.search.heaps.plane import Habits, Sorting, adjacent_pairs, sort_objects
from ggc.search.links import Links, components
from ggc.search.memetic import partitions_by_count
from ggc.search.neighbour_graph import local_scales, similarity_graph, spanning_tree
from ggc.search.neighbours import Neighbours, Points, nearest_neighbours

_NEIGHBOURS = 10
_ALPHA = 0.5
_ALIKE_REACH = 3
_OUTLIER_REACH = 3
_DISSENT_WEIGHT = 0.05


@dataclass(frozen=True)
class GuidedAnts:
    """Ants on a neighbour graph, which needs no tuning to the data's scale or dimension."""

    senses: Senses
    graph: sparse.csr_array
    outliers: np.ndarray
    counts: range

    @classmethod
    def on(cls, points: Points, counts: range, metric: str, n_jobs: int | None) -> Self:
        """Measure each neighbour's distance by the spacing of the points around that neighbour."""
        neighbours = nearest_neighbours(points, _NEIGHBOURS, metric=metric, n_jobs=n_jobs)
        graph = similarity_graph(neighbours, spanning_tree(points, neighbours, metric=metric))
        reach = neighbours.distances / local_scales(neighbours, _NEIGHBOURS)[neighbours.indices]
        distances = np.minimum(reach / _ALIKE_REACH, 1).astype(np.float32) ** 3
        senses = Senses(distances, neighbours.indices.astype(np.int32))
        return cls(senses, graph, _isolated(neighbours), counts)

    def sort(self, habits: Habits, rng: np.random.Generator) -> Sorting:
        """Let the ants build small heaps, and join those down to the most clearly cut count."""
        positions = sort_objects(self.senses, habits, _ALPHA, rng)
        heaps = self._heaps(positions)
        if heaps.max() < self.counts[0]:
            heaps = np.arange(len(heaps))
        graph = contract(as_graph(self.graph.indptr, self.graph.indices, self.graph.data), heaps)
        links = Links.of_graph(self.graph).between(heaps)
        labels = np.arange(heaps.max() + 1)
        levels: list[np.ndarray] = []
        # One level above the range, so that its top has something to be compared with.
        most = min(self.counts[-1] + (len(self.counts) > 1), len(labels))
        for k in range(most, self.counts[0] - 1, -1):
            labels = partitions_by_count(graph, labels, [k])[0].labels.astype(np.int64)
            levels.insert(0, labels)
        scores = links.clearness(levels)[: len(self.counts)]
        labels = levels[scores.argmax()][heaps]
        outliers = self.outliers
        if len(self.counts) == 1:  # With k given, no cluster may vanish.
            outliers = outliers & np.isin(labels, labels[~outliers])
        return Sorting(np.where(outliers, -1, labels), positions, scores)

    def agreement(self, partitions: np.ndarray) -> np.ndarray:
        """Return Z for the graph's edges only."""
        edges = self.graph.tocoo()
        return agreement(partitions, edges.row, edges.col)

    def informed(self, agreement: np.ndarray) -> Self:
        """Return ants that compare objects by how seldom earlier colonies put them together."""
        together = self.graph.copy()
        together.data = agreement.astype(float)
        neighbours = self.senses.neighbours
        items = np.repeat(np.arange(len(neighbours)), neighbours.shape[1])
        apart = 1 - together[items, neighbours.ravel()].reshape(neighbours.shape)
        together.data = self.graph.data * np.maximum(agreement, _DISSENT_WEIGHT)
        return replace(self, senses=Senses(apart.astype(np.float32), neighbours), graph=together)

    def _heaps(self, positions: np.ndarray) -> np.ndarray:
        """Number the groups of objects that touch and are alike. Heaps also touch by chance."""
        heads, tails = adjacent_pairs(positions)
        listed = self.senses.neighbours[heads] == tails[:, None]
        alike = (listed & (self.senses.distances[heads] < _ALPHA)).any(axis=1)
        return components(len(positions), heads[alike], tails[alike])


def _isolated(neighbours: Neighbours) -> np.ndarray:
    """Mark the points whose third neighbour is far, by the spacing at their densest neighbour."""
    spacings = neighbours.distances[:, -1]
    # Without a floor, any point beside a pile of duplicates would be isolated.
    floor = np.median(spacings[spacings > 0]) if spacings.any() else 0
    densest = np.maximum(spacings[neighbours.indices].min(axis=1), floor)
    return neighbours.distances[:, :3].max(axis=1) > _OUTLIER_REACH * densest
