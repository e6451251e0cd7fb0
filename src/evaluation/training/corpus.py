"""Draw the articles to train on from a corpus of any size."""

import random
from collections.abc import Iterable, Iterator
from pathlib import Path

from corpus_tools.document import Document, InputError
from corpus_tools.runs.corpus import map_documents, with_progress
from evaluation.references import iter_cases, with_reference


def sample_articles(
    corpus: Path, references: Path | None, limit: int, seed: int, jobs: int | None
) -> tuple[list[Document], list[str]]:
    """Return at most `limit` articles, drawn evenly, and why others could not be used."""
    results = map_documents(with_reference, iter_cases(corpus, references), jobs=jobs)
    failures: list[str] = []
    rng = random.Random(seed)
    sample: list[Document] = []
    for seen, document in enumerate(_usable(with_progress(results, [corpus]), failures)):
        if seen < limit:
            sample.append(document)
        elif (slot := rng.randrange(seen + 1)) < limit:
            sample[slot] = document
    return sample, failures


def _usable(results: Iterable[Document | InputError], failures: list[str]) -> Iterator[Document]:
    for result in results:
        if isinstance(result, InputError):
            failures.append(str(result))
        else:
            yield result
