"""The class and method data sets: features from before each release, and labels from after it."""

from collections.abc import Iterator, Sequence

import numpy as np

from metrix.datasets import metric_churn
from metrix.datasets.builder import LabelledSnapshot
from metrix.datasets.fix_history import FixHistory
from metrix.datasets.parallel import Work, build_all
from metrix.datasets.tables import DECIMALS, VERSIONS, Cell, Mined, ReleaseSummary, number_cell
from metrix.datasets.windows import (
    DEFAULT_HORIZON_DAYS,
    Window,
    horizon_windows,
    release_windows,
    training_series,
)
from metrix.errors import MetrixError
from metrix.features.catalog import FEATURES, level_of
from metrix.features.columns import Column
from metrix.history.fixes.judge import FixJudge
from metrix.history.releases.series import Mainline, Release, named_series, release_series
from metrix.history.timeline import load_timeline
from metrix.metrics.catalog import METHOD_METRICS
from metrix.repo.project import Project
from metrix.runtime.workers import Runtime

CLASS_FEATURES = [name for name in FEATURES if level_of(name) != "method"]
METHOD_FEATURES = [
    name
    for name, found in FEATURES.items()
    if level_of(name) == "method"
    and (found.read_as is not None or name.removeprefix("method_") in METHOD_METRICS)
]
_RELEASE = ("repository", "release", "next_release")
_WINDOW = ("schema", "first_commit", "date", "time", "window_days")
_COLUMNS = {
    "class": [
        *(*_RELEASE, "name", "path", *_WINDOW, *CLASS_FEATURES, *metric_churn.COLUMNS),
        *("change", "fixes", "low_maintainability", "faulty"),
    ],
    "method": [
        *(*_RELEASE, "name", "class", "path", *_WINDOW, *METHOD_FEATURES),
        *("fixes", "weighted_fixes", "faulty"),
    ],
}

_Row = tuple[list[str], list[float]]
"""The cells that name a class or a method, and then its features and labels."""


def snapshot_table(
    project: Project,
    judge: FixJudge,
    runtime: Runtime,
    *,
    level: str = "class",
    rev: str | None = None,
    releases: Sequence[str] = (),
    horizon: int | None = None,
    dated: bool = False,
) -> Mined:
    """Return a row for each class, or method, of each release whose window has closed by `rev`.

    A window runs to the next release, or for `horizon` days. `dated` takes the snapshots that
    training would.
    """
    git = project.require_history("mine")
    tip = git.require_commit(rev or "HEAD")
    mainline = Mainline(git, tip)
    if dated:
        horizon = horizon or DEFAULT_HORIZON_DAYS
        series = training_series(mainline, horizon)
    elif releases:
        series = named_series(git, releases, tip if rev else None)
    else:
        series = release_series(git, tip, project.name, project.focus)
    windows = horizon_windows(series, mainline, horizon) if horizon else release_windows(series)
    if len(releases) == 1 and not horizon:
        raise MetrixError(
            "labels run to the next release; name two in --releases, or add --horizon"
        )
    if not windows:
        needed = f"{horizon} days of history after a release" if horizon else "two releases"
        remedy = "choose a shorter --horizon" if horizon else "name revisions with --releases"
        raise MetrixError(f"labels need {needed}, and {git.root} has too little; {remedy}")
    timeline = load_timeline(git, tip, judge, runtime)
    timeline.save()
    fixes = FixHistory(timeline, windows)
    del timeline  # each run of releases loads its own

    by_class = level == "class"
    features = CLASS_FEATURES if by_class else METHOD_FEATURES
    work = Work(project, git, judge.model, fixes, features, runtime)
    found = build_all(work, windows, follow=by_class)
    churn = metric_churn.churn_columns(found)
    mined = Mined(project.name, _COLUMNS[level], notes=fixes.notes)
    for window, snapshot in zip(windows, found, strict=True):
        release = window.release
        before = [project.name, release.name, window.end.name]
        days = number_cell(round(window.days, DECIMALS))
        after: list[Cell] = [VERSIONS[level], fixes.first_commit, release.date, release.time, days]
        rows = _class_rows(snapshot, next(churn)) if by_class else _method_rows(snapshot)
        mined.rows += [[*before, *names, *after, *map(number_cell, row)] for names, row in rows]
        mined.releases.append(_summary(window, snapshot))
    mined.releases += _still_open(series, windows)
    if not mined.rows:
        raise MetrixError(f"no release of {project.root / project.focus} has a {level} to measure")
    if problems := sorted(set[str]().union(*(snapshot.problem_files for snapshot in found))):
        mined.notes.append(f"Files with problems: {len(problems):,}, such as {problems[0]}.")
    return mined


def _class_rows(snapshot: LabelledSnapshot, churn: Column) -> Iterator[_Row]:
    example = snapshot.example
    # A feature of the whole repository is repeated in every row.
    features = (np.resize(example.features[name], len(churn)) for name in CLASS_FEATURES)
    labels = snapshot.change, example.fixes, example.low_maintainability, example.fixes > 0
    table = np.column_stack([*features, churn.round(DECIMALS), *labels])
    return zip(([name, path] for path, name in example.classes), table.tolist(), strict=True)


def _method_rows(snapshot: LabelledSnapshot) -> Iterator[_Row]:
    example = snapshot.example
    labels = snapshot.fixes_of_methods, example.method_fixes, snapshot.fixes_of_methods > 0
    table = np.column_stack([*(example.features[name] for name in METHOD_FEATURES), *labels])
    owners = (example.classes[owner] for owner in example.class_of_method)
    for method, (path, name), numbers in zip(snapshot.methods, owners, table.tolist(), strict=True):
        yield [method, name, path], numbers


def _summary(window: Window, snapshot: LabelledSnapshot) -> ReleaseSummary:
    example = snapshot.example
    return ReleaseSummary(
        window.release.name,
        window.release.date,
        window.end.name,
        classes=len(example.classes),
        commits=snapshot.commits,
        fixes=snapshot.fixes,
        faulty=int(np.count_nonzero(example.fixes)),
        low_maintainability=int(np.nansum(example.low_maintainability)),
    )


def _still_open(series: Sequence[Release], windows: Sequence[Window]) -> list[ReleaseSummary]:
    closed = {window.release for window in windows}
    return [ReleaseSummary(each.name, each.date, None) for each in series if each not in closed]
