"""Article pages saved from a browser, read by their structure rather than by their publisher."""

import re

from lxml import etree

from corpus_tools.blocks import Block, Role
from corpus_tools.document import InputError
from corpus_tools.parsing import decode
from corpus_tools.readers.html.article import article_blocks
from corpus_tools.readers.html.clutter import remove_clutter
from corpus_tools.readers.html.passages import passages
from corpus_tools.readers.xml_tree import Element

__all__ = ["read"]

MAX_TAGS = 1_000_000
_ALWAYS_CLOSED = (b"div", b"section", b"article", b"main", b"script")
_TITLE_METADATA = ("citation_title", "dc.title")
# A page saved as one file holds its pictures, which are longer than the parser allows.
_EMBEDDED_FILE = re.compile(rb";base64,[A-Za-z0-9+/=]+")
_INLINE_TAG = re.compile(r"</?(?:i|b|em|su[bp]|italic)>")


def read(data: bytes) -> list[Block]:
    """Return the title, the abstract and the running text with its headings."""
    root = _parse(data)
    metadata = {meta.get("name", "").lower(): meta.get("content", "") for meta in root.iter("meta")}
    declared = _INLINE_TAG.sub("", next(filter(None, map(metadata.get, _TITLE_METADATA)), ""))
    window_title = root.findtext(".//title", "")
    remove_clutter(root)
    blocks = article_blocks(list(passages(root)), declared)
    if not any(block.role is Role.TITLE for block in blocks):
        blocks.insert(0, Block(Role.TITLE, declared or window_title))
    return blocks


def _is_cut_short(page: bytes) -> bool:
    """A whole page may omit its last end tags, but then leaves nothing else open."""
    if b"<html" not in page or b"</html" in page or b"</body" in page:
        return False
    return any(page.count(b"<" + tag) > page.count(b"</" + tag) for tag in _ALWAYS_CLOSED) or (
        b"</p>" in page and not page.rstrip().endswith(b">")
    )


def _parse(data: bytes) -> Element:
    if data.count(b"<") > MAX_TAGS:
        raise InputError(f"has more HTML tags than the limit of {MAX_TAGS:,}")
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    page = decode(_EMBEDDED_FILE.sub(b"", data)).encode()
    if _is_cut_short(page.lower()):
        raise InputError("is a truncated web page; save it again once it has loaded")
    root = etree.fromstring(page, parser)
    # The parser mends every other fault, but drops the rest of the page after one of these.
    if fatal := parser.error_log.filter_from_fatals():
        if "depth" in fatal[0].message:
            raise InputError("is HTML nested deeper than the limit of 256 levels")
        raise InputError(f"is HTML that cannot be read to its end ({fatal[0].message.strip()})")
    if root is None:
        raise InputError("is a web page with no text")
    return root
