"""Stream the summaries of many documents to standard output, a file or a folder."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import filterfalse
from pathlib import Path
from typing import TextIO

from corpus_tools import Input, InputError, atomic_output
from corpus_tools.runs.corpus import map_documents, with_progress
from corpus_tools.runs.journal import Journal
from corpus_tools.runs.parallel import available_cores
from summarizer.command import UsageError, report_failures, tell
from summarizer.options import Length, Options
from summarizer.pipeline import prepare
from summarizer.render.formats import SUFFIXES, Style
from summarizer.runs.batch import summarize_document
from summarizer.runs.resuming import open_journal, resumable_file, run_settings

_FILE_PER_DOCUMENT = ("html", "graphml")


def ready_for_workers(options: Options) -> Options:
    """Fail once on a bad model or vocabulary, and load what local workers will inherit."""
    prepare(options)
    # A cluster's workers start in other folders.
    return replace(
        options,
        vocabulary=options.vocabulary and options.vocabulary.resolve(),
        model=options.model and options.model.resolve(),
    )


@dataclass
class CorpusRun:
    """`is_single` says that the inputs are known to hold just one document."""

    paths: Sequence[str]
    options: Options
    length: Length
    style: Style
    jobs: int | None
    scheduler: str | None
    is_single: bool

    def write(self, inputs: Iterable[Input], output: Path | None) -> int:
        """Write every summary, list the failures, and return the exit status."""
        into_folder = self._needs_folder(output)
        self.options = ready_for_workers(self.options)
        if output is None:
            return self._stream(inputs, partial(_append, sys.stdout), None, not sys.stdout.isatty())
        settings = run_settings(
            self.options, self.length, format=self.style.format, themes=self.style.themes
        )
        if into_folder:
            output.mkdir(parents=True, exist_ok=True)
            pages = _Pages(output, f".summary{SUFFIXES[self.style.format]}")
            with open_journal(output / "summarize.journal", settings) as journal:
                return self._stream(filterfalse(pages.holds, inputs), pages.add, journal)
        with resumable_file(output, self.paths, settings) as (file, kept):
            return self._stream(inputs, partial(_append, file), kept)

    def _needs_folder(self, output: Path | None) -> bool:
        if self.style.format not in _FILE_PER_DOCUMENT:
            return False
        if output is not None and output.is_dir():
            return True
        if not self.is_single and (output is None or output.suffix.lower() in SUFFIXES.values()):
            raise UsageError(
                f"--format {self.style.format} writes one file for each document, "
                "so give -o a folder"
            )
        return not self.is_single

    def _stream(
        self,
        inputs: Iterable[Input],
        write: Callable[[str, str], None],
        journal: Journal | None,
        shows_progress: bool = True,
    ) -> int:
        style = replace(self.style, named=not self.is_single)
        results = map_documents(
            partial(summarize_document, self.options, self.length, style),
            inputs,
            jobs=self.jobs or available_cores(),
            scheduler=self.scheduler,
            journal=journal,
        )
        failures, n_done = [], 0
        with closing(results):
            for result in with_progress(results, self.paths) if shows_progress else results:
                if isinstance(result, InputError):
                    failures.append(str(result))
                    continue
                source, text, notices = result
                write(source, text)
                n_done += 1
                for notice in notices:
                    tell(notice)
        status = report_failures(failures, n_done)
        if not n_done:
            # Raising keeps an earlier output, and the journal of a stopped run, as they were.
            raise InputError("no document could be summarized")
        return status


def _append(file: TextIO, source: str, text: str) -> None:
    file.write(text)
    file.flush()


class _Pages:
    """A folder with one file for each document, named after its source."""

    def __init__(self, folder: Path, suffix: str) -> None:
        self._folder = folder.resolve()
        self._suffix = suffix
        self._names: Counter[str] = Counter()

    def holds(self, item: Input) -> bool:
        """Tell whether an input is one of these pages, as the folder may lie among the inputs."""
        return item.name.endswith(self._suffix) and Path(item.name).resolve().parent == self._folder

    def add(self, source: str, text: str) -> None:
        name = re.sub(r"\.[A-Za-z]+(?=$|[:#])", "", Path(source).name)
        name = re.sub(r"[^\w.-]+", "-", name).strip(".-")[:60] or "document"
        # Some file systems ignore case.
        self._names[name.lower()] += 1
        if (count := self._names[name.lower()]) > 1:
            name += f"~{count}"
        with atomic_output(self._folder / f"{name}{self._suffix}") as draft:
            draft.write_text(text, encoding="utf-8")
