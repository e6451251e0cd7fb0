"""Name each theme by its most telling concepts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from summarizer.concepts.model import Linking
from summarizer.summary import Theme
from summarizer.terms import text_keys
from summarizer.themes.partition import Partition

LABEL_CONCEPTS = 3
_CANDIDATES = 10
_PLAIN_WORD = re.compile(r"[a-z]{2,}\b")


def describe_themes(
    partition: Partition, linking: Linking, texts: Sequence[str]
) -> tuple[Theme, ...]:
    """Label the themes in the authors' own words. A concept tells most if it is specific, and
    frequent in the sentences that matter, above all in those of its own theme."""
    graph = partition.graph
    mentions = graph.mentions
    at_home = partition.sentence_themes[mentions.sentence] == partition.labels[mentions.item]
    weights = partition.emphasis[mentions.sentence] * np.where(at_home, 1, 0.5)
    telling = np.bincount(mentions.item, weights, mentions.n_items) * np.array(
        [(1.5 if " " in c.name else 1) * (1.5 if c.types else 1) for c in graph.concepts]
    )
    order = np.lexsort((-graph.n_mentions, -telling))

    wordings: dict[str, list[str]] = defaultdict(list)
    for sentence, start, end, concept in linking.mentions:
        wordings[concept].append(texts[sentence][start:end])
    long_forms = {entry.short: entry.long for entry in linking.abbreviations}
    themes = []
    for theme, weight in enumerate(partition.weights.tolist()):
        members = [graph.concepts[v].id for v in order[partition.labels[order] == theme].tolist()]
        names = (
            _usual_name(wordings[concept], long_forms)
            for concept in members[:_CANDIDATES]
            if concept in wordings
        )
        themes.append(Theme(theme, ", ".join(unlike_names(names)), weight, tuple(members)))
    return tuple(themes)


def _usual_name(wordings: Sequence[str], long_forms: dict[str, str]) -> str:
    usual = Counter(wordings).most_common(1)[0][0]
    name = long_forms.get(usual, usual).strip('‘’“”"')
    # "mTOR", "p53" and "β strand" keep their case.
    return name[0].upper() + name[1:] if _PLAIN_WORD.match(name) else name


def unlike_names(names: Iterable[str]) -> list[str]:
    """Return the first few names of which none holds all the words of another."""
    kept: dict[frozenset[int], str] = {}
    for name in names:
        words = frozenset(text_keys(name))
        if not any(words <= other or other <= words for other in kept):
            kept[words] = name
        if len(kept) == LABEL_CONCEPTS:
            break
    return list(kept.values())
