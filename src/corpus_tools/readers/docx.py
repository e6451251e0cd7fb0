"""Word manuscripts, read as they would be with every tracked change accepted."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from lxml import etree

from corpus_tools.blocks import Block, Role, superscript
from corpus_tools.document import InputError
from corpus_tools.readers.part_names import names_a_part
from corpus_tools.readers.symbol_font import SYMBOL_FONT
from corpus_tools.readers.xml_tree import Element, parse_xml

MAX_PART_BYTES = 50_000_000

# Styles are known by name, which Word stores in English whatever its own language.
_TITLE_STYLE = re.compile(r"(?<!sub)(?<!short )(?<!running )(?<!section )title$")
_HEADING_STYLE = re.compile(r"heading ?(\d)")
_NOT_BODY_STYLE = re.compile(
    r"caption|legend|figure|table|bibliogr|reference|footnote|^toc|author|affiliation|keyword"
    r"|subtitle|source code|equation|^date$"
)
_NOT_BODY_TAGS = {"tbl", "txbxContent", "del", "moveFrom", "drawing", "pict", "object"}
_NOT_BODY_TAGS |= {"AlternateContent", "oMathPara", "pPr", "rt"}
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_PRIVATE_USE = re.compile(r"[\uf000-\uf0ff]+")
_BODY_OUTLINE_LEVEL = 9
_LONGEST_HEADING_WORDS = 20

Properties = dict[str, str]


class _Style(NamedTuple):
    name: str
    properties: Properties


class _Paragraph(NamedTuple):
    """`emphasis` holds what all of its text has, of "b" (bold) and "i" (italic)."""

    text: str
    style: str
    level: int
    size: int
    emphasis: frozenset[str]


def read(data: bytes) -> list[Block]:
    """Return the title, headings and paragraphs, without tables, captions, notes or comments."""
    document, style_sheet = _parts(data)
    styles = _styles(style_sheet)
    paragraphs = [
        paragraph
        for element in _descendants(document, "p")
        if (paragraph := _paragraph(element, styles)).text
    ]
    title = _title(paragraphs)
    blocks = (
        Block(Role.TITLE, paragraph.text) if paragraph is title else _block(paragraph)
        for paragraph in paragraphs
    )
    return [block for block in blocks if block]


def _parts(data: bytes) -> tuple[Element, Element]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            return _part(package, "document"), _part(package, "styles")
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError("is a truncated or corrupt Word file") from error


def _part(package: zipfile.ZipFile, name: str) -> Element:
    # Word for the web numbers its parts: word/document2.xml.
    pattern = re.compile(rf"word/{name}\d*\.xml")
    member = next((m for m in package.infolist() if pattern.fullmatch(m.filename)), None)
    if member is None:
        return etree.Element("absent")
    if member.file_size > MAX_PART_BYTES:
        raise InputError(f"expands past the limit of {MAX_PART_BYTES:,} bytes")
    with package.open(member) as stream:
        return parse_xml(stream.read(member.file_size))


def _local(name: object) -> str:
    """A name without its namespace, which differs between strict and transitional files."""
    return str(name).rpartition("}")[2]


def _attribute(element: Element, name: str, default: str = "") -> str:
    return next((value for key, value in element.items() if _local(key) == name), default)


def _properties(element: Element | None) -> Properties:
    settings = () if element is None else element.iterchildren("{*}*")
    return {_local(setting.tag): _attribute(setting, "val", "1") for setting in settings}


def _descendants(element: Element, tag: str) -> Iterator[Element]:
    for child in element:
        name = _local(child.tag)
        if name == tag:
            yield child
        elif name not in _NOT_BODY_TAGS:
            yield from _descendants(child, tag)


def _styles(sheet: Element) -> Callable[[str], _Style]:
    """Look a style up by its id, or the default one by "". Most of a sheet is never used."""
    declared = {_attribute(style, "styleId"): style for style in sheet.iterchildren("{*}style")}
    for style in list(declared.values()):
        if _attribute(style, "default") == "1" and _attribute(style, "type") == "paragraph":
            declared[""] = style

    @cache
    def look_up(style_id: str) -> _Style:
        if (style := declared.get(style_id)) is None:
            return _Style(style_id.lower(), {})
        properties: Properties = {}
        ancestor = style
        for _ in range(10):  # A damaged file may base a style on itself.
            own = _properties(ancestor.find("{*}pPr")) | _properties(ancestor.find("{*}rPr"))
            properties = own | properties
            if (ancestor := declared.get(_properties(ancestor).get("basedOn", "-"))) is None:
                break
        return _Style(_properties(style).get("name", style_id).lower(), properties)

    return look_up


def _paragraph(element: Element, styles: Callable[[str], _Style]) -> _Paragraph:
    own = _properties(element.find("{*}pPr"))
    style = styles(own.get("pStyle", ""))
    pieces: list[tuple[bool, str]] = []
    emphasis, size = {"b", "i"}, 0
    for run in _descendants(element, "r"):
        direct = _properties(run.find("{*}rPr"))
        inherited = styles(direct.get("rStyle", "-")).properties
        properties = style.properties | inherited | direct
        if _is_on(properties, "vanish"):
            continue
        text = "".join(map(_characters, run))
        raised = properties.get("vertAlign") == "superscript"
        pieces.append((raised, text))
        if not raised and any(map(str.isalpha, text)):
            emphasis = {key for key in emphasis if _is_on(properties, key)}
            size = max(size, _number(properties.get("sz", "")))
    text = "".join(superscript(text) if raised else text for raised, text in pieces).strip()
    if named := _HEADING_STYLE.search(style.name):
        level = int(named[1])
    else:
        outline = _number((style.properties | own).get("outlineLvl", str(_BODY_OUTLINE_LEVEL)))
        level = outline + 1 if outline < _BODY_OUTLINE_LEVEL else 0
    return _Paragraph(text, style.name, level, size, frozenset(emphasis))


def _characters(element: Element) -> str:
    name = _local(element.tag)
    if name == "t":
        return _PRIVATE_USE.sub(lambda found: found[0].translate(SYMBOL_FONT), element.text or "")
    if name == "sym" and re.fullmatch("[0-9A-Fa-f]{2,4}", code := _attribute(element, "char")):
        return SYMBOL_FONT.get(0xF000 + int(code[-2:], 16), "")
    return _CHARACTERS.get(name, "")


def _is_on(properties: Properties, name: str) -> bool:
    return properties.get(name, "0") not in ("0", "false", "off")


def _number(value: str) -> int:
    return int(value) if re.fullmatch("[0-9]{1,4}", value) else 0


def _title(paragraphs: list[_Paragraph]) -> _Paragraph | None:
    """The paragraph in a title style, or else the most prominent of the opening lines."""
    for paragraph in paragraphs[:20]:
        if _TITLE_STYLE.search(paragraph.style) and not _NOT_BODY_STYLE.search(paragraph.style):
            return paragraph
    opening = [
        paragraph
        for paragraph in takewhile(lambda p: not names_a_part(p.text), paragraphs[:5])
        if 3 <= len(paragraph.text.split()) <= 50
        and ("b" in paragraph.emphasis or paragraph.level or not paragraph.text.endswith("."))
    ]
    return max(opening, key=lambda p: (p.size, "b" in p.emphasis), default=None)


def _block(paragraph: _Paragraph) -> Block | None:
    text = paragraph.text
    short = len(text.split()) <= _LONGEST_HEADING_WORDS
    if paragraph.level and (short or not text.endswith(".")):
        return Block(Role.HEADING, text, paragraph.level)
    # Many authors make headings by hand, with bold or italic type or nothing at all.
    if short and (names_a_part(text) or (paragraph.emphasis and not text.endswith((".", ",")))):
        is_caption = _NOT_BODY_STYLE.search(paragraph.style) and not names_a_part(text)
        return None if is_caption else Block(Role.HEADING, text)
    if _NOT_BODY_STYLE.search(paragraph.style):
        return None
    return Block(Role.ABSTRACT if "abstract" in paragraph.style else Role.PARAGRAPH, text)
