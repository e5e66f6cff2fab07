"""Score the classes and methods of a snapshot."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property, partial

from metrix.features.catalog import feature, model_inputs
from metrix.features.columns import Column
from metrix.features.context import FeatureContext
from metrix.history.fixes.judge import FixJudge
from metrix.history.log import IncompleteHistoryError
from metrix.history.timeline import Timeline
from metrix.metrics.measure import Measurer
from metrix.repo.project import Project
from metrix.repo.snapshot import Snapshot, take_snapshot
from metrix.runtime.workers import Runtime
from metrix.scoring.model import Model
from metrix.scoring.predictions import Predictions


class Scores(Predictions):
    """A snapshot's classes with their predictions. Arrays follow `measurement.classes`."""

    def __init__(
        self, model: Model, context: FeatureContext, timeline: Timeline | None, history_gap: str
    ) -> None:
        super().__init__(model, partial(model_inputs, partial(feature, context)), context.trust)
        self.model, self.context = model, context
        self.snapshot, self.measurement = context.snapshot, context.measurement
        self.timeline = timeline
        """It moves on when the scorer scores another revision; nothing else here does."""
        self.commit_ids = timeline.ids.copy() if timeline else []
        self.history_gap = history_gap
        """Why the history is incomplete, and the remedy; or ""."""

    @property
    def history(self) -> str:
        """How much history there was to read: "full", "shallow" or "none"."""
        return "full" if self.timeline else "shallow" if self.history_gap else "none"

    @cached_property
    def method_fixes(self) -> Column:
        """The expected fixes of each of `context.methods`."""
        return self.spread_over_methods(self.context.class_of_method)

    def in_focus(self) -> list[int]:
        """Return the classes in the part of the project that the user asked about."""
        in_focus = self.snapshot.project.in_focus
        return [at for at, path in enumerate(self.measurement.classes.paths) if in_focus(path)]


def static_note(history_gap: str) -> str:
    """Return the note for scores that had no history to go by."""
    return f"Scored on static metrics alone: {history_gap or 'there is no git history'}."


class Scorer:
    """Scores snapshots of one project. A nearby revision costs only the difference."""

    def __init__(self, project: Project, model: Model, runtime: Runtime) -> None:
        self.project, self.model, self.runtime = project, model, runtime
        self.judge = FixJudge(model.fixes, project.settings, runtime.cache)
        self._measurer = Measurer(runtime)
        self._timeline: Timeline | None = None

    def timeline_at(self, commit: str) -> Timeline:
        """Return the history up to the commit with this id."""
        if self._timeline is None:
            self._timeline = Timeline(self.project.require_git("history"), self.judge, self.runtime)
        try:
            self._timeline.move_to(commit)
        except IncompleteHistoryError:
            self._timeline = None
            raise
        return self._timeline

    def score(self, snapshot: Snapshot, *, save: bool = True) -> Scores:
        """Score a snapshot. Pass `save=False` for past ones, to keep the cache at the present."""
        with self._measurer.preparing(snapshot) if save else nullcontext():
            timeline, gap = self._history_of(snapshot, save=save)
        measurement = self._measurer.measure(snapshot, save=save)
        return Scores(self.model, FeatureContext(snapshot, measurement, timeline), timeline, gap)

    def score_project(self, rev: str | None) -> Scores:
        """Score a revision, or the working tree.

        The whole repository is measured even where the focus is a part of it, so that a class has
        the same risk however it is asked about.
        """
        snapshot = take_snapshot(self.project, rev, whole=True)
        snapshot.require_java()
        return self.score(snapshot)

    @contextmanager
    def preparing(self, snapshot: Snapshot) -> Iterator[None]:
        """Start on a snapshot that will be scored next, while the block scores earlier ones."""
        with self._measurer.preparing(snapshot):
            yield
            self._history_of(snapshot, save=True)

    def _history_of(self, snapshot: Snapshot, *, save: bool) -> tuple[Timeline | None, str]:
        """Return the timeline, or else what `Scores.history_gap` is to say."""
        if not snapshot.revision:
            return None, ""
        try:
            timeline = self.timeline_at(snapshot.revision)
        except IncompleteHistoryError as error:
            return None, str(error)
        if save:
            timeline.save()
        return timeline, ""
