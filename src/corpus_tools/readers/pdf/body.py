"""The passages that make up the running text, joined across columns, floats and pages."""

import re
from collections.abc import Iterable, Iterator

from corpus_tools.blocks import Block, Role
from corpus_tools.document import SectionKind
from corpus_tools.readers.part_names import names_a_part
from corpus_tools.readers.pdf.boxes import Box, Style
from corpus_tools.readers.pdf.design import Design, is_caption
from corpus_tools.readers.pdf.front import KEYWORDS
from corpus_tools.readers.pdf.passages import Passage, ends_sentence
from corpus_tools.structure.headings import Matter, interpret

_NOTE = re.compile(
    r"[*†‡§¶#∗]|[¹²³⁴]\s?[A-Z][a-z]|(?:Notes?|Abbreviations?|Sources?|Legend)\s?[:.]"
    r"|(?:All )?(?:Values|Data|Results) (?:are|represent)\b|Each value\b"
)
_FIGURES_ONLY = re.compile(r"[\d\s.,%()±<>−–-]*[\d%)]")
_POINTS_AHEAD = re.compile(r"(?:\b(?:in|see|and)|\()$")
_LOWER_CASE_WORD = re.compile(r"(?<!\S)[a-z]{2}")


def without_captions(boxes: list[Box], design: Design) -> Iterator[Box]:
    """Leave out captions, but not a column that happens to open with the words "Table 2."."""
    last_text = ""
    label: Box | None = None
    for box in boxes:
        is_body = design.is_body(Style(box.lines[0].runs[0].font, box.style.size))
        if is_caption(box) and not (is_body and _POINTS_AHEAD.search(last_text[-10:])):
            label = box if box.words <= 2 else None
        elif not (label and _completes(label, box)):
            last_text = box.text if design.is_body(box.style) and box.is_prose else last_text
            yield box


def _completes(label: Box, box: Box) -> bool:
    """Recognise the words of a caption whose label, "Table 2", stands by itself."""
    is_near = box.page == label.page and abs(box.top - label.bottom) < 2 * label.style.size
    return is_near and len(box.lines) <= 4 and box.left < label.right + 3 * label.style.size


def running_text(passages: list[Passage], design: Design) -> Iterator[Passage]:
    """Keep the text in the body's type and columns, and the headings that lead into it."""
    small_print: Style | None = None
    headings: list[Passage] = []
    for passage in passages:
        box = passage.box
        if (box.page == 1 and not design.is_in_column(box)) or KEYWORDS.match(passage.text):
            continue
        if passage.is_heading:
            headings += [passage] if passage.style.size >= 0.75 * design.size else []
            continue
        named = [heading for heading in headings if names_a_part(heading.text)]
        for meaning in (interpret(heading.text) for heading in named):
            # Many journals set the methods in smaller type, known only by what it follows.
            if meaning.kind is SectionKind.METHODS and box.style.size >= 0.7 * design.size:
                small_print = small_print or (box.style if box.is_prose else None)
            elif meaning.matter not in (Matter.DECLARATION, Matter.ASIDE):
                small_print = None
        is_body = _has_body_type(box, design) or (small_print and small_print.matches(box.style))
        is_note = not headings and _NOTE.match(box.text) and design.is_under_float(box)
        if is_body and not is_note and _reads_as_text(passage):
            yield from headings
            yield passage
        else:
            yield from (heading for heading in named if heading.style.size >= 0.95 * design.size)
        headings = []


def _has_body_type(box: Box, design: Design) -> bool:
    if not design.has_body_size(box):
        return False
    # Names in italics may outweigh the body's font in a few lines.
    return sum(box.fonts[style.font] for style in design.styles) >= 0.25 * box.fonts.total()


def _reads_as_text(passage: Passage) -> bool:
    """Tell sentences from formulas and from rows of figures."""
    box = passage.box
    if passage.starts_anew and _FIGURES_ONLY.fullmatch(passage.text):
        return False
    wordy = len(_LOWER_CASE_WORD.findall(box.text)) / box.words
    if len(box.lines) > 1 and not (box.text[0].islower() and ends_sentence(box.text)):
        wraps = sum(line.right > box.right - 0.2 * box.width for line in box.lines[:-1])
        is_wrapped = wraps >= 0.7 * (len(box.lines) - 1) and ", " in box.text
        return wordy >= 0.3 or ((box.is_prose or is_wrapped) and wordy >= 0.05)
    if ends_sentence(passage.text):
        return wordy > 0 or not passage.starts_anew
    return wordy >= 0.3 and (not passage.ends_short or "=" not in passage.text)


def join_passages(passages: Iterable[Passage], role: Role) -> list[Block]:
    """Rejoin the paragraphs that a column's end or a float has cut, and rank the headings."""
    groups: list[list[Passage]] = []
    paragraph = None
    for passage in passages:
        if not passage.is_heading and paragraph is not None:
            between = [group[0] for group in groups[paragraph + 1 :]]
            if _runs_on(groups[paragraph][-1], passage, between):
                del groups[paragraph + 1 :]
                groups[paragraph].append(passage)
                continue
        groups.append([passage])
        paragraph = paragraph if passage.is_heading else len(groups) - 1
    main = _main_heading_looks([group[0] for group in groups if group[0].is_heading])
    return [
        Block(Role.HEADING, group[0].text, _level(group[0], main), group[0].box.page)
        if group[0].is_heading
        else Block(role, _joined(group), page=group[0].box.page)
        for group in groups
    ]


def _runs_on(last: Passage, passage: Passage, headings: list[Passage]) -> bool:
    is_open = not ends_sentence(last.text)
    if headings:  # What seemed headings in the middle of a sentence belonged to a float.
        is_named = any(names_a_part(heading.text) for heading in headings)
        return is_open and not last.ends_short and passage.text[0].islower() and not is_named
    if passage.box is last.box:
        return False
    if passage.text[0].islower() and (is_open or not passage.starts_anew):
        return True
    is_elsewhere = passage.box.page > last.box.page or passage.box.top < last.box.top
    return not last.ends_short and (is_open or (is_elsewhere and not passage.starts_anew))


def _joined(parts: list[Passage]) -> str:
    page = parts[0].box.page
    pieces: list[str] = []
    for part in parts:
        pieces += "\f" * (part.box.page - page) or "\n", part.text
        page = part.box.page
    return "".join(pieces[1:])


def _look(heading: Passage) -> tuple[float, bool, str]:
    return round(heading.style.size), heading.text.isupper(), heading.style.font


def _main_heading_looks(headings: list[Passage]) -> set[tuple[float, bool, str]]:
    """How "Methods" and "Results" are set, unless all headings look the same."""
    kinds = (SectionKind.METHODS, SectionKind.RESULTS, SectionKind.DISCUSSION)
    main = {_look(h) for h in headings if (m := interpret(h.text)).standard and m.kind in kinds}
    largest = max((look[:2] for look in main), default=None)
    main = {look for look in main if look[:2] == largest}
    has_subheadings = any(_look(h) not in main and not names_a_part(h.text) for h in headings)
    return main if has_subheadings else set()


def _level(heading: Passage, main: set[tuple[float, bool, str]]) -> int:
    meaning = interpret(heading.text)
    if meaning.depth or not main:
        return 0
    if _look(heading) in main:
        return 1
    return 0 if names_a_part(heading.text) else 2
