"""Group lines into paragraphs and headings, with or without wrapping and blank lines."""

import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest

from corpus_tools.readers.lines import Line
from corpus_tools.structure.front_matter import ABSTRACT_LABEL
from corpus_tools.structure.notices import CAPTION

BULLET = re.compile(r"[-*+•▪◦○●‣·]\s+")
ITEM = re.compile(r"(?:\(?\d{1,3}[.)]|\[\d{1,3}\])\s+[A-Z]")
_LABEL = re.compile(r"(?:[A-Z][A-Za-z]+ ?){1,3}:\s")
_FUNCTION_WORDS = re.compile(
    r"an?|the|of|in|on|at|to|for|from|by|with|and|or|but|as|than|that|which|was|were|is|are"
)
_OPENER = re.compile(r"(?:The|This|These|There|We|In|Of|All|At|As|To|For|When|After) [a-z\d]")
_WIDEST_WRAP = 200


class Wrapping:
    """How a text's lines were broken."""

    def __init__(self, text: str, lines: list[Line], *, caseless: bool) -> None:
        self.lines, self.caseless = lines, caseless
        lengths = sorted(len(line.text) for line in lines)
        usual = lengths[int(0.9 * len(lengths))]
        long = [pair for pair in pairwise(lines) if len(pair[0].text) > 0.7 * usual]
        cut = [(line, after) for line, after in long if not line.closed]
        is_narrow = usual <= _WIDEST_WRAP and 2 * len(cut) >= len(long)
        self.is_wrapped = is_narrow and not _is_jotted(text, lines)
        # An editor wraps at an exact column; a typeset page only near one.
        widest = lengths[int(0.99 * len(lengths))]
        exact = sum(_room_needed(line, after) > widest for line, after in cut)
        self.is_exact = exact >= 0.9 * len(cut) > 10
        self.width = widest if self.is_exact else 0.85 * _column_width(lines, usual)
        self.is_double_spaced = self.is_wrapped and len(cut) > 5 and all(b.spaced for _, b in cut)
        ends = [after.spaced for line, after in pairwise(lines) if line.closed]
        self.has_blank_lines = not self.is_double_spaced and 3 * sum(ends) > len(ends)
        inner_stops = text.count(". ") - sum(map(text.count, (". \n", "al. ", "al . ")))
        self.is_presplit = caseless and not self.is_wrapped and 2 * inner_stops < len(ends)
        self.has_headings = any(line.level or line.named for line in lines)

    def groups(self) -> Iterator[list[Line]]:
        """Yield the lines of each paragraph, heading or list item."""
        for line, after in pairwise(self.lines):
            line.named = line.named and not self._runs_on(line, after)
        self.lines[-1].named &= not self.lines[-1].closed
        group = [self.lines[0]]
        for line, after in zip_longest(self.lines[1:], self.lines[2:]):
            if self._continues(group, line) and not (
                after and self._interrupts(group[-1], line, after)
            ):
                line.named = False
                group.append(line)
            else:
                yield group
                group = [line]
        yield group

    def _interrupts(self, previous: Line, line: Line, after: Line) -> bool:
        """Spot a heading or an abstract that follows a full line with no gap."""
        if line.text[0] == "A" and ABSTRACT_LABEL.match(line.text):
            return True
        if not (previous.closed and self.is_wrapped and self.has_headings) or self.has_blank_lines:
            return False
        is_fragment = line.closed or line.text[-1] == ":" or _is_unfinished(line)
        return not (is_fragment or self.is_full(line, after) or not after.text[0].isupper())

    def _runs_on(self, line: Line, after: Line) -> bool:
        """Tell "Results" followed by "were mixed." from a heading."""
        if self.caseless or after.spaced or not line.text[-1].islower():
            return False
        is_long = len(line.text) > 25 and self.is_wrapped and self.is_full(line, after)
        return is_long or bool(_FUNCTION_WORDS.fullmatch(after.first_word))

    def is_full(self, line: Line, after: Line) -> bool:
        return _room_needed(line, after) > self.width

    def _continues(self, group: list[Line], line: Line) -> bool:
        previous = group[-1]
        if line.level or previous.level or previous.named:
            return False
        if line.spaced and not self.is_double_spaced:
            # A page break leaves a gap in the middle of a sentence.
            is_cut = self.is_wrapped and not previous.closed and self.is_full(previous, line)
            goes_on = _is_unfinished(previous) or (len(group) > 1 and self.starts_lower(line))
            return is_cut and goes_on and not line.named
        if line.text[0] in ",.;)":
            return True
        if line.named:
            return _is_unfinished(previous) and not line.text.isupper()
        if _starts_item(group, line):
            return False
        if self.is_presplit:
            if CAPTION.match(line.text) or CAPTION.match(previous.text):
                return False
            return previous.closed or len(previous.text) > 60
        if not self.is_wrapped:
            return not previous.closed and (_is_unfinished(previous) or self.starts_lower(line))
        return self._continues_wrapped(group, line)

    def _continues_wrapped(self, group: list[Line], line: Line) -> bool:
        previous = group[-1]
        if previous.closed and not self.has_blank_lines:
            is_indented = line.indent > previous.indent + 1 and len(group) > 1
            if is_indented or CAPTION.match(line.text) or _LABEL.match(line.text):
                return False
        if CAPTION.match(group[0].text) and self._ends_caption(previous, line):
            return False
        if self.is_full(previous, line) or _is_unfinished(previous) or self.starts_lower(line):
            return True
        if previous.closed or previous.text[-1] == ":" or ITEM.match(line.text):
            return False
        could_be_heading = self.has_headings or len(previous.text) < 0.6 * self.width
        return not (self.is_exact or (len(group) <= 3 and could_be_heading))

    def _ends_caption(self, previous: Line, line: Line) -> bool:
        """A caption may lack a full stop, and on a pasted page a sentence may go on after it."""
        if self.has_blank_lines or len(previous.text) < 12:
            return False
        if previous.closed:
            return "://" in previous.text or (not self.is_exact and self.starts_lower(line))
        is_short = not (self.is_full(previous, line) or _is_unfinished(previous))
        return is_short or bool(_OPENER.match(line.text))

    def starts_lower(self, line: Line) -> bool:
        word = line.first_word
        return (
            not self.caseless
            and word[0].islower()
            and word.islower()
            and word[-1] not in "0123456789"
        )


