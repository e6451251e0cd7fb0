"""The spaCy component `ggc_summarizer`, which puts a Doc's key sentences in `doc.spans`."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

import corpus_tools
from corpus_tools.document import Document, InputError, Sentence
from summarizer.options import Length, Options

_WHITESPACE = re.compile(r"\s")


@Language.factory(
    "ggc_summarizer",
    default_config={
        "ratio": None,
        "words": None,
        "sentences": None,
        "method": "gtc",
        "scoring": "learned",
        "focus": None,
        "vocabulary": None,
        "model": None,
        "seed": 0,
        "spans_key": "summary",
    },
    requires=["doc.sents"],
    assigns=["doc.spans"],
)
def make_summarizer(
    nlp: Language,
    name: str,
    ratio: float | None,
    words: int | None,
    sentences: int | str | None,
    method: str,
    scoring: str,
    focus: str | None,
    vocabulary: str | None,
    model: str | None,
    seed: int,
    spans_key: str,
) -> "SummarizerComponent":
    """Make the component. Its settings are those of `summarizer.summarize`."""
    options = Options(
        method=method,
        scoring=scoring,
        focus=focus,
        vocabulary=Path(vocabulary) if vocabulary else None,
        model=Path(model) if model else None,
        seed=seed,
    )
    return SummarizerComponent(nlp, Length(ratio, words, sentences), options, spans_key)


@dataclass(frozen=True)
class SummarizerComponent:
    """Selects among the Doc's own sentences. Its entity links replace the dictionary's."""

    nlp: Language
    length: Length
    options: Options
    spans_key: str

    def __call__(self, doc: Doc) -> Doc:
        # Every spaCy pipeline imports this module through its entry point, so the rest waits.
        from summarizer.concepts import link_concepts
        from summarizer.concepts.entities import entity_links, with_links
        from summarizer.pipeline import rank
        from summarizer.vocabulary import open_vocabulary

        doc.spans[self.spans_key] = SpanGroup(doc, attrs={"scores": [], "themes": []})
        try:
            parsed = corpus_tools.parse_text(doc.text)
        except InputError:  # no body, which must not stop a stream of Docs
            return doc
        document, spans = _body(doc, parsed)
        vocabulary = open_vocabulary(self.options.vocabulary)
        linking = link_concepts([sentence.text for sentence in document.sentences], vocabulary)
        linking = with_links(linking, entity_links(doc, spans, self._entities(), vocabulary))
        summary = rank(document, self.options, linking).summary(self.length)

        labels: dict[int | None, str] = {theme.id: theme.label for theme in summary.themes}
        group = doc.spans[self.spans_key]
        for span, sentence in zip(spans, summary.sentences, strict=True):
            if sentence.selected:
                group.append(span)
                group.attrs["scores"].append(sentence.score)
                group.attrs["themes"].append(labels.get(sentence.theme))
        return doc

    def _entities(self) -> Mapping[str, Any]:
        """Return the entities of the pipeline's scispaCy linker by id, or none."""
        bases: Any = (getattr(component, "kb", None) for _, component in self.nlp.pipeline)
        return next((kb.cui_to_entity for kb in bases if hasattr(kb, "cui_to_entity")), {})


def _body(doc: Doc, document: Document) -> tuple[Document, list[Span]]:
    """Return the text's sections filled with the Doc's sentences, and those sentences' spans.

    A span loses what lies outside the body, such as a heading that was run into it.
    """
    places = [
        (section_index, paragraph_index, sentence)
        for section_index, section in enumerate(document.sections)
        for paragraph_index, paragraph in enumerate(section.paragraphs)
        for sentence in paragraph
    ]
    starts, ends = [place[2].start for place in places], [place[2].end for place in places]
    spans: list[Span] = []
    filled: dict[int, dict[int, list[Sentence]]] = defaultdict(lambda: defaultdict(list))
    for whole in doc.sents:
        first = bisect_right(ends, whole.start_char)
        last = bisect_right(starts, whole.end_char - 1) - 1
        if first > last:
            continue
        start, end = max(whole.start_char, starts[first]), min(whole.end_char, ends[last])
        if span := _words_between(doc, start, end):
            section_index, paragraph_index, ours = places[first]
            paragraph = filled[section_index][paragraph_index]
            # A rule-based splitter leaves the "2)." of "(Fig. 2)." on its own.
            if paragraph and not any(map(str.isalpha, span.text)):
                paragraph.pop()
                span = doc[spans.pop().start : span.end]
            text = _WHITESPACE.sub(" ", span.text)
            sentence = Sentence(text, span.start_char, span.end_char, ours.citations)
            paragraph.append(sentence)
            spans.append(span)
    sections = tuple(
        replace(document.sections[index], paragraphs=tuple(map(tuple, paragraphs.values())))
        for index, paragraphs in filled.items()
    )
    return replace(document, sections=sections), spans


def _words_between(doc: Doc, start: int, end: int) -> Span | None:
    """Return the tokens at these characters, without white space at either end."""
    span = doc.char_span(start, end, alignment_mode="expand")
    words = [token.i for token in span or () if not token.is_space]
    return doc[words[0] : words[-1] + 1] if words else None
