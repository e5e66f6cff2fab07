"""Let another core fill the cache with what this process will soon ask for."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

CAN_FORK = sys.platform == "linux"
"""Elsewhere a process must import everything anew, which takes longer than the task."""


@contextmanager
def meanwhile(task: Callable[[], object]) -> Iterator[None]:
    """Run a short task in a copy of this process, and wait for it at the end of the block.

    Nothing comes back, not even an error: whatever the task fails to cache is worked out again.
    A pool of workers would take as long to load and start as this saves.
    """
    try:
        child = os.fork()
    except OSError:  # no memory or no process to spare
        yield
        return
    if child == 0:
        try:
            task()
        finally:
            os._exit(0)
    try:
        yield
    finally:
        with suppress(ChildProcessError):  # a program that ignores SIGCHLD has no child to reap
            os.waitpid(child, 0)
