"""Results as a header and rows, which CSV and the API's data frames share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from metrix.metrics.levels import Survey, flat_table
from metrix.portfolio.members import split_path

if TYPE_CHECKING:
    from metrix.usecases.scan import Scan

_CLASS_FIELDS = (
    *("name", "path", "start_line", "end_line"),
    *("risk", "band", "expected_fixes", "change_risk"),
)
_LINE_FIELDS = ("marks", "deletions")
_CHANGE_FIELDS = ("changed_lines", "changed_expected_fixes", *_LINE_FIELDS)
_STOP_FIELDS = ("name", "method", "path", "start_line", "end_line", "loc", "expected_fixes")
_UNTESTED_FIELDS = (
    *("name", "method", "path", "start_line", "end_line"),
    *("expected_fixes", "coverage", "uncovered_fixes", "uncovered_lines"),
)


class Rows(NamedTuple):
    """Each row has a value for each column."""

    columns: Sequence[str]
    rows: Sequence[Sequence[object]]


def scan_rows(found: "Scan") -> Rows:
    """Return a row for each class, with its metrics; or for each method that was asked for."""
    table = _scan_rows(found)
    if found.portfolio is None:
        return table
    at, rows = table.columns.index("path"), []
    for row in table.rows:
        repository, path = split_path(str(row[at]))
        rows.append([repository, *row[:at], path, *row[at + 1 :]])
    return Rows(["repository", *table.columns], rows)


def _scan_rows(found: "Scan") -> Rows:
    from metrix.changes.ranking import ChangeRanking  # `metrics` has no need of scoring

    is_change = isinstance(found.ranking, ChangeRanking)
    covered = ["coverage"] if found.ranking.coverage else []
    if found.untested is not None:
        methods = found.untested[: found.top]
        return Rows(_UNTESTED_FIELDS, [_cells(method, _UNTESTED_FIELDS) for method in methods])
    if found.plan:
        fields = [*_STOP_FIELDS, *_LINE_FIELDS * is_change, *covered]
        return Rows(fields, [_cells(stop, fields) for stop in found.plan.items[: found.top]])
    classes, fields = (
        found.ranking.classes,
        [*_CLASS_FIELDS, *_CHANGE_FIELDS * is_change, "reasons"],
    )
    last = ["owners", *covered]
    rows = [[*_cells(row, fields), *row.metrics.values(), *_cells(row, last)] for row in classes]
    return Rows([*fields, *(classes[0].metrics if classes else ()), *last], rows)


def metric_rows(found: Survey, level: str) -> Rows:
    """Return a row for each class, method or package, or one for the project."""
    table = flat_table(found, level)
    return Rows([*table.labels, *table.metrics], table.rows)


def _cells(row: object, fields: Sequence[str]) -> list[object]:
    values = (getattr(row, field) for field in fields)
    return ["; ".join(map(str, v)) if isinstance(v, list) else v for v in values]
