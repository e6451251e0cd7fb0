"""From sentences to mentions: vocabulary names, the article's abbreviations, then local terms."""

from collections.abc import Sequence
from itertools import repeat
from typing import TYPE_CHECKING

import numpy as np

from summarizer.concepts.abbreviations import Definition, find_definitions
from summarizer.concepts.authors import without_authors
from summarizer.concepts.dictionary import choose_senses, find_names
from summarizer.concepts.local import find_terms, local_concept
from summarizer.concepts.model import Abbreviation, Concept, Linking, Mention
from summarizer.concepts.short_forms import NO_NAME, find_uses
from summarizer.concepts.spans import Spans
from summarizer.vocabulary.tokens import Tokens, tokenize
from summarizer.vocabulary.words import without_shouting

if TYPE_CHECKING:
    from summarizer.vocabulary import Vocabulary


def link_concepts(
    sentences: Sequence[str], vocabulary: "Vocabulary", linker: str = "dictionary"
) -> Linking:
    """Find the concepts that an article's sentences mention.

    Mentions of vocabulary concepts never overlap. One of a local concept may contain them, as
    "pain score" contains Pain.
    """
    linking = _link_by_dictionary(sentences, vocabulary)
    if linker == "dictionary":
        return linking
    if linker != "scispacy":
        raise ValueError(f"linker must be dictionary or scispacy, not {linker!r}")
    from summarizer.concepts.scispacy_linker import link_with_scispacy

    return link_with_scispacy(sentences, vocabulary, linking)


def concepts_named(phrase: str, vocabulary: "Vocabulary") -> tuple[Concept, ...]:
    """Return every sense of the longest names in a short phrase, such as a reader's question."""
    names = find_names(tokenize([without_shouting(phrase)]), vocabulary.names).without_overlaps()
    senses = (sense for entry in names.labels.tolist() for sense in vocabulary.senses(entry))
    return tuple(dict.fromkeys(senses))


def _link_by_dictionary(sentences: Sequence[str], vocabulary: "Vocabulary") -> Linking:
    tokens = without_authors(tokenize(list(map(without_shouting, sentences))))
    definitions = _first_definitions(sentences)
    all_names = find_names(tokens, vocabulary.names)
    entries, labels = np.unique(all_names.labels, return_inverse=True)
    all_names = all_names._replace(labels=labels)

    # Labels number the entries first, then the abbreviations' local concepts, then the terms.
    uses = find_uses(tokens, definitions, all_names, first_label=len(entries))
    names = Spans.concatenate([uses.short_forms, all_names]).without_overlaps()
    names = names.select(names.labels != NO_NAME)
    used = np.flatnonzero(np.bincount(names.labels))
    senses = choose_senses([vocabulary.senses(entry) for entry in entries[used].tolist()])
    meanings = dict(zip(used.tolist(), senses, strict=True)) | uses.local_concepts

    terms = find_terms(tokens, names, uses.terms)
    terms = terms._replace(labels=terms.labels + len(entries) + len(definitions))
    examples = terms.select(np.unique(terms.labels, return_index=True)[1])
    for first, last, label in zip(*(column.tolist() for column in examples), strict=True):
        meanings[label] = local_concept(tokens, first, last)

    spans = Spans.concatenate([names, uses.terms, terms]).in_reading_order()
    abbreviations = tuple(
        Abbreviation(short, sentences[index][start:end], index)
        for short, index, start, end in definitions
    )
    return Linking(*_mentions(tokens, spans, meanings), abbreviations)


def _first_definitions(sentences: Sequence[str]) -> list[Definition]:
    definitions: dict[str, Definition] = {}
    for definition in find_definitions(sentences):
        definitions.setdefault(definition.short, definition)
    return list(definitions.values())


def _mentions(
    tokens: Tokens, spans: Spans, meanings: dict[int, Concept]
) -> tuple[tuple[Mention, ...], dict[str, Concept]]:
    sentences = tokens.text_index(spans.firsts)
    offsets = tokens.offsets[sentences]
    starts, ends = tokens.starts[spans.firsts] - offsets, tokens.ends[spans.lasts] - offsets
    concepts = list(map(meanings.__getitem__, spans.labels.tolist()))
    ids = [concept.id for concept in concepts]
    rows = zip(sentences.tolist(), starts.tolist(), ends.tolist(), ids, strict=True)
    # Three times as fast as calling Mention, which is a Python function.
    mentions = tuple(map(tuple.__new__, repeat(Mention), rows))
    return mentions, dict(zip(ids, concepts, strict=True))
