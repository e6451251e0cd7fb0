"""Greedy improvement of a partition, by modularity or by normalized cut."""

import numpy as np

from ggc.kernels.graph import Graph, Scratch, link_cluster, link_vertex, list_members, renumber
from ggc.kernels.jit import lean_kernel
from ggc.kernels.objectives import MODULARITY, Tally, take_tally, worth
from ggc.kernels.random import shuffle

LEAST_GAIN = 1e-12
MOST_VISITS = 30  # per vertex; bounds the time even where rounding makes moves cycle


@lean_kernel
def refine(
    graph: Graph,
    labels: np.ndarray,
    count: int,
    fewest: int,
    objective: int,
    total: float,
    tally: Tally,
    scratch: Scratch,
    rng: np.ndarray,
) -> int:
    """Move single vertices while that gains, keeping ``fewest`` clusters; return their count.

    Only boundary vertices are queued, and a move queues the neighbours that it leaves behind.
    """
    take_tally(graph, labels, count, tally)
    size, volume, cut, _ = tally
    n, queue, queued = len(labels), scratch.first, scratch.following
    head = tail = 0
    for member in range(n):
        queue[tail], queued[member] = member, tally.spare[member] > 0.0
        tail += queued[member]
    shuffle(queue[:tail], rng)
    for _ in range(MOST_VISITS * n):
        if head == tail:
            break
        vertex = np.int64(queue[head])
        head = head + 1 if head < n else 0
        queued[vertex] = False
        home, degree = labels[vertex], graph.degrees[vertex]
        if size[home] == 1 and count <= fewest:
            continue

        found = link_vertex(graph, labels, vertex, np.int64(0), scratch)
        reach = 0.0
        for slot in range(found):
            reach += scratch.links[scratch.linked[slot]]
        home_cut = cut[home] + 2 * scratch.links[home] - reach
        best_gain = LEAST_GAIN + worth(objective, cut[home], volume[home], total)
        if size[home] > 1:
            best_gain -= worth(objective, home_cut, volume[home] - degree, total)
        target, target_cut = home, 0.0
        for slot in range(found):
            other = scratch.linked[slot]
            other_cut = cut[other] - 2 * scratch.links[other] + reach
            scratch.links[other] = 0.0
            gain = worth(objective, other_cut, volume[other] + degree, total)
            gain -= worth(objective, cut[other], volume[other], total)
            if gain > best_gain and other != home:
                best_gain, target, target_cut = gain, other, other_cut
        if target == home:
            continue

        labels[vertex], cut[home], cut[target] = target, home_cut, target_cut
        volume[home] -= degree
        volume[target] += degree
        size[home] -= 1
        size[target] += 1
        count -= size[home] == 0
        for edge in range(np.uint64(graph.indptr[vertex]), np.uint64(graph.indptr[vertex + 1])):
            neighbour = np.uint32(graph.indices[edge])
            wakes = (queued[neighbour] == 0) & (labels[neighbour] != target)
            queue[tail] = neighbour
            queued[neighbour] |= wakes
            tail = tail + wakes if tail + wakes <= n else 0
    return renumber(labels, scratch)


@lean_kernel
def merge(
    graph: Graph,
    labels: np.ndarray,
    fewest: int,
    most: int,
    objective: int,
    total: float,
    tally: Tally,
    scratch: Scratch,
) -> int:
    """From one cluster per vertex, join the best pair until ``most`` remain; return the count.

    Joining goes on to ``fewest`` while it raises modularity.
    """
    count = n = gather_crumbs(graph, labels, most, total, scratch)
    take_tally(graph, labels, n, tally)
    list_members(labels, n, scratch)
    promise = tally.spare  # each cluster's best gain when last looked at
    for cluster in range(n):
        promise[cluster] = np.inf
    while count > fewest:
        leader = 0
        for cluster in range(n):
            if promise[cluster] > promise[leader]:
                leader = cluster
        partner, gain, cut = best_partner(
            graph, labels, leader, n, objective, total, tally, scratch
        )
        if gain < promise[leader]:
            promise[leader] = gain
            continue
        if count <= most and (objective != MODULARITY or gain <= 0.0):
            break
        tally.cut[leader] = cut
        tally.volume[leader] += tally.volume[partner]
        promise[leader], promise[partner] = np.inf, -np.inf
        while scratch.first[partner] >= 0:
            member = scratch.first[partner]
            scratch.first[partner] = scratch.following[member]
            scratch.following[member], scratch.first[leader] = scratch.first[leader], member
            labels[member] = leader
        count -= 1
    return renumber(labels, scratch)


@lean_kernel
def gather_crumbs(
    graph: Graph, labels: np.ndarray, most: int, total: float, scratch: Scratch
) -> int:
    """Give each vertex its own label, but pack light ones without edges; return the count.

    Merging is quadratic in the count, and a graph may have thousands of tiny components.
    """
    n, capacity = len(labels), total / (8 * most)
    count, holder, held = n, 0, np.inf
    for vertex in range(n):
        labels[vertex] = vertex
        if count > 16 * most and graph.indptr[vertex] == graph.indptr[vertex + 1]:
            held += graph.degrees[vertex]
            if held <= capacity:
                labels[vertex] = holder
                count -= 1
            elif graph.degrees[vertex] <= capacity:
                holder, held = vertex, graph.degrees[vertex]
    return renumber(labels, scratch)


@lean_kernel
def best_partner(
    graph: Graph,
    labels: np.ndarray,
    cluster: int,
    n: int,
    objective: int,
    total: float,
    tally: Tally,
    scratch: Scratch,
) -> tuple[int, float, float]:
    """Return the best cluster to join, the gain, and the cut of the union.

    A cluster without neighbours takes the lightest of the first ``n``.
    """
    _, volume, cut, _ = tally
    found = link_cluster(graph, labels, cluster, scratch)
    if found == 0 or (found == 1 and scratch.linked[0] == cluster):
        lightest = np.inf
        for other in range(n):
            if other != cluster and scratch.first[other] >= 0 and volume[other] <= lightest:
                lightest, scratch.linked[found] = volume[other], other
        found += 1
    partner, best_gain, best_cut = -1, -np.inf, 0.0
    for slot in range(found):
        other = scratch.linked[slot]
        union_cut = cut[cluster] + cut[other] - 2 * scratch.links[other]
        scratch.links[other] = 0.0
        gain = worth(objective, union_cut, volume[cluster] + volume[other], total)
        gain -= worth(objective, cut[other], volume[other], total)
        if other != cluster and (partner < 0 or gain > best_gain):
            partner, best_gain, best_cut = other, gain, union_cut
    return partner, best_gain - worth(objective, cut[cluster], volume[cluster], total), best_cut
