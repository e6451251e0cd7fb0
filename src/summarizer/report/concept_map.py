"""A readable part of the concept graph: the leading concepts and their strongest links."""

import math
from collections import Counter
from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np

from summarizer.report.labels import Label, keep_apart, shorten
from summarizer.summary import Summary

WIDTH = 760
_MOST_CONCEPTS = 36
_LINKS_PER_CONCEPT = 2
_THEME_PULL = 1.0


class Node(NamedTuple):
    concept: str
    theme: int
    label: Label


class Link(NamedTuple):
    """An edge of the graph. `strength`, from 0 to 1, grows with the sentences that share it."""

    first: Node
    second: Node
    strength: float


class ConceptMap(NamedTuple):
    width: int
    height: int
    nodes: list[Node]
    links: list[Link]


def draw_concepts(summary: Summary, sentences_of: Mapping[str, list[int]]) -> ConceptMap:
    """`sentences_of` gives the sentences that mention each concept."""
    themes = _leading_concepts(summary)
    height = 160 + 11 * len(themes)
    if not themes:
        return ConceptMap(WIDTH, height, [], [])
    shared = {
        (first, second): len(set(sentences_of[first]).intersection(sentences_of[second]))
        for first, second in combinations(themes, 2)
        if summary.graph.has_edge(first, second)
    }
    closest = max(shared.values(), default=0)
    strengths = {pair: math.sqrt((n + 1) / (closest + 1)) for pair, n in shared.items()}
    places = _layout(themes, strengths) * (WIDTH, height)
    most = max(summary.mentions[concept] for concept in themes)
    labels = [
        Label(
            shorten(summary.concepts[concept].name),
            round(11.5 + 6 * summary.mentions[concept] / most, 1),
            *place,
        )
        for concept, place in zip(themes, places.tolist(), strict=True)
    ]
    nodes = {
        concept: Node(concept, themes[concept], label)
        for concept, label in zip(themes, keep_apart(labels, WIDTH, height), strict=True)
        if label
    }
    in_order = sorted(nodes.values(), key=lambda node: node.theme)
    return ConceptMap(WIDTH, height, in_order, _strongest_links(nodes, strengths))


def _leading_concepts(summary: Summary) -> dict[str, int]:
    """Map to its theme the first concept of every theme, then the most mentioned of the rest."""
    candidates = [
        (place > 0, -summary.mentions[concept] / math.sqrt(place + 1), concept, theme.id)
        for theme in summary.themes
        for place, concept in enumerate(c for c in theme.concepts if summary.mentions.get(c))
    ]
    return {concept: theme for *_, concept, theme in sorted(candidates)[:_MOST_CONCEPTS]}


def _layout(themes: dict[str, int], strengths: dict[tuple[str, str], float]) -> np.ndarray:
    """Return places within the unit square, with each theme's concepts drawn together."""
    import networkx as nx

    sizes = Counter(themes.values())
    springs = nx.Graph()
    springs.add_nodes_from(themes)
    for pair in combinations(themes, 2):
        first, second = themes[pair[0]], themes[pair[1]]
        pull = _THEME_PULL / math.sqrt(sizes[first]) if first == second else 0.01
        springs.add_edge(*pair, weight=pull + 0.1 * strengths.get(pair, 0))
    places = np.array(list(nx.spring_layout(springs, seed=0, iterations=100).values()))
    middle = (places.min(axis=0) + places.max(axis=0)) / 2
    return 0.5 + 0.8 * (places - middle) / np.ptp(places, axis=0).clip(1e-9)


def _strongest_links(nodes: dict[str, Node], strengths: dict[tuple[str, str], float]) -> list[Link]:
    degree: Counter[str] = Counter()
    links = []
    for pair in sorted(strengths, key=strengths.__getitem__, reverse=True):
        if all(c in nodes for c in pair) and min(degree[c] for c in pair) < _LINKS_PER_CONCEPT:
            degree.update(pair)
            links.append(Link(nodes[pair[0]], nodes[pair[1]], round(strengths[pair], 2)))
    return links
