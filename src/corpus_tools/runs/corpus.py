"""Apply a function to every document of a corpus, with progress and a way to resume."""

import hashlib
import os
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import TypeVar

from corpus_tools.document import Document, InputError
from corpus_tools.files.names import is_wanted
from corpus_tools.files.unpacking import Input
from corpus_tools.parsing import parse_input
from corpus_tools.runs.journal import Journal
from corpus_tools.runs.parallel import attempt, ordered_map

Result = TypeVar("Result")
Work = Input | Document | InputError

# A larger file may be an export of thousands of records, which should not all go to one worker.
_SHARED_BYTES = 10**6
_ONE_DOCUMENT = (".txt", ".md", ".xml", ".nxml", ".pdf", ".html", ".htm", ".docx")
_LOG_SECONDS = 60


def map_documents(
    function: Callable[[Document], Result],
    inputs: Iterable[Work],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    journal: Journal | None = None,
) -> Generator[Result | InputError, None, None]:
    """Yield each document's result or error, in input order. See `ordered_map` for the workers.

    Results go into the `journal` as JSON. An input that is already there, with the same name and
    content, is not read again, and one that failed is tried again.
    """
    outcomes = ordered_map(
        partial(_apply, function),
        _shared_out(inputs),
        jobs=jobs,
        scheduler=scheduler,
        name=_name,
        recall=lambda work: None if journal is None else journal.get(_key(work)),
    )
    with closing(outcomes):
        for work, outcome in outcomes:
            results = [outcome] if isinstance(outcome, InputError) else outcome
            if journal is not None and not any(isinstance(r, InputError) for r in results):
                journal.put(_key(work), results)
            yield from results


def read_documents(work: Work) -> Iterator[Document | InputError]:
    """Yield an input's documents, and then any error, instead of raising it."""
    if not isinstance(work, Input):
        yield work
        return
    documents = parse_input(work)
    while document := attempt(partial(next, documents), None, work.name):
        yield document


def with_progress(
    results: Iterable[Result], paths: Sequence[str | os.PathLike[str]]
) -> Iterable[Result]:
    """Show a bar on a terminal. A log gets an update each minute, so a short run leaves none."""
    from tqdm import tqdm

    # Its monitor thread would be running when the workers are forked.
    tqdm.monitor_interval = 0
    pause = 0.1 if sys.stderr.isatty() else _LOG_SECONDS
    return tqdm(
        results,
        total=_count_files(paths),
        unit=" documents",
        leave=False,
        miniters=1,
        mininterval=pause,
        delay=pause,
    )


def _count_files(paths: Sequence[str | os.PathLike[str]]) -> int | None:
    """Estimate the number of documents, or return None where only reading could tell."""
    count = 0
    for path in paths:
        found = (name for _, _, names in os.walk(path) for name in names if is_wanted(name))
        for name in found if os.path.isdir(path) else [os.fspath(path)]:  # noqa: PTH112
            if not name.lower().endswith(_ONE_DOCUMENT):
                return None
            count += 1
    return count


def _shared_out(inputs: Iterable[Work]) -> Iterator[Work]:
    for work in inputs:
        yield from read_documents(work) if _may_hold_many(work) else [work]


def _may_hold_many(work: Work) -> bool:
    if not isinstance(work, Input) or len(work.data) < _SHARED_BYTES:
        return False
    # PDF and Word files hold one article, and only a worker should risk reading them.
    return b"%PDF-" not in work.data[:1024] and not work.data.startswith(b"PK")


def _apply(function: Callable[[Document], Result], work: Work) -> list[Result | InputError]:
    return [
        document
        if isinstance(document, InputError)
        else attempt(function, document, document.source)
        for document in read_documents(work)
    ]


def _name(work: Work) -> str:
    if isinstance(work, Input):
        return work.name
    return work.source if isinstance(work, Document) else str(work)


def _key(work: Work) -> str:
    content = work.data if isinstance(work, Input) else ascii(work).encode()
    return f"{hashlib.sha256(content).hexdigest()} {_name(work)!a}"
