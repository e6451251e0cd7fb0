"""Find the title, headings and paragraphs of plain text and Markdown."""

import re
from collections.abc import Iterator

from corpus_tools.blocks import CITATION_MARK, HIDDEN, SENTENCE_END, Block, Role
from corpus_tools.limits import check_text_length
from corpus_tools.readers.floats import without_floats
from corpus_tools.readers.lines import Line, content_lines
from corpus_tools.readers.title import split_title, with_title
from corpus_tools.readers.wrapping import BULLET, ITEM, Wrapping
from corpus_tools.structure.headings import interpret
from corpus_tools.structure.notices import CAPTION

_SAME_LENGTH = {
    "\r\n": " \n", "\r": "\n", "\u2028": "\n", "\u2029": "\n", "\x85": "\n", "\v": "\n", "\f": " ",
    "\xa0": " ", "\x00": " ", "\x1a": " ", "\ufeff": " ", CITATION_MARK: " ", HIDDEN: " ",
}  # fmt: skip
_REFERENCE = re.compile(
    r"(?:\[?\d{1,3}[.\])]?\s+)?[A-Z][\w'’-]{1,30},? (?:[A-Z]\.? ?){1,3}[,.:(]"
    r"(?s:.{0,400}?)(?:(?:19|20)\d\d; ?\d|\d\)?: ?\d+[–-]\d+\.)"
)
_MARKDOWN_HEADING = r"(?m)^(?:# +[^\W\d]|#{2,6} |\*\*[^*\n]{3,60}\*\* *$)"
_INNER_STOP = re.compile(r"\w\w\. ")
_LONGEST_HEADING = 200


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
    if not title:
        title, lines = split_title(lines)
    wrapping = Wrapping(text, lines, caseless=caseless)
    if wrapping.is_wrapped and not (wrapping.is_exact or caseless):
        text, wrapping.lines = without_floats(text, wrapping)
    blocks = list(_blocks(text, wrapping)) if wrapping.lines else []
    return [Block(Role.TITLE, title), *blocks] if title else with_title(blocks)


def _blocks(text: str, wrapping: Wrapping) -> Iterator[Block]:
    groups = list(wrapping.groups())
    legend_follows = in_list = opens_section = False
    for group, following in zip(groups, [*groups[1:], []], strict=True):
        first = group[0]
        is_heading = bool(first.level or first.named)
        is_caption = bool(CAPTION.match(" ".join(line.text for line in group[:2])))
        if is_caption or (legend_follows and not is_heading):
            is_label = is_caption and len(group) == 1 and len(first.text) < 12
            legend_follows = is_label and not wrapping.is_presplit
            continue
        legend_follows = False
        bullet = BULLET.match(text, first.start, first.end)
        start = bullet.end() if bullet else first.start
        if not is_heading and (_is_table(group) or _is_reference(text[start : group[-1].end])):
            continue
        is_item = bool(bullet or (in_list and ITEM.match(first.text)))
        fills_section = opens_section and any(line.named for line in following[:1])
        if not (is_heading or is_item or (fills_section and first.text.count(" ") > 1)):
            is_heading = _looks_like_heading(group, following, wrapping)
        opens_section = first.named and interpret(first.text).standard
        in_list = not is_heading and (is_item or group[-1].text[-1] == ":")
        if is_heading:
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
    is_lead_in = words > 4 or (words > 2 and ITEM.match(following[0].text))
    if text[-1] in ",;" or (text[-1] == ":" and is_lead_in):
        return False
    if wrapping.starts_lower(group[0]) and not wrapping.has_headings:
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
