"""The title and the authors' abstract, told from the body by their place and type."""

import math
import re
from itertools import dropwhile, groupby

from corpus_tools.document import SectionKind
from corpus_tools.readers.part_names import names_a_part
from corpus_tools.readers.pdf.boxes import Box
from corpus_tools.readers.pdf.design import Design
from corpus_tools.readers.pdf.passages import Passage, ends_sentence
from corpus_tools.structure.front_matter import PART_LABEL
from corpus_tools.structure.headings import Matter, interpret

_FRONT_PAGES = 3
_LONGEST_ABSTRACT_WORDS = 700
_SHORTEST_ABSTRACT_WORDS = 30
_LABEL = re.compile(
    r"(?i:a ?b ?s ?t ?r ?a ?c ?t|s ?u ?m ?m ?a ?r ?y)(?:\s*[:.|–—]\s*|\s*$|\s+(?=[A-Z]))"
)
KEYWORDS = re.compile(r"^(?:k ?e ?y ?-?w ?o ?r ?d ?s?|index terms)\b", re.IGNORECASE)
_BOILERPLATE = re.compile(
    r"creative\s*commons|open.access\s+article|all\s+rights\s+reserved|correspond(?:ence|ing\s+author)"
    r"|\S@\S|^(?:©|copyright|received|citation|to cite|how to cite|cite this)",
    re.IGNORECASE,
)
_ARTICLE_TYPE = re.compile(r"(?:\w+ )?(?:article|report|paper|research|review|study)\n", re.I)
_BYLINE_SIGNS = re.compile(
    r"[¹²³⁴*†@]|\b[A-Z]\. [A-Z]|\b(?:Journal|University|Department|MD|PhD)\b"
)


def find_title(pages: list[list[Box]], design: Design) -> tuple[Box | None, str]:
    """The most prominent words near the start. A journal's name is large too, but short."""
    text_top = min(
        (box.top for box in pages[0] if box.is_prose and box.words > 50), default=math.inf
    )
    title: tuple[Box | None, str] = None, ""
    most = 0.0
    for box in (box for page in pages[:2] for box in page):
        text = box.text[kind.end() :] if (kind := _ARTICLE_TYPE.match(box.text)) else box.text
        words = sum(len(word) > 1 for word in text.split())
        is_above = box.page == 1 and box.top < text_top and box.style.size >= design.size
        stands_out = box.style.size > 1.3 * design.size or (
            is_above and not design.is_body(box.style)
        )
        # With no larger type at all, the first lines are the title if they are no sentence.
        stands_out = stands_out or (is_above and box is pages[0][0] and not ends_sentence(text))
        if stands_out and words <= 60 and not names_a_part(text):
            prominence = box.style.size * min(words, 6) ** 0.4 * (1 if box.page == 1 else 0.6)
            prominence *= 0.6 if _BYLINE_SIGNS.search(text[:-2]) else 1
            if prominence > most:
                title, most = (box, text), prominence
    return title


def opens_body(passage: Passage) -> bool:
    meaning = interpret(passage.text) if passage.is_heading else None
    return bool(meaning and meaning.standard and meaning.kind is SectionKind.INTRODUCTION)


def split_abstract(passages: list[Passage], design: Design) -> tuple[list[Passage], list[Passage]]:
    """Return the abstract's paragraphs, and the passages that remain for the body.

    Both are left to the assembler, which goes by wording, where the layout gives no sign.
    """
    front = [passage for passage in passages if passage.box.page <= _FRONT_PAGES]
    label = _label(front, design)
    if label is not None:
        unlabelled = _LABEL.sub("", front[label].text, count=1)
        front[label] = front[label]._replace(text=unlabelled)
        passages = front + passages[len(front) :]
        first = next((at for at in range(label, len(front)) if _is_text(front[at], 6)), None)
    else:
        first = _unlabelled_start(front, design)
    if first is None:
        return [], passages
    taken = _extent(front, first, design)
    if not taken:
        heading = front[first]._replace(text="Abstract", is_heading=True)
        return [], [heading, *passages[first if label is None else label :]]
    # The body may begin beside an abstract that is set in a box of its own.
    start = first if label is None else label
    before = [p for p in front[:start] if opens_body(p) or _is_body_text(p, design)]
    if not any(_is_body_text(passage, design) for passage in before):
        before = []
    after = dropwhile(lambda p: _trails(p, front[first], design), passages[taken[-1] + 1 :])
    return [front[at]._replace(is_heading=False) for at in taken], [*before, *after]


