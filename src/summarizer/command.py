"""How every command ends: a one-line message and an exit status, never a traceback."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Callable, Iterable, Sequence

from corpus_tools.document import InputError

INTERRUPTED = 130


class UsageError(ValueError):
    """Options that turn out, after parsing, not to suit the inputs or the output."""


def add_worker_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("workers")
    group.add_argument(
        "--jobs", type=positive_integer, metavar="N", help="processes (default: one for each core)"
    )
    group.add_argument("--scheduler", metavar="ADDRESS", help="use this Dask cluster instead")


def positive_integer(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number of at least 1, not {text!r}")
    return int(text)


def run_command(prog: str, action: Callable[[], int]) -> int:
    """Return the exit status of `action`, which writes UTF-8 whatever the locale."""
    # Imports set off needless collections, and Python would walk every object again at exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # Our matrices are small, so BLAS threads would only spin. Workers use the other cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = action()
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has had enough. Without this, Python would fail again on its last flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (UsageError, InputError, OSError) as error:
        cause = str(error)
        if isinstance(error, OSError) and error.filename is not None:
            cause = f"{error.filename}: {error.strerror}"
        tell(f"{prog}: {cause}")
        return 2 if isinstance(error, UsageError) else 1
    except Exception as error:
        tell(f"{prog}: unexpected {type(error).__name__}: {error}")
        return 1
    return status


def load_kernels(methods: Iterable[str]) -> None:
    """Load the genetic search if a method needs it, and explain the wait on a first run."""
    if not {"gtc", "ggc"}.isdisjoint(methods):
        from ggc.search.memetic import load_search

        load_search(lambda: tell("Compiling the search for this machine. This happens only once."))


def report_failures(failures: Sequence[str], n_done: int) -> int:
    """List the inputs that were left out, and return the exit status."""
    if failures:
        tell(f"Left out {len(failures)} of {len(failures) + n_done}:")
    for failure in failures:
        tell(f"  {failure}")
    return 1 if failures else 0


def tell(message: str) -> None:
    """Write one line to stderr, without the control characters that a file's name may hold."""
    # On a terminal, first clear any progress bar from the line.
    start = "\r\x1b[K" if sys.stderr.isatty() and "tqdm" in sys.modules else ""
    print(start + "".join(c if c.isprintable() else " " for c in message), file=sys.stderr)
