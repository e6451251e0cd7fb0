"""Tell the abstract from what stands before it and from the body after it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from corpus_tools.blocks import Block, Role
from corpus_tools.document import SectionKind
from corpus_tools.headings import Matter, Meaning, interpret

_LONGEST_ABSTRACT_WORDS = 800
_LONGEST_PART_WORDS = 400
_LONGEST_FRONT_WORDS = 1500
_ABSTRACT_LABEL = re.compile(
    r"\s*(?:(?i:abstract|summary)\s*[:.–—]\s*|(?:Abstract|ABSTRACT)\s+(?=[A-Z]))"
)
PART_LABEL = re.compile(
    r"(?i:(?:study |main |primary |principal |clinical |trial )?"
    r"(?:background|introduction|context|importance|rationale|objectives?|aims?|purposes?|design"
    r"|(?:materials?|patients?|subjects?) and methods?|methods?|methodology|settings?|participants"
    r"|patients|subjects|interventions?|outcomes?|measurements|results?|findings|discussion"
    r"|conclusions?|interpretation|significance|limitations?|funding|registration|case \w+)"
    r"(?:(?:,? and |, | ?[/&] ?| )\w+){0,4})\s*:\s*"
)


class _Part(NamedTuple):
    """A heading, or none for the opening part, and its paragraphs."""

    start: int
    meaning: Meaning | None
    paragraphs: list[Block]

    @property
    def words(self) -> int:
        return sum(len(block.text.split()) for block in self.paragraphs)

    @property
    def kind(self) -> SectionKind | None:
        return self.meaning.kind if self.meaning else None

    @property
    def opens_body(self) -> bool:
        return (
            bool(self.meaning and self.meaning.standard) and self.kind is SectionKind.INTRODUCTION
        )


def split_front(blocks: Sequence[Block]) -> tuple[list[Block], list[Block]]:
    """Return the blocks of the abstract, headings included, and those that follow it."""
    marked = [block for block in blocks if block.role is Role.ABSTRACT]
    if marked:
        first = blocks.index(marked[0])
        # An abstract printed beside or below the opening paragraphs has body before it.
        start = next((part.start for part in _parts(blocks[:first]) if part.opens_body), first)
        if any(part.kind is SectionKind.RESULTS for part in _parts(blocks[:first])):
            start = 0
        rest = [block for block in blocks[start:] if block.role is not Role.ABSTRACT]
        return marked, _skip_to_introduction(rest)
    announced = _after_abstract_heading(blocks)
    rest = list(blocks) if announced is None else announced
    parts = _parts(rest)
    end = _structured_end(parts, announced is not None)
    if end:
        if announced is None and not any(PART_LABEL.match(b.text) for b in parts[0].paragraphs):
            return rest[parts[1].start : end], _skip_to_introduction(rest[end:])
        return rest[:end], _skip_to_introduction(rest[end:])
    opening = parts[0].paragraphs
    body = _skip_to_introduction(rest)
    if announced is not None:
        if len(parts) > 1 and parts[0].words <= _LONGEST_ABSTRACT_WORDS and len(body) < len(rest):
            return opening, body
        end = _labelled_run(opening)
        return rest[:end], rest[end:]
    prose = [block for block in rest[: len(rest) - len(body)] if _is_prose(block)]
    if len(body) < len(rest):
        return prose, body
    return _unannounced(rest, parts)


def _unannounced(blocks: list[Block], parts: list[_Part]) -> tuple[list[Block], list[Block]]:
    """Handle an article with neither an "Abstract" nor an "Introduction" heading."""
    if not any(part.meaning and part.meaning.standard for part in parts):
        return [], blocks
    opening = parts[0].paragraphs
    start = next((at for at, block in enumerate(opening) if _is_prose(block)), len(opening))
    end = start + _labelled_run(opening[start:])
    labels = sum(len(PART_LABEL.findall(block.text)) for block in opening[start:end])
    return (blocks[start:end], blocks[end:]) if labels >= 3 else ([], blocks[start:])


def _parts(blocks: Sequence[Block]) -> list[_Part]:
    parts = [_Part(0, None, [])]
    for position, block in enumerate(blocks):
        if block.role is Role.HEADING:
            parts.append(_Part(position, interpret(block.text), []))
        else:
            parts[-1].paragraphs.append(block)
    return parts


def _is_prose(block: Block) -> bool:
    """Tell sentences from bylines and addresses, which are mostly capitalized."""
    words = block.text.split(maxsplit=60)[:60]
    lower_case = sum(word[0].islower() for word in words)
    return block.role is Role.PARAGRAPH and 2 * lower_case >= len(words) and "@" not in block.text


def _after_abstract_heading(blocks: Sequence[Block]) -> list[Block] | None:
    words = 0
    in_body = False
    for position, block in enumerate(blocks):
        if block.role is Role.HEADING:
            meaning = interpret(block.text)
            is_summary = meaning.name.lower() == "summary" and not in_body and words < 300
            if meaning.matter is Matter.ABSTRACT or is_summary:
                rest = list(blocks[position + 1 :])
                return rest[1:] if rest and rest[0].text.lower() == "summary" else rest
            if meaning.standard and in_body:
                return None
            in_body = in_body or meaning.standard
        elif not in_body and words < 300 and (label := _ABSTRACT_LABEL.match(block.text)):
            blanked = re.sub(r"\S", " ", label[0]) + block.text[label.end() :]
            return [block._replace(text=blanked), *blocks[position + 1 :]]
        elif _is_prose(block):
            words += len(block.text.split())
            if words > _LONGEST_FRONT_WORDS:
                break
    return None


def _structured_end(parts: list[_Part], announced: bool) -> int:
    """Return where an abstract with headings of its own ends, or 0 if there is none.

    Its sign is a run of short sections after which the order of sections starts again.
    """
    has_opening = announced and bool(parts[0].paragraphs)
    if len(parts) < 2 or (has_opening and parts[1].opens_body):
        return 0
    certain = announced and not has_opening
    seen: list[SectionKind | None] = []
    words = parts[0].words if announced else 0
    last = 0
    for index, part in enumerate(parts[1:], 1):
        reported = SectionKind.RESULTS in seen or SectionKind.CONCLUSION in seen
        if part.opens_body and (reported or (certain and any(seen) and _repeats(parts, index))):
            # A short paper that is followed by another, or by a chapter, is no abstract.
            return part.start if certain or len(parts[last].paragraphs) <= 4 else 0
        concluded = SectionKind.CONCLUSION in seen or (reported and SectionKind.DISCUSSION in seen)
        main_section = bool(part.meaning and part.meaning.standard)
        if concluded and main_section and part.kind is not SectionKind.CONCLUSION:
            if certain or part.kind in seen:
                return parts[last].start + 1 + _labelled_run(parts[last].paragraphs)
            return 0
        if parts[last].words > _LONGEST_PART_WORDS and last or words > _LONGEST_ABSTRACT_WORDS:
            break
        if concluded and certain and not (part.kind or (part.meaning and part.meaning.matter)):
            if part.words > 100:
                break
        seen.append(part.kind)
        words += part.words
        last = index
    if not certain:
        return 0
    if last == len(parts) - 1 and parts[last].words <= _LONGEST_PART_WORDS:
        return parts[last].start + 1 + len(parts[last].paragraphs)
    if last == 1 and parts[1].opens_body:
        return 0
    return parts[last].start + 1 + _labelled_run(parts[last].paragraphs)


def _repeats(parts: list[_Part], index: int) -> bool:
    return any(part.opens_body or part.kind is SectionKind.METHODS for part in parts[:index])


def _labelled_run(paragraphs: list[Block]) -> int:
    """Count the first paragraph and those after it that open like "Results:"."""
    count = min(1, len(paragraphs))
    while count < len(paragraphs) and PART_LABEL.match(paragraphs[count].text.lstrip()):
        count += 1
    return count


def _skip_to_introduction(blocks: list[Block]) -> list[Block]:
    """Drop what precedes the Introduction, unless there is enough of it to be body."""
    words = 0
    for part in _parts(blocks):
        if part.opens_body:
            return blocks[part.start :]
        if part.meaning and (part.meaning.standard or blocks[part.start].kind):
            break
        if not (part.meaning and part.meaning.matter):
            words += sum(len(b.text.split()) for b in part.paragraphs if _is_prose(b))
        if words > _LONGEST_ABSTRACT_WORDS:
            break
    return blocks
