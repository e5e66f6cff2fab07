"""Let another core fill the cache with what this process will soon ask for."""

import gc
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from metrix.runtime.interrupts import interrupts_held


def can_fork() -> bool:
    """Say whether `meanwhile` may be used.

    Off Linux a process must import everything anew, which takes longer than the task. A lock that
    another thread holds would stay locked in the copy. And a program may have ruled forks out.
    """
    multiprocessing = sys.modules.get("multiprocessing")  # unless it is loaded, nothing was chosen
    chosen = multiprocessing and multiprocessing.get_start_method(allow_none=True)
    return sys.platform == "linux" and threading.active_count() == 1 and chosen in (None, "fork")


@contextmanager
def meanwhile(task: Callable[[], object]) -> Iterator[None]:
    """Run a short task in a copy of this process, and wait for it at the end of the block.

    Nothing comes back, not even an error: whatever the task fails to cache is worked out again.
    If the block fails, or this process is killed, the copy ends at once.
    A pool of workers would take as long to load and start as this saves.
    """
    for stream in (sys.stdout, sys.stderr):  # or else the copy may write what they hold again
        with suppress(AttributeError, ValueError, OSError):  # absent, closed or broken
            stream.flush()
    watched, held = os.pipe()
    child = 0
    try:
        with interrupts_held(), suppress(OSError):  # no memory or no process to spare
            if (child := os.fork()) == 0:
                _run_in_copy(task, watched, held)
        yield
        _wait_for(child)
        child = 0
    finally:
        os.close(watched)
        os.close(held)
        _wait_for(child)


def _run_in_copy(task: Callable[[], object], watched: int, held: int) -> NoReturn:
    """Run the task for as long as the parent holds its end of the pipe open."""

    def end_with_parent() -> None:
        os.read(watched, 1)
        os._exit(1)

    try:
        os.close(held)
        gc.freeze()  # the parent's garbage is for the parent to close
        threading.Thread(target=end_with_parent, daemon=True).start()
        task()
    finally:
        os._exit(0)


def _wait_for(child: int) -> None:
    if child:
        with suppress(ChildProcessError):  # a program that ignores SIGCHLD has no child to reap
            os.waitpid(child, 0)
