"""Turn any reader's blocks into a document."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from corpus_tools.blocks import CITATION_MARK, HIDDEN, Block, Role
from corpus_tools.document import Document, InputError, Paragraph, Section, SectionKind, Sentence
from corpus_tools.limits import check_text_length
from corpus_tools.prose.citations import mark_citations
from corpus_tools.prose.hyphens import join_broken_words
from corpus_tools.prose.sentences import sentence_spans
from corpus_tools.structure.front_matter import PART_LABEL, split_front
from corpus_tools.structure.notices import without_notices
from corpus_tools.structure.outline import Draft, outline

_TYPOGRAPHY = {
    "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st",
    "\xad": "", "\u200b": "", "\u2060": "", "\ufeff": "",
}  # fmt: skip
_MARKER = re.compile(rf"{CITATION_MARK}(?:(\w)| (?=[.,;](?: |$))|(?:(?<=\..)|(?<=\. .))\.)")
_RUN_IN_LABEL = re.compile(r"(^\s*+|[.?)]\s++)(\w[\w\s,/&]{1,60}:)")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")


def assemble(blocks: Sequence[Block], source: str) -> Document:
    """Find the title, abstract, sections and sentences. Raise InputError if there is no text."""
    check_text_length(sum(len(block.text) for block in blocks))
    title = next((block.text for block in blocks if block.role is Role.TITLE), "")
    front, rest = split_front(without_notices(blocks))
    abstract = [_unlabelled(block) for block in front if block.role is not Role.HEADING]
    summary = _split([Draft("Abstract", SectionKind.OTHER, paragraphs=abstract)])
    sections = _split(outline(rest)) or summary
    if not sections:
        raise InputError("has no body text or abstract to summarize")
    return Document(
        source=source,
        title=_wording(mark_citations(join_broken_words([_plain(title)]))[0]),
        abstract=tuple(
            sentence.text
            for section in summary
            for paragraph in section.paragraphs
            for sentence in paragraph
        ),
        sections=sections,
    )


def _unlabelled(block: Block) -> Block:
    """Blank out the headings that run into an abstract's text, such as "Results:"."""
    if ":" not in block.text:
        return block
    return block._replace(text=_RUN_IN_LABEL.sub(_blanked, block.text))


def _blanked(label: re.Match[str]) -> str:
    is_label = PART_LABEL.fullmatch(label[2])
    return label[1] + " " * len(label[2]) if is_label else label[0]


def _split(drafts: Sequence[Draft]) -> tuple[Section, ...]:
    texts = [block.text for draft in drafts for block in draft.paragraphs]
    caseless = all(text == text.lower() for text in texts)
    prepared = iter(mark_citations(join_broken_words(texts)))
    sections = []
    offset = 0
    for draft in drafts:
        paragraphs = []
        for block in draft.paragraphs:
            start = offset if block.start is None else block.start
            if paragraph := _paragraph(block, next(prepared), start, caseless):
                paragraphs.append(paragraph)
            offset += len(block.text) + 1
        if paragraphs:
            heading, subheading = (
                _wording(_plain(draft.heading)),
                _wording(_plain(draft.subheading)),
            )
            sections.append(Section(heading, draft.kind, tuple(paragraphs), subheading))
    return tuple(sections)


def _paragraph(block: Block, text: str, offset: int, caseless: bool) -> Paragraph:
    page = block.page
    turns = [turn.start() for turn in re.finditer("\f", block.text)] if page else []
    is_plain = _plain(text) == text
    sentences = []
    for start, end in sentence_spans(text, caseless=caseless):
        wording = text[start:end]
        citations = 0
        if not (is_plain and wording.isprintable()) or "  " in wording:
            citations = wording.count(CITATION_MARK)
            wording = _wording(wording if is_plain else _plain(wording))
        if wording[:1].isalnum() or _LETTER_OR_DIGIT.search(wording):
            on_page = page and page + bisect_left(turns, start)
            sentences.append(Sentence(wording, offset + start, offset + end, citations, on_page))
    return tuple(sentences)


def _plain(text: str) -> str:
    """Spell out ligatures and drop invisible characters."""
    if not text.isascii():
        for character, replacement in _TYPOGRAPHY.items():
            if character in text:
                text = text.replace(character, replacement)
    return text


def _wording(text: str) -> str:
    """Return text on one line, without its citation markers."""
    text = text.replace(HIDDEN, "")
    if "  " in text or not text.replace(CITATION_MARK, "").isprintable():
        text = " ".join(text.split())
    if CITATION_MARK in text:
        text = _MARKER.sub(_after_marker, text)
        text = text.replace(" " + CITATION_MARK, "").replace(CITATION_MARK, "")
    return text.strip()


def _after_marker(marker: re.Match[str]) -> str:
    """Keep words apart around a marker, and leave "et al. [4]." with one full stop."""
    return f"{CITATION_MARK} {marker[1]}" if marker[1] else CITATION_MARK
