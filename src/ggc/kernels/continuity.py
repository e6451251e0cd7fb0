"""MOGGC's objectives: how well clusters hang together, and how far they stand apart."""

import numpy as np

from ggc.kernels.graph import Graph
from ggc.kernels.jit import kernel
from ggc.kernels.objectives import Tally, separation, take_tally
from ggc.kernels.trees import kruskal

# The columns of `measure`. Each is minimized, and is 1 for a partition with an empty cluster.
DISCONTINUITY, MEAN_LINK, MEAN_CONDUCTANCE, WORST_CONDUCTANCE = range(4)


@kernel
def measure(
    graph: Graph, ends: np.ndarray, weights: np.ndarray, members: np.ndarray, k: int, tally: Tally
) -> np.ndarray:
    """Return a row for each partition. ``ends`` and ``weights`` list each edge, heaviest first.

    Continuity is the mean, over clusters, of a maximum spanning forest's weight per member. The
    mean link is one minus the published separation. Conductance is a cluster's cut over its volume.
    """
    n = members.shape[1]
    table = np.ones((len(members), 4))
    heads, tails, inner = np.empty_like(ends[0]), np.empty_like(ends[0]), np.empty_like(weights)
    for row, labels in enumerate(members):
        take_tally(graph, labels, k, tally)
        if tally.size[:k].min() == 0:
            continue
        count = 0
        for edge in range(len(weights)):
            heads[count], tails[count], inner[count] = ends[0, edge], ends[1, edge], weights[edge]
            count += labels[ends[0, edge]] == labels[ends[1, edge]]
        for edge in kruskal(heads[:count], tails[:count], graph.degrees)[0]:
            table[row, DISCONTINUITY] -= inner[edge] / tally.size[labels[heads[edge]]] / k
        total = worst = 0.0
        for cluster in range(k):
            conductance = tally.cut[cluster] / tally.volume[cluster] if tally.volume[cluster] else 1
            total, worst = total + conductance, max(worst, conductance)
        table[row, MEAN_LINK] = 1 - separation(tally, k, n)
        table[row, MEAN_CONDUCTANCE], table[row, WORST_CONDUCTANCE] = total / k, worst
    return table
