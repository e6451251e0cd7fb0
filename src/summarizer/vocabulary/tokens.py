"""Text as arrays of words, and phrases as 64-bit keys. Names and articles both go through here."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from summarizer.vocabulary.words import normal_form, word_class

Keys = NDArray[np.uint64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

MAX_NAME_WORDS = 8

# Kinds of character. Summed over the gap between two words, they say how the words are joined.
_SPACE, _HYPHEN, _BREAK, _LETTER = 0, 1, 4, 5
_REMEMBERED_WORDS = 1 << 16
_CLASS_BITS = np.uint64(7)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, slots=True)
class Tokens:
    """The words of several texts. `starts` and `ends` index `text`, which joins them all.

    `joined[i]` says that a phrase may run on from word i to the next; `hyphenated[i]` that the two
    are parts of one compound. Text j begins at character `offsets[j]`. `distinct` holds the
    different keys, sorted, and each word's place among them.
    """

    text: str
    offsets: Indices
    words: list[str]
    starts: Indices
    ends: Indices
    keys: Keys
    distinct: tuple[Keys, Indices]
    classes: NDArray[np.uint8]
    joined: Mask
    hyphenated: Mask

    def __len__(self) -> int:
        return len(self.words)

    def text_index(self, words: Indices) -> Indices:
        """Return the index of the text that each of these words stands in."""
        return np.searchsorted(self.offsets, self.starts[words], side="right") - 1


def tokenize(texts: Sequence[str]) -> Tokens:
    """Split texts into runs of letters and digits. A possessive 's stays with its word."""
    text = "\0".join(texts) + "\0\0\0"
    offsets = np.cumsum([0, *map(len, texts)])[:-1] + np.arange(len(texts))
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    kinds = _character_kinds(codes)
    is_letter = kinds == _LETTER
    edges = np.flatnonzero(is_letter != np.roll(is_letter, 1))
    starts, ends = edges[::2], edges[1::2]

    possessives = _possessives(codes, kinds, starts, ends)
    if len(possessives):
        is_letter[starts[possessives]] = False
        ends[possessives - 1] = ends[possessives]
        starts, ends = np.delete(starts, possessives), np.delete(ends, possessives)

    words = np.maximum(codes * is_letter, ord(" ")).tobytes().decode("utf-32-le").split()
    packed = np.fromiter(map(_DESCRIPTIONS.__getitem__, words), np.int64, len(words))
    described = packed.view(np.uint64)
    classes = (described & _CLASS_BITS).astype(np.uint8)
    joined, hyphenated = _joints(codes, kinds, starts, ends)
    keys = described | _CLASS_BITS
    distinct = np.unique(keys, return_inverse=True)
    return Tokens(text, offsets, words, starts, ends, keys, distinct, classes, joined, hyphenated)


def extend_keys(phrases: Keys, words: Keys) -> Keys:
    """Return the keys of phrases that are one word longer. A word's key is its own phrase's."""
    return (phrases ^ (phrases >> np.uint64(29))) * _MULTIPLIER + words


def name_keys(names: Sequence[str]) -> tuple[Keys, Keys]:
    """Return each name's key, and the keys of all the names' shorter beginnings.

    The key is 0 for a name that running text cannot match: too long, or broken by punctuation.
    """
    tokens = tokenize(names)
    first = np.searchsorted(tokens.starts, tokens.offsets)
    lengths = np.diff(first, append=len(tokens))
    breaks = np.bincount(tokens.text_index(np.flatnonzero(~tokens.joined)), minlength=len(names))
    growing = np.flatnonzero((breaks == 1) & (lengths <= MAX_NAME_WORDS))
    keys = np.zeros(len(names), np.uint64)
    keys[growing] = tokens.keys[first[growing]]
    beginnings = [keys[:0]]
    for length in range(1, lengths[growing].max(initial=0)):
        growing = growing[lengths[growing] > length]
        beginnings.append(keys[growing])
        keys[growing] = extend_keys(keys[growing], tokens.keys[first[growing] + length])
    return keys, sorted_distinct(np.concatenate(beginnings))


def sorted_distinct(values: np.ndarray) -> np.ndarray:
    """Return what np.unique does, which for integers is slower and imports numpy.ma."""
    ordered = np.sort(values)
    return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])


class _Descriptions(dict[str, int]):
    """Each word's hashed normal form, with its class in the lowest bits.

    A hit costs half of what it does in an lru_cache, and there is one for every word.
    """

    def __missing__(self, word: str) -> int:
        if len(self) >= _REMEMBERED_WORDS:
            self.clear()
        digest = blake2b(normal_form(word).encode(), digest_size=8).digest()
        self[word] = packed = int.from_bytes(digest, "little", signed=True) & ~7 | word_class(word)
        return packed


_DESCRIPTIONS = _Descriptions()


def _character_kind(character: str) -> int:
    if character.isalnum() or "\u0300" <= character <= "\u036f":
        return _LETTER
    if character in "-‐‑–'’′+\xad":
        return _HYPHEN
    return _SPACE if character.isspace() else _BREAK


_BYTE_KINDS = bytes(_character_kind(chr(code)) for code in range(256))


def _character_kinds(codes: NDArray[np.uint32]) -> NDArray[np.uint8]:
    kinds = np.frombuffer(bytearray(codes.astype(np.uint8)).translate(_BYTE_KINDS), np.uint8)
    others = np.flatnonzero(codes > 255)
    kinds[others] = [_character_kind(chr(code)) for code in codes[others].tolist()]
    return kinds


def _possessives(
    codes: NDArray[np.uint32], kinds: NDArray[np.uint8], starts: Indices, ends: Indices
) -> Indices:
    """Return the words that are the s of "Crohn's", or of "crohn 's" in a tokenized corpus."""
    before = codes[starts[1:] - 1]
    found = np.flatnonzero((before == ord("'")) | (before == ord("’"))) + 1
    first = starts[found]
    is_s = (ends[found] - first == 1) & (codes[first] == ord("s"))
    return found[is_s & (first - ends[found - 1] <= 2) & (kinds[first - 2] != _BREAK)]


def _joints(
    codes: NDArray[np.uint32], kinds: NDArray[np.uint8], starts: Indices, ends: Indices
) -> tuple[Mask, Mask]:
    """Return which words run on into the next, and which of those are hyphenated to it."""
    widths = np.append(starts[1:], len(codes))[: len(ends)] - ends
    gap = kinds[ends] + kinds[ends + 1] * (widths > 1) + kinds[ends + 2] * (widths > 2)
    after = codes[ends]
    is_digit = (codes[ends - 1] - ord("0") < 10) & (codes[ends + 1] - ord("0") < 10)
    in_number = is_digit & ((after == ord(".")) | (after == ord(",")))  # 2,4-dinitrophenol
    initial = (ends - starts == 1) & (after == ord(".")) & (gap == _BREAK)  # E. coli
    joined = (widths <= 3) & ((gap < _BREAK) | in_number | initial)
    return joined, joined & ((widths == 1) & (gap > _SPACE))
