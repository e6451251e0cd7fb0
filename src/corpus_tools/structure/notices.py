"""Recognise captions and labelled notices, which stand among the paragraphs but are no body."""

import re
from collections.abc import Iterable

from corpus_tools.blocks import SENTENCE_END, Block, Role
from corpus_tools.structure.headings import interpret

CAPTION = re.compile(
    r"\s*(?i:(?:supplementary |supplemental |appendix |extended data )?"
    r"(?:fig(?:ure)?\.?|table|scheme|video|box|additional file))[\s-]*(?:S?\d{1,3}|[IVX]{1,4}\b)"
    r"(?:\.\d{1,2})?(?:—[a-z ]{5,20}\d{1,2})?(?:\s*[.:|–—-](?!\d)|\s*$|\s+(?=[A-Z][a-z\d A-Z-]{3}))"
)
_STATEMENT = re.compile(
    r"\s*(?:(?i:key ?words?|index terms|abbreviations|funding|competing interests?"
    r"|conflicts? of interests?|acknowledge?ments?|author contributions)\s*[:—]"
    # The key under a table: "CI, confidence interval; SD, standard deviation."
    r"|(?:[A-Z][a-z]?[A-Z][\w-]{0,8}\s?[,:=]\s[^.,;:]{3,60}(?:;\s|\.?\s*$)){2,}+$"
    r"|©|Copyright\s*[:©\d])"
)
# These are a line or two long. Pasted text can run them into a paragraph of the body.
_SHORT_LABELS = (
    r"\s*(?i:key ?words?|index terms|doi|e-?mail|corresponding author|correspondence(?: to)?"
    r"|received|citation)"
)
_SHORT_NOTICE = re.compile(rf"{_SHORT_LABELS}(?::|\s*$)|\s*(?:Keywords\s+[A-Z]|https?://\S+\s*$)")
_KEYWORDS = re.compile(r"\s*(?i:key ?words?|index terms)\b")
_LONGEST_SHORT_NOTICE = 500


def without_notices(blocks: Iterable[Block]) -> list[Block]:
    """Drop titles, captions and labelled lines such as "Keywords: ..."."""
    kept: list[Block] = []
    after_label = False
    for block in blocks:
        is_short = len(block.text) < _LONGEST_SHORT_NOTICE
        is_value = after_label and is_short and not interpret(block.text).standard
        notice = is_short and _SHORT_NOTICE.match(block.text)
        after_label = bool(notice and notice.end() == len(block.text) and "/" not in block.text)
        if not (notice or is_value or block.role is Role.TITLE or _is_aside(block)):
            kept.append(block)
        elif kept and _KEYWORDS.match(block.text):
            kept[-1] = kept[-1]._replace(before_keywords=True)
    return kept


def _is_aside(block: Block) -> bool:
    if block.role is Role.HEADING and interpret(block.text).matter:
        return False
    # A corpus may give a whole body as one list of sentences.
    if SENTENCE_END in block.text:
        return False
    return bool(CAPTION.match(block.text) or _STATEMENT.match(block.text))
