"""One document's analysis, made stage by stage on demand and shared among methods."""

from functools import cached_property

from corpus_tools.document import Document
from summarizer.concepts import link_concepts
from summarizer.concepts.model import Linking
from summarizer.graph import ConceptGraph, build_graph
from summarizer.options import Options
from summarizer.selection.duplicates import Wordings
from summarizer.terms import Terms
from summarizer.vocabulary import open_vocabulary


class Article:
    """A document's title and body. The abstract stays behind, so no method can see it.

    Pass `linking` where the concepts are already known, as in a spaCy pipeline.
    """

    def __init__(self, document: Document, linking: Linking | None = None) -> None:
        self.source = document.source
        self.title = document.title
        self.sections = document.sections
        self.sentences = document.sentences
        self.texts = [sentence.text for sentence in self.sentences]
        self._given_linking = linking
        self._linked: dict[object, tuple[Linking, ConceptGraph]] = {}

    @cached_property
    def word_counts(self) -> list[int]:
        return [len(text.split()) for text in self.texts]

    @cached_property
    def headings(self) -> list[str]:
        """The top-level heading above each sentence."""
        return [s.heading for s in self.sections for paragraph in s.paragraphs for _ in paragraph]

    @cached_property
    def terms(self) -> Terms:
        return Terms.of(self.texts)

    @cached_property
    def wordings(self) -> Wordings:
        return Wordings(self.terms, self.texts)

    def concepts(self, options: Options) -> tuple[Linking, ConceptGraph]:
        key = (options.vocabulary, options.linker)
        if key not in self._linked:
            vocabulary = open_vocabulary(options.vocabulary)
            linking = self._given_linking or link_concepts(self.texts, vocabulary, options.linker)
            self._linked[key] = linking, build_graph(linking, len(self.texts), vocabulary)
        return self._linked[key]