def _trails(passage: Passage, abstract: Passage, design: Design) -> bool:
    """Recognise a last line in the abstract's own type, such as a trial's registration."""
    shares_type = abstract.style.font in passage.box.fonts and abstract.style.has_size(
        passage.box.style.size
    )
    return shares_type and not design.is_body(abstract.style) and not opens_body(passage)


def _is_text(passage: Passage, fewest_words: int) -> bool:
    words = passage.text.split()
    return (
        not passage.is_heading
        and len(words) >= fewest_words
        and 2 * sum(word[0].islower() for word in words) >= len(words)
        and not KEYWORDS.match(passage.text)
        and not (len(words) < 90 and _BOILERPLATE.search(passage.text))
    )


def _is_body_text(passage: Passage, design: Design) -> bool:
    fills_column = abs(passage.box.width - design.width) < 0.12 * design.width
    return design.is_body(passage.style) and fills_column and _is_text(passage, 20)


def _label(front: list[Passage], design: Design) -> int | None:
    body_words = 0
    for at, passage in enumerate(front):
        if _LABEL.match(passage.text) and (passage.text[0] in "Aa" or not body_words):
            return at
        body_words += len(passage.text.split()) * _is_body_text(passage, design)
        if body_words > _LONGEST_ABSTRACT_WORDS:
            break
    return None


def _unlabelled_start(front: list[Passage], design: Design) -> int | None:
    """The opening text, if it is set unlike the body: the longest, as notes stand there too."""
    end = next((at for at, p in enumerate(front) if _is_body_text(p, design)), len(front))
    introduction = next((at for at, p in enumerate(front) if opens_body(p)), end)
    if introduction < end and design.is_body(front[min(introduction + 1, end - 1)].style):
        end = introduction
    texts = [at for at in range(end) if _is_text(front[at], 8) and front[at].box.is_prose]
    best, most = None, _SHORTEST_ABSTRACT_WORDS - 1
    for style, group in groupby(texts, key=lambda at: front[at].style):
        members = list(group)
        words = sum(len(front[at].text.split()) for at in members)
        if words > most and style.size > 0.7 * design.size:
            best, most = members[0], words
    return best


def _is_part_heading(passage: Passage) -> bool:
    return passage.is_heading and bool(PART_LABEL.fullmatch(passage.text.rstrip(".: ") + ":"))


def _extent(front: list[Passage], first: int, design: Design) -> list[int]:
    """Follow the abstract's type until keywords, the introduction or body text. [] if endless."""
    opening = front[first]
    like_body = design.is_body(opening.style)
    is_structured = first > 0 and _is_part_heading(front[first - 1])
    last_introduction = max((at for at, p in enumerate(front) if opens_body(p)), default=0)
    taken, words = [first], len(opening.text.split())
    for at in range(first + 1, len(front)):
        passage, last = front[at], front[taken[-1]]
        runs_on = not ends_sentence(last.text) and not last.ends_short
        if KEYWORDS.match(passage.text) and not runs_on:
            return taken
        # An abstract may have a "Background" of its own after its aim.
        if opens_body(passage) and (words > 80 or (like_body and at == last_introduction)):
            return taken
        # In an abstract that is all bold, a short paragraph looks like a heading.
        if passage.is_heading and not (passage.text.count(" ") > 7 and ends_sentence(passage.text)):
            if runs_on or passage.style.size < 0.9 * opening.style.size:
                continue
            is_part, meaning = _is_part_heading(passage), interpret(passage.text)
            is_section = meaning.standard and not is_structured and at > last_introduction
            if like_body and (is_section or meaning.matter is Matter.REFERENCES):
                return []
            is_aside = meaning.matter is Matter.ASIDE
            # Before the introduction, "Population" or the like is one more part of the abstract.
            is_part = is_part or (is_structured and at < last_introduction and not meaning.matter)
            if not is_part and (is_aside or like_body) and passage.box.left >= opening.box.left - 5:
                return taken
        elif passage.style.matches(opening.style):
            moved = abs(passage.box.width - opening.box.width) > 0.15 * opening.box.width
            if like_body and moved and len(passage.box.lines) > 2 and not runs_on:
                return taken
            if _is_text(passage, 1) or (
                passage.box is last.box and not _BOILERPLATE.search(passage.text)
            ):
                taken.append(at)
                words += len(passage.text.split())
        elif _is_body_text(passage, design):
            return taken
        if words > _LONGEST_ABSTRACT_WORDS:
            break
    return [] if like_body else taken
