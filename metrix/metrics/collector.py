"""Keep Python's cycle collector away from the linker's graph."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Collect no cycles meanwhile, here or in a worker that is forked meanwhile.

    Symbols live until their linker frees them, so a collection would search millions of objects
    and find nothing.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
