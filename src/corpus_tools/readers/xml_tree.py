"""Parse XML without reading anything outside it."""

from html.entities import html5
from typing import TypeAlias

from lxml import etree

from corpus_tools.document import InputError
from corpus_tools.limits import MAX_NODES, check_node_count

Element: TypeAlias = etree._Element


def parse_xml(data: bytes) -> Element:
    """Return the root. libxml2 bounds nesting at 256 levels, and entities are never expanded."""
    if len(data) > MAX_NODES:
        check_node_count(data.count(b"<") + data.count(b"&"))
    parser = etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        cause = " ".join(str(error.msg).split())
        if "depth" in cause:
            raise InputError("is XML nested deeper than the limit of 256 levels") from None
        raise InputError(f"is truncated or corrupt XML ({cause[:200]})") from None
    _spell_entities(root)
    return root


def text_of(element: Element | None) -> str:
    """Return all the text inside an element."""
    if element is None:
        return ""
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def _spell_entities(root: Element) -> None:
    """Replace names such as &ndash;, which publishers' DTDs define as HTML does."""
    for entity in list(root.iter(etree.Entity)):
        stand_in = etree.Element("entity")
        stand_in.text, stand_in.tail = html5.get(f"{entity.name};", ""), entity.tail
        entity.getparent().replace(entity, stand_in)
