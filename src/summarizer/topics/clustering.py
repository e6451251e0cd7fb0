"""Group documents by their concepts, finding the number of groups."""

import math
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ggc.kernels.graph import as_graph
from ggc.search.memetic import evolve_partition
from ggc.search.neighbours import nearest_neighbours
from summarizer.topics.collection import centroid

MAX_TOPICS = 40
_MAX_NEIGHBOURS = 30


class Grouping(NamedTuple):
    """Groups from the largest down, each most typical document first.

    The `unrelated` documents share no concept with any group. Ants also give `positions`.
    """

    groups: list[np.ndarray]
    unrelated: np.ndarray
    positions: np.ndarray | None


def group_documents(vectors: sparse.csr_array, clustering: str, seed: int) -> Grouping:
    related = np.flatnonzero(np.diff(vectors.indptr))
    labels = np.full(vectors.shape[0], -1)
    positions = None
    rows = vectors[related][:, np.unique(vectors.indices)]
    if len(related) < 3 or not (rows[1:] != rows[:-1]).nnz:
        labels[related] = 0
    elif clustering == "ants":
        labels[related], cells = _sort_by_ants(rows, seed)
        # Unrelated documents get a row of their own below the ants' plane.
        positions = np.column_stack([np.cumsum(labels < 0), np.full(len(labels), cells.max() + 3)])
        positions[related] = cells
        labels[related] = _adopt_outliers(rows, labels[related])
    else:
        labels[related] = _evolve(rows, seed)
    groups = [np.flatnonzero(labels == label) for label in np.unique(labels[labels >= 0])]
    groups.sort(key=lambda members: (-len(members), members[0]))
    ranked = [_most_typical_first(vectors, members) for members in groups]
    return Grouping(ranked, np.flatnonzero(labels < 0), positions)


def _evolve(rows: sparse.csr_array, seed: int) -> np.ndarray:
    """Run GGC on the graph of cosine neighbours, where modularity elects the number of topics."""
    n = rows.shape[0]
    indices, chords = nearest_neighbours(
        rows, min(int(2 * math.sqrt(n)), _MAX_NEIGHBOURS), metric="cosine"
    )
    cosines = np.round(1 - chords.ravel() ** 2 / 2, 9).clip(0)
    links = sparse.csr_array(
        (cosines, indices.ravel(), np.arange(n + 1) * indices.shape[1]), (n, n)
    )
    links = links + links.T
    graph = as_graph(links.indptr, links.indices, links.data)
    return evolve_partition(graph, (1, MAX_TOPICS), objective="modularity", seed=seed).labels


def _sort_by_ants(rows: sparse.csr_array, seed: int) -> tuple[np.ndarray, np.ndarray]:
    from ggc import AntEnsemble

    ants = AntEnsemble(max_clusters=MAX_TOPICS, metric="cosine", random_state=seed).fit(rows)
    return ants.labels_, ants.positions_


def _adopt_outliers(rows: sparse.csr_array, labels: np.ndarray) -> np.ndarray:
    """Give a document that the ants left lying to the topic that it resembles most."""
    if labels.max() < 0:
        return np.zeros_like(labels)
    centres = [centroid(rows[np.flatnonzero(labels == k)]) for k in range(labels.max() + 1)]
    likeness = rows @ np.transpose(centres)
    return np.where((labels < 0) & likeness.any(axis=1), likeness.argmax(axis=1), labels)


def _most_typical_first(vectors: sparse.csr_array, members: np.ndarray) -> np.ndarray:
    rows = vectors[members]
    return members[np.argsort(-np.round(rows @ centroid(rows), 9), kind="stable")]
