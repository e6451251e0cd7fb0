"""Find the title, headings and paragraphs of plain text and Markdown."""

import re
from collections.abc import Iterator

from corpus_tools.blocks import CITATION_MARK, HIDDEN, SENTENCE_END, Block, Role
from corpus_tools.headings import Matter, interpret
from corpus_tools.limits import check_text_length
from corpus_tools.notices import CAPTION
from corpus_tools.readers.lines import Line, content_lines
from corpus_tools.readers.wrapping import BULLET, Wrapping

_SAME_LENGTH = {
    "\r\n": " \n", "\r": "\n", "\u2028": "\n", "\u2029": "\n", "\x85": "\n", "\v": "\n", "\f": " ",
    "\xa0": " ", "\x00": " ", "\x1a": " ", "\ufeff": " ", CITATION_MARK: " ", HIDDEN: " ",
}  # fmt: skip
_REFERENCE = re.compile(
    r"(?:\[?\d{1,3}[.\])]?\s+)?[A-Z][\w'’-]{1,30},? (?:[A-Z]\.? ?){1,3}[,.:(]"
    r"(?s:.{0,400}?)(?:(?:19|20)\d\d; ?\d|\d\)?: ?\d+[–-]\d+\.)"
)
# Matched without spaces, since pasting scatters them through "R E S EARCH AR TIC L E".
_BANNER = (
    r"(?:original|research|review|short|brief|clinical|study|case|open|access|article|paper|report"
    r"|communication|investigation){1,5}$|.*(?:issn|doi:|vol\.\d|www\.|\.org)"
)
_MARKDOWN_HEADING = r"(?m)^(?:# +[^\W\d]|#{2,6} |\*\*[^*\n]{3,60}\*\* *$)"
_INNER_STOP = re.compile(r"\w\w\. ")
_LONGEST_HEADING = 200
_LONGEST_TITLE = 350


def read(text: str, *, is_markdown: bool = False) -> list[Block]:
    """Return blocks whose `start` indexes `text`."""
    check_text_length(len(text))
    for character, replacement in _SAME_LENGTH.items():
        text = text.replace(character, replacement)
    title = ""
    if is_markdown or (("# " in text or "**" in text) and re.search(_MARKDOWN_HEADING, text)):
        from corpus_tools.readers import markdown

        title = markdown.metadata_title(text)
        text = markdown.hide_markup(text)
    caseless = text.islower()
    text, lines = content_lines(text, caseless=caseless)
    if not lines:
        return []
    blocks = list(_blocks(text, Wrapping(text, lines, caseless=caseless)))
    return [Block(Role.TITLE, title), *blocks] if title else _with_title(blocks)


def _blocks(text: str, wrapping: Wrapping) -> Iterator[Block]:
    groups = list(wrapping.groups())
    legend_follows = False
    for group, following in zip(groups, [*groups[1:], []], strict=True):
        first = group[0]
        is_heading = bool(first.level or first.named)
        is_caption = bool(CAPTION.match(" ".join(line.text for line in group[:2])))
        if is_caption or (legend_follows and not is_heading):
            legend_follows = is_caption and len(group) == 1 and len(first.text) < 12
            continue
        legend_follows = False
        bullet = BULLET.match(text, first.start, first.end)
        start = bullet.end() if bullet else first.start
        if not is_heading and (_is_table(group) or _is_reference(text[start : group[-1].end])):
            continue
        if is_heading or (not bullet and _looks_like_heading(group, following, wrapping)):
            yield Block(Role.HEADING, "\n".join(line.text for line in group), first.level)
        else:
            paragraph = text[start : group[-1].end]
            if wrapping.is_presplit:
                paragraph = paragraph.replace("\n", SENTENCE_END)
            yield Block(Role.PARAGRAPH, paragraph, start=start)


def _is_reference(paragraph: str) -> bool:
    return len(paragraph) < 600 and bool(_REFERENCE.match(paragraph))


def _looks_like_heading(group: list[Line], following: list[Line], wrapping: Wrapping) -> bool:
    text = " ".join(line.text for line in group[:4])
    if not following or len(group) > 3 or len(text) > _LONGEST_HEADING:
        return False
    words = text.count(" ") + 1
    if text[-1] in ",;" or (text[-1] == ":" and words > 4):
        return False
    if group[-1].closed:
        is_question = text[-1] == "?" and wrapping.has_headings and following[-1].text[-1] != "?"
        return (is_question and ". " not in text) or (words < 12 and interpret(text).depth > 1)
    if wrapping.has_headings:
        return (words < 20 and len(group) == 1) or not _INNER_STOP.search(text)
    following_words = sum(line.text.count(" ") + 1 for line in following)
    return following[-1].closed and following_words >= max(12, 1.5 * words)


def _is_table(group: list[Line]) -> bool:
    """Tell rows of cells from prose, which ends as a sentence does or has several."""
    if group[-1].closed or group[0].text.count(". ") > 1:
        return False
    rows = sum("\t" in line.text or " | " in line.text or "   " in line.text for line in group)
    words = " ".join(line.text for line in group[:20]).split()
    numeric = len([word for word in words if not word[0].isalpha()])
    return (2 * rows > len(group) and numeric > 1) or 3 * numeric > 2 * len(words) > 4


def _is_banner(heading: str) -> bool:
    return bool(re.match(_BANNER, "".join(heading.lower().split())))


def _with_title(blocks: list[Block]) -> list[Block]:
    """Make the first block the title, if it is a heading or one line above the first section."""
    for _ in range(3):
        is_heading = len(blocks) > 2 and blocks[0].role is Role.HEADING
        if is_heading and _is_banner(blocks[0].text) and not interpret(blocks[0].text).standard:
            blocks = blocks[1:]
    if len(blocks) < 2:
        return blocks
    first, second = interpret(blocks[0].text[:_LONGEST_TITLE]), interpret(blocks[1].text[:100])
    if blocks[0].role is Role.HEADING:
        is_title = not (first.standard or first.matter or first.name.lower() == "summary")
    else:
        is_line = len(blocks[0].text) < _LONGEST_TITLE and blocks[1].role is Role.HEADING
        is_open = blocks[0].text[-1] not in ".:" and ". " not in first.name
        is_title = is_line and (is_open or second.matter is Matter.ABSTRACT)
    if not is_title:
        return blocks
    return [Block(Role.TITLE, blocks[0].text.removeprefix("Title:")), *blocks[1:]]
