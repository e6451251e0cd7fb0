"""Taking concepts from the entity links of a spaCy pipeline."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from summarizer.concepts.dictionary import find_names
from summarizer.concepts.model import Concept, Linking, Mention
from summarizer.vocabulary.tokens import tokenize

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

    from summarizer.vocabulary import Vocabulary

Link = tuple[Mention, Concept]

_CUI = re.compile(r"C\d{7}")


def entity_links(
    doc: "Doc", sentences: Sequence["Span"], entities: Mapping[str, Any], vocabulary: "Vocabulary"
) -> Iterator[Link]:
    """Yield each entity that has a link from scispaCy, spaCy's linker or an entity ruler.

    `entities` is scispaCy's knowledge base by id, where there is one.
    """
    concepts: dict[str, Concept] = {}
    starts = [sentence.start for sentence in sentences]
    for span in doc.ents:
        index = bisect_right(starts, span.start) - 1
        entity_id = _entity_id(span)
        if entity_id in ("", "NIL") or index < 0 or span.end > sentences[index].end:
            continue
        if entity_id not in concepts:
            concepts[entity_id] = _concept(entity_id, span.text, entities, vocabulary)
        offset, concept = sentences[index].start_char, concepts[entity_id]
        yield Mention(index, span.start_char - offset, span.end_char - offset, concept.id), concept


def with_links(linking: Linking, links: Iterable[Link]) -> Linking:
    """Add the links, in place of the mentions that they overlap."""
    concepts, mentions = dict(linking.concepts), []
    taken: dict[int, set[int]] = defaultdict(set)
    for mention, concept in links:
        concepts[concept.id] = concept
        mentions.append(mention)
        taken[mention.sentence].update(range(mention.start, mention.end))
    mentions += [m for m in linking.mentions if taken[m.sentence].isdisjoint(range(m.start, m.end))]
    mentions.sort(key=lambda mention: mention[:2])
    mentioned = {mention.concept: concepts[mention.concept] for mention in mentions}
    return replace(linking, mentions=tuple(mentions), concepts=mentioned)


def _entity_id(span: "Span") -> str:
    if span.has_extension("kb_ents") and span._.kb_ents:
        # scispaCy orders equal scores by hash, which differs between runs.
        return min(span._.kb_ents, key=lambda candidate: (-candidate[1], candidate[0]))[0]
    return span.kb_id_ or span.id_


def _concept(
    entity_id: str, text: str, entities: Mapping[str, Any], vocabulary: "Vocabulary"
) -> Concept:
    """Return the vocabulary's concept of this id, or else a new one placed like its namesake."""
    for concept_id in (entity_id, f"MESH:{entity_id}"):
        if concept_id in vocabulary:
            return vocabulary.concept(concept_id)
    entity = entities.get(entity_id)
    name = " ".join((entity.canonical_name if entity else text).split())
    tokens = tokenize([name])
    names = find_names(tokens, vocabulary.names)
    whole = names.labels[names.lasts - names.firsts + 1 == len(tokens)].tolist()
    namesake = vocabulary.senses(whole[0])[0] if whole else Concept(entity_id, name)
    types = tuple(entity.types) if entity and entity.types else namesake.types
    cui = entity_id if _CUI.fullmatch(entity_id) else None
    return Concept(entity_id, name, types, namesake.parents, depth=namesake.depth, cui=cui)
