"""Find the sentences of a biomedical paragraph."""

import re

from corpus_tools.blocks import CITATION_MARK, HIDDEN, SENTENCE_END


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These introduce something, so they never end a sentence.
_LEADING = _words(
    "e.g eg i.e ie cf vs viz approx fig figs suppl supp eq eqs eqn dr drs prof mr mrs messrs"
    " st mt ste dept univ natl incl pv cv var subsp ssp bv syn resp v.s c.f"
)
_BEFORE_NUMBER = _words(
    "no nos nr cat ref refs vol p pp ca c ch chap sect sec tab ver v ed exp expt art lot acc app"
    " jan feb mar apr jun jul aug sep sept oct nov dec max av avg chr pos rs reg prod est"
)
# These end a sentence only if what follows clearly starts one.
_NAME_PARTS = _words("inc ltd co corp jr sr bros calif ph.d m.d gen lab labs")
_TRAILING = _words(
    "al etc sp spp min max sec hr hrs wk wks mo yr yrs wt vol conc temp mol ca no ref refs nov"
    " ed eds pers comm unpubl obs exp ext int viz resp diam sq cm mm ml mg kg lb oz ft tab"
)
_ABBREVIATIONS = _LEADING | _NAME_PARTS | _TRAILING
_OPENERS = _words(
    "a after all also although among an as at because before both but by data each finally first"
    " for from further furthermore given he hence here however if in it its many moreover most"
    " no of on one only other our overall patients participants second several she since so some"
    " such that the their then there therefore these they this those three thus to two under"
    " using we what when whereas while with"
)
_CASELESS_OPENERS = _words("we the this these however however, there it they our thus, therefore,")
_GOES_ON = _words("and or of in to for with was were is are the at on as by from that which than")
# A single letter after one of these is a name of its own, not an initial.
_LABELS = _words(
    "vitamin group table figure appendix type hepatitis protein factor panel arm phase class grade"
    " study site cohort part model experiment complex cyclin influenza stage"
)
_BEFORE_NAME = _words("by from to with and dr drs prof professor thank of")
_EPITHET = re.compile(
    r"(?:coli|pylori|[a-z]{2,}(?:us|ae|is|ans|ens|ii|um|osa|ica|ata|ana|ile|ster|enes|ia))\b"
)
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.-?)+[^\W\d_]")
_ENUMERATOR = re.compile(r"\s*(?:\d{1,2}(?:\.\d{1,2})*|[ivx]{1,4}|[a-hA-H])")
_CANDIDATE = re.compile(
    # Most full stops follow a long word, a number or a bracket, and so end no abbreviation.
    rf"[.!?](?P<plain>(?<=[a-z]{{7}}.)|(?<=[^\s.][\d)%{CITATION_MARK}{HIDDEN}].))?"
    rf"""(?P<tail>["'”’)\]{HIDDEN}]*+(?:\s?{CITATION_MARK}{HIDDEN}*+)?)"""
    # The space can be missing, as in "in Table 2.Figure 1 shows".
    rf"(?:\s[\s{HIDDEN}]*+|(?:(?<=[a-z]{{3}}\.)|(?<=[\d)%]\.)|(?<=[{CITATION_MARK}{HIDDEN}]))"
    r"(?=[A-Z][a-z]{1,20},?\s))"
    r"""(?=(?P<opening>["'“‘(\[]{0,3})(?P<next>\S{1,24}))"""
)
_PRESPLIT = re.compile(rf"[^{SENTENCE_END}]+")
_BLANK = f" \n\t\f\r\xa0{HIDDEN}"
_AFTER_WORD = f",.;:){CITATION_MARK}{HIDDEN}"
_PARENTHESIS_REACH = 200


def sentence_spans(text: str, *, caseless: bool = False) -> list[tuple[int, int]]:
    """Return each sentence's start and end. `caseless` is for lower-cased text."""
    if SENTENCE_END in text:
        spans = [line.span() for line in _PRESPLIT.finditer(text)]
        return [span for start, end in spans if (span := _trimmed(text, start, end))]
    spans = []
    start = len(text) - len(text.lstrip().lstrip(_BLANK))
    for candidate in _CANDIDATE.finditer(text):
        if _is_boundary(text, start, candidate, caseless):
            spans.append((start, candidate.end("tail")))
            start = candidate.end()
    if last := _trimmed(text, start, len(text)):
        spans.append(last)
    return spans


def _trimmed(text: str, start: int, end: int) -> tuple[int, int] | None:
    piece = text[start:end].rstrip()
    content = piece.lstrip().lstrip(_BLANK)
    return (start + len(piece) - len(content), start + len(piece)) if content else None


