"""Score the classes and methods of a snapshot."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property, partial

import numpy as np

from metrix.features.catalog import Inputs, feature, model_inputs
from metrix.features.columns import Column, Indexes
from metrix.features.context import FeatureContext
from metrix.history.fixes.judge import FixJudge
from metrix.history.log import IncompleteHistoryError
from metrix.history.timeline import Timeline
from metrix.learn.plain import logit
from metrix.metrics.measure import Measurer
from metrix.repo.project import Project
from metrix.repo.snapshot import Snapshot, take_snapshot
from metrix.runtime.workers import Runtime
from metrix.scoring.calibration import Scored, part_scores, with_mean_count, with_mean_probability
from metrix.scoring.forecast import FixCount, Forecast, fix_count
from metrix.scoring.model import Model, Part, load_model

_YOUNG_TRUST = (0.2, 0.5)
"""Up to the first trust no class scores below its static score. By the second that floor is gone.
A history with 20 commits reaches them after about 8 and 55 days."""


class Predictions:
    """A model's results for one snapshot's inputs. Each is worked out when first asked for."""

    def __init__(self, model: Model, inputs: Inputs, trust: float) -> None:
        """`trust` is 0 without history, and near 1 where that is long enough to show a pace."""
        self.inputs, self._static = inputs, model.static
        self.parts = model.with_history if trust else model.static
        self._own_share = min(trust / model.full_trust, 1)
        self._youth = float(np.interp(trust, _YOUNG_TRUST, (1, 0))) if trust else 0
        self._without_history = Predictions(model, inputs, 0) if self._youth else None

    @cached_property
    def scored(self) -> Scored:
        """The log-odds behind the risk, and each input's share in them."""
        return self._score(self.parts.risk)

    @cached_property
    def risk(self) -> Column:
        """Each class's chance that a bug fix edits it within the horizon."""
        return self._floored("risk", self._calibrated("risk", with_mean_probability))

    @cached_property
    def lift_for_youth(self) -> Column | None:
        """What the floor under a young history adds to each class's log-odds, if there is one."""
        if self._without_history is None:
            return None
        return logit(self.risk) - logit(self._calibrated("risk", with_mean_probability))

    @cached_property
    def expected_fixes(self) -> Column:
        """Each class's expected number of fixes, which cannot be less than its risk."""
        counts = self._calibrated("expected_fixes", with_mean_count)
        return np.maximum(self._floored("expected_fixes", counts), self.risk)

    @cached_property
    def maintainability_risk(self) -> Column:
        """Each class's chance of more change than the average class sees."""
        return self._calibrated("maintainability_risk", with_mean_probability)

    def forecast(self, expected: float) -> Forecast:
        """Put a range around the fixes that are `expected` in all of the code, or in a part."""
        return self.fix_count(expected).forecast()

    def fix_count(self, expected: float) -> FixCount:
        """Return the distribution behind that range."""
        parts = self.parts if self._own_share >= 0.5 else self._static
        return fix_count(parts.spread, expected, float(self.expected_fixes.sum()))

    def spread_over_methods(self, class_of_method: Indexes, among: Indexes | None = None) -> Column:
        """Return each method's part of its class's expected fixes.

        What is left falls on fields, initialisers and methods that are yet to be written. With
        `among`, only the methods of those classes are worked out, and the others get 0.
        """
        if not len(class_of_method):
            return np.zeros(0)
        predictor, share = self.parts.method_share, np.zeros(len(class_of_method))
        rows = slice(None) if among is None else np.isin(class_of_method, among, kind="table")
        inputs = self.inputs(predictor.columns)
        share[rows] = predictor.predict({name: each[rows] for name, each in inputs.items()})
        whole = np.maximum(np.bincount(class_of_method, share, len(self.risk)), 1)
        spread: Column = share * (self.expected_fixes / whole)[class_of_method]
        return spread

    def _floored(self, name: str, own: Column) -> Column:
        """A history that has only just begun shows no fixes, but that is no sign of safety."""
        if self._without_history is None:
            return own
        floored: Column = own + self._youth * (getattr(self._without_history, name) - own).clip(0)
        return floored

    def _score(self, part: Part) -> Scored:
        return part_scores(part, self.inputs(part.predictor.columns))

    def _calibrated(self, name: str, with_mean: Callable[[Column, float], Column]) -> Column:
        if not len(self.inputs(["loc"])["loc"]):
            return np.zeros(0)
        own, usual = getattr(self.parts, name), getattr(self._static, name)
        means = [float(p.rate.predict(self.inputs(p.rate.columns))[0]) for p in (own, usual)]
        mean = self._own_share * means[0] + (1 - self._own_share) * means[1]
        return with_mean((self.scored if name == "risk" else self._score(own)).score, mean)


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


def score_project(project: Project, rev: str | None, runtime: Runtime) -> Scores:
    """Score a revision or the working tree, with the model that the settings name.

    The whole repository is measured even where the focus is a part of it, so that a class has the
    same risk however it is asked about.
    """
    scorer = Scorer(project, load_model(project.settings.model), runtime)
    snapshot = take_snapshot(project, rev, whole=True)
    snapshot.require_java()
    return scorer.score(snapshot)
