"""ROUGE-1, -2, -Lsum and -SU4 (Lin, 2004), with stemming.

The first three equal `rouge-score`'s, and SU4 counts as the Perl script does. A text is a string
with one sentence to a line, or a sequence of sentences.
"""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

MEASURES = ("rouge1", "rouge2", "rougeLsum", "rougeSU4")
_WORD = re.compile(r"[a-z0-9]+")
_SKIP_DISTANCES = range(1, 6)
# The stemmer is slow, and every suffix that it acts on ends in one of these.
_PORTER_ENDINGS = (
    "s", "e", "y", "i", "ed", "ing", "al", "ful", "ll", "er", "ator", "ion", "ism", "ic",
    "nt", "ou",
)  # fmt: skip


class Score(NamedTuple):
    """One measure's values, each from 0 to 1."""

    recall: float
    precision: float
    f1: float


def rouge(summary: str | Sequence[str], reference: str | Sequence[str]) -> dict[str, Score]:
    """Score a summary on each of `MEASURES`. To score several, keep a `Reference`."""
    return Reference(reference).score(summary)


def tokenize(text: str) -> list[str]:
    """Return the lower-case stems that ROUGE compares."""
    return list(map(_stem, _WORD.findall(text.lower())))


class Reference:
    """A reference summary, prepared once for any number of comparisons."""

    def __init__(self, text: str | Sequence[str]) -> None:
        sentences = _tokenize_sentences(text)
        self.tokens = list(chain.from_iterable(sentences))
        self.unigrams = Counter(self.tokens)
        self.bigrams = Counter(pairwise(self.tokens))
        self._skip_units = Counter(_skip_units(self.tokens))
        self._subsequences = _SubsequenceMatcher(sentences)

    def score(self, summary: str | Sequence[str]) -> dict[str, Score]:
        """Score a summary on each of `MEASURES`."""
        sentences = _tokenize_sentences(summary)
        tokens = list(chain.from_iterable(sentences))
        size = len(tokens)
        n_skip_units = sum(max(size - distance, 0) for distance in (1, *_SKIP_DISTANCES))
        in_sequence = self._subsequences.matched_tokens(sentences)
        return {
            "rouge1": _compare(tokens, size, self.unigrams),
            "rouge2": _compare(pairwise(tokens), size - 1, self.bigrams),
            "rougeLsum": _score(_count_hits(tokens, in_sequence), size, len(self.tokens)),
            "rougeSU4": _compare(_skip_units(tokens), n_skip_units, self._skip_units),
        }

    def rouge2(self, summary: Sequence[str]) -> Score:
        """Score sentences on ROUGE-2 alone, which is several times faster."""
        tokens = tokenize(" ".join(summary))
        return _compare(pairwise(tokens), len(tokens) - 1, self.bigrams)


class _SubsequenceMatcher:
    """Longest common subsequences with all reference sentences at once (Hyyrö, 2004).

    Each reference token is a bit of one integer. A spare bit after each sentence stops carries.
    """

    def __init__(self, sentences: list[list[str]]) -> None:
        self._bits: dict[str, int] = {}
        position = 0
        for sentence in sentences:
            for offset, token in enumerate(sentence):
                self._bits[token] = self._bits.get(token, 0) | 1 << (position + offset)
            position += len(sentence) + 1
        self._all = sum(self._bits.values())
        # Doubling shifts, each with the bits that it reaches without leaving their sentence.
        self._shifts = []
        shift, reachable = 1, self._all & self._all >> 1
        while reachable:
            self._shifts.append((shift, reachable))
            reachable &= reachable >> shift
            shift *= 2

    def matched_tokens(self, summary: list[list[str]]) -> Counter[str]:
        """Count the reference tokens in a longest common subsequence with any summary sentence."""
        union = 0
        for sentence in summary:
            union |= self._trace(sentence)
        return Counter({token: (bits & union).bit_count() for token, bits in self._bits.items()})

    def _trace(self, sentence: list[str]) -> int:
        columns = []
        flat, matches = self._all, 0
        for token in sentence:
            previous, matches = matches, self._bits.get(token, 0)
            if matches or previous:
                rising = flat & matches
                flat = ((flat + rising) | (flat - rising)) & self._all
                columns.append((matches, matches | (self._all ^ flat)))
        # Break ties as rouge-score does: in each column, go up to the first match or step.
        rows, taken = self._all, 0
        for matches, stops in reversed(columns):
            rows &= stops
            for shift, reachable in self._shifts:
                rows |= rows >> shift & reachable
            hits = rows & ~(rows >> 1) & matches
            taken |= hits
            rows ^= hits
        return taken


def _tokenize_sentences(text: str | Sequence[str]) -> list[list[str]]:
    return [tokenize(line) for line in (text.split("\n") if isinstance(text, str) else text)]


@lru_cache(maxsize=2**17)
def _stem(word: str) -> str:
    may_change = len(word) > 3 and word.endswith(_PORTER_ENDINGS)
    return _rouge_score_tokenizer()(word)[0] if may_change else word


@cache
def _rouge_score_tokenizer() -> Callable[[str], list[str]]:
    # Imported on first use, as it takes over a second.
    from rouge_score.tokenizers import DefaultTokenizer

    return DefaultTokenizer(use_stemmer=True).tokenize


def _skip_units(tokens: list[str]) -> Iterable[Hashable]:
    """Ordered pairs up to five positions apart, and every unigram but the last."""
    pairs = (zip(tokens, tokens[distance:], strict=False) for distance in _SKIP_DISTANCES)
    return chain(tokens[:-1], *pairs)


def _compare(units: Iterable[Hashable], n_units: int, reference: Counter) -> Score:
    return _score(_count_hits(units, reference), n_units, reference.total())


def _count_hits(units: Iterable[Hashable], reference: Counter) -> int:
    shared = Counter(filter(reference.__contains__, units))
    return sum(map(min, shared.values(), map(reference.__getitem__, shared)))


def _score(hits: int, n_summary: int, n_reference: int) -> Score:
    if not hits:
        return Score(0.0, 0.0, 0.0)
    return Score(hits / n_reference, hits / n_summary, 2 * hits / (n_summary + n_reference))
