"""sumy's summarizers as an outside peer, without NLTK's downloaded data.

`python -m benchmarks.sumy_peer FILE...` prints LexRank summaries of plain-text files.
"""

import sys
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from pydoc import locate
from typing import Any

from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.nlp.tokenizers import Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers._summarizer import SentenceInfo
from sumy.utils import get_stop_words

from summarizer.options import Length

_SUMMARIZERS = {
    "lexrank": "lex_rank.LexRankSummarizer",
    "luhn": "luhn.LuhnSummarizer",
    "random": "random.RandomSummarizer",
}


def sumy_select(sentences: Sequence[str], length: Length, method: str = "lexrank") -> list[int]:
    """Return, in reading order, the indices of sumy's best sentences that fit the budget."""
    document = ObjectDocumentModel([Paragraph([Sentence(s, _tokenizer()) for s in sentences])])
    return _select(document, length, method)


def sumy_summarize(text: str, length: Length) -> list[str]:
    """Summarize plain text by LexRank. sumy splits it into sentences itself."""
    return sumy_summaries(text, length, ["lexrank"])[0]


def sumy_summaries(text: str, length: Length, methods: Sequence[str]) -> list[list[str]]:
    """Summarize plain text by several methods, which share one parse."""
    document = PlaintextParser.from_string(text, _tokenizer()).document
    chosen = (_select(document, length, method) for method in methods)
    return [[str(document.sentences[index]) for index in indices] for indices in chosen]


def _select(document: ObjectDocumentModel, length: Length, method: str) -> list[int]:
    n_words = [len(str(sentence).split()) for sentence in document.sentences]
    chosen = []

    def fill(ranked: Sequence[Any]) -> list[Any]:
        room = length.budget(sum(n_words), len(n_words))
        for info in ranked:
            cost = 1 if length.counts_sentences else n_words[info.order]
            if cost <= room:
                chosen.append(info.order)
                room -= cost
        return []

    if method == "lead":
        fill([SentenceInfo(None, order, 0) for order in range(len(n_words))])
    else:
        _summarizer(method)(document, fill)
    return sorted(chosen)


@cache
def _summarizer(method: str) -> Callable:
    summarizer = locate(f"sumy.summarizers.{_SUMMARIZERS[method]}")(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    return summarizer


class _OfflineTokenizer(Tokenizer):
    """Untrained Punkt, and the word tokenizer that `nltk.word_tokenize` calls."""

    def _get_sentence_tokenizer(self, language: str) -> PunktSentenceTokenizer:
        return PunktSentenceTokenizer()

    def _get_word_tokenizer(self, language: str) -> NLTKWordTokenizer:
        return NLTKWordTokenizer()


@cache
def _tokenizer() -> Tokenizer:
    return _OfflineTokenizer("english")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(*sumy_summarize(Path(name).read_text(encoding="utf-8"), Length()), sep="\n")
