"""The concept graph of an article (after Plaza, Díaz & Gervás, 2011).

Mentioned concepts and their is-a ancestors are the vertices. An is-a edge weighs
depth(parent) / depth(child), and every other edge 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from summarizer.concepts import GENERIC_TYPES
from summarizer.concepts.model import Concept, Linking
from summarizer.incidence import Incidence
from summarizer.vocabulary import Vocabulary

if TYPE_CHECKING:
    import networkx as nx

RELATIONS = ("is-a", "related", "co-occurs", "associated")
# The hierarchy's top levels would join everything to everything.
DELETED_LEVELS = 2
# How many mentions ahead a concept is linked, so that an endless sentence costs linear time.
MENTION_WINDOW = 16


class _Edges(NamedTuple):
    first: np.ndarray
    second: np.ndarray
    weight: np.ndarray


@dataclass(frozen=True)
class ConceptGraph:
    """A symmetric graph in CSR form whose vertex v is `concepts[v]`.

    `relations` indexes `RELATIONS` for each edge. `mentions` counts each vertex's mentions in
    each sentence, and `ancestry` marks those vertices and their ancestors.
    """

    concepts: tuple[Concept, ...]
    indptr: np.ndarray
    indices: np.ndarray
    weights: np.ndarray
    relations: np.ndarray
    mentions: Incidence
    ancestry: Incidence

    @cached_property
    def sources(self) -> np.ndarray:
        """The vertex that each entry of `indices` starts from."""
        return np.repeat(np.arange(len(self.concepts)), np.diff(self.indptr))

    @cached_property
    def salience(self) -> np.ndarray:
        """The summed weight of each vertex's edges."""
        return np.bincount(self.sources, self.weights, len(self.concepts)).astype(np.float64)

    @cached_property
    def n_mentions(self) -> np.ndarray:
        return self.mentions.per_item(np.ones(self.mentions.n_sentences))

    def to_networkx(self) -> "nx.Graph":
        import networkx as nx

        graph = nx.Graph()
        for vertex, concept in enumerate(self.concepts):
            graph.add_node(
                concept.id,
                name=concept.name,
                types=" ".join(concept.types),
                mentions=int(self.n_mentions[vertex]),
                salience=float(self.salience[vertex]),
            )
        for entry in np.flatnonzero(self.sources < self.indices):
            graph.add_edge(
                self.concepts[self.sources[entry]].id,
                self.concepts[self.indices[entry]].id,
                weight=float(self.weights[entry]),
                relation=RELATIONS[self.relations[entry]],
            )
        return graph


def build_graph(linking: Linking, n_sentences: int, vocabulary: Vocabulary) -> ConceptGraph:
    """Merge the graphs of all sentences, leaving out concepts of generic semantic types."""
    specific = {
        concept.id
        for concept in linking.concepts.values()
        if not (concept.types and GENERIC_TYPES.issuperset(concept.types))
    }
    mentions = [mention for mention in linking.mentions if mention.concept in specific]
    vertices: dict[str, int] = {}
    mentioned = np.array([vertices.setdefault(m.concept, len(vertices)) for m in mentions], int)
    sentence = np.array([mention.sentence for mention in mentions], int)
    concepts = [linking.concepts[identifier] for identifier in vertices]

    related = _related_edges(concepts, vertices)
    together, associated = _nearby_edges(mentioned, sentence, concepts, vocabulary)
    is_a, lineages = _add_ancestors(concepts, vertices, vocabulary)
    counts = Incidence.count(sentence, mentioned, n_sentences, len(concepts))
    indptr, indices, weights, relations = _merge(
        (is_a, related, together, associated), len(concepts)
    )
    return ConceptGraph(
        tuple(concepts), indptr, indices, weights, relations, counts, _expand(counts, lineages)
    )


def _unit_edges(first: np.ndarray, second: np.ndarray) -> _Edges:
    return _Edges(first, second, np.ones(len(first)))


def _related_edges(concepts: Sequence[Concept], vertices: dict[str, int]) -> _Edges:
    pairs = [
        (vertex, vertices[other])
        for vertex, concept in enumerate(concepts)
        for other in concept.related
        if other in vertices
    ]
    return _unit_edges(*np.array(pairs, int).reshape(-1, 2).T)


