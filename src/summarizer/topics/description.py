"""Name a topic, and summarize it across its documents."""

import numpy as np

from summarizer.incidence import Incidence
from summarizer.options import Length
from summarizer.selection.budget import Budget, Passage, fill
from summarizer.selection.duplicates import Wordings
from summarizer.terms import Terms
from summarizer.themes.labels import unlike_names
from summarizer.topics.collection import Collection
from summarizer.topics.model import Topic, TopicSentence
from summarizer.topics.profiles import Candidate

_N_CONCEPTS = 10
_MAX_DOCUMENTS = 200
# What is left of a document's or a concept's worth each time that the summary draws on it.
_DOCUMENT_REUSE = 0.3
_CONCEPT_REUSE = 0.7


def describe_topic(
    collection: Collection, number: int, members: np.ndarray, length: Length
) -> Topic:
    telling = _telling_weights(collection, members)
    best = np.argsort(-telling, kind="stable")[:_N_CONCEPTS]
    concepts = tuple(collection.concepts[column] for column in best if telling[column] > 0)
    names = (
        concept.name[0].upper() + concept.name[1:] if concept.name.islower() else concept.name
        for concept in concepts
    )
    label = "; ".join(unlike_names(names)) or f"Topic {number + 1}"
    sentences = _summarize(collection, members, telling, length)
    return Topic(number, label, concepts, tuple(members.tolist()), sentences)


def _telling_weights(collection: Collection, members: np.ndarray) -> np.ndarray:
    """A concept tells of a topic if it weighs much in many members, and little elsewhere."""
    rows = collection.named[members]
    inside = rows.sum(axis=0)
    n_others = collection.named.shape[0] - len(members)
    outside = (collection.named.sum(axis=0) - inside).clip(0) / max(n_others, 1)
    inside = inside / len(members)
    share = np.bincount(rows.indices, minlength=len(inside)) / len(members)
    return np.round(np.sqrt(share) * inside**2 / (inside + outside).clip(1e-12), 12)


def _summarize(
    collection: Collection, members: np.ndarray, telling: np.ndarray, length: Length
) -> tuple[TopicSentence, ...]:
    profiles = [collection.profiles[document] for document in members[:_MAX_DOCUMENTS]]
    candidates = [candidate for profile in profiles for candidate in profile.candidates]
    sizes = [len(profile.candidates) for profile in profiles]
    owners = np.repeat(np.arange(len(profiles)), sizes)
    places = np.concatenate(list(map(np.arange, sizes)))
    texts = [candidate.text for candidate in candidates]
    costs = [1 if length.counts_sentences else len(text.split()) for text in texts]
    mean_size = np.mean([(profile.n_words, profile.n_sentences) for profile in profiles], axis=0)
    budget = Budget(min(length.budget(*mean_size.round().astype(int).tolist()), sum(costs)), costs)

    # A sentence has merit if it leads its document's summary, and the document is typical.
    merits = (1 - 0.5 * owners / len(members)) / np.sqrt(1 + places)
    passages = _by_novelty(_mentions(collection, candidates), telling, merits, owners, budget)
    chosen = fill(passages, merits, budget, Wordings(Terms.of(texts), texts))
    return tuple(
        TopicSentence(
            text=candidates[index].text,
            document=int(members[owners[index]]),
            source=profiles[owners[index]].source,
            section=candidates[index].section,
            start=candidates[index].start,
            end=candidates[index].end,
            page=candidates[index].page,
            abbreviations=tuple(candidates[index].abbreviations.items()),
        )
        for index in sorted(chosen, key=lambda index: (owners[index], candidates[index].start))
    )


def _mentions(collection: Collection, candidates: list[Candidate]) -> Incidence:
    rows = np.repeat(np.arange(len(candidates)), [len(c.concepts) for c in candidates])
    columns = np.array([collection.columns[name] for c in candidates for name in c.concepts], int)
    return Incidence.count(rows, columns, len(candidates), len(collection.concepts))


def _by_novelty(
    mentions: Incidence, telling: np.ndarray, merits: np.ndarray, owners: np.ndarray, budget: Budget
) -> list[Passage]:
    """Order sentences so that each brings the topic's concepts, and a source, not yet used."""
    worth = np.sqrt(telling / (telling.max(initial=0) or 1))
    merits = merits.copy()
    concepts = mentions.rows()
    order: list[int] = []
    spent = 0
    while spent < 2 * budget.total and len(order) < len(merits):
        gains = merits * np.sqrt(0.1 + mentions.per_sentence(worth))
        gains[order] = -1
        order.append(best := int(gains.argmax()))
        spent += budget.costs[best]
        merits[owners == owners[best]] *= _DOCUMENT_REUSE
        worth[concepts[best]] *= _CONCEPT_REUSE
    return [
        (index,) for index in dict.fromkeys([*order, *np.argsort(-merits, kind="stable").tolist()])
    ]
