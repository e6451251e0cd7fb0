"""Find the title, headings and paragraphs of plain text and Markdown, however it is wrapped."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from corpus_tools.blocks import CITATION_MARK, HIDDEN, SENTENCE_END, Block, Role
from corpus_tools.headings import Matter, interpret
from corpus_tools.limits import check_text_length
from corpus_tools.outline import CAPTION
from corpus_tools.readers import markdown
from corpus_tools.readers.furniture import page_furniture, without_line_numbers

_SAME_LENGTH = {
    "\r\n": " \n", "\r": "\n", "\u2028": "\n", "\u2029": "\n", "\x85": "\n", "\v": "\n", "\f": " ",
    "\ufeff": " ", CITATION_MARK: " ", HIDDEN: " ",
}  # fmt: skip
_CLOSED = re.compile(
    rf"""(?:[.!?]["'”’)\]]*|(?<=\D\.)[\d,–-]+|\. ?\[[\d, –-]+\])[⁰¹²³⁴⁵⁶⁷⁸⁹⁻,{CITATION_MARK}]*(?<!,)$"""
)
_ATX = re.compile(r"(#{1,6}) +")
_RULE = re.compile(r"[-=_*~ ]{3,}")
_BULLET = re.compile(r"[-*+•▪◦●‣·]\s+")
_ITEM = re.compile(r"\(?\d{1,3}[.)]\s+(?=[A-Z])|\[\d{1,3}\]\s+(?=[A-Z])")
_LABEL = re.compile(r"(?:[A-Z][A-Za-z]+ ?){1,3}:\s")
_REFERENCE = re.compile(
    r"(?:\[?\d{1,3}[.\])]?\s+)?[A-Z][\w'’-]+,? (?:[A-Z]\.? ?){1,3}[,.:(]"
    r"(?s:.{0,400}?)(?:(?:19|20)\d\d[;,] ?\d|\d: ?\d+[–-]\d)"
)
_UNFINISHED = frozenset(
    "a an the of in on at to for from by with and or but as than that which was were is are".split()
)
_LONGEST_HEADING = 200
_WIDEST_WRAP = 200


@dataclass(slots=True)
class _Line:
    text: str
    start: int
    end: int
    indent: int
    spaced: bool  # A blank line precedes it.
    closed: bool  # It ends as a sentence does.
    level: int = 0  # Its depth, if it is marked up as a heading.


def read(text: str, *, is_markdown: bool = False) -> list[Block]:
    """Return blocks whose `start` indexes `text`."""
    check_text_length(len(text))
    for character, replacement in _SAME_LENGTH.items():
        text = text.replace(character, replacement)
    title = ""
    if is_markdown or markdown.looks_like_markdown(text):
        title = markdown.metadata_title(text)
        text = markdown.hide_markup(text)
    text, lines = _lines(text)
    if not lines:
        return []
    blocks = list(_Layout(text, lines).blocks())
    return [Block(Role.TITLE, title), *blocks] if title else _with_title(blocks)


def _lines(text: str) -> tuple[str, list[_Line]]:
    """Return the text with its furniture blanked out, and its lines that have content."""
    raw = without_line_numbers(text.split("\n"))
    furniture = page_furniture(raw)
    lines: list[_Line] = []
    offset = 0
    spaced = True
    for position, line in enumerate(raw):
        content = line.strip()
        if position in furniture:
            raw[position] = " " * len(line)
        elif not content:
            spaced = True
        elif content[0] in "-=_*~" and _RULE.fullmatch(content):
            if not spaced and lines[-1].spaced and not lines[-1].closed:
                lines[-1].level = 1 if content[0] == "=" else 2
            raw[position], spaced = " " * len(line), True
        else:
            indent = len(line) - len(line.lstrip())
            start = offset + indent
            visible = content.replace(HIDDEN, "") or " "
            closed = visible[-1] == "." or (
                not visible[-1].isalpha() and bool(_CLOSED.search(visible[-24:]))
            )
            found = _Line(visible, start, start + len(content), indent, spaced, closed)
            if content[0] == "#" and (hashes := _ATX.match(visible)):
                found.text, found.level = (
                    visible[hashes.end() :].rstrip("# ") or " ",
                    len(hashes[1]),
                )
            lines.append(found)
            spaced = False
        offset += len(line) + 1
    return "\n".join(raw), lines


def _is_named(text: str) -> bool:
    """Tell whether a line is a heading that articles commonly have."""
    if len(text) > 60:
        return False
    meaning = interpret(text)
    return meaning.standard or meaning.matter is not None or meaning.name.lower() == "summary"


class _Layout:
    """How a text is laid out, and hence where its blocks begin."""

    def __init__(self, text: str, lines: list[_Line]) -> None:
        self.text, self.lines = text, lines
        self.caseless = text == text.lower()
        lengths = sorted(len(line.text) for line in lines)
        self.width = lengths[int(0.9 * len(lengths))]
        full = [line for line in lines if len(line.text) > 0.7 * self.width]
        self.wrapped = self.width <= _WIDEST_WRAP and 2 * sum(line.closed for line in full) <= len(
            full
        )
        self.double_spaced = self.wrapped and len(full) > 5 and all(line.spaced for line in full)
        closed = [line for line in lines if line.closed]
        self.spaced = not self.double_spaced and 3 * sum(
            after.spaced for before, after in zip(lines, lines[1:]) if before.closed
        ) > len(closed)
        inner_stops = (
            text.count(". ") - text.count(". \n") - text.count("al. ") - text.count("al . ")
        )
        self.presplit = self.caseless and not self.wrapped and 2 * inner_stops < len(closed)
        self.has_headings = any(line.level or _is_named(line.text) for line in lines)

    def blocks(self) -> Iterator[Block]:
        groups = list(self._groups())
        legend_follows = False
        for position, group in enumerate(groups):
            first = group[0]
            following = groups[position + 1] if position + 1 < len(groups) else None
            start = first.start
            if not first.level and (bullet := _BULLET.match(self.text, start, first.end)):
                start = bullet.end()
            text = self.text[start : group[-1].end]
            caption = CAPTION.match(text.replace(HIDDEN, ""))
            is_named = len(group) == 1 and self._is_named(first)
            if caption or (legend_follows and not is_named and not first.level):
                legend_follows = bool(caption) and len(first.text) < 14 and len(group) == 1
                continue
            legend_follows = False
            if (
                first.level
                or is_named
                or (start == first.start and self._is_heading(group, following))
            ):
                yield Block(Role.HEADING, "\n".join(line.text for line in group), first.level)
            elif not (_is_table(group) or _REFERENCE.match(text)):
                if self.presplit:
                    text = text.replace("\n", SENTENCE_END)
                yield Block(Role.PARAGRAPH, text, start=start)

    def _groups(self) -> Iterator[list[_Line]]:
        group = [self.lines[0]]
        for position, line in enumerate(self.lines[1:], 1):
            if self._continues(group, line, self.lines[position + 1 : position + 2]):
                group.append(line)
            else:
                yield group
                group = [line]
        yield group

    def _is_named(self, line: _Line) -> bool:
        if not (self.caseless or not line.text[0].islower()) or not _is_named(line.text):
            return False
        # "Funding was public." is a sentence, though it opens as a heading does.
        return not line.closed or line.text.count(" ") < 2 and (self.has_headings and line.spaced)

    def _continues(self, group: list[_Line], line: _Line, after: list[_Line]) -> bool:
        previous = group[-1]
        if (
            line.level
            or previous.level
            or (len(group) == 1 and self._is_named(previous) and not self._runs_on(previous, line))
        ):
            return False
        if (
            self._is_named(line)
            and (
                previous.closed
                or line.spaced
                or not self._is_full(previous, line)
                or len(group) < 4
            )
            and not (after and self._runs_on(line, after[0]))
        ):
            return False
        starts_lower = line.text[0].islower() and not self.caseless
        unfinished = not previous.closed and (
            previous.text[-1] in ",-" or previous.text.rpartition(" ")[2] in _UNFINISHED
        )
        if line.spaced and not self.double_spaced:
            # A page break leaves a gap in the middle of a sentence.
            is_cut = self.wrapped and not previous.closed and self._is_full(previous, line)
            return is_cut and (unfinished or (starts_lower and len(group) > 1))
        if _BULLET.match(line.text) and (
            line.text[0] not in "-+*"
            or previous.closed
            or previous.text[-1] == ":"
            or _BULLET.match(group[0].text)
        ):
            return False
        if self.presplit:
            return True
        if not self.wrapped:
            return not previous.closed and (
                unfinished or (starts_lower and line.text.split()[0].islower())
            )
        if (
            previous.closed
            and (CAPTION.match(line.text) or _LABEL.match(line.text))
            and not self.spaced
        ):
            return False
        if previous.closed and line.indent > previous.indent + 1 and len(group) > 1:
            return False
        if self._is_full(previous, line) or unfinished:
            return True
        if previous.closed or previous.text[-1] == ":":
            return starts_lower and line.text.split()[0].islower()
        if starts_lower and line.text.split()[0].islower():
            return True
        is_short = len(previous.text) < 0.6 * self.width
        return not (_ITEM.match(line.text) or (len(group) <= 2 and (self.has_headings or is_short)))

    def _runs_on(self, line: _Line, following: _Line) -> bool:
        """Tell "Results\\nwere mixed." from a heading."""
        first = following.text.split(maxsplit=1)[:1]
        return (
            not (self.caseless or following.spaced or line.text[-1] == ":")
            and line.text[-1].islower()
            and bool(first)
            and first[0] in _UNFINISHED
        )

    def _is_full(self, line: _Line, following: _Line) -> bool:
        """Tell whether a line ended because the next word did not fit."""
        word = following.text.partition(" ")[0]
        return len(line.text) + 1 + len(word) > 0.88 * self.width

    def _is_heading(self, group: list[_Line], following: list[_Line] | None) -> bool:
        text = " ".join(line.text for line in group[:4])
        if following is None or len(group) > 3 or len(text) > _LONGEST_HEADING or _is_table(group):
            return False
        if text[-1] in ",;" or (text[-1] == ":" and text.count(" ") > 3):
            return False
        if group[-1].closed and not (text[-1] == "?" and self.has_headings and ". " not in text):
            return interpret(text).depth > 1 and len(text) < 80
        if self.has_headings:
            return True
        words = sum(line.text.count(" ") + 1 for line in following)
        return following[-1].closed and words >= max(12, 1.5 * len(text.split()))


def _is_table(group: list[_Line]) -> bool:
    if group[-1].closed:
        return False
    rows = sum(
        line.text.count("\t") > 0 or line.text.count(" | ") > 0 or "   " in line.text
        for line in group
    )
    words = " ".join(line.text for line in group[:20]).split()
    numeric = sum(not word[0].isalpha() for word in words)
    return (2 * rows > len(group) and numeric > 1) or (len(words) > 2 and 2 * numeric > len(words))


def _with_title(blocks: list[Block]) -> list[Block]:
    """Make the first block the title, if it is a heading of its own or stands above the abstract."""
    if len(blocks) < 2:
        return blocks
    first, second = blocks[:2]
    if first.role is Role.HEADING:
        is_title = not _is_named(first.text)
    else:
        opens_article = second.role is Role.HEADING and (
            interpret(second.text).matter is Matter.ABSTRACT
        )
        is_unclosed = not _CLOSED.search(first.text[-24:]) and second.role is Role.HEADING
        is_title = len(first.text) < 400 and (opens_article or is_unclosed)
    if not is_title:
        return blocks
    return [Block(Role.TITLE, first.text.removeprefix("Title:")), *blocks[1:]]
