"""A page's text, cut where a browser would start a new block."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from corpus_tools.blocks import citation, superscript
from corpus_tools.readers.html.clutter import BLOCKS, HEADINGS
from corpus_tools.readers.xml_tree import Element

_REFERENCE_LINK = re.compile(
    r"bibr|biblio|\bbib|citation|\bref-?(link|tip)|reference|#\S*?(?<![a-z])(b|cr|r|refs?|cit)[-_.]?\d",
    re.IGNORECASE,
)
_CROSS_REFERENCE = re.compile(r"\b(fig|tab|eq|section|file|box|appendix)[a-z]*\.?\s*\(?$", re.I)


@dataclass(slots=True)
class Passage:
    """Text that stands directly in `element`, with how much of it is linked or in bold."""

    element: Element
    text: str = ""
    linked: int = 0
    bold: int = 0
    pieces: list[str] = field(default_factory=list)


def passages(root: Element) -> Iterator[Passage]:
    """Yield the passages that have any text, in reading order."""
    found = [Passage(root)]
    _collect(root, root, found, linked=False, bold=False)
    for passage in found:
        passage.text = " ".join("".join(passage.pieces).split())
        if passage.text:
            yield passage


def _collect(
    element: Element, block: Element, found: list[Passage], *, linked: bool, bold: bool
) -> None:
    def add(text: str | None) -> None:
        if text:
            passage, length = found[-1], len(text.strip())
            passage.pieces.append(text)
            passage.linked += length * linked
            passage.bold += length * bold

    add(element.text)
    for child in element:
        tag = child.tag
        if tag in BLOCKS and block.tag not in HEADINGS:
            found.append(Passage(child))
            _collect(child, child, found, linked=linked, bold=bold)
            found.append(Passage(block))
        elif tag == "br":
            previous = child.getprevious()
            if previous is not None and previous.tag == "br" and not (previous.tail or "").strip():
                found.append(Passage(block))
            add(" ")
        elif tag in ("a", "button") and _cites(child, found[-1]):
            add(citation(_inline_text(child)))
        elif tag == "sup" and not any(_cites(link, found[-1]) for link in child.iter("a")):
            add(superscript(_inline_text(child)))
        elif tag == "msup" and len(child) == 2:
            add(_inline_text(child[0]).strip() + superscript(_inline_text(child[1]).strip()))
        else:
            is_link, is_bold = tag in ("a", "button", "label"), tag in ("b", "strong")
            _collect(child, block, found, linked=linked or is_link, bold=bold or is_bold)
        add(child.tail)


def _inline_text(element: Element) -> str:
    return "".join(element.itertext())


def _cites(link: Element, passage: Passage) -> bool:
    """Whether a link leads to a reference, rather than to a figure that is known by its number."""
    before = passage.pieces[-1][-20:] if passage.pieces else ""
    description = " ".join(f"{name} {value[-200:]}" for name, value in link.items())
    return bool(_REFERENCE_LINK.search(description)) and not _CROSS_REFERENCE.search(before)
