"""Work out a value for each item, in workers, unless the cache has it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

from metrix.runtime.cache import kind_of
from metrix.runtime.workers import Runtime

Shared = TypeVar("Shared")
Item = TypeVar("Item")

_ITEMS_PER_BATCH = 100


def cached_values(
    work: Callable[[Shared, Sequence[Item]], list[bytes]],
    shared: Shared,
    items: Mapping[str, Item],
    runtime: Runtime,
    task: str,
) -> dict[str, bytes]:
    """Return each item's value, by its key. `work` is as for `Runtime.map_items`."""

    def compute(keys: list[str]) -> Iterator[dict[str, bytes]]:
        missing = [items[key] for key in keys]
        values = runtime.map_items(work, shared, missing, task=task, batch_size=_ITEMS_PER_BATCH)
        yield dict(zip(keys, values, strict=True))

    return runtime.cache.get_or_compute(kind_of(work.__module__), items, compute)
