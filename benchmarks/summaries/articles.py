"""The benchmark articles, and the ways of choosing sentences from them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from benchmarks.data import data_path
from corpus_tools import Document, iter_inputs, parse_input
from evaluation.methods import parse_methods
from evaluation.rouge import Reference
from summarizer.article import Article
from summarizer.options import Length, Options
from summarizer.pipeline import rank

SHORT, LONG, PAPERS = Length(words=250), Length(ratio=0.3), Length(sentences="30%")
Selector = Callable[[Length], Sequence[int]]


def load(name: str) -> list[Document]:
    inputs = iter_inputs([data_path(f"articles/{name}.tar.xz")])
    documents = [document for item in inputs for document in parse_input(item)]
    return sorted(documents, key=identifier)


def identifier(document: Document) -> str:
    return Path(document.source).stem


def selector(article: Article, method: str, **options: object) -> Selector:
    """`method` is a name that summarize-eval takes, or "sumy"."""
    if method == "sumy":
        from benchmarks.sumy_peer import sumy_select

        return partial(sumy_select, article.texts)
    return rank(article, parse_methods(method, Options(**options))[method]).select


def extract(article: Article, chosen: Iterable[int]) -> list[str]:
    return [article.texts[index] for index in sorted(chosen)]


def headline(article: Article, reference: Reference, select: Selector) -> list[float]:
    """Return ROUGE-2 F1 at 250 words and ROUGE-2 recall at ratio 0.3, in percent."""
    short, long = (reference.score(extract(article, select(n)))["rouge2"] for n in (SHORT, LONG))
    return [100 * short.f1, 100 * long.recall]


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(f"{c:.1f}" if isinstance(c, float) else str(c) for c in row), "|")
    print(flush=True)
