"""Read JATS, the XML of PubMed Central and most publishers."""

from collections.abc import Iterator

from lxml import etree

from corpus_tools.blocks import (
    CITATION_MARK,
    SENTENCE_END,
    Block,
    Record,
    Role,
    citation,
    superscript,
)
from corpus_tools.document import InputError, SectionKind
from corpus_tools.readers.xml_tree import Element, text_of
from corpus_tools.structure.headings import interpret

_NOT_PROSE = (
    "fig", "fig-group", "table-wrap", "table-wrap-group", "table", "array", "media", "graphic",
    "inline-graphic", "supplementary-material", "boxed-text", "disp-formula", "disp-formula-group",
    "chem-struct-wrap", "fn", "fn-group", "ref-list", "ack", "glossary", "def-list", "object-id",
    "label", "code", "preformat", "tex-math", "{*}annotation", "{*}annotation-xml",
)  # fmt: skip
_INLINE = ("xref", "sup", "break", "{*}msup")
_LOWER = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁽⁾", "0123456789-()")
_PARAGRAPH_BREAK = "\u2029"


def read_articles(root: Element) -> Iterator[Record]:
    """Yield an <article>, or each of those in a set or an OAI-PMH response."""
    articles = [root] if root.tag == "article" else list(root.iter("{*}article"))
    if not articles:
        name = root.tag.rpartition("}")[2]
        raise InputError(f"is XML with the root <{name}>, not JATS, BioC or PubMed XML")
    for article in articles:
        if article.tag != "article":
            namespace = article.tag.removesuffix("article")
            for element in article.iter(f"{namespace}*"):
                element.tag = element.tag.removeprefix(namespace)
        yield Record(article.findtext("front/article-meta/article-id", ""), _read(article))


def _read(article: Element) -> list[Block]:
    """Return the blocks of an <article>, without its sub-articles and lay summaries."""
    blocks = []
    title = article.find("front/article-meta/title-group/article-title")
    if title is not None:
        blocks.append(Block(Role.TITLE, text_of(flatten(title))))
    abstract = _authors_abstract(article)
    if abstract is not None:
        found = [block for block in _blocks(flatten(abstract), 0) if block.role is Role.PARAGRAPH]
        blocks += [block._replace(role=Role.ABSTRACT) for block in found]
    body = article.find("body")
    if body is not None:
        content = list(_blocks(flatten(body), 0))
        has_sections = any(block.role is Role.HEADING for block in content)
        if has_sections and not interpret(content[0].text[:100]).standard:
            blocks.append(Block(Role.HEADING, "", 1, kind=SectionKind.INTRODUCTION))
        blocks += content
    return blocks


def flatten(element: Element) -> Element:
    """Rewrite an element in place so that its text is its prose, with citations marked."""
    for formula in element.iter("disp-formula", "fig", "table-wrap"):
        formula.tail = " " + (formula.tail or "")
    etree.strip_elements(element, *_NOT_PROSE, with_tail=False)
    # In reverse, so that a link inside a superscript is marked before the superscript is raised.
    for inline in reversed(list(element.iter(*_INLINE))):
        tag = inline.tag
        if tag == "xref":
            target = inline.get("ref-type")
            if target == "bibr":
                _set_text(inline, citation(_lowered(inline).strip()))
            elif target in ("fn", "author-notes"):
                _set_text(inline, "")
        elif tag == "sup":
            _raise(inline)
        elif tag == "break":
            inline.text = " "
        elif len(inline) == 2:
            _raise(inline[1])
    return element


def _lowered(link: Element) -> str:
    if not len(link):
        return link.text or ""
    return text_of(link).translate(_LOWER)


def _raise(element: Element) -> None:
    text = text_of(element)
    if CITATION_MARK not in text:
        _set_text(element, superscript(text))
    elif not any(character.isalpha() for character in text):
        _set_text(element, CITATION_MARK)


def _set_text(element: Element, text: str) -> None:
    if len(element):
        del element[:]
    element.text = text


def _authors_abstract(article: Element) -> Element | None:
    abstracts = article.findall("front/article-meta/abstract")
    for wanted in (None, "abstract", "structured", "main", "summary"):
        for abstract in abstracts:
            if abstract.get("abstract-type") == wanted:
                return abstract
    return None


def _blocks(container: Element, level: int) -> Iterator[Block]:
    for child in container:
        if child.tag == "p":
            yield from (Block(Role.PARAGRAPH, text) for text in _paragraphs(child))
        elif child.tag == "sec":
            heading = _heading(child, level + 1)
            if heading.text or not level:
                yield heading
            yield from _blocks(child, level + 1)
        elif child.tag != "title":
            yield from _blocks(child, level)


def _heading(section: Element, level: int) -> Block:
    title = text_of(section.find("title")).strip()
    declared = interpret(section.get("sec-type", "").replace("|", " and ").replace("-", " "))
    kind = SectionKind.INTRODUCTION if declared.name == "intro" else declared.kind
    return Block(
        Role.HEADING, title or (declared.name if declared.matter else ""), level, kind=kind
    )


def _paragraphs(paragraph: Element) -> list[str]:
    """Return a paragraph's text, and that of each list item or quotation inside it."""
    for inner in paragraph.iterdescendants("p", "title"):
        inner.text = _PARAGRAPH_BREAK + (inner.text or "")
        inner.tail = _PARAGRAPH_BREAK + (inner.tail or "")
    texts = text_of(paragraph).split(_PARAGRAPH_BREAK)
    # A line feed in XML is only a space, never a wrapped line.
    tidy = (
        " ".join(text.split()) if "\n" in text or SENTENCE_END in text else text for text in texts
    )
    return [text for text in tidy if text and not text.isspace()]
