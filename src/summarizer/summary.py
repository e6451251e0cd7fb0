"""The result of summarizing one document."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from summarizer.concepts.model import Abbreviation, Concept
from summarizer.graph import ConceptGraph

if TYPE_CHECKING:
    import networkx as nx

_LISTED_WEIGHT = 0.02


class RankedSentence(NamedTuple):
    """A body sentence. Rank 1 was chosen first, and unselected sentences rank after the others.

    For plain text, `start` and `end` index the decoded characters. `page` is known in a PDF.
    """

    text: str
    section: str
    start: int
    end: int
    page: int | None
    selected: bool
    rank: int
    score: float
    theme: int | None
    concepts: tuple[str, ...]


class Theme(NamedTuple):
    """A cluster of concepts, most telling first. `weight` is its share of the article."""

    id: int
    label: str
    weight: float
    concepts: tuple[str, ...]


@dataclass(frozen=True)
class Summary:
    """An extract. `sentences` holds the whole body in reading order, `selected` the extract.

    `concepts` and `mentions` (a count) are keyed by concept id. `abbreviations` are those that
    the extract uses without their definition. `notices` are messages for the user. The baselines
    link no concepts, so they have no themes and an empty graph.
    """

    source: str
    title: str
    method: str
    sentences: tuple[RankedSentence, ...] = field(repr=False)
    themes: tuple[Theme, ...] = field(repr=False)
    concepts: Mapping[str, Concept] = field(repr=False)
    mentions: Mapping[str, int] = field(repr=False)
    abbreviations: tuple[Abbreviation, ...] = field(repr=False)
    notices: tuple[str, ...]
    concept_graph: ConceptGraph | None = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.text

    @property
    def selected(self) -> tuple[RankedSentence, ...]:
        return tuple(sentence for sentence in self.sentences if sentence.selected)

    @property
    def main_themes(self) -> tuple[Theme, ...]:
        """The themes that are worth listing to a reader."""
        return tuple(theme for theme in self.themes if theme.weight >= _LISTED_WEIGHT)

    @property
    def text(self) -> str:
        """The selected sentences in reading order, one to a line."""
        return "\n".join(sentence.text for sentence in self.selected)

    @cached_property
    def graph(self) -> "nx.Graph":
        """The concept graph, keyed by concept id.

        Nodes have `name`, `types`, `mentions`, `salience` and `theme` (-1 for none). Edges have
        `weight` and `relation`.
        """
        import networkx as nx

        if self.concept_graph is None:
            return nx.Graph()
        graph = self.concept_graph.to_networkx()
        nx.set_node_attributes(graph, -1, "theme")
        themes = {concept: theme.id for theme in self.themes for concept in theme.concepts}
        nx.set_node_attributes(graph, themes, "theme")
        return graph
