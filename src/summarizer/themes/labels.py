"""Name each theme by its most telling concepts."""

import numpy as np

from summarizer.summary import Theme
from summarizer.terms import text_keys
from summarizer.themes.partition import Partition

LABEL_CONCEPTS = 3


def describe_themes(partition: Partition, sentence_weights: np.ndarray) -> tuple[Theme, ...]:
    """Label the themes. A concept tells most if it is frequent in the sentences that matter,
    specific, and found in its own theme's sentences rather than everywhere."""
    graph = partition.graph
    mentions = graph.mentions
    at_home = partition.sentence_themes[mentions.sentence] == partition.labels[mentions.item]
    weights = sentence_weights[mentions.sentence] * np.where(at_home, 1, 0.5)
    telling = np.bincount(mentions.item, weights, mentions.n_items) * [
        _specificity(concept.name, bool(concept.types)) for concept in graph.concepts
    ]
    order = np.lexsort((-graph.n_mentions, -telling))
    themes = []
    for theme, weight in enumerate(partition.weights.tolist()):
        vertices = order[partition.labels[order] == theme].tolist()
        names = [graph.concepts[v].name for v in vertices[:12] if graph.n_mentions[v]]
        identifiers = tuple(graph.concepts[vertex].id for vertex in vertices)
        themes.append(Theme(theme, ", ".join(_unlike(names)), weight, identifiers))
    return tuple(themes)


def _specificity(name: str, in_vocabulary: bool) -> float:
    return (1.5 if " " in name else 1) * (1.5 if in_vocabulary else 1)


def _unlike(names: list[str]) -> list[str]:
    """Return the first few names of which none holds all the words of another."""
    kept: dict[frozenset[int], str] = {}
    for name in names:
        words = frozenset(text_keys(name))
        if not any(words <= other or other <= words for other in kept):
            kept[words] = name
    return list(kept.values())[:LABEL_CONCEPTS]
