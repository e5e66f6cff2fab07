"""What to review of a change, in order, on a budget of changed lines."""

import msgspec

from metrix.changes.forecast import ChangeForecast, EditedUnit
from metrix.scoring.plan import Budget, Plan, Stop, fitting

_VISIT_LINES = 5  # finding one's way into a unit takes about as long as reading this many lines


class Mark(msgspec.Struct, gc=False):
    """A changed line of code."""

    path: str
    line: int


class MarkedStop(Stop, kw_only=True):
    """An edited unit. Its `loc`, `expected_fixes` and `coverage` are of its changed code."""

    marks: list[int]
    """Its changed lines, likeliest first."""
    deletions: list[int]


class ChangePlan(Plan):
    """A plan that counts only changed lines."""

    marks: list[Mark]
    """The changed lines of all its stops, likeliest first."""


def change_plan(forecast: ChangeForecast, budget: Budget) -> ChangePlan:
    """Fill the budget with the units whose lines are likeliest to be fixed, for the effort."""
    units = _in_order(forecast)
    sizes = list(map(_lines_to_read, units))
    allowed = budget.lines_of(sum(sizes))
    chosen = [units[at] for at in fitting(range(len(units)), sizes, allowed)]
    lines = [(line, unit.path) for unit in chosen for line in unit.lines]
    lines.sort(key=lambda pair: -pair[0].score)
    return ChangePlan(
        budget_lines=allowed,
        lines=sum(map(_lines_to_read, chosen)),
        total_lines=sum(sizes),
        expected_fixes=ChangeForecast(forecast.horizon_days, chosen).expected_fixes,
        total_expected_fixes=forecast.expected_fixes,
        items=list(map(_stop, chosen)),
        marks=[Mark(path, line.line) for line, path in lines],
    )


def change_stops(forecast: ChangeForecast) -> list[Stop]:
    """Return the stops of a plan without a budget."""
    return list(map(_stop, _in_order(forecast)))


def _in_order(forecast: ChangeForecast) -> list[EditedUnit]:
    return sorted(
        forecast.units, key=lambda unit: -unit.score / (_lines_to_read(unit) + _VISIT_LINES)
    )


def _lines_to_read(unit: EditedUnit) -> int:
    """Each deletion counts as one line."""
    return len(unit.lines) + len(unit.deletions)


def _stop(unit: EditedUnit) -> MarkedStop:
    place = unit.name, unit.method, unit.path, unit.start_line, unit.end_line
    marks = [line.line for line in unit.lines]
    figures = _lines_to_read(unit), unit.expected_fixes
    return MarkedStop(*place, *figures, marks=marks, deletions=unit.deletions)
