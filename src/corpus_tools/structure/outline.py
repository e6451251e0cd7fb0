"""Group the body's paragraphs into sections, and leave out the back matter."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from corpus_tools.blocks import Block, Role
from corpus_tools.document import SectionKind
from corpus_tools.structure.headings import Matter, Meaning, interpret

_REPORTING = {SectionKind.METHODS, SectionKind.RESULTS}
_CLOSING = {SectionKind.DISCUSSION, SectionKind.CONCLUSION}


@dataclass(slots=True)
class Draft:
    """A section whose paragraphs are not yet split."""

    heading: str
    kind: SectionKind
    subheading: str = ""
    paragraphs: list[Block] = field(default_factory=list)


def outline(blocks: Sequence[Block]) -> list[Draft]:
    """Return the sections of the body that have paragraphs."""
    walk = _Walk(blocks)
    for block in blocks:
        if block.role is Role.HEADING:
            walk.enter(block)
        elif walk.skipped is None:
            walk.drafts[-1].paragraphs.append(block)
    _infer_kinds(walk.drafts)
    return [draft for draft in walk.drafts if draft.paragraphs]


class _Walk:
    """Follows the headings, knowing which section is open and whether its text is body."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self.drafts = [Draft("", SectionKind.OTHER)]
        self.seen: set[SectionKind] = set()
        self.skipped: Matter | None = None
        self.skipped_level = 0
        headings = [block for block in blocks if block.role is Role.HEADING]
        main = [block for block in headings if block.kind or interpret(block.text).standard]
        # Markdown and HTML put the main sections at any level.
        self.top = min((block.level for block in main or headings if block.level), default=1)
        self.main_numbered = not main or any(interpret(block.text).depth for block in main)
        capitals = [block.text.isupper() for block in headings]
        self.main_in_capitals = not all(capitals) and all(block.text.isupper() for block in main)
        self.main_kinds = {
            block.kind or interpret(block.text).kind for block in main if self._level(block) <= 1
        }

    def enter(self, heading: Block) -> None:
        meaning = interpret(heading.text)
        level = self._level(heading)
        current = self.drafts[-1]
        if self.skipped and not self._resumes(meaning, level):
            if meaning.matter is Matter.REFERENCES and not self._is_nested(level):
                self.skipped, self.skipped_level = meaning.matter, level
            return
        self.skipped = None
        if meaning.matter and not self._is_body(meaning.matter, level):
            self.skipped, self.skipped_level = meaning.matter, level
        elif self._opens_section(meaning, level):
            kind = meaning.kind if meaning.standard else heading.kind or meaning.kind
            if kind is SectionKind.CONCLUSION and not self.seen - {SectionKind.INTRODUCTION}:
                kind = kind if meaning.standard else None
            self.drafts.append(Draft(meaning.name, kind or SectionKind.OTHER))
            self.seen.add(self.drafts[-1].kind)
        else:
            self.drafts.append(Draft(current.heading, current.kind, meaning.name))

    def _level(self, heading: Block) -> int:
        """Return 1 for a main section, more for a subsection, and 0 where nothing tells."""
        if heading.level:
            return max(1, heading.level - self.top + 1)
        meaning = interpret(heading.text)
        # "1. Blood samples" under "Methods" numbers a subsection.
        if meaning.depth == 1 and not (meaning.standard or self.main_numbered):
            return 0
        in_capitals = self.main_in_capitals and heading.text.isupper() and len(meaning.name) > 7
        return meaning.depth or int(in_capitals and meaning.name.replace(" ", "").isalpha())

    def _is_nested(self, level: int) -> bool:
        return 0 < self.skipped_level < level

    def _resumes(self, meaning: Meaning, level: int) -> bool:
        """Tell whether a heading ends the part that is being skipped."""
        if self._is_nested(level):
            return False
        is_new = meaning.kind not in self.seen or meaning.kind is SectionKind.INTRODUCTION
        if meaning.standard and is_new:
            return True
        if self.skipped is Matter.REFERENCES:
            return False
        goes_on = self.drafts[-1].kind is SectionKind.METHODS or meaning.kind in _CLOSING
        is_interruption = goes_on and self.skipped is not Matter.BACK
        return self.skipped_level > 1 or is_interruption or not self.seen & _CLOSING

    def _is_body(self, matter: Matter, level: int) -> bool:
        in_methods = level != 1 and self.drafts[-1].kind is SectionKind.METHODS
        return matter is Matter.DECLARATION and (in_methods or not self.seen & _CLOSING)

    def _opens_section(self, meaning: Meaning, level: int) -> bool:
        current = self.drafts[-1]
        if level == 1 or not current.heading:
            return True
        if meaning.standard:
            # As under "Main text" or "Study 2", or a conclusion within the discussion.
            is_unplaced = meaning.kind not in self.main_kinds or current.kind is SectionKind.OTHER
            return level == 0 or (is_unplaced and meaning.kind is not SectionKind.INTRODUCTION)
        if meaning.name.lower() == "summary" and current.kind is SectionKind.DISCUSSION:
            return True
        if level == 0 and current.kind is SectionKind.INTRODUCTION:
            is_review = not self.main_kinds & _REPORTING
            return is_review or meaning.kind in _REPORTING - self.main_kinds
        return level == 0 and current.kind is SectionKind.OTHER


def _infer_kinds(drafts: list[Draft]) -> None:
    """Give a section with an unusual heading, or none, the kind that its place suggests."""
    before = SectionKind.OTHER
    waiting: list[Draft] = []
    for draft in drafts:
        if draft.kind is SectionKind.OTHER:
            waiting.append(draft)
            continue
        for unknown in waiting:
            unknown.kind = _kind_between(before, draft.kind)
        before, waiting = draft.kind, []


def _kind_between(before: SectionKind, after: SectionKind) -> SectionKind:
    if before is SectionKind.OTHER:
        is_review = after in (SectionKind.DISCUSSION, SectionKind.CONCLUSION)
        return SectionKind.OTHER if is_review else SectionKind.INTRODUCTION
    if before is SectionKind.INTRODUCTION:
        return before if after in (before, SectionKind.METHODS) else SectionKind.OTHER
    if before is SectionKind.METHODS and after is SectionKind.DISCUSSION:
        return SectionKind.RESULTS
    return before
