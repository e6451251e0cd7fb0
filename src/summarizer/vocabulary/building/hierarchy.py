"""Turning is-a links, which sources may state in circles, into a hierarchy."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra


def untangle(parents: csr_array) -> tuple[csr_array, np.ndarray]:
    """Return the child-by-parent links without cycles, and each concept's depth (a root has 1).

    Within a cycle, only links to a shallower concept stay. A cycle with no way out is rooted at
    its first concept.
    """
    child, parent = parents.nonzero()
    n_groups, group = connected_components(parents, connection="strong")
    leaves_group = group[child] != group[parent]
    is_top = np.ones(n_groups, bool)
    is_top[group[child[leaves_group]]] = False
    roots = np.unique(group, return_index=True)[1][is_top]
    steps = dijkstra(parents.T, indices=roots, unweighted=True, min_only=True)
    depth = steps.astype(np.int32) + 1
    kept = leaves_group | (depth[parent] < depth[child])
    return link_matrix(child[kept], parent[kept], len(depth)), depth


def link_matrix(sources: np.ndarray, targets: np.ndarray, size: int) -> csr_array:
    """Return the distinct links between different concepts, each row in order."""
    kept = sources != targets
    links = (sources[kept].astype(np.int32), targets[kept].astype(np.int32))
    return csr_array((np.ones(len(links[0]), bool), links), shape=(size, size))
