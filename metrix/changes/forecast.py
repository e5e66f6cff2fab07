"""The fixes to expect in the code that a change wrote, and which of its lines to read first."""

from bisect import bisect
from collections.abc import Sequence
from itertools import groupby

import msgspec

from metrix.changes.diff import Diff
from metrix.changes.inputs import OF_THE_PAST, line_inputs
from metrix.changes.lines import NO_UNIT, ChangedLine
from metrix.changes.predicting import predict
from metrix.metrics.rows import ClassRow
from metrix.scoring.predictions import DIGITS
from metrix.scoring.scorer import Scores

DECLARATIONS = "(declarations)"
"""The name of changed code outside units: fields, enum constants and the head of a class."""
_PACE_LASTS_DAYS = 180  # the longest change that the rates are fitted on


class ScoredLine(msgspec.Struct, gc=False):
    """A line of code that a change wrote. The higher its score, the likelier a fix to it."""

    line: int
    score: float


class EditedUnit(msgspec.Struct, gc=False):
    """A unit that a change wrote or edited, or a stretch of `DECLARATIONS` between two units."""

    name: str
    """Its class's."""
    method: str
    path: str
    start_line: int
    end_line: int
    expected_fixes: float
    """In the changed code alone."""
    score: float
    """The sum over its changed lines and its deletions."""
    lines: list[ScoredLine]
    """Likeliest first. Empty if code was only deleted."""
    deletions: list[int]
    """The lines beside which code was deleted, and none written."""


class ChangeForecast(msgspec.Struct):
    """What to expect of a change. Its units come by path and line, and add up to the whole."""

    horizon_days: int
    units: list[EditedUnit]
    slowdown: float = 1
    """What all its expected fixes were multiplied by, in a project that has gone quiet."""

    @property
    def expected_fixes(self) -> float:
        """The fixes that will repair its code within the horizon."""
        return round(sum((unit.expected_fixes for unit in self.units), 0.0), DIGITS)

    @property
    def at_earlier_pace(self) -> float:
        """Its expected fixes without the `slowdown`."""
        return round(self.expected_fixes / self.slowdown, DIGITS)

    @property
    def lines(self) -> int:
        """The lines of code that it wrote."""
        return sum(len(unit.lines) for unit in self.units)


def forecast_change(scores: Scores, diff: Diff) -> ChangeForecast:
    """Score the part of a change that is in focus. `scores` are those of the code after it."""
    parts = scores.model.change_parts()
    if not diff.lines:
        return ChangeForecast(parts.horizon_days, [])
    inputs = line_inputs(scores, diff)
    rates = predict(parts.fixes, inputs, OF_THE_PAST)
    marks = predict(parts.marks, inputs, OF_THE_PAST).tolist()
    slowdown = _slowdown(scores, diff, float(rates.sum()))
    fixes = (rates * slowdown).tolist()
    units = []
    for rows in _places(diff.lines, scores.context.classes):
        first, last = diff.lines[rows[0]], diff.lines[rows[-1]]
        owner = scores.context.classes[first.owner]
        if not scores.snapshot.project.in_focus(owner.path):
            continue
        place = DECLARATIONS, owner.path, first.number, last.number
        if first.unit != NO_UNIT:
            method = scores.context.methods[first.unit]
            place = method.name, owner.path, method.start_line, method.end_line
        written = [
            ScoredLine(diff.lines[at].number, round(marks[at], DIGITS))
            for at in rows
            if not diff.lines[at].deleted
        ]
        written.sort(key=lambda line: -line.score)
        deletions = [diff.lines[at].number for at in rows if diff.lines[at].deleted]
        expected, score = (round(sum(each[at] for at in rows), DIGITS) for each in (fixes, marks))
        units.append(EditedUnit(owner.name, *place, expected, score, written, deletions))
    return ChangeForecast(parts.horizon_days, units, slowdown)


def _slowdown(scores: Scores, diff: Diff, expected: float) -> float:
    """Return the factor that keeps a change from expecting more fixes than all the code does.

    A line's rate assumes the pace of fixes from before the change, which may be long out of date.
    """
    if scores.timeline is None:
        return 1
    in_all_code = float(scores.expected_fixes.sum()) * (
        scores.model.change_parts().horizon_days / scores.model.horizon_days
    )
    if not 0 < in_all_code < expected or diff.base not in scores.commit_ids:
        return 1
    days = scores.context.past.commit_days[scores.commit_ids.index(diff.base)]
    return in_all_code / expected if days > _PACE_LASTS_DAYS else 1


def _places(lines: list[ChangedLine], classes: Sequence[ClassRow]) -> list[list[int]]:
    """Return the indexes of the lines of each unit, and of each stretch outside units."""
    places: dict[tuple[int, tuple[int, int] | None], list[int]] = {}
    for owner, run in groupby(range(len(lines)), key=lambda at: lines[at].owner):
        rows, starts = list(run), sorted(unit.start_line for unit in classes[owner].methods)
        for at in rows:
            line = lines[at]
            stretch = (rows[0], bisect(starts, line.number)) if line.unit == NO_UNIT else None
            places.setdefault((line.unit, stretch), []).append(at)
    return list(places.values())
