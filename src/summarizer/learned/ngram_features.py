"""One row of numbers for each pair of adjacent words, in named groups."""

import numpy as np

from summarizer.learned.evidence import Evidence
from summarizer.learned.ngrams import ngram_keys
from summarizer.learned.sentence_features import Columns, standardized, theme_profiles


def ngram_features(evidence: Evidence, merit: np.ndarray) -> dict[str, Columns]:
    """`merit` has, for each sentence, the chances that the sentence network gave it."""
    vertex = _vertices(evidence)
    return {
        "text": _text(evidence, merit),
        "concepts": _concepts(evidence, merit, vertex),
        "themes": _themes(evidence, merit, vertex),
    }


def _text(evidence: Evidence, merit: np.ndarray) -> Columns:
    ngrams, terms = evidence.ngrams, evidence.article.terms
    pairs = ngrams.pairs
    count = np.log(ngrams.counts.per_item(np.ones(pairs.n_sentences)))
    support = np.log(ngrams.present.per_item(merit) + 1e-3)
    prior = np.log(evidence.prior)
    places = np.log1p(pairs.per_item(np.column_stack([evidence.roles, evidence.landmarks])))
    position = np.arange(pairs.n_sentences) / pairs.n_sentences
    shared = (count, support[:, 0], prior, evidence.rarity, evidence.in_title)
    of_pairs = (*shared, *support.T[1:], np.log(ngrams.spread), np.log1p(evidence.in_subheadings))
    of_words = (*shared, terms.is_stop, terms.is_number)
    return [
        *(np.full(pairs.n_items, trait) for trait in evidence.article_traits),
        *places.T,
        *(np.log(pairs.max_per_item(column) + 1e-3) for column in merit.T),
        pairs.max_per_item(position),
        pairs.max_per_item(1 - position),
        *(values[ngrams.n_terms :] for values in of_pairs),
        *(values[side] for side in ngrams.pair_terms for values in of_words),
    ]


def _vertices(evidence: Evidence) -> np.ndarray:
    """Return the graph vertex whose mentions each n-gram is part of, or -1."""
    graph, texts = evidence.partition.graph, evidence.article.texts
    number = {concept.id: vertex for vertex, concept in enumerate(graph.concepts)}
    surfaces = {
        texts[sentence][start:end]: number[concept]
        for sentence, start, end, concept in evidence.linking.mentions
        if concept in number
    }
    keys, surface = ngram_keys(surfaces)
    # Of several concepts that share a word, the most salient one takes it.
    by_salience = np.append(np.argsort(-graph.salience, kind="stable"), -1)
    place = np.argsort(by_salience[:-1])[np.fromiter(surfaces.values(), int)]
    best = np.full(len(evidence.ngrams.keys) + 1, len(graph.concepts))
    np.minimum.at(best, evidence.ngrams.find(keys), place[surface])
    return by_salience[best[:-1]]


def _by_word(evidence: Evidence, vertex: np.ndarray, values: np.ndarray) -> Columns:
    """Give each pair the values of its first word's vertex and of its last word's."""
    padded = np.vstack([values, np.zeros(values.shape[1])])
    return [column for side in evidence.ngrams.pair_terms for column in padded.T[:, vertex[side]]]


def _concepts(evidence: Evidence, merit: np.ndarray, vertex: np.ndarray) -> Columns:
    graph = evidence.partition.graph
    support = np.log1p(graph.mentions.binary().per_item(merit[:, 0]))
    known = [bool(concept.types) for concept in graph.concepts]
    values = np.column_stack([np.log1p(graph.salience), support, known])
    return [vertex[evidence.ngrams.n_terms :] >= 0, *_by_word(evidence, vertex, values)]


def _themes(evidence: Evidence, merit: np.ndarray, vertex: np.ndarray) -> Columns:
    partition = evidence.partition
    profiles = theme_profiles(evidence, standardized(merit[:, :1]))
    values = partition.members @ np.column_stack([profiles, partition.weights])
    return _by_word(evidence, vertex, values)
