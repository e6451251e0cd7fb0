"""Tseng and Yang's search for the blocks that seed clusters, and for the weight w."""

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.spatial.distance import pdist

from ggc.kernels.seeds import grow_seeds
from ggc.search.centres import (
    Clusters,
    describe,
    draw_weighted,
    lloyd,
    nearest_centres,
    spread_centres,
)
from ggc.search.links import components
from ggc.search.neighbour_graph import spanning_tree
from ggc.search.neighbours import nearest_neighbours

_CROSSOVER = 0.8
_MAX_MUTATION = 0.05


def link_blocks(points: np.ndarray, link_factor: float, fewest: int = 1) -> Clusters:
    """Join points within `link_factor` times the mean nearest-neighbour distance.

    In many dimensions that joins everything, so the longest links give way to keep `fewest` blocks.
    """
    n, neighbours = len(points), nearest_neighbours(points, 10)
    tree = spanning_tree(points, neighbours)
    reach = max(link_factor * neighbours.distances[:, 0].mean(), np.finfo(float).tiny)
    short = np.flatnonzero(tree.lengths <= reach)[: n - fewest]
    labels = components(n, tree.heads[short], tree.tails[short])
    return describe(points, labels, labels.max() + 1)


class SeedSearch:
    """A genetic algorithm over one bit per block. It remembers each chromosome's two sums."""

    def __init__(
        self,
        blocks: Clusters,
        max_clusters: int,
        *,
        population: int,
        generations: int,
        random_starts: bool,
        rng: np.random.Generator,
    ) -> None:
        self.blocks, self.max_clusters, self.rng = blocks, max_clusters, rng
        self.population, self.generations = population, generations
        self.random_starts = random_starts
        self._sums: dict[bytes, tuple[float, float]] = {}

    def decode(self, bits: np.ndarray) -> tuple[np.ndarray, tuple[float, float]]:
        """Return the blocks' labels, and the sums of distances between and within clusters."""
        labels = np.empty(len(bits), np.int64)
        return labels, grow_seeds(self.blocks.means, self.blocks.sizes, bits.nonzero()[0], labels)

    def fitness(self, bits: np.ndarray, w: float) -> float:
        """Return w·between - within, or -inf for too few or too many seeds."""
        if not 2 <= np.count_nonzero(bits) <= self.max_clusters:
            return -np.inf
        key = np.packbits(bits).tobytes()
        if key not in self._sums:
            self._sums[key] = self.decode(bits)[1]
        between, within = self._sums[key]
        return w * between - within

    def cluster(self, w: float) -> np.ndarray:
        """Return the points' labels under the fittest chromosome found for `w`."""
        rng, m = self.rng, len(self.blocks.sizes)
        chromosomes, positions = self._starts.copy(), np.arange(m)
        for _ in range(self.generations + 1):
            fitness = np.array([self.fitness(bits, w) for bits in chromosomes])
            best = chromosomes[fitness.argmax()].copy()
            weights = np.maximum(fitness - fitness[fitness > -np.inf].min(), 0)
            mothers, fathers = chromosomes[draw_weighted(weights, rng, (2, self.population))]
            low, high = np.sort(rng.integers(m + 1, size=(2, self.population, 1)), axis=0)
            swapped = (low <= positions) & (positions < high) & (rng.random(low.shape) < _CROSSOVER)
            chromosomes = np.where(swapped, fathers, mothers)
            flips = rng.binomial(chromosomes.size, min(_MAX_MUTATION, 1 / m))
            chromosomes.ravel()[rng.integers(chromosomes.size, size=flips)] ^= True
            chromosomes[0] = best
        return self.decode(best)[0][self.blocks.labels]

    def tightest_per_count(self) -> list[np.ndarray]:
        """Return the points' labels under the tightest chromosome seen for each k."""
        tightest = {}
        for key in sorted(self._sums, key=lambda key: self._sums[key][1], reverse=True):
            tightest[int.from_bytes(key).bit_count()] = np.frombuffer(key, np.uint8)
        m = len(self.blocks.sizes)
        return [self.decode(np.unpackbits(b)[:m])[0][self.blocks.labels] for b in tightest.values()]

    @cached_property
    def _starts(self) -> np.ndarray:
        """Seed random blocks, or the blocks nearest to k-means centres for each k in turn."""
        means, counts = self.blocks.means, range(2, self.max_clusters + 1)
        if self.random_starts:
            sizes = self.rng.choice(counts, self.population)
            seeds = [self.rng.permutation(len(means))[:k] for k in sizes]
        else:
            points = np.asfortranarray(means[self.blocks.labels])
            seeds = []
            for _ in range(-(-self.population // len(counts))):
                spread = spread_centres(points, self.max_clusters, self.rng)
                seeds += [nearest_centres(lloyd(points, spread[:k], 10), means) for k in counts]
        return np.array([np.isin(np.arange(len(means)), chosen) for chosen in seeds])


def search_weight(
    cluster: Callable[[float], Clusters],
    blocks: Clusters,
    bounds: tuple[float, float],
    resolution: float,
) -> float:
    """Return the w just after the centres jump apart, or before the radii jump if sooner."""

    def closest_centres(w: float) -> float:
        return pdist(cluster(w).means).min()

    def loosest_cluster(w: float) -> float:
        found = cluster(w)
        own, inner = _radii(found)[found.labels], _radii(blocks)[blocks.labels]
        return np.max(own[inner > 0] / inner[inner > 0], initial=1)

    _, apart = _largest_jump(closest_centres, bounds, resolution)
    tight, loose = _largest_jump(loosest_cluster, bounds, resolution)
    return apart if loose >= apart else tight


def _radii(clusters: Clusters) -> np.ndarray:
    return np.bincount(clusters.labels, np.sqrt(clusters.squares)) / clusters.sizes


def _largest_jump(
    measure: Callable[[float], float], bounds: tuple[float, float], resolution: float
) -> tuple[float, float]:
    """Bisect the interval over which `measure` grows by the largest factor, until it is narrow."""
    visited = list(bounds)
    while True:
        low, high = max(pairwise(visited), key=lambda ends: measure(ends[1]) / measure(ends[0]))
        if high - low <= resolution:
            return low, high
        visited = sorted([*visited, (low + high) / 2])
