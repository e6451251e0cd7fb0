"""Local concepts: noun phrases that recur in one article and that the vocabulary lacks."""

import re
from functools import lru_cache

import numpy as np

from summarizer.concepts.model import LOCAL_PREFIX, Concept
from summarizer.concepts.spans import Spans
from summarizer.vocabulary.tokens import Indices, Mask, Tokens, extend_keys
from summarizer.vocabulary.words import WordClass, is_english, normal_form

_MAX_TERM_WORDS = 4
_LONG_TEXT_WORDS = 1500
# These terms get the generic type Quantitative Concept, as the statistics in MeSH have.
_STATISTIC = re.compile(
    r"standard_(deviation|error)|(hazard|odds?|risk|rate)_ratio|relative_risk|interquartile"
    r"|an[oc]+va|variance|regression|_variable$|^(t|chi_squared?|exact)_test|false_discovery"
)


def find_terms(tokens: Tokens, names: Spans, abbreviated: Spans) -> Spans:
    """Return recurring noun phrases, longest first, with one label for each distinct phrase.

    A term may contain whole `names` ("pain score"), but is none itself. It avoids `abbreviated`.
    """
    size = len(tokens)
    bound = tokens.hyphenated | names.continuing(size)
    may_begin, may_end, free = _roles(tokens, names, bound)
    free &= ~abbreviated.continuing(size)
    free[abbreviated.lasts] = False
    name_ends = np.full(size, -1)
    name_ends[names.firsts] = names.lasts
    min_count = 2 if size < _LONG_TEXT_WORDS else 3

    found, n_labels = [], 0
    for length in range(_MAX_TERM_WORDS, 0, -1):
        heads = may_end & free
        if length > 1:
            # "pain score" is no term where the text says "pain score change".
            heads[:-1] &= ~(tokens.joined[:-1] & heads[1:])
        else:
            heads &= tokens.classes == WordClass.NOUN
        lasts = np.flatnonzero(heads[length - 1 :]) + length - 1
        firsts = lasts - (length - 1)
        valid = may_begin[firsts] & (name_ends[firsts] != lasts)
        for step in range(length - 1):
            valid &= free[firsts + step] & tokens.joined[firsts + step]
        firsts, labels = _recurring(tokens, firsts[valid], length, min_count)
        found.append(Spans(firsts, firsts + length - 1, labels + n_labels))
        n_labels += len(valid)
        for step in range(length):
            free[firsts + step] = False
    return Spans.concatenate(found)


def local_concept(tokens: Tokens, first: int, last: int) -> Concept:
    """Return the concept that these words name. Its id is the same in every article."""
    name = tokens.text[tokens.starts[first] : tokens.ends[last]]
    opens_sentence = tokens.text[tokens.starts[first] - 1] == "\0"
    if opens_sentence and name[1:].islower() and is_english(tokens.words[first].lower()):
        name = name.lower()
    return _local_concept(name, tuple(tokens.words[first : last + 1]))


@lru_cache(maxsize=1 << 12)
def _local_concept(name: str, words: tuple[str, ...]) -> Concept:
    key = "_".join(map(normal_form, words))
    return Concept(LOCAL_PREFIX + key, name, ("T081",) if _STATISTIC.search(key) else ())


def _roles(tokens: Tokens, names: Spans, bound: Mask) -> tuple[Mask, Mask, Mask]:
    """Mark the words that may begin a term, end one, and be in one."""
    classes = tokens.classes
    bound_back = np.roll(bound, 1)
    inside = (classes >= WordClass.ADJECTIVE) | bound | bound_back
    may_begin = inside & ~bound_back & (classes != WordClass.NUMBER)
    is_code = (classes == WordClass.NUMBER) & bound_back & (np.roll(classes, 1) == WordClass.NOUN)
    may_end = (classes >= WordClass.GENERAL) | is_code
    return may_begin, may_end & ~bound, inside


def _recurring(
    tokens: Tokens, firsts: Indices, length: int, min_count: int
) -> tuple[Indices, Indices]:
    """Return the phrases that occur often enough, and a label that equal phrases share."""
    keys = tokens.keys[firsts]
    for step in range(1, length):
        keys = extend_keys(keys, tokens.keys[firsts + step])
    _, labels, counts = np.unique(keys, return_inverse=True, return_counts=True)
    frequent = counts[labels] >= min_count
    return firsts[frequent], labels[frequent]
