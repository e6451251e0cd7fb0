"""Degree-based clustering around hub vertex sets (Yoo, Hu & Song, 2007; Plaza et al., 2011)."""

import numpy as np

from summarizer.graph import ConceptGraph

HUB_SHARE = 0.1
# Keeps the hubs' dense matrix small on a book; an article has a few dozen.
MAX_HUBS = 1000


def find_hubs(graph: ConceptGraph) -> np.ndarray:
    """Return the most salient tenth of the vertices, and at least two, most salient first."""
    n_hubs = min(max(2, round(HUB_SHARE * len(graph.concepts))), MAX_HUBS)
    return np.argsort(-graph.salience, kind="stable")[:n_hubs]


def cluster_by_hubs(graph: ConceptGraph) -> tuple[np.ndarray, np.ndarray]:
    """Return each vertex's cluster (-1 if no hub reaches it) and whether it is in a hub set."""
    hubs = find_hubs(graph)
    links = _links_among(hubs, graph)
    sets = _merge_sets(links, _settle(links))
    survives = np.bincount(sets)[sets] > 1
    survives[0] |= not survives.any()
    labels = np.full(len(graph.concepts), -1)
    labels[hubs[survives]] = np.unique(sets[survives], return_inverse=True)[1]
    return attach(graph, labels), labels >= 0


def _links_among(hubs: np.ndarray, graph: ConceptGraph) -> np.ndarray:
    position = np.full(len(graph.concepts), -1)
    position[hubs] = np.arange(len(hubs))
    rows, columns = position[graph.sources], position[graph.indices]
    inside = (rows >= 0) & (columns >= 0)
    links = np.zeros((len(hubs), len(hubs)))
    links[rows[inside], columns[inside]] = graph.weights[inside]
    return links


def _settle(links: np.ndarray) -> np.ndarray:
    """Move each hub to its best-connected set. Every move adds internal weight, so it ends."""
    sets = np.arange(len(links))
    moved = True
    while moved:
        moved = False
        for hub, row in enumerate(links):
            connectivity = np.bincount(sets, row)
            if connectivity.max() > connectivity[sets[hub]] + 1e-9:
                sets[hub], moved = connectivity.argmax(), True
    return sets


def _merge_sets(links: np.ndarray, sets: np.ndarray) -> np.ndarray:
    """Merge two sets while their mutual connectivity exceeds the internal one of either."""
    while True:
        sets = np.unique(sets, return_inverse=True)[1]
        members = np.eye(sets.max() + 1)[sets]
        mutual = members.T @ links @ members
        internal = mutual.diagonal() / 2
        excess = np.triu(mutual - np.minimum.outer(internal, internal), 1)
        if excess.max() <= 1e-9:
            return sets
        kept, merged = np.unravel_index(excess.argmax(), excess.shape)
        sets[sets == merged] = kept


def attach(graph: ConceptGraph, labels: np.ndarray) -> np.ndarray:
    """Give each vertex labelled -1 its best-connected cluster, until no more can be reached."""
    labels = labels.copy()
    k = labels.max() + 1
    while (open_ := (labels[graph.sources] < 0) & (labels[graph.indices] >= 0)).any():
        vertices, row = np.unique(graph.sources[open_], return_inverse=True)
        cells = row * k + labels[graph.indices[open_]]
        connectivity = np.bincount(cells, graph.weights[open_], len(vertices) * k)
        labels[vertices] = connectivity.reshape(-1, k).argmax(axis=1)
    return labels
