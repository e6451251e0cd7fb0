"""Finding a vocabulary's names in text, and choosing among a name's senses."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from summarizer.concepts.model import Concept
from summarizer.concepts.spans import Spans
from summarizer.vocabulary.phrases import PhraseTable
from summarizer.vocabulary.tokens import MAX_NAME_WORDS, Mask, Tokens, extend_keys
from summarizer.vocabulary.words import WordClass


def find_phrases(tokens: Tokens, table: PhraseTable, alone: Mask) -> Spans:
    """Return every run of words that is a name, labelled with its entry in the table.

    Only the words marked in `alone` can be a name by themselves.
    """
    distinct, inverse = tokens.distinct
    entries, known, named = table.find(distinct)
    firsts = np.flatnonzero(named[inverse] & alone)
    found = [Spans(firsts, firsts, entries[inverse[firsts]])]
    firsts = np.flatnonzero(known[inverse] & tokens.joined)
    keys = tokens.keys[firsts]
    for extra in range(1, MAX_NAME_WORDS):
        keys = extend_keys(keys, tokens.keys[firsts + extra])
        entries, known, named = table.find(keys)
        found.append(Spans(firsts[named], firsts[named] + extra, entries[named]))
        growing = known & tokens.joined[firsts + extra]
        firsts, keys = firsts[growing], keys[growing]
        if not len(firsts):
            break
    return Spans.concatenate(found)


def find_names(tokens: Tokens, table: PhraseTable) -> Spans:
    """Return a vocabulary's names, but no verb or empty noun that it happens to list."""
    alone = (tokens.classes == WordClass.NOUN) | (tokens.classes == WordClass.ADJECTIVE)
    return find_phrases(tokens, table, alone)


def choose_senses(candidates: Sequence[tuple[Concept, ...]]) -> list[Concept]:
    """For each name, take the sense with most links to the article's unambiguous concepts.

    Shared semantic types break ties, and then the vocabulary's order.
    """
    if all(len(senses) == 1 for senses in candidates):
        return [senses[0] for senses in candidates]
    certain = [senses[0] for senses in candidates if len(senses) == 1]
    nearby = Counter(other for concept in certain for other in (concept.id, *concept.parents))
    types = Counter(type_id for concept in certain for type_id in concept.types)

    def support(sense: Concept) -> tuple[int, int]:
        links = sum(nearby[other] for other in (sense.id, *sense.parents, *sense.related))
        return links, max((types[type_id] for type_id in sense.types), default=0)

    return [senses[0] if len(senses) == 1 else max(senses, key=support) for senses in candidates]
