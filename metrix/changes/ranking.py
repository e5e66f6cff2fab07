"""The classes that a change edits, riskiest first, each with its part of the change."""

from collections import defaultdict

import msgspec
from msgspec.structs import asdict

from metrix.changes.diff import Diff
from metrix.changes.forecast import ChangeForecast
from metrix.scoring.ranking import RankedClass, Ranking, rank
from metrix.scoring.scorer import Scores

MARKS_SHOWN = 3


class ChangedClass(RankedClass):
    """Its scores are those of the whole class. Its `methods` are the edited ones."""

    changed_lines: int
    changed_expected_fixes: float
    marks: list[int]
    """Its few likeliest changed lines."""
    deletions: list[int]


class ChangeSummary(msgspec.Struct):
    """The whole change."""

    since: str
    base: str | None
    """The commit that it starts from. None for the changes of several repositories."""
    lines: int
    expected_fixes: float
    horizon_days: int


class ChangeRanking(Ranking, kw_only=True):
    """The result of a scan of changed code."""

    change: ChangeSummary


def rank_change(
    scores: Scores,
    diff: Diff,
    forecast: ChangeForecast,
    since: str,
    top: int | None,
    *,
    methods: bool,
) -> ChangeRanking:
    """Return the classes in focus whose own code is edited, and the problems of changed files."""
    paths = {change.new_path for change in diff.changes if change.is_edit}
    edited = [at for at in scores.in_focus() if at in diff.edited]
    ranking = rank(scores, top, methods=methods, among=edited)
    days = forecast.horizon_days
    parts: dict[tuple[str, str], ChangeForecast] = defaultdict(lambda: ChangeForecast(days, []))
    for unit in forecast.units:
        parts[unit.path, unit.name].units.append(unit)
    ranking.classes = [_changed(row, parts[row.path, row.name]) for row in ranking.classes]
    ranking.problems = [problem for problem in ranking.problems if problem.path in paths]
    summary = ChangeSummary(since, diff.base, forecast.lines, forecast.expected_fixes, days)
    return ChangeRanking(**asdict(ranking), change=summary)


def _changed(row: RankedClass, own: ChangeForecast) -> ChangedClass:
    edited = {(unit.method, unit.start_line) for unit in own.units}
    row.methods = [method for method in row.methods if (method.name, method.start_line) in edited]
    lines = sorted((line for unit in own.units for line in unit.lines), key=lambda x: -x.score)
    return ChangedClass(
        **asdict(row),
        changed_lines=own.lines,
        changed_expected_fixes=own.expected_fixes,
        marks=[line.line for line in lines[:MARKS_SHOWN]],
        deletions=[line for unit in own.units for line in unit.deletions],
    )
