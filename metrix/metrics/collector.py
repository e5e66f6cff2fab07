"""Keep Python's cycle collector away from the linker's graph until the graph is garbage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Collect no cycles meanwhile, here or in a worker that is forked meanwhile.

    Symbols refer to each other, and nearly all live as long as their linker, so a collection
    during linking frees nothing. It also ages them, and old garbage is seldom looked for.
    After a pause they are still young, and the next collection frees them all.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
