"""Removal of what surrounds an article's text: menus, figures, tables, notes and widgets."""

import re
from collections import Counter

from lxml import etree

from corpus_tools.readers.xml_tree import Element
from corpus_tools.structure.headings import Matter, interpret

_NEVER_TEXT = (
    *("head", "script", "style", "noscript", "template", "svg", "iframe", "object", "video"),
    *("audio", "canvas", "select", "textarea", "annotation", "annotation-xml"),
    "mjx-assistive-mml",
)
_CLUTTER_TAGS = {"nav", "aside", "footer", "figure", "figcaption", "table", "dialog", "pre", "form"}
_CLUTTER_ROLES = {"navigation", "complementary", "contentinfo", "dialog", "tooltip", "figure"}
_CLUTTER_ROLES |= {"doc-footnote", "doc-endnotes", "doc-bibliography", "doc-acknowledgments"}
_CLUTTER_WORDS = re.compile(
    r"\b(fig|figs|figures?|caption|legend|tables?|tblwrap|tablewrap|footnotes?|fn|ref list"
    r"|references|bibliography|sidebar|related|recommended|article recommendations"
    r"|comments?|cookies?|advert\w*|share"
    r"|social|modal|menu|nav|footer|affiliations?|aff|copyright|licen[sc]e|permissions|kwd"
    r"|keywords?|(supplementary|supplemental) materials?|supp info|ack|acknowledge?ments?"
    r"|sub article|peer review|executive summary|digest|teaser|highlights|graphical"
    r"|plain language|disp formula|equation|boxed text)\b"
)
_OVERLAY_WORDS = re.compile(
    r"\b(tooltip|popover|popup|ref overlay|off screen|sr only|visually ?hidden|screen reader)\b"
)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_HIDDEN = re.compile(r"display\s*:\s*none")

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
BLOCKS = HEADINGS | {
    *("html", "body", "main", "article", "section", "header", "div", "p", "ul", "ol", "li", "dl"),
    *("dt", "dd", "blockquote", "details", "summary", "center", "address", "hr", "tr", "td"),
    *_CLUTTER_TAGS,
}


def names_of(element: Element) -> str:
    """The lower-case words of an element's class and id, where authors say what it is for."""
    identifier = element.get("id", "")
    words = _WORD.findall(identifier)
    # A long id is usually made from a heading's words, which say nothing of its purpose.
    words = words if len(words) <= 2 else []
    return " ".join(_WORD.findall(element.get("class", "")) + words).lower()


def remove_clutter(root: Element) -> None:
    """Empty the clutter in place, but never a wrapper that holds most of the page's prose."""
    etree.strip_elements(root, *_NEVER_TEXT, with_tail=False)
    prose = _prose_lengths(root)
    pending = list(root)
    while pending:
        element = pending.pop()
        if prose[element] <= 0.5 * prose[root] and _is_clutter(element):
            element.clear(keep_tail=True)
            element.tag = "span"  # A sentence may go on after a figure.
        else:
            pending += element


def _prose_lengths(root: Element) -> Counter[Element]:
    """How many characters of long, unbroken text each element holds."""
    lengths: Counter[Element] = Counter()
    for element in reversed(list(root.iter())):
        text, tail = len((element.text or "").strip()), len((element.tail or "").strip())
        lengths[element] += text if text >= 60 else 0
        if (parent := element.getparent()) is not None:
            lengths[parent] += lengths[element] + (tail if tail >= 60 else 0)
    return lengths


def _is_clutter(element: Element) -> bool:
    if element.tag in _CLUTTER_TAGS or element.get("role") in _CLUTTER_ROLES:
        return True
    if element.tag == "math":
        return element.get("display") == "block"
    names = names_of(element)
    if element.tag in HEADINGS or element.tag == "a":
        return False
    if element.tag in BLOCKS:
        is_named = _CLUTTER_WORDS.search(names) or _OVERLAY_WORDS.search(names)
        return bool(is_named) and not _is_section(element)
    # Hidden blocks are often folded sections, but hidden phrases are pop-ups.
    hidden = element.get("hidden") is not None or _HIDDEN.search(element.get("style", ""))
    return bool(hidden or _OVERLAY_WORDS.search(names) or "caption" in names)


def _is_section(element: Element) -> bool:
    """A section may have a class such as "nav-target", or an id such as "social-support"."""
    heading = next(element.iter(*HEADINGS), None)
    meaning = interpret("" if heading is None else "".join(heading.itertext()))
    if meaning.matter:
        return meaning.matter is Matter.ABSTRACT
    slug = "-".join(meaning.name.lower().split())
    has_own_name = element.get("id") == slug and not _CLUTTER_WORDS.fullmatch(slug)
    return meaning.standard or has_own_name
