"""One word's normal form and part of speech.

Stored vocabularies hold hashes of normal forms, so a change to `normal_form`, or to which short
words the English lexicon has, needs a new format version.
"""

import re
import unicodedata
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path

import marisa_trie

DATA = Path(__file__).parent / "data"


class WordClass(IntEnum):
    """What a word can do in a term, from least to most."""

    FUNCTION = 0  # "of", "which"
    NUMBER = 1  # units too
    VERB = 2  # adverbs too
    VAGUE = 3  # "study", "significant": ends a term without joining it
    ADJECTIVE = 4
    GENERAL = 5  # "score": a noun that needs a modifier to be a term
    NOUN = 6


_GREEK = {
    ord(letter): name
    for letter, name in zip(
        "αβγδεζηθκλμσω",
        "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu sigma omega".split(),  # noqa: SIM905
        strict=True,
    )
}
_AMERICAN = {
    "aem": "em", "aesth": "esth", "paed": "ped", "aetio": "etio", "faec": "fec", "naec": "nec",
    "caes": "ces", "oede": "ede", "oeso": "eso", "oestr": "estr", "foet": "fet", "coeli": "celi",
    "rrhoe": "rrhe", "pnoe": "pne", "tumour": "tumor", "viour": "vior", "colour": "color",
    "labour": "labor", "odour": "odor", "isation": "ization", "omised": "omized", "sulph": "sulf",
    "fibre": "fiber", "centre": "center", "ageing": "aging", "analogue": "analog", "leuco": "leuko",
    "programme": "program", "signalling": "signaling", "counselling": "counseling",
}  # fmt: skip
_BRITISH = re.compile("|".join(_AMERICAN))
_IRREGULAR = {
    "mice": "mouse", "children": "child", "women": "woman", "feet": "foot", "teeth": "tooth",
    "nuclei": "nucleus", "stimuli": "stimulus", "loci": "locus", "fungi": "fungus",
    "larvae": "larva", "vertebrae": "vertebra", "indices": "index", "matrices": "matrix",
    "cortices": "cortex", "criteria": "criterion", "analyses": "analysis", "viruses": "virus",
    "sinuses": "sinus", "fetuses": "fetus", "metastases": "metastasis", "diagnoses": "diagnosis",
    "prostheses": "prosthesis", "testes": "testis", "thromboses": "thrombosis", "lenses": "lens",
    "stenoses": "stenosis", "psychoses": "psychosis", "hypotheses": "hypothesis", "gases": "gas",
    "mosquitoes": "mosquito", "niches": "niche", "calories": "calorie", "headaches": "headache",
    "aches": "ache",
}  # fmt: skip
# "Genetics" is not the plural of "genetic", but drug classes such as "diuretics" are plurals.
_PLURAL_ICS = re.compile(r"(biot|alges|uret|sthet|chot|cot|lept|lyt|emet|clin|top|metr|ist)ics$")
_SINGULAR_ENDINGS = ("ss", "us", "is", "species", "series", "diabetes", "pancreas", "bias", "lens")
_ADJECTIVE = re.compile(r"(...al|..ic|ous|ive|[ai]ble|less|ful|..ar|[ao]tory|wise|erior)$")


@lru_cache(maxsize=1 << 12)
def normal_form(word: str) -> str:
    """Fold case, accents, Greek letters, British spelling and plurals.

    An acronym keeps its capitals where, without them, it would be another word (ALL, AIDS, MS).
    """
    if not word.isascii():
        letters = unicodedata.normalize("NFKD", word)
        word = "".join(c for c in letters if not unicodedata.combining(c))
    lower = word.lower()
    if not word.isascii():
        lower = lower.translate(_GREEK)
    elif len(stem := word.removesuffix("s")) > 1 and stem.isupper():
        lower = stem.lower()
        if stem.isalpha() and (len(stem) == 2 or (len(stem) <= 5 and is_english(lower))):
            return stem
        if len(stem) <= 5:
            return lower
    return _singular(_BRITISH.sub(_american, lower))


@lru_cache(maxsize=1 << 12)
def word_class(word: str) -> WordClass:
    """Return the word's usual class, guessed from its shape where the lexicon lacks it."""
    if word[0].isdigit():
        is_code = len(word) > 2 and word[-2:].isupper() and word[-2:].isalpha()  # 6MWT, not 10mg
        return WordClass.NOUN if is_code else WordClass.NUMBER
    if len(word) == 1:
        return WordClass.FUNCTION
    lower = word.lower().replace("µ", "μ")  # the micro sign and the Greek letter
    known = _lexicon().get(lower)
    if word[1:] != lower[1:] and len(word) <= 5 and not (known and known[0][1]):
        # Two capitals that the article never defines are mostly initials or a state.
        return WordClass.NOUN if len(word) > 2 else WordClass.GENERAL
    if known:
        return WordClass(known[0][0])
    if len(word) == 2:
        return WordClass.GENERAL
    if lower.endswith(("ly", "ed", "ing", "ize", "izes")):
        return WordClass.VERB
    return WordClass.ADJECTIVE if _ADJECTIVE.search(lower) else WordClass.NOUN


def without_shouting(text: str) -> str:
    """Lower the case of a phrase written all in capitals, whose words are no acronyms."""
    is_shouted = text.isupper() and " " in text and len(text) > 8
    return text.lower() if is_shouted and len(text.lower()) == len(text) else text


def is_english(lower: str) -> bool:
    """Whether a word in lower case is everyday English, a unit or a person's name."""
    return lower in _lexicon()


def _american(british: re.Match[str]) -> str:
    return _AMERICAN[british[0]]


def _singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word[-1:] != "s" or len(word) < 4 or word.endswith(_SINGULAR_ENDINGS):
        return word
    if word.endswith("ics") and not _PLURAL_ICS.search(word):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


@cache
def _lexicon() -> marisa_trie.BytesTrie:
    """Map each word to two bytes: its class, and whether capitals leave the class unchanged."""
    return marisa_trie.BytesTrie().mmap(str(DATA / "english.marisa"))
