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
from summarizer.options import BASELINES, Length, Options
from summarizer.ranking import Ranking, by_score
from summarizer.scoring.baselines import baseline_scores
from summarizer.scoring.votes import theme_quotas, vote_scores
from summarizer.summary import Summary
from summarizer.themes.labels import describe_themes
from summarizer.themes.search import find_themes


def summarize(
    source: str | os.PathLike[str] | Document,
    ratio: float | None = None,
    *,
    words: int | None = None,
    sentences: int | str | None = None,
    method: str = "gtc",
    scoring: str = "learned",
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
        focus=focus,
        vocabulary=None if vocabulary is None else Path(vocabulary),
        linker=linker,
        model=None if model is None else Path(model),
        seed=seed,
    )
    return rank(_read(source), options).summary(length)


def rank(
    document: Document | Article, options: Options, linking: Linking | None = None
) -> Ranking:
    """Put the sentences in order of merit. Pass one `Article` to share work among methods."""
    article = document if isinstance(document, Article) else Article(document, linking)
    if not article.sentences:
        raise InputError(f"{article.source}: has no sentences to summarize")
    if options.method in BASELINES:
        scores = baseline_scores(options.method, article.terms, options.seed)
        return Ranking(article, options.method, scores, by_score(scores))
    return _rank_by_themes(article, options)


def _read(source: object) -> Document:
    if isinstance(source, Document):
        return source
    if isinstance(source, str):
        return corpus_tools.parse_text(source)
    if isinstance(source, os.PathLike):
        return corpus_tools.read_document(Path(source))
    raise TypeError(f"source must be text (str) or a file (Path), not {type(source).__name__}")


def _rank_by_themes(article: Article, options: Options) -> Ranking:
    linking, graph = article.concepts(options)
    partition = find_themes(graph, options.method, options.seed)
    scores = vote_scores(options.scoring, partition)
    ranking = Ranking(article, options.method, scores, by_score(scores))
    if options.scoring == "h1":
        ranking = replace(
            ranking, reserve=partial(theme_quotas, partition, wordings=article.wordings)
        )
    themes = describe_themes(partition, np.ones(len(scores)))
    return replace(ranking, linking=linking, partition=partition, themes=themes)
