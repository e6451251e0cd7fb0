"""Giving every use of an abbreviation the meaning that the article defined for it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from summarizer.concepts.abbreviations import Definition
from summarizer.concepts.dictionary import find_phrases
from summarizer.concepts.local import local_concept
from summarizer.concepts.model import Concept
from summarizer.concepts.spans import Spans
from summarizer.vocabulary.phrases import PhraseTable
from summarizer.vocabulary.tokens import Tokens, name_keys
from summarizer.vocabulary.words import WordClass, is_english, normal_form, word_class

NO_NAME = -1


class Uses(NamedTuple):
    """What an article's abbreviations mean.

    `short_forms` are labelled as the name that ends their long form, or NO_NAME. `terms` are both
    forms of those whose whole long form is no name, labelled as in `local_concepts`.
    """

    short_forms: Spans
    terms: Spans
    local_concepts: dict[int, Concept]


def find_uses(
    tokens: Tokens, definitions: Sequence[Definition], names: Spans, first_label: int
) -> Uses:
    """Find the short forms, and number the local concepts from `first_label`."""
    sentences, starts, ends = np.array([d[1:] for d in definitions], np.intp).reshape(-1, 3).T
    starts, ends = starts + tokens.offsets[sentences], ends + tokens.offsets[sentences]
    firsts, lasts = tokens.starts.searchsorted(starts), tokens.starts.searchsorted(ends) - 1
    nearby = names.select(np.bincount(lasts, minlength=len(tokens))[names.lasts] > 0)
    named = {(first, last): label for first, last, label in np.column_stack(nearby).tolist()}

    phrases = ["" if _is_plain_word(d.short) else d.short for d in definitions]
    heads, term_labels, local_concepts = [], [], {}
    for index, (first, last) in enumerate(zip(firsts.tolist(), lasts.tolist(), strict=True)):
        endings = (named.get((start, last), NO_NAME) for start in range(first, last + 1))
        heads.append(next((label for label in endings if label != NO_NAME), NO_NAME))
        term_labels.append(NO_NAME if (first, last) in named else first_label + index)
        if (first, last) not in named:
            local_concepts[first_label + index] = local_concept(tokens, first, last)
            phrases.append(tokens.text[starts[index] : ends[index]])

    found = _occurrences(tokens, phrases)
    short_forms = found.select(found.labels < len(definitions)).relabelled(heads)
    terms = found.relabelled([*term_labels, *local_concepts])
    return Uses(
        short_forms, terms.select(terms.labels != NO_NAME).without_overlaps(), local_concepts
    )


def _is_plain_word(short: str) -> bool:
    """Whether a short form, such as "As" or lower-cased "or", would claim an everyday word."""
    form = normal_form(short)
    empty = (WordClass.FUNCTION, WordClass.VERB, WordClass.VAGUE)
    return form.islower() and form.isalpha() and word_class(form) in empty and is_english(form)


def _occurrences(tokens: Tokens, phrases: Sequence[str]) -> Spans:
    """Return where the phrases stand, labelled with their index."""
    keys, beginnings = name_keys(phrases)
    table = PhraseTable.build(keys, np.arange(len(phrases)), beginnings)
    found = find_phrases(tokens, table, alone=np.ones(len(tokens), bool))
    return found._replace(labels=table.senses[table.sense_offsets[found.labels]].astype(np.intp))
