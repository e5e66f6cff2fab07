"""The fix classifier as plain data: a logistic model over the terms of a commit."""

from collections.abc import Iterable
from itertools import repeat

import msgspec

from metrix.history.fixes.terms import Terms


class FixModel(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Log-odds that a commit is a bug fix."""

    intercept: float
    ticket_weight: float
    """What naming a ticket adds, relative to how usual that is in the repository."""
    weights: dict[str, float]

    def weigh(self, groups: Iterable[Terms]) -> float:
        """Return what these terms add to the log-odds."""
        weight = self.weights.get
        return sum(scale * sum(map(weight, terms, repeat(0.0))) for terms, scale in groups)
