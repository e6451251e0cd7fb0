"""The lengths that the slider offers. The page holds each selection, and so never selects."""

from dataclasses import asdict
from typing import NamedTuple

from summarizer.options import DEFAULT_RATIO, Length
from summarizer.ranking import Ranking
from summarizer.report.page import counted
from summarizer.selection.glossary import undefined_abbreviations

_PERCENTAGES = (5, 10, 15, 20, 25, 30, 40, 50, 60, 80, 100)
_WORDS = (50, 100, 150, 200, 250, 300, 400, 500, 750, 1000, 1500, 2000)
_SENTENCES = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 75, 100)
_WORDS_PER_MINUTE = 200


class Stop(NamedTuple):
    """One length: its name, the `option` that gives it, and what it keeps and leaves undefined."""

    label: str
    option: str
    size: str
    sentences: list[int]
    abbreviations: list[str]


def slider_stops(ranking: Ranking, length: Length) -> tuple[list[Stop], int]:
    """Return stops in the unit of the user's own length, and the position of that length."""
    counts = ranking.article.word_counts
    if length.words is not None:
        own: float = length.words
        lengths = {float(n): Length(words=n) for n in _up_to(_WORDS, sum(counts))}
    elif length.sentences is None:
        own = length.ratio or DEFAULT_RATIO
        length = Length(ratio=own)
        lengths = {n / 100: Length(ratio=n / 100) for n in _PERCENTAGES}
    elif "%" in str(length.sentences):
        own = float(str(length.sentences).replace("%", ""))
        lengths = {n: Length(sentences=f"{n}%") for n in _PERCENTAGES}
    else:
        own = int(length.sentences)
        lengths = {n: Length(sentences=n) for n in _up_to(_SENTENCES, len(counts))}
    lengths[own] = length
    amounts = sorted(lengths)
    return [_stop(ranking, lengths[amount]) for amount in amounts], amounts.index(own)


def _up_to(steps: tuple[int, ...], total: int) -> list[int]:
    return [*(step for step in steps if step < total), total]


def _stop(ranking: Ranking, length: Length) -> Stop:
    chosen = ranking.select(length)
    words = sum(ranking.article.word_counts[sentence] for sentence in chosen)
    minutes = max(1, round(words / _WORDS_PER_MINUTE))
    unit, amount = next(item for item in asdict(length).items() if item[1] is not None)
    if unit == "ratio":
        label = f"{100 * float(amount):g}% of the words"
    elif "%" in str(amount):
        label = f"{amount} of the sentences"
    else:
        label = "Up to " + counted(int(amount), unit.removesuffix("s"))
    undefined = undefined_abbreviations(ranking.article.texts, chosen, ranking.linking)
    return Stop(
        label=label,
        option=f"--{unit} {amount}",
        size=f"{counted(len(chosen), 'sentence')} · {counted(words, 'word')} · {minutes} min",
        sentences=sorted(chosen),
        abbreviations=[f"{entry.short}, {entry.long}" for entry in undefined],
    )
