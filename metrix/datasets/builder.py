"""Build the class and method rows of past snapshots, for `mine`, `train` and `backtest` alike.

Features see the history up to a snapshot, and labels the history from it on.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metrix.datasets.examples import Example
from metrix.datasets.fix_history import FixHistory
from metrix.datasets.tables import DECIMALS
from metrix.datasets.windows import Window
from metrix.features.catalog import feature, level_of
from metrix.features.columns import Column
from metrix.features.context import FeatureContext
from metrix.history.labels.labeller import ClassKey, Labeller, Labels
from metrix.history.timeline import Timeline
from metrix.metrics.measure import Measurer
from metrix.repo.project import Project
from metrix.repo.snapshot import take_snapshot
from metrix.runtime.cache import digest


class LabelledSnapshot(NamedTuple):
    """An example, and what a mined table shows beside it."""

    example: Example
    change: Column
    successors: list[ClassKey | None]
    """Each class's path and name at the revision that it was followed to."""
    methods: list[str]
    fixes_of_methods: Column
    """For each method, the number of fixes that edit it."""
    fixes: int
    """How many fixes edit any of its classes."""
    commits: int
    problem_files: set[str]


class Builder:
    """Measures and labels snapshots of one repository. It moves `timeline` to each in turn.

    Features come from the whole project, and only its focus gets rows.
    """

    def __init__(
        self, project: Project, timeline: Timeline, fixes: FixHistory, *, with_change: bool = True
    ) -> None:
        """Without `with_change`, classes are labelled by their fixes alone."""
        self._with_change = with_change
        self.project, self.timeline, self.fixes = project, timeline, fixes
        self._labeller = Labeller(timeline.git, fixes.tip, timeline.runtime)
        self._measurer = Measurer(timeline.runtime)

    def examples(self, windows: Sequence[Window], features: Collection[str]) -> Iterator[Example]:
        """Yield an example with these features for each window."""
        for done, window in enumerate(windows):
            if progress := self.timeline.runtime.progress:
                progress(f"Replaying {self.project.name}", done, len(windows))
            yield self.build(window, features).example

    def key(self, window: Window) -> str:
        """Return a digest of all that the commits outside a snapshot do to its labels."""
        fixes = self.fixes.in_window(window, self._commits(window))
        return digest(repr((window, sorted(fixes.items()), sorted(self.fixes.ignored))))

    def build(
        self,
        window: Window,
        features: Collection[str],
        follow_to: str | None = None,
        context: FeatureContext | None = None,
    ) -> LabelledSnapshot:
        """Measure and label one snapshot. Classes are followed to `follow_to`, or else its end.

        A caller that has the snapshot's `context`, and the timeline there, may hand it in.
        """
        release = window.release
        context = context or self.context(window)
        in_focus = np.array([self.project.in_focus(row.path) for row in context.classes], bool)
        rows = list(compress(context.classes, in_focus))
        classes = [(row.path, row.name) for row in rows]
        values = {name: _values(context, name, in_focus) for name in features}
        method_counts = [len(row.methods) for row in rows]

        def label(end: str, fixes: Collection[str]) -> Labels:
            return self._labeller.label(
                self.timeline, rows, end, fixes, with_change=self._with_change
            )

        commits, new_fixes = self.later_commits(window)
        labels = followed = label(window.end.commit, new_fixes)
        if follow_to and follow_to != window.end.commit:
            followed = label(follow_to, ())
        counts, shares = _method_fixes(method_counts, labels)
        past = context.past
        example = Example(
            repository=self.project.name,
            name=release.name,
            start=release.time,
            end=max(window.closes, release.time),
            trust=context.trust,
            classes=classes,
            features=values,
            fixes=labels.fixes.astype(float),
            low_maintainability=np.where(
                np.isnan(labels.change), np.nan, labels.low_maintainability
            ),
            class_of_method=np.repeat(np.arange(len(rows)), method_counts),
            method_fixes=shares.round(DECIMALS),
            previous_fixes=past.total(past.is_fix & (past.days < window.days))[in_focus],
        )
        return LabelledSnapshot(
            example,
            labels.change,
            followed.successors,
            [method.name for row in rows for method in row.methods],
            counts,
            sum(map(bool, labels.edits.values())),
            len(commits),
            {
                problem.path
                for problem in context.measurement.problems
                if self.project.in_focus(problem.path)
            },
        )

    def context(self, window: Window) -> FeatureContext:
        """Measure a window's snapshot, and move the timeline to it."""
        snapshot = take_snapshot(self.project, window.release.commit, whole=True)
        measurement = self._measurer.measure(snapshot, save=False)
        self.timeline.move_to(window.release.commit)
        return FeatureContext(snapshot, measurement, self.timeline)

    def later_commits(self, window: Window) -> tuple[list[str], set[str]]:
        """Return the commits in the window of the last `context`, and the fixes that it lacks."""
        commits, held = self._commits(window), set(self.timeline.ids)
        found = self.fixes.in_window(window, commits)
        return commits, {fix for fix, copies in found.items() if held.isdisjoint(copies)}

    def start_of(self, window: Window) -> str:
        """Return the commit that a window sets out from: its snapshot, or that one's fork."""
        return self._labeller.window(window.release.commit, window.end.commit)[0]

    def _commits(self, window: Window) -> list[str]:
        return self._labeller.window(window.release.commit, window.end.commit)[1]


def _values(context: FeatureContext, name: str, in_focus: NDArray[np.bool_]) -> Column:
    """Return a feature as a table holds it, so that a table teaches what its repository does."""
    if not in_focus.any():
        return np.zeros(0)
    values, level = feature(context, name).round(DECIMALS), level_of(name)
    if level == "repository":
        return values
    return values[in_focus if level == "class" else in_focus[context.class_of_method]]


def _method_fixes(method_counts: list[int], labels: Labels) -> tuple[Column, Column]:
    """Return each method's number of fixes, and its share of them: `Example.method_fixes`."""
    first = np.cumsum([0, *method_counts])
    counts, shares = np.zeros((2, first[-1]))
    edited_classes = 0
    for classes in labels.edits.values():
        edited = [first[owner] + method for owner, methods in classes.items() for method in methods]
        counts[edited] += 1
        shares[edited] += 1 / max(len(edited), 1)
        edited_classes += sum(map(bool, classes.values()))
    return counts, shares * edited_classes / (shares.sum() or 1)
