"""What the feature tables are made from: an article, its themes and a corpus's word statistics."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from summarizer.article import Article
from summarizer.concepts.model import Linking
from summarizer.learned.ngrams import Ngrams
from summarizer.learned.outline import (
    CONCLUSION,
    DISCUSSION,
    INTRODUCTION,
    OTHER,
    Outline,
    distances_to_ends,
    moving_mean,
)
from summarizer.themes.partition import Partition

# The columns of `CorpusView.cues`: what a sentence's wording alone predicts about it.
CUES = ("overlap", "finding", "introduction", "methods", "results", "discussion")
OVERLAP, FINDING = 0, 1
SECTION_CUES = slice(2, 6)

_COMPARISON = re.compile(
    r"\b(?:p ?[<>=≤≥]|p[- ]?value|ci\b|signific|differ(?:ence|ed|\b)|than\b|vs\b|versus|compared"
    r"|similar\b|increased|decreased|reduced|improved|higher|lower\b)"
)


def compare(texts: Sequence[str]) -> np.ndarray:
    """Mark the sentences that are worded as a comparison or a statistical result."""
    return np.array([_COMPARISON.search(text.lower()) for text in texts], bool)


class CorpusView(NamedTuple):
    """For each n-gram, how many training bodies had it, and how many of their abstracts too.
    For each sentence, its `CUES`."""

    bodies: np.ndarray
    abstracts: np.ndarray
    cues: np.ndarray


@dataclass(frozen=True)
class Evidence:
    article: Article
    ngrams: Ngrams
    corpus: CorpusView
    linking: Linking
    partition: Partition

    @cached_property
    def outline(self) -> Outline:
        return Outline.of(self.article.sections)

    @cached_property
    def roles(self) -> np.ndarray:
        """How far each sentence is introduction, methods, results, discussion and conclusion.

        Where no heading says, the wording of its neighbourhood does.
        """
        kind = self.outline.kind
        guess = np.exp(8 * np.clip(moving_mean(self.corpus.cues[:, SECTION_CUES], 3), -1, 2))
        roles = np.zeros((len(kind), OTHER))
        roles[:, :CONCLUSION] = guess / guess.sum(axis=1, keepdims=True)
        known = kind != OTHER
        roles[known] = np.eye(OTHER)[kind[known]]
        return roles

    @cached_property
    def landmarks(self) -> np.ndarray:
        """Marks the sentences where authors state their aim, main finding and conclusion."""
        outline = self.outline
        index = np.arange(len(outline.kind))
        before, after = distances_to_ends(outline.part, index)
        aim = (outline.kind == INTRODUCTION) & (after < 4)
        main_finding = (outline.kind == DISCUSSION) & (before < 4)
        return np.column_stack([aim, main_finding, index >= len(index) - 4]).astype(np.float64)

    @cached_property
    def in_title(self) -> np.ndarray:
        return self.ngrams.occurrences([self.article.title]) > 0

    @cached_property
    def in_subheadings(self) -> np.ndarray:
        subheadings = dict.fromkeys(section.subheading for section in self.article.sections)
        return self.ngrams.occurrences(subheadings)

    @cached_property
    def prior(self) -> np.ndarray:
        """The chance that an n-gram of a body is in its abstract, smoothed towards the usual."""
        usual = np.where(self.ngrams.is_pair, 0.04, 0.12)
        return (self.corpus.abstracts + 5 * usual) / (self.corpus.bodies + 5)

    @cached_property
    def rarity(self) -> np.ndarray:
        """The inverse document frequency, from 0 for the article's commonest n-gram to 1."""
        log_bodies = np.log(self.corpus.bodies + 2)
        return 1 - log_bodies / (log_bodies.max(initial=0) + 0.05)

    @cached_property
    def article_traits(self) -> list[float]:
        """What kind of article this is, which decides what kind of abstract it has."""
        terms = self.article.terms
        return [
            np.log(len(terms.lengths)),
            float(bool(self.article.title)),
            float(np.mean(self.outline.kind == OTHER)),
            terms.is_number[terms.ids].sum() / max(len(terms.ids), 1),
            *self.corpus.cues[:, [OVERLAP, FINDING]].mean(axis=0),
        ]