def _column_width(lines: list[Line], usual: int) -> int:
    """References and captions in small type have longer lines than the columns of a page."""
    broken = sorted(
        len(line.text)
        for line, after in pairwise(lines)
        if not line.closed and after.text[0].islower()
    )
    return usual if len(broken) < 50 else min(usual, broken[len(broken) // 2])


def _is_jotted(text: str, lines: list[Line]) -> bool:
    """Tell notes without full stops, one to a line, from lines that break in mid-sentence."""
    breaks = [(line, after) for line, after in pairwise(lines) if not line.closed]
    if len(breaks) < 2 or text.isupper() or any(_is_unfinished(line) for line, _ in breaks):
        return False
    if text.islower():
        return ". " not in text and not any(line.closed for line in lines)
    return all(after.text[0].isupper() or ITEM.match(after.text) for _, after in breaks)


def _room_needed(line: Line, after: Line) -> int:
    """Return how long a line would be with the next line's first word."""
    return len(line.text) + 1 + len(after.first_word)


def _is_unfinished(line: Line) -> bool:
    last_word = line.text.rpartition(" ")[2]
    return last_word[-1] in ",-" or bool(_FUNCTION_WORDS.fullmatch(last_word))


def _starts_item(group: list[Line], line: Line) -> bool:
    if ITEM.match(line.text):
        return group[-1].text[-1] == ":" or bool(ITEM.match(group[-1].text))
    if not BULLET.match(line.text):
        return False
    # A wrapped line can also begin with a dash or a sign.
    after_lead_in = group[-1].closed or group[-1].text[-1] == ":"
    return line.text[0] not in "-+*·" or after_lead_in or bool(BULLET.match(group[0].text))
