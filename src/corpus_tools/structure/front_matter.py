"""Tell the abstract from what stands before it and from the body after it."""

import re
from typing import NamedTuple

from corpus_tools.blocks import Block, Role
from corpus_tools.document import SectionKind
from corpus_tools.structure.headings import Matter, interpret

_LONGEST_ABSTRACT_WORDS = 800
_LONGEST_PART_WORDS = 400
_LONGEST_FRONT_WORDS = 1500
_LONGEST_BYLINE_BLOCKS = 12
_RUN_IN_HEADING = re.compile(r"\s*((?:[^\W\d]+[ /,&]{0,3}){1,5}+)[:.]\s+(?=\S)")
ABSTRACT_LABEL = re.compile(
    r"\s*(?:(?i:abstract|summary)\s*[:.–—]\s*|(?:Abstract|ABSTRACT)\s+(?=[A-Z]))"
)
_PART_NAME = (
    r"(?i:(?:study |main |primary |principal |clinical |trial )?"
    r"(?:background|introduction|context|importance|rationale|objectives?|aims?|purposes?|design"
    r"|(?:materials?|patients?|subjects?) and methods?|methods?|methodology|settings?|participants"
    r"|patients|subjects|interventions?|outcomes?|measurements|results?|findings|discussion"
    r"|conclusions?|interpretation|significance|limitations?|funding|registration|case \w+))"
)
PART_LABEL = re.compile(rf"{_PART_NAME}(?i:(?:,? and |, | ?[/&] ?| )\w+){{0,4}}\s*:\s*")
# Some journals set no colon: "Methods. We enrolled" or "METHODS We enrolled".
_BARE_LABEL = re.compile(
    rf"{_PART_NAME}(?i:(?:,? and |, | ?[/&] ?)\w+){{0,3}}(?:\.\s+|\s+(?=[A-Z][a-z]*\s))"
)
_REPORTS_FINDINGS = re.compile(
    r"(?i)\b(?:here,?\s+we|we\s+(?:show|conclude)|our\s+(?:results|findings))\b"
)
_AFFILIATION = re.compile(r"\b(?:Universit|Institut|(?:Department|School|Faculty) of)")


class _Part(NamedTuple):
    """A heading, or none for the opening part, and its paragraphs."""

    start: int
    paragraphs: list[Block]
    kind: SectionKind | None = None
    is_standard: bool = False
    matter: Matter | None = None

    @property
    def words(self) -> int:
        return sum(len(block.text.split()) for block in self.paragraphs)

    @property
    def opens_body(self) -> bool:
        return self.is_standard and self.kind is SectionKind.INTRODUCTION

    @property
    def end_of_summary(self) -> int:
        """Where the abstract ends if this is its last part and an untitled body follows."""
        return self.start + 1 + _labelled_run(self.paragraphs)


