"""Measure a project, and lay the numbers out as a flat table at one level."""

from typing import NamedTuple

from msgspec.structs import replace

from metrix.errors import MetrixError
from metrix.metrics.catalog import CLASS_METRICS, METHOD_METRICS
from metrix.metrics.groups import GROUP_KEYS, package_metrics, project_metrics
from metrix.metrics.measure import Measurer
from metrix.metrics.rows import ClassRow, Problem
from metrix.repo.project import Project
from metrix.repo.snapshot import Snapshot, take_snapshot
from metrix.runtime.workers import Runtime

LEVELS = ("class", "method", "package", "project")
GROUP_LEVELS = LEVELS[2:]


class Survey(NamedTuple):
    """The measured part of a project that the user asked about."""

    snapshot: Snapshot
    classes: list[ClassRow]
    """Each lists its methods and constructors, but not its bodies outside methods."""
    problems: list[Problem]
    generated: list[str]
    base: list[ClassRow] | None


class FlatTable(NamedTuple):
    """Each row has a value for each of `labels`, and then for each of `metrics`."""

    labels: tuple[str, ...]
    metrics: tuple[str, ...]
    rows: list[tuple[object, ...]]


def survey(
    project: Project, runtime: Runtime, level: str, rev: str | None, since: str | None
) -> Survey:
    """Measure the whole project, so that names resolve, and keep what is in focus."""
    if since and level not in GROUP_LEVELS:
        raise MetrixError("--since needs --level package or --level project")
    snapshot = take_snapshot(project, rev, whole=True, hashed=runtime.cache.enabled)
    snapshot.require_java()
    measurer, base = Measurer(runtime), None
    if since:
        project.require_git("--since")
        earlier = measurer.measure(take_snapshot(project, since, whole=True), save=False)
        base = [row for row in earlier.classes if project.in_focus(row.path)]
        if not base:
            raise MetrixError(f"no Java classes at {since} to compare with")
    found = measurer.measure(snapshot)
    return Survey(
        snapshot,
        [_without_units(row) for row in found.classes if project.in_focus(row.path)],
        [problem for problem in found.problems if project.in_focus(problem.path)],
        [path for path in found.generated if project.in_focus(path)],
        base,
    )


def _without_units(row: ClassRow) -> ClassRow:
    return replace(row, methods=[method for method in row.methods if method.kind == "method"])


def flat_table(found: Survey, level: str) -> FlatTable:
    """Return one row for each class, method or package, or one for the project."""
    rows: list[tuple[object, ...]]
    if level == "class":
        rows = [
            (row.name, row.path, row.kind, row.start_line, row.end_line, *row.metrics.values())
            for row in found.classes
        ]
        return FlatTable(
            ("name", "path", "kind", "start_line", "end_line"), (*CLASS_METRICS,), rows
        )
    if level == "method":
        columns = ("start_line", "end_line", *METHOD_METRICS)
        rows = [
            (method.name, row.name, row.path, *[getattr(method, column) for column in columns])
            for row in found.classes
            for method in row.methods
        ]
        return FlatTable(("name", "class", "path", *columns[:2]), columns[2:], rows)
    if level == "package":
        groups = package_metrics(found.classes, found.base)
    else:
        groups = {found.snapshot.project.name: project_metrics(found.classes, found.base)}
    rows = [(name, *numbers.values()) for name, numbers in groups.items()]
    return FlatTable(("name",), GROUP_KEYS, rows)
