"""The article among a page's passages: its title, its abstract and the element with its body."""

import re
import unicodedata
from collections import Counter
from itertools import chain, takewhile

from corpus_tools.blocks import CITATION_MARK, Block, Role
from corpus_tools.readers.html.clutter import HEADINGS, names_of
from corpus_tools.readers.html.passages import Passage
from corpus_tools.readers.part_names import names_a_part
from corpus_tools.readers.xml_tree import Element
from corpus_tools.structure.headings import Matter, interpret

_ABSTRACT_WORD = re.compile(r"\babstracts?\b")
_HEADING_WORD = re.compile(r"\b(title|head|heading|subhead|h\d)\b")
_SENTENCE_END = re.compile(rf"[.?!:][\s\"”’)\][,–\d⁰¹²³⁴-⁹⁻{CITATION_MARK}-]*$")
_NOT_LETTERS = re.compile(r"[\W_]+")
_LONGEST_ABSTRACT_CHARACTERS = 6000
_SHORTEST_PROSE_CHARACTERS = 80

Item = tuple[Element, Block]


def article_blocks(passages: list[Passage], declared_title: str) -> list[Block]:
    """Return the title, the abstract and the body. `declared_title` is the page's metadata."""
    items = [(passage.element, block) for passage in passages if (block := _block(passage))]
    abstract = _abstract(items)
    rest = [item for at, item in enumerate(items) if at not in abstract]
    inside = set(_body_element(rest).iter()) if rest else set()
    title = _title(items, declared_title)
    blocks = [Block(Role.TITLE, title.text)] if title else []
    blocks += [
        Block(Role.ABSTRACT, items[at][1].text) for at in abstract if _is_paragraph(items[at][1])
    ]
    body = [block for element, block in rest if element in inside]
    start = next((at + 1 for at, block in enumerate(body) if block is title), 0)
    return blocks + body[start:]


def _block(passage: Passage) -> Block | None:
    text, tag = passage.text, passage.element.tag
    if tag in HEADINGS:
        return Block(Role.HEADING, text, int(tag[1]))
    is_sentence = bool(_SENTENCE_END.search(text[-40:]))
    if passage.linked > 0.6 * len(text):
        return None
    if len(text) < 200 and tag != "li":
        is_styled = passage.bold >= 0.9 * len(text) or _HEADING_WORD.search(
            names_of(passage.element)
        )
        if names_a_part(text) or (is_styled and not text.endswith(".")):
            return Block(Role.HEADING, text)
    is_listed = tag == "li" and not passage.linked
    if is_sentence or text.count(" ") >= (2 if is_listed else 8):
        return Block(Role.PARAGRAPH, text)
    return None


def _is_paragraph(block: Block) -> bool:
    return block.role is Role.PARAGRAPH


def _prose_length(block: Block) -> int:
    is_prose = len(block.text) >= _SHORTEST_PROSE_CHARACTERS and _SENTENCE_END.search(
        block.text[-40:]
    )
    return len(block.text) if is_prose and _is_paragraph(block) else 0


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKC", text)).lower()


def _title(items: list[Item], declared: str) -> Block | None:
    headings = [block for _, block in items if block.role is Role.HEADING]
    if declared:
        letters = _letters(declared)
        return next((heading for heading in headings if _letters(heading.text) == letters), None)
    opening = takewhile(lambda block: not _prose_length(block), (block for _, block in items))
    candidates = [block for block in opening if block.level == 1 and not names_a_part(block.text)]
    return max(candidates, key=lambda block: len(block.text), default=None)


def _abstract(items: list[Item]) -> range:
    """The positions of the first passages that a class name or a heading calls the abstract.

    Where no element encloses it, the assembler finds its end by the wording.
    """
    seen: set[Element] = set()
    prose = 0
    for at, (element, block) in enumerate(items):
        opened = list(takewhile(lambda e: e not in seen, chain([element], element.iterancestors())))
        seen.update(opened)
        holders = [holder for holder in reversed(opened) if _ABSTRACT_WORD.search(names_of(holder))]
        if block.role is Role.HEADING and interpret(block.text).matter is Matter.ABSTRACT:
            holders += opened
        for holder in holders:
            if span := _abstract_within(holder, items, at):
                return span
        prose += _prose_length(block)
        if prose > _LONGEST_ABSTRACT_CHARACTERS:
            break
    return range(0)


def _abstract_within(holder: Element, items: list[Item], start: int) -> range:
    """The positions of an element's passages, unless they are too few or many for an abstract."""
    length, end = 0, start
    while end < len(items) and holder in (items[end][0], *items[end][0].iterancestors()):
        block = items[end][1]
        is_peer = end > start and 0 < block.level <= items[start][1].level
        if is_peer and length and interpret(block.text).standard:
            return range(0)
        length += len(block.text) * _is_paragraph(block)
        end += 1
        if length > _LONGEST_ABSTRACT_CHARACTERS or end - start > 50:
            return range(0)
    is_sentence = length and items[end - 1][1].text.endswith(".")
    return range(start, end if length >= _SHORTEST_PROSE_CHARACTERS or is_sentence else start)


def _body_element(items: list[Item]) -> Element:
    """Descend to the child with most of the prose, for as long as it leaves no section behind."""
    prose: Counter[Element] = Counter()
    with_sections: set[Element] = set()
    for at, (element, block) in enumerate(items):
        prose[element] += _prose_length(block)
        is_section = block.role is Role.HEADING and interpret(block.text).standard
        if is_section and any(_is_paragraph(b) for _, b in items[at + 1 : at + 4]):
            with_sections.update((element, *element.iterancestors()))
    own = {element for element, length in prose.items() if length}
    node = items[0][0].getroottree().getroot()
    for element in reversed(list(node.iterdescendants())):
        prose[element.getparent()] += prose[element]
    while len(node) and node not in own:
        child = max(node, key=prose.__getitem__)
        others = [other for other in node if other is not child]
        if 2 * prose[child] <= prose[node] or child in own:
            break
        if any(
            o in with_sections or o in own or (prose[o] and _are_alike(o, child)) for o in others
        ):
            break
        node = child
    return node


def _are_alike(first: Element, second: Element) -> bool:
    """Tell whether two elements are built as two sections of one article would be."""
    return first.tag == second.tag and (
        first.tag == "section"
        or any(
            name in second.get("class", "").split() for name in first.get("class", "").split()[:1]
        )
        or all(len(element) and element[0].tag in HEADINGS for element in (first, second))
    )
