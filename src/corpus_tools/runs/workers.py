"""The places where tasks can run: this process, local worker processes, or a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any, Protocol

# Enough that one long document does not leave the other workers idle.
_ITEMS_PER_WORKER = 16
_CONNECT_SECONDS = 10
_FIRST_WORKER_SECONDS = 120


class Workers(Protocol):
    """Runs tasks that catch their own errors. `window` is how many to keep submitted."""

    window: int

    def submit(self, task: Callable[[], Any]) -> Future: ...

    def result(self, future: Future) -> Any:
        """Wait for a task. Raise `ChildProcessError` if it was lost with its worker."""

    def close(self) -> None: ...


def start_workers(jobs: int | None, scheduler: str | None) -> Workers:
    if jobs is not None and jobs < 1:
        raise ValueError(f"jobs must be at least 1, not {jobs}")
    if scheduler is not None:
        return _Cluster(scheduler)
    return _ThisProcess() if jobs is None else _Processes(jobs)


def finished(result: Any) -> Future:
    future: Future = Future()
    future.set_result(result)
    return future


def describe(error: Exception) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())


class _ThisProcess:
    window = 1

    def submit(self, task: Callable[[], Any]) -> Future:
        return finished(task())

    def result(self, future: Future) -> Any:
        return future.result()

    def close(self) -> None:
        pass


class _Processes:
    """Each worker has its own pipe, and starts when it is first needed.

    The standard pools share one pipe, and hang if a worker dies while it is sending a result.
    """

    def __init__(self, jobs: int) -> None:
        self.window = jobs * _ITEMS_PER_WORKER
        self._jobs = jobs
        self._processes: dict[Any, Any] = {}
        self._running: dict[Any, Future] = {}
        self._waiting: deque[tuple[Callable[[], Any], Future]] = deque()

    def submit(self, task: Callable[[], Any]) -> Future:
        self._waiting.append((task, future := Future[Any]()))
        self._advance(timeout=0)
        return future

    def result(self, future: Future) -> Any:
        while not future.done():
            self._advance(timeout=None)
        return future.result()

    def close(self) -> None:
        for pipe in list(self._processes):
            self._end(pipe)

    def _advance(self, timeout: float | None) -> None:
        """Collect what is finished, and give every free worker a task."""
        pipe: Any
        for pipe in wait(list(self._running), timeout):
            future = self._running.pop(pipe)
            try:
                future.set_result(pipe.recv())
            except (EOFError, OSError):
                future.set_exception(ChildProcessError())
                self._end(pipe)
        while self._waiting and len(self._running) < self._jobs:
            pipe = self._free_worker()
            task, self._running[pipe] = self._waiting.popleft()
            # If the worker is dead, reading its answer will show it.
            with suppress(ConnectionError):
                pipe.send(task)

    def _free_worker(self) -> Any:
        for pipe in self._processes.keys() - self._running.keys():
            if self._processes[pipe].is_alive():
                return pipe
            self._end(pipe)
        context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        ours, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=_serve, args=(theirs,), daemon=True)
            process.start()
        self._processes[ours] = process
        return ours

    def _end(self, pipe: Any) -> None:
        process = self._processes.pop(pipe)
        process.kill()
        process.join()
        pipe.close()


def _serve(pipe: Connection) -> None:
    """Run tasks on one core, leave Ctrl-C to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    from threadpoolctl import threadpool_limits

    threadpool_limits(1)
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(pipe.recv()())


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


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

    def submit(self, task: Callable[[], Any]) -> Any:
        try:
            return self._client.submit(task, pure=False)
        except Exception as error:
            raise self._failure(error) from error

    def result(self, future: Any) -> Any:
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
        return ConnectionError(f"the Dask cluster at {self._address} failed: {describe(error)}")
