"""Giving every use of an abbreviation the meaning that the article defined for it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from summarizer.concepts.abbreviations import Definition
from summarizer.concepts.dictionary import find_names
from summarizer.concepts.local import local_concept
from summarizer.concepts.model import Concept
from summarizer.concepts.spans import Spans
from summarizer.vocabulary.phrases import PhraseTable
from summarizer.vocabulary.tokens import Tokens, name_keys
from summarizer.vocabulary.words import WordClass


class Uses(NamedTuple):
    """Where short forms stand, and where the long forms that the vocabulary lacks do."""

    short_forms: Spans
    long_forms: Spans
    local_concepts: dict[int, Concept]


def find_uses(
    tokens: Tokens, definitions: Sequence[Definition], names: Spans, first_label: int
) -> Uses:
    """Label short forms as the name that is their long form, or else as a new local concept."""
    offsets = tokens.offsets[[definition.sentence for definition in definitions]]
    starts = offsets + np.array([definition.start for definition in definitions], np.intp)
    ends = offsets + np.array([definition.end for definition in definitions], np.intp)
    firsts, lasts = tokens.starts.searchsorted(starts), tokens.starts.searchsorted(ends) - 1
    nearby = names.select(np.isin(names.firsts, firsts))
    named = {(first, last): label for first, last, label in np.column_stack(nearby).tolist()}

    phrases = [definition.short for definition in definitions]
    labels, local_concepts = [], {}
    for index, (first, last) in enumerate(zip(firsts.tolist(), lasts.tolist(), strict=True)):
        labels.append(named.get((first, last), first_label + index))
        if (first, last) not in named:
            local_concepts[first_label + index] = local_concept(tokens, first, last)
            phrases.append(tokens.text[starts[index] : ends[index]])

    found = _occurrences(tokens, phrases)
    is_short = found.labels < len(definitions)
    # In lower-cased text, "standard error estimate (see)" must not claim every "see".
    is_word = (found.firsts == found.lasts) & (tokens.classes[found.firsts] <= WordClass.VERB)
    found = found._replace(labels=np.array([*labels, *local_concepts], np.intp)[found.labels])
    shorts, longs = found.select(is_short & ~is_word), found.select(~is_short)
    return Uses(shorts, longs.without_overlaps(), local_concepts)


def _occurrences(tokens: Tokens, phrases: Sequence[str]) -> Spans:
    """Return where the phrases stand, labelled with their index."""
    keys, beginnings = name_keys(phrases)
    table = PhraseTable.build(keys, np.arange(len(phrases)), beginnings)
    found = find_names(tokens, table)
    return found._replace(labels=table.senses[table.sense_offsets[found.labels]].astype(np.intp))
