"""What to review, in order, on a budget of lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from metrix.errors import MetrixError
from metrix.scoring.scorer import Scores


class Budget(NamedTuple):
    """A share of the code, or a number of lines."""

    amount: float
    is_share: bool

    @classmethod
    def parse(cls, text: str) -> "Budget":
        """Read "10%" or "5000"."""
        squeezed = text.replace(" ", "")
        if re.fullmatch(r"\d+(\.\d+)?%", squeezed) and 0 < float(squeezed[:-1]) <= 100:
            return cls(float(squeezed[:-1]) / 100, is_share=True)
        if re.fullmatch(r"[1-9]\d{0,11}", squeezed):
            return cls(int(squeezed), is_share=False)
        raise MetrixError(f"--budget takes a share such as 10% or a number of lines, not {text}")

    def lines_of(self, total_lines: int) -> int:
        """Return how many lines it allows."""
        return round(self.amount * total_lines if self.is_share else self.amount)


class Stop(msgspec.Struct):
    """One method to read."""

    name: str
    method: str
    path: str
    start_line: int
    end_line: int
    loc: int
    expected_fixes: float
    coverage: float | msgspec.UnsetType | None = msgspec.UNSET


class Plan(msgspec.Struct):
    """The stops with the most expected fixes for each line, and how much they cover."""

    budget_lines: int
    lines: int
    total_lines: int
    expected_fixes: float
    total_expected_fixes: float
    items: list[Stop]

    @classmethod
    def of(cls, stops: list[Stop], allowed: int, total_lines: int, total_fixes: float) -> "Plan":
        """Return the plan that reads these stops."""
        lines, found = sum(stop.loc for stop in stops), sum(stop.expected_fixes for stop in stops)
        return Plan(allowed, lines, total_lines, round(found, 2), round(total_fixes, 2), stops)


def review_plan(scores: Scores, budget: Budget | str) -> Plan:
    """Fill the budget in order of expected fixes per line, passing over what does not fit."""
    if isinstance(budget, str):
        budget = Budget.parse(budget)
    classes, methods = scores.measurement.classes, scores.context.methods
    owner, fixes = scores.context.class_of_method, scores.method_fixes
    sizes = classes.method_column("loc").tolist()
    focus = scores.in_focus()
    total_lines = int(classes.column("loc")[focus].sum())
    allowed = budget.lines_of(total_lines)
    order = np.argsort(-fixes / np.maximum(sizes, 1), kind="stable")
    stops = []
    for at in fitting(order[np.isin(owner[order], focus)].tolist(), sizes, allowed):
        row, method = classes[owner[at]], methods[at]
        place = row.name, method.name, row.path, method.start_line, method.end_line
        stops.append(Stop(*place, method.loc, round(float(fixes[at]), 5)))
    return Plan.of(stops, allowed, total_lines, float(scores.expected_fixes[focus].sum()))


def fitting(order: Iterable[int], sizes: Sequence[int], allowed: int) -> Iterator[int]:
    """Yield the items of `order` that fit in the lines allowed, passing over those that do not."""
    for at in order:
        if sizes[at] <= allowed:
            allowed -= sizes[at]
            yield at
