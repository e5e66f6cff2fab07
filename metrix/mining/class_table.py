"""The class-level data set: features from before each release, and labels from after it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from metrix.errors import MetrixError
from metrix.history.features import HISTORY_FEATURES, history_features
from metrix.history.fixes.judge import Assessment, FixJudge
from metrix.history.labels.labeller import Labeller, Labels
from metrix.history.releases import Release, named_series, release_series
from metrix.history.timeline import Timeline
from metrix.metrics.catalog import CLASS_METRICS
from metrix.metrics.measure import measure
from metrix.mining import metric_churn
from metrix.mining.fix_history import FixHistory
from metrix.mining.tables import SCHEMA, Cell, Mined, ReleaseSummary
from metrix.repo.project import Project
from metrix.repo.runtime import Runtime
from metrix.repo.snapshot import take_snapshot

NAMES = ("repository", "release", "next_release", "name", "path", "schema")
FEATURES = (*CLASS_METRICS, *HISTORY_FEATURES, *metric_churn.COLUMNS)
LABELS = ("change", "fixes", "low_maintainability", "faulty")
_DECIMALS = 4


class _Described(NamedTuple):
    """A release, as far as it was known at the time."""

    classes: list[tuple[str, str]]
    features: list[list[float]]
    commits: list[str]
    problems: int


def class_table(
    project: Project,
    judge: FixJudge,
    runtime: Runtime,
    *,
    rev: str | None = None,
    releases: Sequence[str] = (),
    horizon: int | None = None,
) -> Mined:
    """Return a row for each class of each release whose window has closed by `rev`.

    A window runs to the next release, or for `horizon` days.
    """
    git = project.require_history("mine")
    tip = git.require_commit(rev or "HEAD")
    if releases:
        series = named_series(git, releases, tip if rev else None)
    else:
        series = release_series(git, tip, project.name)
    labeller = Labeller(git, tip, runtime)
    windows = _closed_windows(series, labeller, horizon)

    timeline, churn = Timeline(git, judge, runtime), metric_churn.MetricChurn(labeller)
    described: list[_Described] = []
    assessments: dict[str, Assessment] = {}
    for release in series:
        timeline.move_to(release.commit)
        assessments.update(zip(timeline.ids, timeline.assessments, strict=True))
        if len(described) < len(windows):
            described.append(_describe(project, timeline, churn))
    timeline.move_to(tip)
    timeline.save()

    fixes = FixHistory(timeline, assessments)
    mined = Mined(project.name, [*NAMES, *FEATURES, *LABELS], notes=fixes.notes())
    for (release, end), known in zip(windows, described, strict=True):
        window = labeller.window(release.commit, end.commit)
        counted = fixes.among(window, known.commits)
        labels = labeller.label(release.commit, known.classes, end.commit, counted)
        mined.rows += _rows([project.name, release.name, end.name], known, labels)
        mined.releases.append(_summary(release, end, len(window), labels))
        if known.problems:
            mined.notes.append(
                f"Problems in {release.name}: {known.problems:,}; see metrix metrics."
            )
    mined.releases += [ReleaseSummary(r.name, r.date, None) for r in series[len(windows) :]]
    if not mined.rows:
        raise MetrixError(f"no release of {project.root / project.focus} has a class to measure")
    return mined


def _closed_windows(
    series: list[Release], labeller: Labeller, horizon: int | None
) -> list[tuple[Release, Release]]:
    """Return the releases up to the first whose window is still open, each with its end."""
    windows = []
    for release, following in zip(series, [*series[1:], None], strict=False):
        end = labeller.mainline.after(release, horizon) if horizon else following
        if end is None:
            break
        windows.append((release, end))
    if not windows:
        needed = f"{horizon} days of history after a release" if horizon else "two releases"
        raise MetrixError(
            f"labels need {needed}, and {labeller.git.root} has too little; "
            "name revisions with --releases, or choose another --horizon"
        )
    return windows


def _describe(project: Project, timeline: Timeline, churn: metric_churn.MetricChurn) -> _Described:
    """Measure the timeline's tip. The whole project is linked, though only its focus is kept."""
    snapshot = take_snapshot(project, timeline.ids[-1], whole=True)
    measured = measure(snapshot, timeline.runtime)
    classes = measured.classes
    history = history_features(timeline, snapshot, classes)
    numbers = np.column_stack([*history.values(), churn.advance(timeline.ids[-1], classes)])
    kept = [at for at, row in enumerate(classes) if project.in_focus(row.path)]
    return _Described(
        [(classes[at].path, classes[at].name) for at in kept],
        [
            [*map(classes[at].metrics.__getitem__, CLASS_METRICS), *rest]
            for at, rest in zip(kept, numbers[kept].round(_DECIMALS).tolist(), strict=True)
        ],
        list(timeline.ids),
        sum(project.in_focus(problem.path) for problem in measured.problems),
    )


def _rows(names: list[str], known: _Described, labels: Labels) -> list[list[Cell]]:
    columns = (labels.change, labels.fixes, labels.low_maintainability)
    rows: list[list[Cell]] = []
    for (path, name), features, change, fixes, low in zip(
        known.classes, known.features, *(column.tolist() for column in columns), strict=True
    ):
        change, low = (None, None) if np.isnan(change) else (int(change), int(low))
        rows.append([*names, name, path, SCHEMA, *features, change, fixes, low, int(fixes > 0)])
    return rows


def _summary(release: Release, end: Release, commits: int, labels: Labels) -> ReleaseSummary:
    return ReleaseSummary(
        release.name,
        release.date,
        end.name,
        classes=len(labels.change),
        commits=commits,
        fixes=sum(map(bool, labels.edits.values())),
        faulty=int(np.count_nonzero(labels.fixes)),
        low_maintainability=int(labels.low_maintainability.sum()),
    )
