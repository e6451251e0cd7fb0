"""One row of numbers for each sentence, in named groups."""

import re
from itertools import repeat

import numpy as np

from summarizer.incidence import Incidence
from summarizer.learned.evidence import FINDING, OVERLAP, Evidence
from summarizer.learned.outline import distances_to_ends, group_mean, moving_mean
from summarizer.scoring.votes import vote_scores

Columns = list[np.ndarray]

_P_VALUE = re.compile(r"p(?<![a-z]p)(?:[- ]?values?)? ?[<>=≤≥]")
_MARKS = ("(", "%", ",", ";", ":", "±", "=", "?")


def sentence_features(evidence: Evidence) -> dict[str, Columns]:
    n = len(evidence.article.texts)
    return {
        "text": [
            *(np.full(n, trait) for trait in evidence.article_traits),
            *_place(evidence),
            *_wording(evidence),
            *_centrality(evidence),
            *_repetition(evidence),
        ],
        "concepts": _concepts(evidence),
        "themes": _themes(evidence),
    }


def standardized(values: np.ndarray) -> np.ndarray:
    """Return each column's z-scores within the article."""
    centred = values - values.sum(axis=0) / len(values)
    return centred / (np.sqrt((centred**2).sum(axis=0) / len(values)) + 1e-6)


def _place(evidence: Evidence) -> Columns:
    outline = evidence.outline
    index = np.arange(len(outline.kind))
    columns = [*evidence.roles.T, *evidence.landmarks.T]
    for group, unit in (
        (np.zeros_like(index), index),
        (outline.part, index),
        (outline.part, outline.paragraph),
        (outline.part, outline.section),
        (outline.section, outline.paragraph),
        (outline.paragraph, index),
    ):
        before, after = distances_to_ends(group, unit)
        columns += [1 / (1 + before), 1 / (1 + after), (before + 0.5) / (before + after + 1)]
    # Without headings, this finds the first results and the last words of the introduction.
    so_far = evidence.roles.cumsum(axis=0)
    return [*columns, *np.log1p(so_far[:, :4]).T, *np.log1p(so_far[-1] - so_far)[:, :4].T]


def _wording(evidence: Evidence) -> Columns:
    article, cues = evidence.article, evidence.corpus.cues
    terms = article.terms
    lengths = np.maximum(terms.lengths, 1)
    marks = np.log1p([list(map(str.count, article.texts, repeat(mark))) for mark in _MARKS])
    p_values = np.log1p([len(_P_VALUE.findall(text.lower())) for text in article.texts])
    citations = np.log1p([sentence.citations for sentence in article.sentences])
    merit = cues[:, [OVERLAP, FINDING]]
    return [
        np.log(lengths),
        np.log(lengths / np.maximum(article.word_counts, 1)),
        terms.counts.per_sentence(terms.is_number) / lengths,
        terms.counts.per_sentence(terms.is_stop) / lengths,
        *marks,
        p_values,
        citations,
        moving_mean(citations, 2),
        *cues.T,
        *standardized(merit).T,
        *np.roll(merit, 1, axis=0).T,
        *np.roll(merit, -1, axis=0).T,
        *moving_mean(cues, 4).T,
        *(group_mean(evidence.outline.paragraph, column) for column in merit.T),
    ]


def similarity_to_groups(vectors: Incidence, groups: np.ndarray) -> np.ndarray:
    """Return each sentence's cosine with the sum of the other sentences of each weighted group."""
    centres = vectors.per_item(groups)
    own = np.bincount(vectors.sentence, vectors.value**2, vectors.n_sentences)[:, None] * groups
    return (vectors.per_sentence(centres) - own) / (np.linalg.norm(centres, axis=0) + 1e-6)


def _centrality(evidence: Evidence) -> Columns:
    """LexRank's degree, in linear time, towards the whole article and towards parts of it."""
    terms = evidence.article.terms
    n_terms = len(terms.keys)
    content = terms.counts.only(~terms.is_stop)
    vectors = content.binary().weighted(evidence.rarity[:n_terms]).normalized()
    likely = np.exp(standardized(evidence.corpus.cues[:, [OVERLAP, FINDING]]).clip(-3, 3))
    groups = np.column_stack([np.ones(len(likely)), likely, evidence.roles, evidence.landmarks])
    similarity = np.column_stack(
        [
            similarity_to_groups(vectors, groups),
            similarity_to_groups(terms.tfidf, groups[:, :2]),
            vectors.per_sentence(evidence.in_title[:n_terms]),
            vectors.per_sentence(evidence.in_subheadings[:n_terms] > 0),
        ]
    )
    title = evidence.in_title[:n_terms] * evidence.rarity[:n_terms]
    return [
        *similarity.T,
        *standardized(similarity).T,
        terms.counts.binary().per_sentence(title) / (title.sum() + 1e-6),
        group_mean(evidence.outline.paragraph, similarity[:, 1]),
    ]


