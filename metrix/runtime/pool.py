"""The pool of worker processes. No worker outlives its run, however that ends."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import Pipe, get_context, get_start_method, parent_process
from multiprocessing.connection import Connection, wait
from typing import Any, Protocol, TypeVar

from metrix.errors import MetrixError
from metrix.runtime.interrupts import interrupts_held

Result = TypeVar("Result")

_MOST_ON_WINDOWS = 61
_KILLED = "a worker process was killed, perhaps for lack of memory; try --jobs 1"
_NEVER_STARTED = (
    "the worker processes could not start; a script that asks for several jobs needs "
    'if __name__ == "__main__": around its work'
)

# The state of a worker.
_shared: Any = None
_outside_task = threading.Lock()


class Submit(Protocol):
    """Starts `work(shared, argument)` in a worker. `work` must be a top-level function."""

    def __call__(self, work: Callable[[Any, Any], Result], argument: object) -> Future[Result]: ...


@contextmanager
def worker_pool(size: int, shared: object = None) -> Iterator[Submit]:
    """Yield the function that hands out tasks. Leaving the block drops unfinished ones.

    Workers start with the first task, and `shared` reaches each of them once.
    """
    stop_reader, stop_writer = Pipe(duplex=False)
    started_reader, started_writer = Pipe(duplex=False)
    executor = ProcessPoolExecutor(
        min(size, _MOST_ON_WINDOWS) if sys.platform == "win32" else size,
        get_context(_start_method()),
        _start_worker,
        (shared, gc.get_threshold(), stop_reader, started_writer),
    )

    def submit(work: Callable[[Any, Any], Result], argument: object) -> Future[Result]:
        with interrupts_held():
            return executor.submit(_run_task, work, argument)

    with stop_reader, stop_writer, started_reader, started_writer:
        try:
            yield submit
        except BrokenProcessPool as error:
            raise MetrixError(_KILLED if started_reader.poll() else _NEVER_STARTED) from error
        finally:
            stop_writer.send_bytes(b"stop")
            executor.shutdown(cancel_futures=True)


def _start_method() -> str | None:
    """Return the program's own choice; or on Linux a fork, which need import and copy nothing."""
    return get_start_method(allow_none=True) or ("fork" if sys.platform == "linux" else None)


def _start_worker(
    shared: object, gc_threshold: tuple[int, int, int], stop: Connection, started: Connection
) -> None:
    global _shared, _outside_task
    started.send_bytes(b"")
    _shared, _outside_task = shared, threading.Lock()
    _outside_task.acquire()
    gc.freeze()
    gc.set_threshold(*gc_threshold)  # a spawned worker starts with the defaults
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent winds the pool down
    threading.Thread(target=_end_with_parent, daemon=True).start()
    threading.Thread(target=_end_when_told, args=(stop,), daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _end_when_told(stop: Connection) -> None:
    wait([stop])
    # Only a task is cut short. Half a result in the pipe would leave the parent waiting for ever.
    with _outside_task:
        os._exit(1)


def _run_task(work: Callable[[Any, Any], Result], argument: object) -> Result:
    _outside_task.release()
    try:
        return work(_shared, argument)
    finally:
        _outside_task.acquire()
