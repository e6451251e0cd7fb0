"""The page for one article: its summary beside its full text, its themes and its concepts."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count, groupby, islice
from typing import NamedTuple

from summarizer.concepts.model import LOCAL_PREFIX
from summarizer.options import Length
from summarizer.ranking import Ranking
from summarizer.report.concept_map import draw_concepts
from summarizer.report.page import render_page
from summarizer.report.slider import slider_stops
from summarizer.summary import Summary
from summarizer.vocabulary import open_vocabulary


class _Part(NamedTuple):
    """A section or subsection, as the indices of each paragraph's sentences."""

    subheading: str
    paragraphs: list[list[int]]


class _Section(NamedTuple):
    heading: str
    parts: list[_Part]

    @property
    def sentences(self) -> list[int]:
        return [index for part in self.parts for indices in part.paragraphs for index in indices]


def render_report(ranking: Ranking, length: Length) -> str:
    """Return one HTML page that needs no other file, no network and, for reading, no script."""
    summary = ranking.summary(length)
    stops, position = slider_stops(ranking, length)
    sentences_of: defaultdict[str, list[int]] = defaultdict(list)
    for index, sentence in enumerate(summary.sentences):
        for concept in sentence.concepts:
            sentences_of[concept].append(index)
    return render_page(
        "article.html",
        summary=summary,
        words=sum(ranking.article.word_counts),
        sections=list(_sections(ranking)),
        stops=[stop._asdict() for stop in stops],
        position=position,
        kept=set(stops[position].sentences),
        concepts=_concept_details(summary, sentences_of),
        drawing=draw_concepts(summary, sentences_of),
    )


def _sections(ranking: Ranking) -> Iterator[_Section]:
    indices = count()
    for heading, group in groupby(ranking.article.sections, lambda section: section.heading):
        parts = [
            _Part(section.subheading, [list(islice(indices, len(p))) for p in section.paragraphs])
            for section in group
        ]
        yield _Section(heading, parts)


def _concept_details(
    summary: Summary, sentences_of: dict[str, list[int]]
) -> dict[str, dict[str, object]]:
    # Semantic type ids are the same in every vocabulary, so the embedded one can name them.
    known = open_vocabulary(None).semantic_types if sentences_of else {}
    details: dict[str, dict[str, object]] = {}
    for identifier, sentences in sentences_of.items():
        concept = summary.concepts[identifier]
        types = [f"{known[t].name} ({t})" if t in known else t for t in concept.types]
        untyped = (
            "A recurring term of this article" if identifier.startswith(LOCAL_PREFIX) else "None"
        )
        details[identifier] = {
            "name": concept.name,
            "type": ", ".join(types) or untyped,
            "mentions": summary.mentions[identifier],
            "sentences": sentences,
        }
    return details
