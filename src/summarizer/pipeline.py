"""Document -> concepts -> graph -> themes -> scores -> summary."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

import corpus_tools
from corpus_tools.document import Document, InputError
from summarizer.article import Article
from summarizer.concepts.model import Linking
from summarizer.focus import focus_relevance, steer
from summarizer.graph import ConceptGraph
from summarizer.learned.evidence import Evidence
from summarizer.learned.forecast import forecast
from summarizer.learned.model import load_model
from summarizer.learned.ngrams import Ngrams
from summarizer.learned.plan import plan_coverage
from summarizer.options import BASELINES, Length, Options
from summarizer.ranking import Ranking
from summarizer.scoring.baselines import baseline_scores
from summarizer.scoring.votes import theme_quotas, vote_scores
from summarizer.summary import Summary
from summarizer.themes.labels import describe_themes
from summarizer.themes.partition import Partition
from summarizer.themes.search import elect_themes, find_themes
from summarizer.vocabulary import open_vocabulary


def summarize(
    source: str | os.PathLike[str] | Document,
    ratio: float | None = None,
    *,
    words: int | None = None,
    sentences: int | str | None = None,
    method: str = "gtc",
    scoring: str = "learned",
    theme_count: int | str = "modularity",
    focus: str | None = None,
    vocabulary: str | os.PathLike[str] | None = None,
    linker: str = "dictionary",
    model: str | os.PathLike[str] | None = None,
    seed: int = 0,
) -> Summary:
    """Return an article's key sentences. A `str` is the text itself, and a `Path` is a file.

    Give at most one length: `ratio` (a share of the body's words, 0.3 by default), `words`, or
    `sentences` (a number, or a share such as "30%"). The other options are those of the command.
    Raises `ValueError` for a wrong option, and its subclass `InputError` for an unusable input.

    >>> summarize("Pain fell. Pain fell. None died.", ratio=1).text
    'Pain fell.\\nNone died.'
    """
    length = Length(ratio, words, sentences)
    options = Options(
        method=method,
        scoring=scoring,
        theme_count=theme_count,
        focus=focus,
        vocabulary=None if vocabulary is None else Path(vocabulary),
        linker=linker,
        model=None if model is None else Path(model),
        seed=seed,
    )
    return rank(_read(source), options).summary(length)


def rank(document: Document | Article, options: Options, linking: Linking | None = None) -> Ranking:
    """Put the sentences in order of merit. Pass one `Article` to share work among methods."""
    article = document if isinstance(document, Article) else Article(document, linking)
    if not article.sentences:
        raise InputError(f"{article.source}: has no sentences to summarize")
    relevance = _relevance(article, options)
    if options.method in BASELINES:
        scores = baseline_scores(options.method, article.terms, options.seed)
        ranking = Ranking(article, options.method, steer(scores, relevance))
    else:
        ranking = _rank_by_themes(article, options, relevance)
    if options.focus is not None and relevance is None:
        notice = f"nothing matches the focus {options.focus!r}, so this is the ordinary summary"
        return replace(ranking, notices=(notice,))
    return ranking


def prepare(options: Options) -> None:
    """Open what the options need, so that a bad file fails once and workers inherit the rest."""
    rank(corpus_tools.parse_text("Aspirin eased pain. Sleep improved in children."), options)


def _read(source: object) -> Document:
    if isinstance(source, Document):
        return source
    if isinstance(source, str):
        return corpus_tools.parse_text(source)
    if isinstance(source, os.PathLike):
        return corpus_tools.read_document(Path(source))
    raise TypeError(f"source must be text (str) or a file (Path), not {type(source).__name__}")


def _relevance(article: Article, options: Options) -> np.ndarray | None:
    if options.focus is None:
        return None
    linking, _ = article.concepts(options)
    vocabulary = open_vocabulary(options.vocabulary)
    relevance = focus_relevance(options.focus, article.terms, linking, vocabulary)
    return relevance if relevance.any() else None


def _find_themes(graph: ConceptGraph, options: Options) -> Partition:
    if options.theme_count == "svm-rank":
        return elect_themes(graph, options.method, options.seed, load_model(options.model).election)
    count = None if options.theme_count == "modularity" else int(options.theme_count)
    return find_themes(graph, options.method, options.seed, count)


def _rank_by_themes(article: Article, options: Options, relevance: np.ndarray | None) -> Ranking:
    linking, graph = article.concepts(options)
    partition = _find_themes(graph, options)
    if options.scoring == "learned":
        model = load_model(options.model)
        ngrams = Ngrams.of(article.terms)
        evidence = Evidence(article, ngrams, model.lexicon.view(ngrams), linking, partition)
        coverage, partition = plan_coverage(evidence, forecast(evidence, model), relevance)
        ranking = Ranking.covering(article, options.method, coverage)
    else:
        scores = steer(vote_scores(options.scoring, partition), relevance)
        ranking = Ranking(article, options.method, scores)
        if options.scoring == "h1" and relevance is None:
            quotas = partial(theme_quotas, partition, wordings=article.wordings)
            ranking = replace(ranking, plan=quotas)
    themes = describe_themes(partition, linking, article.texts)
    return replace(ranking, linking=linking, partition=partition, themes=themes)