def _repetition(evidence: Evidence) -> Columns:
    """Authors repeat, across sections, the phrases that they also put in the abstract."""
    ngrams = evidence.ngrams
    present = ngrams.present
    n_pairs = np.maximum(np.diff(ngrams.pairs.offsets), 1)
    in_role = present.per_item(evidence.roles)
    repeats = np.log(ngrams.spread)
    means = [
        ngrams.spread > 1,
        repeats,
        repeats * evidence.rarity,
        np.minimum(in_role, 1).sum(axis=1),
        evidence.prior,
        evidence.prior * repeats,
        evidence.rarity,
        evidence.in_title,
    ]
    table = ngrams.pairs.per_sentence(np.array(means).T[ngrams.n_terms :]) / n_pairs[:, None]
    last = present.n_sentences - 1
    first_use = last - present.max_per_item(np.arange(last, -1, -1))
    introduces = np.bincount(first_use, repeats * evidence.rarity, present.n_sentences)
    # A number that comes back in the discussion is a headline figure.
    is_number = evidence.article.terms.is_number
    figures = is_number[ngrams.left] & is_number[ngrams.right]
    echoed = present.per_sentence(figures * evidence.rarity * np.minimum(in_role[:, 3:].sum(1), 1))
    return [*table.T, *standardized(table).T, introduces / n_pairs, np.log1p(echoed)]


def _concepts(evidence: Evidence) -> Columns:
    graph = evidence.partition.graph
    mentions = graph.mentions.binary()
    lengths = np.maximum(evidence.article.terms.lengths, 1)
    salience = graph.salience / graph.salience.max(initial=1)
    known = np.array([bool(concept.types) for concept in graph.concepts], bool)
    n_concepts = mentions.per_sentence(np.ones(mentions.n_items))
    total = mentions.per_sentence(salience)
    groups = np.column_stack([evidence.roles, evidence.landmarks])
    definitions = [abbreviation.sentence for abbreviation in evidence.linking.abbreviations]
    return [
        n_concepts / lengths,
        mentions.per_sentence(known) / lengths,
        standardized(total),
        standardized(total / lengths),
        total / np.maximum(n_concepts, 1),
        mentions.max_per_sentence(salience),
        np.log1p(mentions.per_sentence(evidence.partition.in_hub_set)),
        np.log1p(np.bincount(np.array(definitions, int), minlength=len(lengths))),
        *similarity_to_groups(mentions.normalized(), groups).T,
    ]


def theme_profiles(evidence: Evidence, sentence_values: np.ndarray) -> np.ndarray:
    """Return each theme's mean of some values over the sentences that mention it."""
    mentions = evidence.partition.mentions
    return (mentions / mentions.sum(axis=0)).T @ sentence_values


def _themes(evidence: Evidence) -> Columns:
    """A theme that runs through aim, results and conclusion matters; an assay's does not."""
    partition = evidence.partition
    mentions = partition.mentions
    shares = mentions / np.maximum(mentions.sum(axis=1, keepdims=True), 1)
    merit = standardized(evidence.corpus.cues[:, [OVERLAP, FINDING]])
    title = evidence.ngrams.present.per_sentence(evidence.in_title * evidence.rarity)
    values = np.column_stack(
        [merit, standardized(title), standardized(evidence.roles), standardized(evidence.landmarks)]
    )
    profile = shares @ theme_profiles(evidence, values)
    # An abstract reports each theme once, usually in the words of its best sentence.
    theme = partition.sentence_themes + 1
    columns = []
    for column in merit.T:
        best = np.full(partition.n_themes + 1, -np.inf)
        np.maximum.at(best, theme, column)
        columns.append(best[theme] - column)
    results_so_far = (shares * evidence.roles[:, [2]]).cumsum(axis=0)
    lengths = np.maximum(evidence.article.terms.lengths, 1)
    return [
        *columns,
        *profile.T,
        np.log1p((shares * results_so_far).sum(axis=1)),
        shares @ partition.weights,
        (shares**2).sum(axis=1),
        (mentions > 0) @ partition.weights,
        standardized(vote_scores("h2", partition) / lengths),
        standardized(vote_scores("h3", partition) / lengths),
    ]
