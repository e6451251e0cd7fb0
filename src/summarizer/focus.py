"""How closely each sentence matches what the reader asked about."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from summarizer.concepts import concepts_named, link_concepts
from summarizer.concepts.model import Linking
from summarizer.terms import STOP_WORDS, WORD, Terms, term_key, text_keys
from summarizer.vocabulary import Vocabulary

# The reader's own words in the reader's order count a little more than the words apart.
PHRASE_SHARE = 0.2


def focus_relevance(
    focus: str, terms: Terms, linking: Linking, vocabulary: Vocabulary
) -> np.ndarray:
    """Return each sentence's share of the focus, from 0 to 1, with rare words weighing most.

    A word of the focus is matched by its stem, by an abbreviation that the article defines, or
    as part of a phrase whose concept, or a narrower one, the sentence mentions.
    """
    spans = [word.span() for word in WORD.finditer(focus)]
    words = [focus[start:end].lower() for start, end in spans]
    keys = [term_key(word) for word in words]
    matched = np.zeros((len(words), len(terms.lengths)), bool)
    for row, key in zip(matched, keys, strict=True):
        row |= _has_all([key], terms)
        for abbreviation in linking.abbreviations:
            short, long = text_keys(abbreviation.short), text_keys(abbreviation.long)
            if key in long:
                row |= _has_all(short, terms)
            if key in short:
                row |= _has_all(long, terms)
    for _, start, end, _ in link_concepts([focus], vocabulary).mentions:
        # A few words give no context to choose a sense by, so every sense counts.
        named = {concept.id for concept in concepts_named(focus[start:end], vocabulary)}
        inside = [start <= first < end for first, _ in spans]
        matched[inside] |= _mentions_any(named, linking, vocabulary, len(terms.lengths))

    matched = matched[[word not in STOP_WORDS for word in words]]
    matched = matched[matched.any(axis=1)]
    if not len(matched):
        return np.zeros(len(terms.lengths))
    weights = np.log((len(terms.lengths) + 1) / matched.sum(axis=1))
    relevance = weights @ matched / weights.sum()
    relevance *= 1 - PHRASE_SHARE + PHRASE_SHARE * _share_of_pairs(keys, terms)
    return relevance / relevance.max()


def steer(scores: np.ndarray, relevance: np.ndarray | None) -> np.ndarray:
    """Return scores in which relevance comes first, and a method's own order second."""
    if relevance is None:
        return scores
    percentile = np.sort(scores).searchsorted(scores) / len(scores)
    return (relevance > 0) + (relevance**2 + 0.01) * (1 + percentile)


def _has_all(keys: Sequence[int], terms: Terms) -> np.ndarray:
    wanted = (terms.keys[:, None] == np.array(keys, np.uint32)).any(axis=1)
    return terms.counts.binary().per_sentence(wanted) >= max(len(set(keys)), 1)


def _share_of_pairs(keys: Sequence[int], terms: Terms) -> np.ndarray:
    tokens = terms.keys[terms.ids]
    inside = terms.sentence[:-1] == terms.sentence[1:]
    found = np.zeros(len(terms.lengths))
    for left, right in pairwise(keys):
        found[terms.sentence[1:][inside & (tokens[:-1] == left) & (tokens[1:] == right)]] += 1
    return found / max(found.max(), 1)


def _mentions_any(
    named: set[str], linking: Linking, vocabulary: Vocabulary, n_sentences: int
) -> np.ndarray:
    narrower = {
        concept
        for concept in linking.concepts
        if concept in named or not named.isdisjoint(vocabulary.broader(concept))
    }
    found = np.zeros(n_sentences, bool)
    found[[mention.sentence for mention in linking.mentions if mention.concept in narrower]] = True
    return found
