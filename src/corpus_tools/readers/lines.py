"""Split plain text into the lines that have content, each with what its shape shows."""

import re
from dataclasses import dataclass

from corpus_tools.blocks import CITATION_MARK, HIDDEN
from corpus_tools.readers.furniture import page_furniture, without_line_numbers
from corpus_tools.structure.headings import interpret

_SENTENCE_ENDING = re.compile(
    rf"""(?:[.!?]["'”’)\]]*|(?<=\D\.)[\d,–-]+|\. ?\[[\d, –-]+\])"""
    rf"[⁰¹²³⁴⁵⁶⁷⁸⁹⁻,{CITATION_MARK}]*(?<!,)$"
)
_HASHES = re.compile(r"(#{1,6}) +(?=[^\s#])(?!of )")
_RULE = re.compile(r"[-=_*~ ]{3,}")


@dataclass(slots=True)
class Line:
    """A line's visible text, and where it stands in the file."""

    text: str
    start: int
    end: int
    indent: int
    spaced: bool  # A blank line precedes it.
    closed: bool  # It ends as a sentence does.
    named: bool = False  # It reads as a heading that articles commonly have.
    level: int = 0  # Its depth, if it is marked up as a heading.

    @property
    def first_word(self) -> str:
        return self.text.partition(" ")[0]


def content_lines(text: str, *, caseless: bool) -> tuple[str, list[Line]]:
    """Return the text with its furniture blanked out, and its remaining lines."""
    raw = without_line_numbers(text.split("\n"))
    furniture = page_furniture(raw)
    lines: list[Line] = []
    offset = 0
    spaced = True
    for position, line in enumerate(raw):
        content = line.strip()
        visible = content.replace(HIDDEN, "").strip()
        if not visible:
            spaced = True
        elif position in furniture:
            raw[position] = " " * len(line)
        elif visible[0] in "-=_*~" and _RULE.fullmatch(visible):
            if not spaced and lines[-1].spaced and not lines[-1].closed:
                lines[-1].level = 1 if visible[0] == "=" else 2
            raw[position], spaced = " " * len(line), True
        else:
            indent = len(line) - len(line.lstrip())
            start = offset + indent
            lines.append(
                Line(visible, start, start + len(content), indent, spaced, _is_closed(visible))
            )
            _note_heading(lines[-1], caseless)
            spaced = False
        offset += len(line) + 1
    return "\n".join(raw), lines


def _is_closed(text: str) -> bool:
    last = text[-1]
    if last == "." or "://" in text[text.rfind(" ") + 1 :]:
        return True
    return not last.isalpha() and bool(_SENTENCE_ENDING.search(text[-24:]))


def _note_heading(line: Line, caseless: bool) -> None:
    if line.text[0] == "#" and (hashes := _HASHES.match(line.text)):
        line.text, line.level = line.text[hashes.end() :].rstrip("# "), len(hashes[1])
    elif len(line.text) <= 60 and (caseless or not line.text[0].islower()):
        meaning = interpret(line.text)
        is_known = meaning.standard or meaning.matter or meaning.name.lower() == "summary"
        # "Appendix 2 lists them." is a sentence, though it opens as a heading does.
        line.named = bool(is_known) and (not line.closed or (line.spaced and meaning.standard))
