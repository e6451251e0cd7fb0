"""One ordered, streaming map that runs in this process, on local workers or on a Dask cluster."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from typing import TypeVar

from corpus_tools.document import InputError
from corpus_tools.runs.workers import describe, finished, start_workers

Item = TypeVar("Item")
Result = TypeVar("Result")

# A Dask worker may have several threads, and the PDF reader and the stemmer allow only one.
_ONE_AT_A_TIME = threading.RLock()


def ordered_map(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    name: Callable[[Item], str] = str,
    recall: Callable[[Item], Result | None] = lambda item: None,
) -> Generator[tuple[Item, Result | InputError], None, None]:
    """Yield each item with its result, in order, reading only a few items ahead.

    The work runs on the Dask cluster at `scheduler`, else in `jobs` processes, else in this one.
    An item that raises, or kills its worker, gets an `InputError` that starts with its `name`.
    An item is not run if `recall` has its result. A lost cluster raises `ConnectionError`.

    Call `function` once beforehand: local workers then inherit what it loaded and compiled.
    """
    with closing(start_workers(jobs, scheduler)) as workers:
        pending: deque[tuple[Item, Future]] = deque()

        def submit(item: Item) -> Future:
            if (known := recall(item)) is not None:
                return finished(known)
            return workers.submit(partial(attempt, function, item, name(item)))

        def settle(item: Item, future: Future) -> Result | InputError:
            with suppress(ChildProcessError):
                return workers.result(future)
            # Any item in flight may be to blame. Only one that kills a worker on its own is.
            for _, other in pending:
                with suppress(ChildProcessError):
                    workers.result(other)
            with suppress(ChildProcessError):
                return workers.result(submit(item))
            return InputError(f"{name(item)}: it crashed the worker, or ran it out of memory")

        remaining = iter(items)
        while True:
            room = workers.window - len(pending)
            pending.extend((item, submit(item)) for item in islice(remaining, room))
            if not pending:
                return
            item, future = pending.popleft()
            yield item, settle(item, future)


def attempt(function: Callable[[Item], Result], item: Item, name: str) -> Result | InputError:
    """Return the result, or whatever was raised as a one-line `InputError`."""
    try:
        with _ONE_AT_A_TIME:
            return function(item)
    except InputError as error:
        return InputError(str(error))
    except Exception as error:
        return InputError(f"{name}: {describe(error)}")


def available_cores() -> int:
    """Return how many cores this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
