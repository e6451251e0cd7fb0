"""What a collection needs to know of each document: its concepts and its key sentences."""

from collections import Counter
from typing import NamedTuple, Self

from corpus_tools.document import Document
from summarizer.article import Article
from summarizer.concepts import GENERIC_TYPES
from summarizer.options import Length, Options
from summarizer.pipeline import rank
from summarizer.selection.glossary import undefined_abbreviations
from summarizer.selection.readability import is_statement, leans_back

# A shorter sentence says too little away from its article.
_MIN_WORDS = 8


class Candidate(NamedTuple):
    """A key sentence, with the long forms of the abbreviations that it leaves undefined."""

    text: str
    section: str
    start: int
    end: int
    page: int | None
    concepts: list[str]
    abbreviations: dict[str, str]


class Profile(NamedTuple):
    """`concepts` has each id's name, types and number of mentions. `candidates` are best first."""

    source: str
    title: str
    n_words: int
    n_sentences: int
    concepts: dict[str, tuple[str, tuple[str, ...], int]]
    candidates: list[Candidate]
    notices: tuple[str, ...]

    @classmethod
    def restore(cls, values: "Profile | list") -> Self:
        """Rebuild a profile that a journal returned as plain lists."""
        profile = cls(*values)
        return profile._replace(candidates=[Candidate(*row) for row in profile.candidates])


def profile_document(options: Options, length: Length, document: Document) -> Profile:
    """Count the body's concepts, and keep the sentences of its summary that stand alone."""
    article = Article(document)
    ranking = rank(article, options)
    linking, _ = article.concepts(options)
    counts = Counter(mention.concept for mention in linking.mentions)
    concepts = {
        concept.id: (concept.name, concept.types, counts[concept.id])
        for concept in linking.concepts.values()
        if not (concept.types and GENERIC_TYPES.issuperset(concept.types))
    }
    texts = article.texts
    chosen = sorted(ranking.select(length), key=lambda index: -ranking.scores[index])
    chosen = [i for i in chosen if _stands_alone(texts[i])] or chosen
    mentioned: dict[int, dict[str, None]] = {index: {} for index in chosen}
    for mention in linking.mentions:
        if mention.sentence in mentioned and mention.concept in concepts:
            mentioned[mention.sentence][mention.concept] = None

    def candidate(index: int) -> Candidate:
        sentence = article.sentences[index]
        undefined = undefined_abbreviations(texts, [index], linking)
        return Candidate(
            sentence.text,
            article.headings[index],
            sentence.start,
            sentence.end,
            sentence.page,
            list(mentioned[index]),
            {entry.short: entry.long for entry in undefined},
        )

    return Profile(
        document.source,
        document.title,
        sum(article.word_counts),
        len(texts),
        concepts,
        list(map(candidate, chosen)),
        ranking.notices,
    )


def _stands_alone(text: str) -> bool:
    return len(text.split()) >= _MIN_WORDS and is_statement(text) and not leans_back(text)
