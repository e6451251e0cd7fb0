"""Article pages saved from a browser, read by their structure rather than by their publisher."""

import re

from lxml import etree

from corpus_tools.blocks import Block, Role
from corpus_tools.document import InputError
from corpus_tools.parsing import decode
from corpus_tools.readers.html.article import article_blocks
from corpus_tools.readers.html.clutter import Element, remove_clutter
from corpus_tools.readers.html.passages import passages

__all__ = ["read"]

MAX_TAGS = 1_000_000
_TITLE_METADATA = ("citation_title", "dc.title")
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


def _parse(data: bytes) -> Element:
    if data.count(b"<") > MAX_TAGS:
        raise InputError(f"has more HTML tags than the limit of {MAX_TAGS:,}")
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(decode(data).encode(), parser)
    # The parser mends every other fault, but drops the rest of the page after one of these.
    if fatal := parser.error_log.filter_from_fatals():
        if "depth" in fatal[0].message:
            raise InputError("is HTML nested deeper than the limit of 256 levels")
        raise InputError(f"is HTML that cannot be read to its end ({fatal[0].message.strip()})")
    if root is None:
        raise InputError("is a web page with no text")
    return root
