"""What a run may use: worker processes, the cache, and someone to tell about progress."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain
from typing import TypeVar

from metrix.runtime.cache import Cache

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")


def usable_cores() -> int:
    """Return how many processors this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass(frozen=True)
class Runtime:
    """Nothing here changes a result; it only changes how soon the result comes."""

    jobs: int = 1
    cache: Cache = field(default_factory=lambda: Cache(None))
    progress: Callable[[str, int, int], None] | None = None
    """Called with a task's name, how much of it is done, and its size."""

    def map_batches(
        self,
        work: Callable[[Shared, Sequence[Item]], Result],
        shared: Shared,
        items: Sequence[Item],
        *,
        task: str,
        batch_size: int,
    ) -> Iterator[Result]:
        """Yield `work(shared, batch)` for each batch of `items`, in order.

        `work` must be a top-level function. `shared` reaches each worker once. A single batch
        runs in this process, so choose a size that is worth starting a worker for.
        """
        batches = [items[at : at + batch_size] for at in range(0, len(items), batch_size)]
        return self.map(work, shared, batches, task=task)

    def map_items(
        self,
        work: Callable[[Shared, Sequence[Item]], list[Result]],
        shared: Shared,
        items: Sequence[Item],
        *,
        task: str,
        batch_size: int,
    ) -> Iterator[Result]:
        """Yield a result for each item, where `work` returns one for each item of a batch."""
        batches = self.map_batches(work, shared, items, task=task, batch_size=batch_size)
        return chain.from_iterable(batches)

    def map(
        self,
        work: Callable[[Shared, Sequence[Item]], Result],
        shared: Shared,
        batches: Sequence[Sequence[Item]],
        *,
        task: str,
    ) -> Iterator[Result]:
        """Do as `map_batches` does, with batches of any sizes."""
        workers = min(self.jobs, len(batches))
        if workers > 1:
            results = _in_workers(work, shared, batches, workers)
        else:
            results = (work(shared, batch) for batch in batches)
        done = list(accumulate(map(len, batches)))
        for at, result in enumerate(results):
            if self.progress:
                self.progress(task, done[at], done[-1])
            yield result


def _in_workers(
    work: Callable[[Shared, Sequence[Item]], Result],
    shared: Shared,
    batches: Sequence[Sequence[Item]],
    workers: int,
) -> Iterator[Result]:
    from metrix.runtime.pool import worker_pool

    with worker_pool(workers, shared) as submit:
        pending = deque(submit(work, batch) for batch in batches)
        while pending:
            yield pending.popleft().result()
