"""Sentences as arrays of stems, the form that all word statistics work on."""

import re
import zlib
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import Stemmer

from summarizer.incidence import Incidence

STOP_WORDS = frozenset(
    """a about above after again against al all almost along already also although always am among
    an and another any are as at be because been before being below between both but by can cannot
    could did do does done due during e each eg either et etc even ever every few for from further
    g had has have having he hence her here hers him his how however i ie if in indeed into is it
    its itself just less many may me might more moreover most much must my neither no none nor not
    now of off often on once one only onto or other others otherwise our ours out over own per
    rather same several she should since so some still such than that the their them themselves
    then there thereby therefore these they this those though through throughout thus to together
    too toward towards under until up upon us very via was we well were what when where whereas
    whether which while who whom whose why will with within without would yet you your
    """.split()  # noqa: SIM905
)
WORD = re.compile(r"[^\W_]+")
_STOP_BIT, _NUMBER_BIT = 1, 2
_REMEMBERED_RUNS = 2**16


def term_key(word: str) -> int:
    """Return a lower-case word's 32-bit key: its stem's checksum above two flag bits.

    Keys are the same in every process and release, since trained models store them.
    """
    flags = _STOP_BIT * (word in STOP_WORDS) + _NUMBER_BIT * word.isdigit()
    # A stemmer is cheap to make and unsafe to share between threads.
    stem = Stemmer.Stemmer("porter", 0).stemWord(word) if len(word) > 3 else word
    return zlib.crc32(stem.encode()) & ~3 | flags


class _PackedKeys(dict[bytes, bytes]):
    """The keys of each run between ASCII separators, so that most need no pattern search."""

    def __missing__(self, run: bytes) -> bytes:
        if len(self) >= _REMEMBERED_RUNS:
            self.clear()
        text = run.decode()
        words = [text] if run.isascii() else WORD.findall(text.lower())
        self[run] = packed = array("I", map(term_key, words)).tobytes()
        return packed


_PACKED_KEYS = _PackedKeys()
_FOLD_ASCII = bytes(c if c > 127 or chr(c).isalnum() else 32 for c in range(256)).lower()


def _pack(text: str) -> bytes:
    runs = text.encode(errors="replace").translate(_FOLD_ASCII).split()
    return b"".join(map(_PACKED_KEYS.__getitem__, runs))


def text_keys(text: str) -> list[int]:
    """Return the key of each word in `text`."""
    return array("I", _pack(text)).tolist()


def key_stream(texts: Iterable[str]) -> tuple[np.ndarray, np.ndarray]:
    """Return the keys of all the texts' words, and how many each text has."""
    rows = list(map(_pack, texts))
    return np.frombuffer(b"".join(rows), np.uint32), np.fromiter(map(len, rows), int) // 4


@dataclass(frozen=True)
class Terms:
    """Token t is the term `ids[t]`, whose key is `keys[ids[t]]`, in sentence `sentence[t]`."""

    keys: np.ndarray
    ids: np.ndarray
    sentence: np.ndarray
    lengths: np.ndarray

    @classmethod
    def of(cls, sentences: Sequence[str]) -> "Terms":
        tokens, lengths = key_stream(sentences)
        keys, ids = np.unique(tokens, return_inverse=True)
        return cls(keys, ids, np.repeat(np.arange(len(lengths)), lengths), lengths)

    @cached_property
    def is_stop(self) -> np.ndarray:
        return self.keys & _STOP_BIT > 0

    @cached_property
    def is_number(self) -> np.ndarray:
        return self.keys & _NUMBER_BIT > 0

    @cached_property
    def counts(self) -> Incidence:
        """How often each term occurs in each sentence."""
        return Incidence.count(self.sentence, self.ids, len(self.lengths), len(self.keys))

    @cached_property
    def idf(self) -> np.ndarray:
        """Each term's inverse sentence frequency in this article, 0 for a stop word."""
        spread = np.bincount(self.counts.item, minlength=len(self.keys))
        return np.log((len(self.lengths) + 1) / spread) * ~self.is_stop

    @cached_property
    def tfidf(self) -> Incidence:
        """Sentence vectors of unit length."""
        return self.counts.only(~self.is_stop).weighted(self.idf).normalized()
