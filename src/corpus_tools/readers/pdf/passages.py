"""A box cut into headings and paragraphs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from corpus_tools.readers.part_names import names_a_part
from corpus_tools.readers.pdf.boxes import Box, Style
from corpus_tools.readers.pdf.design import Design
from corpus_tools.readers.pdf.lines import Line
from corpus_tools.structure.headings import interpret

_SENTENCE_END = re.compile(r"[.?!][\s\"”’)\]⁰¹²³⁴-⁹⁻,]*$")
_WORD = re.compile(r"[A-Za-z]{2}")
_BOLD = re.compile(r"bold|black|heavy|demi|medi|[-.]B[dI]?$|BX", re.IGNORECASE)
# "E. coli" and "Ocimum sp." are in italics too, but are no headings.
_RUN_IN_END = re.compile(r"(?:[^\s.]{4}|[A-Z\d)]{2})\s?[.:?]$")
_MID_SENTENCE = re.compile(r"[a-z]{4}")
_BULLET = re.compile(r"[•●▪■◦‣∙\uf0a7\uf0b7]\s*")
_LONGEST_HEADING_WORDS = 30

Piece = tuple[str, str]


class Passage(NamedTuple):
    """A heading or paragraph, or the part of a paragraph that one box holds.

    `starts_anew` and `ends_short` are the signs, an indent or an unfilled last line, that the
    paragraph does not run on from the box before or into the one after.
    """

    text: str
    style: Style
    box: Box
    is_heading: bool
    starts_anew: bool = True
    ends_short: bool = True


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-30:]))


def split_box(box: Box, design: Design) -> Iterator[Passage]:
    """Yield a box's passages. A heading may be on its own lines or run into its paragraph."""
    plain = {style.font for style in design.styles if style.size >= 0.95 * box.style.size}
    is_sentence = box.words > 10 and ends_sentence(box.text) and not _BOLD.search(box.style.font)
    if box.words > _LONGEST_HEADING_WORDS or (is_sentence and box.is_prose):
        plain.add(box.style.font)
    for lines in _paragraphs(box, plain):
        pieces = [piece for line in lines for piece in (*line.pieces, ("", "\n"))]
        starts_anew = lines[0] is not box.lines[0] or _is_indented(lines[0], box)
        while length := _heading_length(pieces, plain):
            yield Passage(_text(pieces[:length]), _style(pieces, lines[0]), box, is_heading=True)
            pieces, starts_anew = pieces[length:], True
        text = _text(pieces).lstrip(".: ")
        if bullet := _BULLET.match(text):
            text, starts_anew = text[bullet.end() :], True
        if len(lines) == 1 and _is_plain_heading(text, lines[0], design):
            yield Passage(text, box.style, box, is_heading=True)
        elif text:
            measure = box.width if len(box.lines) > 2 else max(box.width, design.width)
            ends_short = lines[-1].right < box.left + 0.85 * measure
            yield Passage(text, box.style, box, False, starts_anew, ends_short)


def _text(pieces: list[Piece]) -> str:
    return "".join(text for _, text in pieces).replace(" \n", "\n").strip()


def _style(pieces: list[Piece], line: Line) -> Style:
    font = next((font for font, text in pieces if _WORD.search(text)), line.font)
    return Style(font, max(run.size for run in line.runs))


def _is_indented(line: Line, box: Box) -> bool:
    return line.left > box.left + 0.6 * line.size


def _paragraphs(box: Box, plain: set[str]) -> list[list[Line]]:
    paragraphs = [[box.lines[0]]]
    for line in box.lines[1:]:
        if _BULLET.match(line.text) or _starts_paragraph(line, paragraphs[-1], box, plain):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _starts_paragraph(line: Line, before: list[Line], box: Box, plain: set[str]) -> bool:
    if line.text[:1].islower():
        return False
    above = before[-1]
    # In ragged text a line ends short on purpose only if the next word would have fitted.
    next_word = (len(line.text.partition(" ")[0]) + 2) * 0.55 * line.size
    has_room = above.right + next_word < box.right
    if _is_part_name(above) and len(before) == 1:
        return True
    if _is_part_name(line) and (has_room or ends_sentence(above.text)):
        return True
    if ends_sentence(above.text):
        is_indented = line.left > above.left + 0.6 * line.size
        return has_room or is_indented or _is_title(line, plain)
    if not has_room or not (above.font in plain or names_a_part(above.text)):
        return False
    is_lone_line = len(before) == 1 and above.right - above.left < 0.7 * box.width
    return is_lone_line or _is_title(line, plain)


def _is_part_name(line: Line) -> bool:
    """Recognise "Methods" alone on its line, in a file that sets everything in one type."""
    text = line.text
    return len(text) < 40 and text[-1:].isalpha() and not text[0].islower() and names_a_part(text)


def _is_title(line: Line, plain: set[str]) -> bool:
    font = line.runs[0].font
    return plain.isdisjoint(line.fonts) or (font not in plain and bool(_BOLD.search(font)))


def _heading_length(pieces: list[Piece], plain: set[str]) -> int:
    """Count the pieces that open a paragraph in type of their own and read as a heading."""
    words = [(at, font) for at, (font, text) in enumerate(pieces[:80]) if _WORD.search(text)]
    if not words or words[0][1] in plain:
        return 0
    font = words[0][1]
    # A heading may hold a name in italics, but another font on a new line is another passage.
    end = next(
        (
            at
            for at, other in words
            if other in plain
            or (other != font and not pieces[at - 1][0] and pieces[at][1][:1].isupper())
        ),
        len(pieces),
    )
    while end < len(pieces) and pieces[end - 1][0] in plain:
        end -= 1
    heading, rest = _text(pieces[:end]), _text(pieces[end : end + 5])
    if not heading or heading.count(" ") > _LONGEST_HEADING_WORDS or _MID_SENTENCE.match(heading):
        return 0
    if not rest:
        return end
    stands_apart = not pieces[end - 1][0] or _BOLD.search(font) or names_a_part(heading)
    punctuated = _RUN_IN_END.search(heading) or (rest[0] in ".:" and len(heading) > 4)
    opens_sentence = not rest.lstrip(".: ")[:1].islower() and rest[0] not in ",;("
    return end if opens_sentence and (stands_apart or punctuated) else 0


def _is_plain_heading(text: str, line: Line, design: Design) -> bool:
    """Recognise a heading in the body's own type by its wording and its short line."""
    if not _WORD.search(text) or text[0].islower():
        return False
    if names_a_part(text):
        return True
    if ends_sentence(text) or text[-1] in ",;:-" or "=" in text:
        return False
    is_short = line.right - line.left < 0.7 * design.width and len(text.split()) <= 10
    return is_short or (interpret(text).depth > 1 and line.right - line.left < 0.9 * design.width)
