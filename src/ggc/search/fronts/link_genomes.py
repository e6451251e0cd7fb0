"""MOCK's search over genomes in which each gene links one item to another."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order

from ggc.kernels.links import follow_links
from ggc.search.centres import (
    cluster_sums,
    describe,
    lloyd,
    nearest_centres,
    own_squares,
    spread_centres,
    squared_distances,
)
from ggc.search.fronts.pareto_search import Member
from ggc.search.links import Links
from ggc.search.neighbour_graph import Edges, similarity_graph, spanning_tree
from ggc.search.neighbours import Neighbours, nearest_neighbours

_KMEANS_STEPS = 10
_RANK_BLOCK = 64


def decode(targets: np.ndarray) -> tuple[np.ndarray, int]:
    """Return the components of the links i -> targets[i], and their number."""
    labels = np.empty(len(targets), np.int64)
    return labels, follow_links(targets, labels)


class LinkGenomes:
    """The genomes of one data set, with their starts, costs and offspring.

    The dullest `frozen` share of the spanning tree's links joins the points into fragments for
    good (the Delta reduction), which leaves one gene per fragment. A genome has two rows: the
    fragment that each gene links to, and that link's neighbour rank. Labels are of fragments.
    """

    def __init__(
        self,
        points: np.ndarray,
        max_clusters: int,
        *,
        n_neighbors: int,
        frozen: float,
        squared: bool,
        crossover: float,
        rng: np.random.Generator,
    ) -> None:
        self.max_clusters, self.squared = max_clusters, squared
        self.crossover, self.rng = crossover, rng
        self.points, n = np.asfortranarray(points), len(points)
        neighbours = nearest_neighbours(points, n_neighbors)
        tree = spanning_tree(points, neighbours)
        parents, ranks, interest = _rooted_tree(self.points, neighbours, tree)
        free = np.argsort(-interest, kind="stable")[: max(n - int(frozen * n), 2 * max_clusters)]
        parents_if_frozen = parents.copy()
        parents_if_frozen[free] = free
        components = decode(parents_if_frozen)[0]
        # Fragment g holds the g-th most interesting gene. Gene 0 is the root's.
        self.fragment_of = np.argsort(components[free])[components]
        self.tree = np.array([self.fragment_of[parents[free]], ranks[free]])
        self.alleles = self.fragment_of[neighbours.indices[free]]
        self.fragments = describe(self.points, self.fragment_of, len(free))
        self.sums = np.asfortranarray(self.fragments.means * self.fragments.sizes[:, None])
        self.means = np.asfortranarray(self.fragments.means)
        self.frozen_scatter = self.fragments.squares.sum()
        self.links = Links.by_rank(neighbours).between(self.fragment_of)
        graph = similarity_graph(neighbours, tree)
        self.similarities = Links.of_graph(graph).between(self.fragment_of)

    def evaluate(self, genome: np.ndarray) -> Member | None:
        """Cost a genome from its fragments alone: variance or deviation, and connectivity."""
        labels, k = decode(genome[0])
        if k > self.max_clusters:
            return None
        sizes = self.fragments.sizes
        means = cluster_sums(self.sums, labels, k) / np.bincount(labels, sizes)[:, None]
        squares = own_squares(self.means, labels, means)
        if self.squared:
            spread = (sizes @ squares + self.frozen_scatter) / len(self.points)
        else:
            spread = sizes @ np.sqrt(squares)
        return Member(genome, labels, (spread, self.links.cut(labels)))

    def starts(self) -> list[Member]:
        return list(filter(None, map(self.evaluate, self._start_genomes())))

    def breed(self, mother: Member, father: Member) -> Member | None:
        """Cross uniformly, then relink each gene with probability 1/g + (rank/g)²."""
        rng, (size, choices) = self.rng, self.alleles.shape
        from_father = rng.random(size) < (0.5 if rng.random() < self.crossover else 0)
        genome = np.where(from_father, father.genome, mother.genome)
        rates = 1 / size + (genome[1] / size) ** 2
        for gene in np.flatnonzero(rng.random(size) < rates):
            choice = rng.integers(choices)
            genome[:, gene] = self.alleles[gene, choice], choice + 1
        return self.evaluate(genome)

    def _start_genomes(self) -> Iterator[np.ndarray]:
        """Yield the tree less its most interesting links, and less those that k-means cuts."""
        genes = np.arange(self.tree.shape[1])
        spread = spread_centres(self.points, self.max_clusters, self.rng)
        for k in range(1, self.max_clusters + 1):
            yield np.where(genes < k, [genes, np.zeros_like(genes)], self.tree)
            centres = lloyd(self.points, spread[:k], _KMEANS_STEPS)
            yield self._encode(nearest_centres(self.means, centres))

    def _encode(self, labels: np.ndarray) -> np.ndarray:
        """Cut the links between clusters, and tie each cluster's pieces to its largest."""
        genome = self.tree.copy()
        cut = np.flatnonzero((labels[genome[0]] != labels) | (np.arange(len(labels)) == 0))
        genome[0, cut], genome[1, cut] = cut, 0
        pieces = decode(genome[0])[0]
        by_size = cut[np.argsort(-np.bincount(pieces)[pieces[cut]], kind="stable")]
        _, largest, cluster = np.unique(labels[by_size], return_index=True, return_inverse=True)
        genome[0, by_size] = by_size[largest[cluster]]
        return genome


def _rooted_tree(
    points: np.ndarray, neighbours: Neighbours, tree: Edges
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return each point's parent in the spanning tree, the link's rank and how interesting it is.

    Interest is the smaller of the ranks that the ends give each other, plus the scaled length.
    """
    items = np.arange(len(points))
    matrix = sparse.csr_array((np.ones(len(tree.heads)), tree[:2]), (len(items), len(items)))
    parents = np.maximum(breadth_first_order(matrix, 0, directed=False)[1], 0).astype(np.int64)
    lengths = np.linalg.norm(points - points[parents], axis=1)
    ranks = np.minimum(_listed(neighbours, items, parents), _listed(neighbours, parents, items))
    unlisted = np.flatnonzero(ranks > neighbours.indices.shape[1])
    for start in range(0, len(unlisted), _RANK_BLOCK):
        links = unlisted[start : start + _RANK_BLOCK]
        ends = (squared_distances(points, points[end]) for end in (links, parents[links]))
        ranks[links] = np.minimum(*((s < lengths[links, None] ** 2).sum(axis=1) for s in ends))
    interest = ranks + lengths / lengths.max()
    interest[0] = np.inf
    return parents, ranks, interest


def _listed(neighbours: Neighbours, items: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Return the rank of each other among its item's neighbours, or one past the last."""
    found = neighbours.indices[items] == others[:, None]
    return 1 + np.where(found.any(axis=1), found.argmax(axis=1), found.shape[1])
