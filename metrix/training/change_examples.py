"""Past changes, with the fixes that were later traced to their lines."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from metrix.changes.diff import Diff, diff_since
from metrix.datasets.builder import Builder
from metrix.datasets.fix_history import FixHistory
from metrix.datasets.line_labels import LineLabels
from metrix.datasets.windows import Window
from metrix.features.columns import Column
from metrix.history.dates import DAY
from metrix.history.fixes.judge import FixJudge
from metrix.history.releases.series import Mainline
from metrix.history.timeline import load_timeline
from metrix.runtime.workers import Runtime
from metrix.scoring.model import Model, Source
from metrix.scoring.scorer import Scores
from metrix.training.corpus import Repository

_SPANS_IN_DAYS = (30, 180)  # a sprint, and a release


class LabelledChange(NamedTuple):
    """A change that leads to a past snapshot. It has at least one line."""

    source: Source
    window: Window
    scores: Scores
    diff: Diff
    fixes: Column
    """Each line's share of the fixes in the window."""


def recent_changes(
    repository: Repository, model: Model, runtime: Runtime
) -> Iterator[LabelledChange]:
    """Yield what changed in the last month, and half year, before each of its snapshots."""
    mainline = Mainline(repository.project.require_history("train"), repository.tip)
    bases = [
        [
            base.commit
            for days in _SPANS_IN_DAYS
            if (base := mainline.at(window.release.time - days * DAY))
        ]
        for window in repository.windows
    ]
    return labelled_changes(repository, bases, model, runtime)


def labelled_changes(
    repository: Repository, bases: Sequence[Sequence[str]], model: Model, runtime: Runtime
) -> Iterator[LabelledChange]:
    """Yield the changes to each of the repository's snapshots, from each of that one's `bases`."""
    project, windows = replace(repository.project, focus=""), repository.windows
    judge = FixJudge(model.fixes, project.settings)
    timeline = load_timeline(project.require_history("train"), repository.tip, judge, runtime)
    source = Source(project.name, repository.tip, timeline.ids[0])
    builder = Builder(project, timeline, FixHistory(timeline, windows))
    for done, (window, own_bases) in enumerate(zip(windows, bases, strict=True)):
        if runtime.progress:
            runtime.progress(f"Tracing the changes of {project.name}", done, len(windows))
        if not set(own_bases) - {window.release.commit}:
            continue
        context = builder.context(window)
        scores = Scores(model, context, timeline, "")
        diffs = [
            diff for base in dict.fromkeys(own_bases) if (diff := diff_since(scores, base)).lines
        ]
        if diffs:
            labels = LineLabels(builder, window, context.snapshot)
            for diff in diffs:
                lines = [(context.classes[line.owner].path, line.number) for line in diff.lines]
                yield LabelledChange(source, window, scores, diff, labels.shares(lines))