def _is_boundary(text: str, start: int, candidate: re.Match[str], caseless: bool) -> bool:
    stop = candidate.start()
    plain, tail, opening, following = candidate.groups()
    if following[0] in ",;:.)]=" or _in_parentheses(text, start, candidate.end("tail")):
        return False
    if plain is not None and following[0].isupper() and stop - start > 7:
        return True
    before = text[max(start, stop - 48) : stop].split()
    if not before or (stop - start < 8 and _ENUMERATOR.fullmatch(text, start, stop)):
        return False
    word = before[-1].strip(HIDDEN).rpartition("(")[2].lstrip("[\"'“‘")
    if text[stop] != "." or tail[:1] in (")", "]"):
        return caseless or not following.islower()
    if caseless:
        return _ends_caseless(word, before, following)
    if word.isupper() and word.isalpha() and len(word) > 1 and word not in ("FIG", "DR", "NO"):
        return not (following.isalpha() and following.islower())
    if following[0].isupper():
        return _ends_before_capital(word, before, opening, following)
    key = word.lower()
    if key in _ABBREVIATIONS or _DOTTED.fullmatch(word):
        # "et al. [4] mTOR" goes on, while "5 min. mRNA" does not.
        is_symbol = following[0].islower() and not following.islower() and not opening
        return is_symbol and key not in _LEADING and key != "al"
    if following[0].isdigit() or following[0] == "#":
        return key not in _BEFORE_NUMBER or word == "C"
    if opening == "(" and following[1:] == ")":
        return True
    if following[0].islower() and following.rstrip(_AFTER_WORD).isalpha() and following.islower():
        return len(word) > 4 and word.islower() and word[-1] != "." and following not in _GOES_ON
    is_genus = len(word) == 1 or (len(word) == 2 and word.istitle())
    return not (is_genus and following[0].isascii() and following[:4].islower())


def _ends_before_capital(word: str, before: list[str], opening: str, following: str) -> bool:
    key = word.lower()
    if key in _LEADING:
        return word.isupper() and len(word) > 1 and _is_opener(following)
    if len(word) == 1 and word.isupper():
        return _is_opener(following) or not _is_initial(before, following)
    if key in _NAME_PARTS or (word[:1].isupper() and _DOTTED.fullmatch(word)):
        return _is_opener(following) or (word.isupper() and word.isalpha())
    if key in _BEFORE_NUMBER and not following.isalpha() and key in ("no", "nos", "cat", "ref"):
        return _is_opener(following) or word.isupper()
    return not (opening == "(" and (key in _ABBREVIATIONS or _DOTTED.fullmatch(word)))


def _is_opener(following: str) -> bool:
    return following.rstrip(",").lower() in _OPENERS


def _is_initial(before: list[str], following: str) -> bool:
    """Tell "a gift from J. Smith" from "vitamin D. Calcium"."""
    if len(before) == 1 or before[-1][0] == "(" or (len(following) == 2 and following[1] == "."):
        return True
    previous = before[-2].lstrip("(")
    if any(len(word.rstrip(",")) == 1 and word.isupper() for word in before[-3:-1]):
        return False
    if previous.lower().rstrip(".") in _BEFORE_NAME or previous.endswith((".", ",", ";")):
        return True
    is_name = previous.istitle() and previous.lower() not in _LABELS
    return is_name and following[1:2].islower()


def _ends_caseless(word: str, before: list[str], following: str) -> bool:
    if word in _LEADING or _DOTTED.fullmatch(word) or word in _NAME_PARTS or word in _TRAILING:
        return word not in _LEADING and following in _CASELESS_OPENERS
    if following[0].isdigit():
        return word not in _BEFORE_NUMBER
    if len(word) == 1 and word.isalpha():
        is_label = len(before) > 1 and before[-2] in _LABELS
        spelled_out = len(following) == 1 and following != "a"
        if spelled_out or (len(before) > 2 and before[-2] == "." and len(before[-3]) == 1):
            return False
        return is_label or following.rstrip(",") in _OPENERS or not _EPITHET.match(following)
    return True


def _in_parentheses(text: str, start: int, position: int) -> bool:
    reach = position - _PARENTHESIS_REACH
    opened = text.rfind("(", reach if reach > start else start, position)
    if opened < 0 or text.find(")", opened, position) >= 0:
        return False
    closed = text.find(")", position, position + _PARENTHESIS_REACH)
    return closed >= 0 and text.find("(", position, closed) < 0