def _nearby_edges(
    mentioned: np.ndarray, sentence: np.ndarray, concepts: Sequence[Concept], vocabulary: Vocabulary
) -> tuple[_Edges, _Edges]:
    """Link concepts of one sentence, and those of adjacent sentences with associated types.

    The paper links all concepts with associated types, which buries the themes in near-cliques.
    """
    ahead = np.arange(len(mentioned))[:, None] + np.arange(1, MENTION_WINDOW + 1)
    beyond = np.concatenate([sentence, np.full(MENTION_WINDOW, np.iinfo(np.int32).max)])
    gap = beyond[ahead] - sentence[:, None]

    def pairs(distance: int) -> tuple[np.ndarray, np.ndarray]:
        near = gap == distance
        return mentioned[near.nonzero()[0]], mentioned[ahead[near]]

    kinds: dict[tuple[str, ...], int] = {}
    kind = np.array([kinds.setdefault(concept.types, len(kinds)) for concept in concepts], int)
    first, second = pairs(1)
    names = sorted({name for types in kinds for name in types})
    has = np.array([[name in types for name in names] for types in kinds], float)
    associated = _associated_types(vocabulary)
    links = np.array([[(one, other) in associated for other in names] for one in names], float)
    has, links = has.reshape(len(kinds), len(names)), links.reshape(len(names), len(names))
    keep = (has @ (links + links.T) @ has.T)[kind[first], kind[second]] > 0
    return _unit_edges(*pairs(0)), _unit_edges(first[keep], second[keep])


@lru_cache(maxsize=4)
def _associated_types(vocabulary: Vocabulary) -> frozenset[tuple[str, str]]:
    return vocabulary.type_pairs("associated_with")


@lru_cache(maxsize=2**14)
def _kept_parents(parents: tuple[str, ...], vocabulary: Vocabulary) -> tuple[Concept, ...]:
    concepts = map(vocabulary.concept, parents)
    return tuple(concept for concept in concepts if concept.depth > DELETED_LEVELS)


def _add_ancestors(
    concepts: list[Concept], vertices: dict[str, int], vocabulary: Vocabulary
) -> tuple[_Edges, list[list[int]]]:
    """Append the ancestors to `concepts`. Return the is-a edges and each old vertex's lineage."""
    n_mentioned = len(concepts)
    parents: list[list[int]] = []
    edges = []
    for child, concept in enumerate(concepts):  # The list grows as it is walked.
        parents.append([])
        for parent in _kept_parents(concept.parents, vocabulary):
            if vertices.setdefault(parent.id, len(concepts)) == len(concepts):
                concepts.append(parent)
            parents[child].append(vertices[parent.id])
            edges.append((child, vertices[parent.id], parent.depth))
    first, second, depth = np.array(edges, int).reshape(-1, 3).T
    lineages = [_lineage(vertex, parents) for vertex in range(n_mentioned)]
    # A concept with several parents has a depth below each of them.
    return _Edges(first, second, depth / (depth + 1)), lineages


def _lineage(vertex: int, parents: Sequence[Sequence[int]]) -> list[int]:
    lineage = [vertex]
    for current in lineage:
        for parent in parents[current]:
            if parent not in lineage:
                lineage.append(parent)
    return lineage


def _expand(mentions: Incidence, lineages: Sequence[Sequence[int]]) -> Incidence:
    sizes = np.fromiter(map(len, lineages), int, len(lineages))[mentions.item]
    members = chain.from_iterable(map(lineages.__getitem__, mentions.item.tolist()))
    vertex = np.fromiter(members, int, sizes.sum())
    sentence = np.repeat(mentions.sentence, sizes)
    return Incidence.count(sentence, vertex, mentions.n_sentences, mentions.n_items).binary()


def _merge(groups: Sequence[_Edges], n: int) -> tuple[np.ndarray, ...]:
    """Return CSR arrays and relations. Of duplicate edges the heaviest stays, then the first."""
    first, second, weight = map(np.concatenate, zip(*groups, strict=True))
    relation = np.repeat(np.arange(len(groups), dtype=np.int8), [len(g.first) for g in groups])
    order = np.argsort(-weight, kind="stable")
    order = order[first[order] != second[order]]
    pair = np.minimum(first, second) * n + np.maximum(first, second)
    kept = order[np.unique(pair[order], return_index=True)[1]]
    sources = np.concatenate([first[kept], second[kept]])
    targets = np.concatenate([second[kept], first[kept]])
    by_source = np.argsort(sources * n + targets)
    kept = np.tile(kept, 2)[by_source]
    indptr = np.searchsorted(sources[by_source], np.arange(n + 1))
    return indptr, targets[by_source], weight[kept], relation[kept]
