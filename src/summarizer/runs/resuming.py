"""Keep the results of a long run, so that the same command carries on after a stop."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any, TextIO

from corpus_tools import atomic_output
from corpus_tools.runs.journal import Journal, JournalError
from summarizer.command import UsageError, tell
from summarizer.options import DEFAULT_RATIO, Length, Options


def run_settings(options: Options, length: Length, **others: object) -> dict[str, Any]:
    """Return everything but the inputs that a result depends on."""
    settings = asdict(options) | asdict(length) | others | {"release": version("ggc-summarizer")}
    if length == Length():
        settings["ratio"] = DEFAULT_RATIO
    for name in ("vocabulary", "model"):
        if path := getattr(options, name):
            with path.open("rb") as file:
                settings[name] = f"sha256:{hashlib.file_digest(file, 'sha256').hexdigest()[:16]}"
    return settings


def open_journal(path: Path, settings: dict[str, Any]) -> Journal:
    try:
        journal = Journal(path, settings)
    except JournalError as error:
        raise UsageError(str(error)) from None
    if len(journal):
        tell(f"Resuming: {len(journal)} inputs are already done.")
    return journal


@contextmanager
def resumable_file(
    output: Path, paths: Sequence[str], settings: dict[str, Any]
) -> Iterator[tuple[TextIO, Journal | None]]:
    """Yield OUTPUT.partial, which becomes `output` at the end, and OUTPUT.journal."""
    # The journal is deleted last, once the output is in place.
    with ExitStack() as outermost, atomic_output(output, paths) as draft:
        if draft == output:  # A pipe or a device cannot resume.
            with draft.open("w", encoding="utf-8") as file:
                yield file, None
            return
        target = output.resolve()
        journal = outermost.enter_context(open_journal(Path(f"{target}.journal"), settings))
        # Under a fixed name, users can follow the file, and a killed run leaves no stray draft.
        partial = draft.replace(f"{target}.partial")
        try:
            with partial.open("w", encoding="utf-8") as file:
                yield file, journal
                file.flush()
                os.fsync(file.fileno())
            partial.replace(draft)
        finally:
            if not len(journal):
                partial.unlink(missing_ok=True)
