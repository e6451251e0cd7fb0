"""How every command ends: a one-line message and an exit status, never a traceback."""

import io
import os
import sys
from collections.abc import Callable

from corpus_tools.document import InputError

INTERRUPTED = 130


class UsageError(ValueError):
    """Options that turn out, after parsing, not to suit the inputs or the output."""


def run_command(prog: str, action: Callable[[], int]) -> int:
    """Return the exit status of `action`, which writes UTF-8 whatever the locale."""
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
    return status


def tell(message: str) -> None:
    """Write one line to stderr, without the control characters that a file's name may hold."""
    print("".join(c if c.isprintable() else " " for c in message), file=sys.stderr)
