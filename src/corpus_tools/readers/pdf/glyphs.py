"""The characters that a PDF's glyphs stand for, where the file says it badly or not at all."""

import re
import unicodedata

from corpus_tools.readers.symbol_font import SYMBOL_FONT

# PDFium reports a hyphen at a line's end as 2; other controls are glyphs with no known meaning.
LINE_END_HYPHEN = "\x02"
_MEANINGS = dict.fromkeys(range(1, 32)) | {2: "-", 9: " ", 0xAD: "-", 0xFFFE: "-"} | SYMBOL_FONT
_MATH_LETTER = re.compile("[\U0001d400-\U0001d7ff]")
_UNNAMED_IN_WORD = re.compile(r"\0(?:(?<=[A-Za-z].)|(?=[a-z]{2}))")
_BEFORE_DOUBLE_F = re.compile(
    r"\b(?:in|un|co|cut)?(?:e|di|su|o|a|bu|cu|sta|sti|tra|sca|ca|co|para)$", re.IGNORECASE
)
_AFTER_FL = re.compile(r"[aouy]|e[cx]|ict")


def legible(text: str) -> str:
    """Return text without control codes, surrogates and the alphabets kept for formulas."""
    text = text.translate(_MEANINGS).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return _MATH_LETTER.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)


def spell_ligatures(text: str) -> str:
    """Fill in the ligatures that some browsers leave unnamed, as English spelling requires."""
    return _UNNAMED_IN_WORD.sub(_ligature, text).replace("\0", "") if "\0" in text else text


def _ligature(glyph: re.Match[str]) -> str:
    text, at = glyph.string, glyph.start()
    if _BEFORE_DOUBLE_F.search(text[max(0, at - 10) : at]):
        return "ffi" if text[at + 1 : at + 2] in ("c", "n", "x") else "ff"
    return "fl" if _AFTER_FL.match(text, at + 1) else "fi"
