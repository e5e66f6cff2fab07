"""Forward searches through subsets of columns."""

import heapq
from collections.abc import Callable, Sequence
from itertools import count

Subset = tuple[int, ...]
Merits = Callable[[Subset, list[int]], Sequence[float]]
"""Given a subset and other columns, returns the merit of the subset with each one added."""

_MIN_IMPROVEMENT = 1e-5
_PATIENCE = 5


def greedy(column_count: int, merits: Merits) -> Subset:
    """Add the best column for as long as the merit rises."""
    chosen: Subset = ()
    best = 0.0
    while others := [column for column in range(column_count) if column not in chosen]:
        scores = list(merits(chosen, others))
        if max(scores) <= best:
            break
        best = max(scores)
        chosen += (others[scores.index(best)],)
    return chosen


def best_first(column_count: int, merits: Merits, empty_merit: float = 0.0) -> Subset:
    """Expand the best subset not yet expanded, until five in a row bring no new best."""
    arrival = count()
    queue: list[tuple[float, int, Subset]] = [(-empty_merit, next(arrival), ())]
    seen: set[frozenset[int]] = {frozenset()}
    chosen: Subset = ()
    best, stale = empty_merit, 0
    while queue and stale < _PATIENCE:
        subset = heapq.heappop(queue)[2]
        stale += 1
        others = [c for c in range(column_count) if frozenset((*subset, c)) not in seen]
        for column, merit in zip(others, merits(subset, others) if others else (), strict=True):
            larger = (*subset, column)
            seen.add(frozenset(larger))
            heapq.heappush(queue, (-merit, next(arrival), larger))
            if merit > best + _MIN_IMPROVEMENT:
                chosen, best, stale = larger, merit, 0
    return chosen
