"""Themes of the dev articles beside Louvain's communities: `python -m benchmarks.themes`."""

import signal
import time
from collections.abc import Callable
from functools import partial

import networkx as nx
import numpy as np
from sklearn.metrics import adjusted_rand_score

from benchmarks.data import data_path
from corpus_tools import iter_inputs, parse_input
from ggc.kernels.graph import as_graph
from ggc.search.memetic import Evolution, load_search, modularity
from summarizer.article import Article
from summarizer.graph import ConceptGraph
from summarizer.options import Options
from summarizer.themes.search import evolve_themes, without_slivers

LOUVAIN_SECONDS = 10


def louvain(graph: nx.Graph, seed: int) -> Evolution:
    """Run networkx's Louvain, which rounding can trap in a loop; the alarm then raises."""
    signal.alarm(LOUVAIN_SECONDS)
    communities = nx.community.louvain_communities(graph, seed=seed)
    signal.alarm(0)
    label = {vertex: index for index, members in enumerate(communities) for vertex in members}
    return Evolution(np.array([label[vertex] for vertex in graph]), np.array([np.nan]))


def as_shown(graph: ConceptGraph, method: str, seed: int) -> Evolution:
    """Return the themes as users get them, with the history of their search."""
    evolution = evolve_themes(graph, method, seed)
    labels = np.unique(without_slivers(graph, evolution.labels), return_inverse=True)[1]
    return evolution._replace(labels=labels)


def measure(graph: ConceptGraph, search: Callable[[int], Evolution]) -> list[float]:
    started = time.process_time()
    one, two = search(0), search(1)
    milliseconds = 1000 * (time.process_time() - started) / 2
    quality = modularity(as_graph(graph.indptr, graph.indices, graph.weights), one.labels)
    agreement = adjusted_rand_score(one.labels, two.labels)
    return [quality, agreement, one.n_clusters, one.start_fitness, one.fitness, milliseconds]


def give_up(*_: object) -> None:
    raise TimeoutError


def main() -> None:
    signal.signal(signal.SIGALRM, give_up)
    load_search()
    rows, skipped = [], 0
    for source in iter_inputs([str(data_path("articles/dev.tar.xz"))]):
        (document,) = parse_input(source)
        graph = Article(document).concepts(Options())[1]
        searches = [partial(louvain, graph.to_networkx())]
        searches += [partial(as_shown, graph, method) for method in ("ggc", "gtc")]
        try:
            rows.append([measure(graph, search) for search in searches])
        except TimeoutError:
            skipped += 1
    table = np.array(rows)
    print(f"{len(rows)} articles; Louvain timed out on {skipped} more.\n")
    print(
        "| Method | Modularity | Share of Louvain's | Lowest share | ARI between two seeds "
        "| Themes | Best start's fitness | Final fitness | CPU ms |\n" + "|---" * 9 + "|"
    )
    for name, own in zip(["Louvain", "GGC", "GTC"], table.swapaxes(0, 1), strict=True):
        quality, agreement, themes, start, final, milliseconds = own.mean(axis=0)
        shares = own[:, 0] / table[:, 0, 0]
        fitness = " | " if np.isnan(start) else f"{start:.4f} | {final:.4f}"
        print(
            f"| {name} | {quality:.4f} | {shares.mean():.3f} | {shares.min():.3f} "
            f"| {agreement:.3f} | {themes:.1f} | {fitness} | {milliseconds:.1f} |"
        )


if __name__ == "__main__":
    main()
