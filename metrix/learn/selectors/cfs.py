"""Hall's correlation-based feature selection."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from metrix.learn.base import Array
from metrix.learn.discretize import mdl_bins
from metrix.learn.information import symmetrical_uncertainty
from metrix.learn.search import Subset, best_first, greedy
from metrix.learn.selectors.base import Columns, Selector, ranking

_SEARCHES = {"best-first": best_first, "greedy": greedy}


class CFS(Selector):
    """Seeks features that go with the label and not with each other.

    `search` is "best-first" or "greedy". With `extra_pass`, as in Weka, a feature also joins when
    it goes with the label at least as much as with any chosen feature.
    """

    def __init__(self, *, search: str = "best-first", extra_pass: bool = True) -> None:
        self.search = search
        self.extra_pass = extra_pass

    def _select(self, X: Array, y: Array, groups: Array | None) -> Columns:
        if self.search not in _SEARCHES:
            raise ValueError(f"search must be one of {list(_SEARCHES)}, not {self.search!r}")
        bins = mdl_bins(X, y)
        relevance = symmetrical_uncertainty(bins, y)

        @cache
        def redundancy(column: int) -> Array:
            overlap = symmetrical_uncertainty(bins, bins[:, column])
            return np.where(overlap > 0, overlap, 1)  # keeps uncut features out

        def merits(subset: Subset, others: list[int]) -> Sequence[float]:
            chosen = list(subset)
            overlap = sum(map(redundancy, chosen), np.zeros(len(relevance)))
            pairs = overlap[chosen].sum() - len(chosen) + 2 * overlap[others]
            total = relevance[chosen].sum() + relevance[others]
            return list(total / np.sqrt(len(chosen) + 1 + pairs))

        chosen = list(_SEARCHES[self.search](X.shape[1], merits)) or [int(relevance.argmax())]
        for column in ranking(relevance) if self.extra_pass else ():
            if column not in chosen and (redundancy(column)[chosen] <= relevance[column]).all():
                chosen.append(column)
        return chosen
