"""What a user can ask for. Imports nothing heavy, so that usage errors are instant."""

import math
from dataclasses import dataclass
from numbers import Integral, Real
from pathlib import Path

THEME_METHODS = ("gtc", "ggc", "hubs")
BASELINES = ("lexrank", "lead", "random", "frequency")
METHODS = THEME_METHODS + BASELINES
SCORINGS = ("learned", "h1", "h2", "h3")
LINKERS = ("dictionary", "scispacy")
ELECTIONS = ("modularity", "svm-rank")
THEME_COUNTS = range(2, 10)
MAX_THEMES = 50
MAX_FOCUS_CHARACTERS = 2000
DEFAULT_RATIO = 0.3


@dataclass(frozen=True, slots=True)
class Length:
    """A share of the body's words, a number of words, or a number or share ("30%") of sentences.

    With none of them, the ratio is 0.3.
    """

    ratio: float | None = None
    words: int | None = None
    sentences: int | str | None = None

    def __post_init__(self) -> None:
        if sum(value is not None for value in (self.ratio, self.words, self.sentences)) > 1:
            raise ValueError("give only one of ratio, words and sentences")
        if self.ratio is not None and not (isinstance(self.ratio, Real) and 0 < self.ratio <= 1):
            raise ValueError(
                f"ratio must be above 0 and at most 1, such as 0.3 for 30%, not {self.ratio!r}"
            )
        if self.words is not None and not (isinstance(self.words, Integral) and self.words > 0):
            raise ValueError(f"words must be a whole number of at least 1, not {self.words!r}")
        if self.sentences is not None:
            self._sentence_budget(1)

    @property
    def counts_sentences(self) -> bool:
        """Whether the budget is in sentences instead of words."""
        return self.sentences is not None

    def budget(self, n_words: int, n_sentences: int) -> int:
        """Return how many words, or sentences, a body of this size may keep."""
        if self.sentences is not None:
            return self._sentence_budget(n_sentences)
        if self.words is not None:
            return self.words
        # 0.29 * 100 is 28.999... in floating point.
        return math.floor((self.ratio or DEFAULT_RATIO) * n_words + 1e-9)

    def _sentence_budget(self, n_sentences: int) -> int:
        text = str(self.sentences).strip()
        if text.isdecimal() and int(text) > 0:
            return int(text)
        percent = text.removesuffix("%").strip()
        is_number = percent.replace(".", "", 1).isdecimal()
        if text.endswith("%") and is_number and 0 < float(percent) <= 100:
            return max(1, math.floor(float(percent) * n_sentences / 100 + 0.5))
        raise ValueError(
            "sentences must be a whole number of at least 1 or a share such as 30%, "
            f"not {self.sentences!r}"
        )


@dataclass(frozen=True, slots=True)
class Options:
    """How sentences are ranked. `vocabulary` and `model` default to the embedded ones."""

    method: str = "gtc"
    scoring: str = "learned"
    theme_count: int | str = "modularity"
    focus: str | None = None
    vocabulary: Path | None = None
    linker: str = "dictionary"
    model: Path | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        for name, choices in (("method", METHODS), ("scoring", SCORINGS), ("linker", LINKERS)):
            if (value := getattr(self, name)) not in choices:
                raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
        if self.theme_count not in (*ELECTIONS, *range(1, MAX_THEMES + 1)):
            raise ValueError(
                f"theme_count must be {', '.join(ELECTIONS)} or a number from 1 to {MAX_THEMES}, "
                f"not {self.theme_count!r}"
            )
        if self.focus is not None and len(self.focus) > MAX_FOCUS_CHARACTERS:
            raise ValueError(f"focus must have at most {MAX_FOCUS_CHARACTERS} characters")
        if not (isinstance(self.seed, Integral) and 0 <= self.seed < 2**32):
            raise ValueError(f"seed must be a whole number from 0 to 2**32 - 1, not {self.seed!r}")
