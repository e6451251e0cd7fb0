"""Summarize whatever the command was given: one document here and now, or many as a corpus."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from corpus_tools import Document, Input, InputError, atomic_output, iter_inputs, parse_input
from summarizer.command import load_kernels, tell
from summarizer.options import Length, Options
from summarizer.pipeline import rank
from summarizer.render.formats import Style, render


def run(
    paths: Sequence[str],
    options: Options,
    length: Length,
    style: Style,
    *,
    output: Path | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> int:
    """Write the summaries, and return the exit status."""
    inputs = iter_inputs(paths)
    first = list(islice(inputs, 2))
    is_one_file = len(first) == 1 and not os.path.isdir(paths[0])  # noqa: PTH112
    document = _only_document(first[0]) if is_one_file else None
    load_kernels([options.method])
    into_folder = output is not None and os.path.isdir(output)  # noqa: PTH112
    if document is not None and scheduler is None and not into_folder:
        with open_output(output, paths) as file:
            _, text, notices = summarize_document(options, length, style, document)
            file.write(text)
        for notice in notices:
            tell(notice)
        return 0

    # Imported here, so that one document pays nothing for workers, journals or progress bars.
    from summarizer.runs.corpus_run import CorpusRun

    corpus = CorpusRun(paths, options, length, style, jobs, scheduler, is_single=bool(document))
    return corpus.write(chain(first, inputs), output)


def summarize_document(
    options: Options, length: Length, style: Style, document: Document
) -> tuple[str, str, list[str]]:
    """Return the document's source, its output, and any messages for the user."""
    ranking = rank(document, options)
    notices = [f"{document.source}: {notice}" for notice in ranking.notices]
    return document.source, render(ranking, length, style), notices


@contextmanager
def open_output(output: Path | None, paths: Sequence[str]) -> Iterator[TextIO]:
    """Yield standard output, or a file that appears only when it is whole."""
    if output is None:
        yield sys.stdout
        return
    with atomic_output(output, paths) as draft, draft.open("w", encoding="utf-8") as file:
        yield file


def _only_document(item: Input) -> Document | None:
    documents = parse_input(item)
    document = next(documents)
    try:
        return None if next(documents, None) else document
    except InputError:
        return None