def split_front(blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    """Return the blocks of the abstract, headings included, and those of the body and back."""
    if any(block.role is Role.ABSTRACT for block in blocks):
        return _split_marked(blocks)
    blocks = _with_run_in_headings(blocks)
    announced = _after_abstract_heading(blocks)
    blocks = blocks if announced is None else announced
    parts = _parts(blocks)
    if end := _structured_end(parts, announced=announced is not None):
        start = parts[1].start if announced is None else 0
        return blocks[start:end], _skip_to_introduction(blocks[end:])
    opening = parts[0].paragraphs
    body = _skip_to_introduction(blocks)
    if len(body) < len(blocks):
        return opening if announced else list(filter(_is_prose, opening)), body
    if end := _keywords_end(opening):
        return list(filter(_is_prose, blocks[:end])), blocks[end:]
    if announced is None:
        return _split_unannounced(blocks, parts)
    end = len(opening) if _is_all_abstract(parts) else _labelled_run(opening)
    return blocks[:end], blocks[end:]


def _is_all_abstract(parts: list[_Part]) -> bool:
    """Tell whether the paragraphs under "Abstract" hold none of an untitled body."""
    opening, *later = parts
    if opening.words > _LONGEST_PART_WORDS:
        return False
    if not all(part.matter for part in later):
        # "Methods" or the like would leave the body without an introduction.
        return not later[0].is_standard
    is_line_by_line = len(opening.paragraphs) > 3 and not any(
        ". " in block.text for block in opening.paragraphs
    )
    # A body is longer than its abstract.
    return is_line_by_line or opening.words <= 2 * _Part(0, opening.paragraphs[:1]).words


def _split_marked(blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    """Handle an article whose reader knew the abstract."""
    abstract = [block for block in blocks if block.role is Role.ABSTRACT]
    first = blocks.index(abstract[0])
    # An abstract printed beside or below the opening paragraphs has body before it.
    start = next((part.start for part in _parts(blocks[:first]) if part.is_standard), first)
    rest = [block for block in blocks[start:] if block.role is not Role.ABSTRACT]
    is_repeated = _after_abstract_heading(rest) is not None
    return abstract, split_front(rest)[1] if is_repeated else _skip_to_introduction(rest)


def _split_unannounced(blocks: list[Block], parts: list[_Part]) -> tuple[list[Block], list[Block]]:
    """Handle an article with neither an "Abstract" nor an "Introduction" heading."""
    start = next((at for at, block in enumerate(blocks) if _is_prose(block)), 0)
    if not any(part.is_standard for part in parts):
        return [], blocks[_byline_end(blocks) :]
    opening = [] if any(p.is_standard for p in _parts(blocks[:start])) else blocks[start:]
    opening = _parts(opening)[0].paragraphs
    run = opening[: _labelled_run(opening)]
    labels = max(len(run), sum(len(PART_LABEL.findall(block.text)) for block in run))
    reports = len(opening) > 2 and _REPORTS_FINDINGS.search(opening[0].text)
    if labels >= 3 or (reports and _Part(0, run).words <= _LONGEST_PART_WORDS):
        return run, blocks[start + len(run) :]
    return [], blocks[min(start, len(parts[0].paragraphs)) :]


def _byline_end(blocks: list[Block]) -> int:
    """Return where the text begins below its authors' addresses, if it opens with any."""
    end = 0
    for position, block in enumerate(blocks[: min(_LONGEST_BYLINE_BLOCKS, len(blocks) - 1)]):
        if _is_prose(block) and block.text.endswith("."):
            break
        is_address = block.role is Role.PARAGRAPH and "," in block.text and not _is_prose(block)
        if is_address and len(block.text) < 300 and _AFFILIATION.search(block.text):
            end = position + 1
    return end


def _keywords_end(opening: list[Block]) -> int:
    """Return where an abstract ends if keywords follow it, or else 0."""
    end = next((at for at, block in enumerate(opening, 1) if block.before_keywords), 0)
    prose = _Part(0, list(filter(_is_prose, opening[:end])))
    return end if 0 < prose.words <= _LONGEST_PART_WORDS else 0


def _with_run_in_headings(blocks: list[Block]) -> list[Block]:
    """Give "METHODS: We enrolled" a heading of its own, in an article that has only such."""
    if any(part.is_standard for part in _parts(blocks)):
        return blocks
    split = []
    for block in blocks:
        label = _RUN_IN_HEADING.match(block.text)
        if label and (_opens_part(block) or interpret(label[1]).matter is Matter.REFERENCES):
            split += [Block(Role.HEADING, label[1]), _without(label[0], block)]
        else:
            split.append(block)
    return split if len({part.kind for part in _parts(split) if part.is_standard}) >= 3 else blocks


def _opens_part(block: Block) -> bool:
    text = block.text.lstrip()
    return bool(PART_LABEL.match(text) or _BARE_LABEL.match(text))


def _without(label: str, block: Block) -> Block:
    """Blank out the label that opens a block, so that its offsets stay true."""
    return block._replace(text=" " * len(label) + block.text[len(label) :])


def _parts(blocks: list[Block]) -> list[_Part]:
    parts = [_Part(0, [])]
    for position, block in enumerate(blocks):
        if block.role is Role.HEADING:
            meaning = interpret(block.text)
            is_standard = meaning.standard or block.kind is not None
            parts.append(
                _Part(position, [], block.kind or meaning.kind, is_standard, meaning.matter)
            )
        else:
            parts[-1].paragraphs.append(block)
    return parts


def _is_prose(block: Block) -> bool:
    """Tell sentences from bylines and addresses, which are mostly capitalized."""
    if block.role is Role.PARAGRAPH and PART_LABEL.match(block.text):
        return True
    words = block.text.split(maxsplit=60)[:60]
    lower_case = sum(word[0].islower() for word in words)
    return block.role is Role.PARAGRAPH and 2 * lower_case >= len(words) and "@" not in block.text


def _after_abstract_heading(blocks: list[Block]) -> list[Block] | None:
    """Return what follows "Abstract", whether that is a heading or opens a paragraph."""
    words = 0
    for position, block in enumerate(blocks):
        if block.role is Role.HEADING:
            meaning = interpret(block.text)
            if meaning.standard or block.kind:
                return None
            label, rest = meaning.name, []
            is_abstract = meaning.matter is Matter.ABSTRACT
        elif found := ABSTRACT_LABEL.match(block.text):
            label = found[0]
            rest = [_without(label, block)]
            is_abstract = "abstract" in label.lower()
        else:
            words += len(block.text.split()) if _is_prose(block) else 0
            if words > _LONGEST_FRONT_WORDS:
                return None
            continue
        if is_abstract or (words < 100 and label.strip(":.–— \n").lower() == "summary"):
            rest += blocks[position + 1 :]
            if not is_abstract and not any(part.is_standard for part in _parts(rest)):
                return None
            return rest[1:] if rest and rest[0].text.lower() == "summary" else rest
    return None


def _structured_end(parts: list[_Part], *, announced: bool) -> int:
    """Return where an abstract with headings of its own ends, or 0 if there is none.

    Its sign is a run of short sections, after which the order of sections starts again.
    """
    has_opening = announced and bool(parts[0].paragraphs)
    if len(parts) < 2 or (has_opening and parts[1].opens_body):
        return 0
    certain = announced and not has_opening
    run = _short_run(parts[1:], parts[0].words if announced else 0)
    reported = opened = False
    for part in run:
        if part.opens_body and (reported or (certain and opened)):
            return part.start
        reported = reported or part.kind in (SectionKind.RESULTS, SectionKind.CONCLUSION)
        opened = opened or part.opens_body
    # The body opens with no heading, or there is no body.
    closing = next((part for part in run if part.kind is SectionKind.CONCLUSION), None)
    if closing is None and certain:
        closing = next((part for part in reversed(run) if part.kind is SectionKind.RESULTS), None)
    if closing is None:
        return run[0].end_of_summary if certain and not run[0].opens_body else 0
    later = [part for part in parts if part.start > closing.start]
    repeated = {part.kind for part in run if part.start < closing.start} & {
        part.kind for part in later if part.is_standard
    }
    is_all = run[-1] is parts[-1] and run[-1].words <= _LONGEST_PART_WORDS
    if certain and not repeated and is_all and len(closing.paragraphs) < 3:
        return run[-1].start + 1 + len(run[-1].paragraphs)
    for part in later:
        if len(closing.paragraphs) > 1 or part.matter not in (Matter.DECLARATION, Matter.ASIDE):
            break
        closing = part
    return closing.end_of_summary if certain or repeated else 0


def _short_run(parts: list[_Part], words: int) -> list[_Part]:
    """Return the leading parts that could be an abstract's, and the first that could not."""
    for count, part in enumerate(parts, 1):
        words += part.words
        if part.words > _LONGEST_PART_WORDS or words > _LONGEST_ABSTRACT_WORDS:
            return parts[:count]
    return parts


def _labelled_run(paragraphs: list[Block]) -> int:
    """Count the first paragraph and those after it that open like "Results:"."""
    count = min(1, len(paragraphs))
    while count < len(paragraphs) and _opens_part(paragraphs[count]):
        count += 1
    return count


def _skip_to_introduction(blocks: list[Block]) -> list[Block]:
    """Drop what precedes the Introduction, unless there is enough of it to be body."""
    words = 0
    for part in _parts(blocks):
        if part.opens_body:
            return blocks[part.start :]
        if part.is_standard:
            break
        if not part.matter:
            words += sum(len(b.text.split()) for b in part.paragraphs if _is_prose(b))
        if words > _LONGEST_ABSTRACT_WORDS:
            break
    return blocks
