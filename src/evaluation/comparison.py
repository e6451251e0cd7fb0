"""Summarize every article of a corpus by several methods, and score them all alike."""

import os
from array import array
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpus_tools import Document, InputError
from corpus_tools.runs.corpus import map_documents, with_progress
from corpus_tools.runs.journal import Journal
from evaluation.methods import DEFAULT_METHODS, parse_methods
from evaluation.oracle import greedy_oracle
from evaluation.references import iter_cases, with_reference
from evaluation.results import VALUES, Evaluation
from evaluation.rouge import MEASURES, Reference, tokenize
from summarizer.article import Article
from summarizer.options import Length, Options
from summarizer.pipeline import rank
from summarizer.runs.corpus_run import ready_for_workers

CURVE_LENGTHS = tuple(Length(words=words) for words in (50, 100, 200, 400, 800))


class _ArticleScores(NamedTuple):
    """Flat lists, in the order of the axes of `Evaluation`."""

    source: str
    title: str
    words: list[int]
    scores: list[float]
    curves: list[float]


def evaluate(
    corpus: str | os.PathLike[str],
    methods: str | Iterable[str] = DEFAULT_METHODS,
    *,
    ratio: float | None = None,
    words: int | None = None,
    sentences: int | str | None = None,
    references: str | os.PathLike[str] | None = None,
    vocabulary: str | os.PathLike[str] | None = None,
    linker: str = "dictionary",
    model: str | os.PathLike[str] | None = None,
    seed: int = 0,
    curves: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Evaluation:
    """Score methods with ROUGE against each article's abstract or reference file.

    The options are those of `summarize-eval`, but without `jobs` the work stays in this process.
    `curves` also scores five word budgets, for `plot_lengths`. Raises `ValueError` for a wrong
    option, and its subclass `InputError` if no article can be scored.
    """
    options = Options(
        vocabulary=None if vocabulary is None else Path(vocabulary),
        linker=linker,
        model=None if model is None else Path(model),
        seed=seed,
    )
    comparison = Comparison(
        parse_methods(methods, options), Length(ratio, words, sentences), curves
    )
    return comparison.run(
        Path(corpus),
        None if references is None else Path(references),
        seed=seed,
        jobs=jobs,
        scheduler=scheduler,
        progress=progress,
    )


class Comparison:
    """The methods and lengths to score. Making one loads all that its workers will need."""

    def __init__(self, methods: Mapping[str, Options | None], length: Length, curves: bool) -> None:
        self._methods = {name: it and ready_for_workers(it) for name, it in methods.items()}
        self._length = length
        self._curve_lengths = CURVE_LENGTHS if curves else ()
        tokenize("loads the stemmer")

    def run(
        self,
        corpus: Path,
        references: Path | None,
        *,
        seed: int,
        jobs: int | None,
        scheduler: str | None,
        progress: bool,
        journal: Journal | None = None,
    ) -> Evaluation:
        cases = iter_cases(corpus, references)
        results = map_documents(self._score, cases, jobs=jobs, scheduler=scheduler, journal=journal)
        with closing(results):
            return self._collect(with_progress(results, [corpus]) if progress else results, seed)

    def _score(self, document: Document) -> _ArticleScores:
        reference = Reference(with_reference(document).abstract)
        article = Article(document)
        result = _ArticleScores(document.source, document.title, [], [], [])
        for options in self._methods.values():
            if options is None:
                select = partial(greedy_oracle, article.texts, reference)
            else:
                select = partial(rank(article, options).select)
            summary, n_words = _extract(article, select(self._length))
            result.words.append(n_words)
            result.scores.extend(chain.from_iterable(reference.score(summary).values()))
            for length in self._curve_lengths:
                summary, n_words = _extract(article, select(length))
                score = reference.rouge2(summary)
                result.curves.extend((n_words, score.recall, score.f1))
        return result

    def _collect(self, results: Iterable[_ArticleScores | InputError], seed: int) -> Evaluation:
        sources, titles, left_out = [], [], []
        words, scores = array("q"), array("d")
        curves = np.zeros((len(self._methods), len(self._curve_lengths), 3))
        for result in results:
            if isinstance(result, InputError):
                left_out.append(str(result))
                continue
            article = _ArticleScores(*result)  # A journal returns it as a list.
            sources.append(article.source)
            titles.append(article.title)
            words.extend(article.words)
            scores.extend(article.scores)
            curves += np.reshape(article.curves, curves.shape)
        if not sources:
            others = f" (and {len(left_out) - 1} more were left out)" if left_out[1:] else ""
            raise InputError(f"no article could be scored. {''.join(left_out[:1])}{others}")
        shape = len(sources), len(self._methods)
        return Evaluation(
            methods=tuple(self._methods),
            length=self._length,
            seed=seed,
            sources=tuple(sources),
            titles=tuple(titles),
            words=np.reshape(words, shape),
            scores=np.reshape(scores, (*shape, len(MEASURES), len(VALUES))),
            curves=curves / len(sources),
            left_out=tuple(left_out),
        )


def _extract(article: Article, chosen: Sequence[int]) -> tuple[list[str], int]:
    """Return the chosen sentences in reading order, and their number of words."""
    return [article.texts[i] for i in sorted(chosen)], sum(article.word_counts[i] for i in chosen)
