"""Render a JATS article as the plain text that a user might save, using none of our readers."""

import textwrap
from collections.abc import Iterator

from lxml import etree

_FLOATS = ("fig", "table-wrap")
_DROPPED = ("media", "supplementary-material", "boxed-text", "disp-formula", "tex-math", "fn")


def render_plain_text(jats: bytes, *, width: int | None = None, blank_lines: bool = True) -> str:
    """Return the title, abstract, body with its captions, acknowledgements and references.

    `width` hard-wraps the lines. Superscripts are flattened, as copying from a page does.
    """
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    article = etree.fromstring(jats, parser)
    etree.strip_elements(article, *_DROPPED, "object-id", "{*}annotation", with_tail=False)
    paragraphs = [_text(article.find("front/article-meta/title-group/article-title"))]
    for abstract in article.xpath("front/article-meta/abstract[not(@abstract-type)][1]"):
        etree.strip_elements(abstract, "label", with_tail=False)
        parts = [part for part in _paragraphs(abstract) if part.lower() != "abstract"]
        paragraphs += ["Abstract", *parts]
    for body in article.iterfind("body"):
        paragraphs += _paragraphs(body)
    for thanks in article.iterfind("back/ack"):
        paragraphs += ["Acknowledgements", *map(_text, thanks.iter("p"))]
    if references := article.findall("back//ref"):
        paragraphs.append("References")
        for number, reference in enumerate(references, 1):
            etree.strip_elements(reference, "label", with_tail=False)
            paragraphs.append(f"{number}. " + " ".join(" ".join(reference.itertext()).split()))
    if width:
        paragraphs = [textwrap.fill(text, width, break_long_words=False) for text in paragraphs]
    return ("\n\n" if blank_lines else "\n").join(filter(None, paragraphs)) + "\n"


def _text(element: etree._Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def _paragraphs(container: etree._Element) -> Iterator[str]:
    for child in container:
        if child.tag == "title":
            yield f"{_text(container.find('label'))} {_text(child)}".strip()
        elif child.tag in _FLOATS:
            yield _caption(child)
        elif child.tag == "p":
            captions = [_caption(inner) for inner in child.iter(*_FLOATS)]
            etree.strip_elements(child, *_FLOATS, "label", with_tail=False)
            for inner in child.iterdescendants("p"):
                inner.text, inner.tail = (
                    "\u2029" + (inner.text or ""),
                    "\u2029" + (inner.tail or ""),
                )
            for text in "".join(child.itertext()).split("\u2029"):
                yield " ".join(text.split())
            yield from captions
        elif child.tag not in ("label", "def-list"):
            yield from _paragraphs(child)


def _caption(element: etree._Element) -> str:
    label = _text(element.find("label")).rstrip(".:") or "Figure 1"
    return " ".join([f"{label}.", *map(_text, element.iterfind("caption/*"))])
