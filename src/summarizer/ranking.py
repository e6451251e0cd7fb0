"""An article's sentences in order of merit, from which a summary of any length is cut."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from summarizer.article import Article
from summarizer.concepts.model import Linking
from summarizer.options import Length
from summarizer.selection.budget import Budget, Passage, by_score, fill
from summarizer.selection.coverage import Coverage
from summarizer.selection.glossary import undefined_abbreviations
from summarizer.summary import RankedSentence, Summary, Theme
from summarizer.themes.partition import Partition


@dataclass(frozen=True)
class Ranking:
    """`plan` orders the passages for a budget. Without one, the scores order the sentences.

    A ranking that `trims` would rather leave the end of a budget empty than add a poor sentence.
    """

    article: Article
    method: str
    scores: np.ndarray
    plan: Callable[[Budget], Sequence[Passage]] | None = None
    linking: Linking = field(default_factory=lambda: Linking((), {}, ()))
    partition: Partition | None = None
    themes: tuple[Theme, ...] = ()
    notices: tuple[str, ...] = ()
    trims: bool = False

    @classmethod
    def covering(cls, article: Article, method: str, coverage: Coverage) -> "Ranking":
        """Return the ranking of learned scoring, whose scores are gains for each word."""
        scores = coverage.gains() / np.maximum(article.word_counts, 1)
        return cls(article, method, scores, coverage.order, trims=True)

    def select(self, length: Length) -> list[int]:
        """Return the indices of the sentences that a summary of this length keeps, best first."""
        words = self.article.word_counts
        costs = [1] * len(words) if length.counts_sentences else words
        budget = Budget(min(length.budget(sum(words), len(words)), sum(costs)), costs)
        passages = self.plan(budget) if self.plan else by_score(self.scores)
        # A number of sentences is met exactly, and a budget with room for all keeps all.
        trims = self.trims and not length.counts_sentences and budget.total < sum(costs)
        return fill(passages, self.scores, budget, self.article.wordings, trims=trims)

    def summary(self, length: Length) -> Summary:
        chosen = self.select(length)
        return Summary(
            source=self.article.source,
            title=self.article.title,
            method=self.method,
            sentences=self._ranked_sentences(chosen),
            themes=self.themes,
            concepts=self.linking.concepts,
            mentions=Counter(mention.concept for mention in self.linking.mentions),
            abbreviations=undefined_abbreviations(self.article.texts, chosen, self.linking),
            notices=self.notices,
            concept_graph=self.partition.graph if self.partition else None,
        )

    def _ranked_sentences(self, chosen: Sequence[int]) -> tuple[RankedSentence, ...]:
        order = dict.fromkeys([*chosen, *np.argsort(-self.scores, kind="stable").tolist()])
        ranks = {sentence: rank for rank, sentence in enumerate(order, 1)}
        scores = self.scores.tolist()
        themes = self.partition.sentence_themes.tolist() if self.partition else [-1] * len(scores)
        return tuple(
            RankedSentence(
                text=sentence.text,
                section=self.article.headings[index],
                start=sentence.start,
                end=sentence.end,
                page=sentence.page,
                selected=ranks[index] <= len(chosen),
                rank=ranks[index],
                score=scores[index],
                theme=themes[index] if themes[index] >= 0 else None,
                concepts=self._sentence_concepts[index],
            )
            for index, sentence in enumerate(self.article.sentences)
        )

    @cached_property
    def _sentence_concepts(self) -> list[tuple[str, ...]]:
        found: list[dict[str, None]] = [{} for _ in self.article.texts]
        for mention in self.linking.mentions:
            found[mention.sentence][mention.concept] = None
        return list(map(tuple, found))
