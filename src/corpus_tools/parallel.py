"""One ordered, streaming map that runs in this process, on local workers or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from typing import Any, Protocol, TypeVar

from corpus_tools.document import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Enough that one long document does not leave the other workers idle.
_ITEMS_PER_WORKER = 16
_CONNECT_SECONDS = 10
_FIRST_WORKER_SECONDS = 120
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
    with closing(_start_workers(jobs, scheduler)) as workers:
        pending: deque[tuple[Item, Future]] = deque()

        def submit(item: Item) -> Future:
            if (known := recall(item)) is not None:
                return _finished(known)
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
        return InputError(f"{name}: {_describe(error)}")


def available_cores() -> int:
    """Return how many cores this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class _Workers(Protocol):
    window: int

    def submit(self, task: Callable[[], Any]) -> Future: ...

    def result(self, future: Future) -> Any:
        """Wait for a task. Raise `ChildProcessError` if it was lost with its worker."""

    def close(self) -> None: ...


def _start_workers(jobs: int | None, scheduler: str | None) -> _Workers:
    if jobs is not None and jobs < 1:
        raise ValueError(f"jobs must be at least 1, not {jobs}")
    if scheduler is not None:
        return _Cluster(scheduler)
    return _ThisProcess() if jobs is None else _Processes(jobs)


class _ThisProcess:
    window = 1

    def submit(self, task: Callable[[], Any]) -> Future:
        return _finished(task())

    def result(self, future: Future) -> Any:
        return future.result()

    def close(self) -> None:
        pass


class _Processes:
    def __init__(self, jobs: int) -> None:
        self.window = jobs * _ITEMS_PER_WORKER
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        self._new_pool = partial(ProcessPoolExecutor, jobs, context, _prepare_worker)
        self._pool = self._new_pool()

    def submit(self, task: Callable[[], Any]) -> Future:
        try:
            return self._pool.submit(task)
        except BrokenProcessPool:
            self.close()
            self._pool = self._new_pool()
            return self._pool.submit(task)

    def result(self, future: Future) -> Any:
        try:
            return future.result()
        except BrokenProcessPool as error:
            raise ChildProcessError from error

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


class _Cluster:
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise ConnectionError(
                "a scheduler needs Dask: pip install 'ggc-summarizer[dask]'"
            ) from error
        self._address = address
        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise ConnectionError(f"no Dask scheduler answers at {address}: {error}") from error
        try:
            self._client.wait_for_workers(1, timeout=_FIRST_WORKER_SECONDS)
        except TimeoutError as error:
            self.close()
            raise ConnectionError(f"the Dask cluster at {address} has no workers") from error
        self.window = max(len(self._client.nthreads()), 1) * _ITEMS_PER_WORKER

    def submit(self, task: Callable[[], Any]) -> Future:
        try:
            return self._client.submit(task, pure=False)
        except Exception as error:
            raise self._failure(error) from error

    def result(self, future: Future) -> Any:
        from distributed import KilledWorker

        try:
            return future.result()
        except KilledWorker as error:
            raise ChildProcessError from error
        except Exception as error:
            raise self._failure(error) from error

    def close(self) -> None:
        self._client.close()

    def _failure(self, error: Exception) -> ConnectionError:
        # Tasks catch their own errors, so whatever Dask raises is about the cluster.
        return ConnectionError(f"the Dask cluster at {self._address} failed: {_describe(error)}")


def _describe(error: Exception) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())


def _finished(result: Any) -> Future:
    future: Future = Future()
    future.set_result(result)
    return future


def _prepare_worker() -> None:
    """Use one core, end quietly on Ctrl-C, and never outlive the parent."""
    from threadpoolctl import threadpool_limits

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threadpool_limits(1)
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
