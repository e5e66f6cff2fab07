"""What a report asks of a past snapshot. Each answer is forecast from nothing later than it."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import msgspec

from metrix.changes.diff import Diff, diff_since
from metrix.changes.forecast import ChangeForecast, forecast_change
from metrix.changes.spread import with_range
from metrix.datasets.line_labels import LineLabels
from metrix.datasets.windows import Window
from metrix.evaluation.backtest import Outcome, Replay
from metrix.release.baseline import Span
from metrix.release.scores import ReleaseScores, Stage, release_scores
from metrix.repo.snapshot import take_snapshot
from metrix.scoring.scorer import Scorer, Scores


class PastChange(msgspec.Struct):
    """An earlier release as the change from the one before, and what was to be expected of it."""

    name: str
    date: str
    since: str
    lines: int
    expected_fixes: float


class TracedChange(PastChange):
    """One whose horizon has passed."""

    low: int
    high: int
    fixes: int
    """Those that SZZ traces to its lines."""


class Visit:
    """A past snapshot, with the work that several questions share."""

    def __init__(self, scorer: Scorer, commit: str, replay: Replay | None) -> None:
        self._scorer, self._commit, self._replay = scorer, commit, replay
        self._changes: dict[Span, tuple[Diff, ChangeForecast]] = {}

    @cached_property
    def scores(self) -> Scores:
        """Asking for them moves the scorer's timeline here."""
        snapshot = take_snapshot(self._scorer.project, self._commit, whole=True)
        return self._scorer.score(snapshot, save=False)

    @property
    def replay(self) -> Replay:
        """The backtest, which there is wherever there are windows."""
        assert self._replay
        return self._replay

    def change(self, span: Span) -> tuple[Diff, ChangeForecast]:
        """Return the change that ends here, and its forecast."""
        if span not in self._changes:
            diff = diff_since(self.scores, span.since.commit)
            self._changes[span] = diff, forecast_change(self.scores, diff)
        return self._changes[span]


@dataclass(frozen=True)
class Question:
    """Its fields are all that its answer depends on, besides the model and the settings."""

    answer_type: ClassVar[object]
    commit: str

    def answer(self, visit: Visit) -> object:
        """Return the answer, given a visit to `commit`."""
        raise NotImplementedError


@dataclass(frozen=True)
class AskClasses(Question):
    """How did each class score?"""

    answer_type = ReleaseScores

    def answer(self, visit: Visit) -> ReleaseScores:
        return release_scores(visit.scores)


@dataclass(frozen=True)
class AskTotals(Question):
    """How did the whole code base stand?"""

    answer_type = Stage

    def answer(self, visit: Visit) -> Stage:
        return release_scores(visit.scores).stage()


@dataclass(frozen=True)
class AskChange(Question):
    """What was to be expected of the change that ends here?"""

    answer_type = PastChange
    span: Span

    def answer(self, visit: Visit) -> PastChange:
        _, forecast = visit.change(self.span)
        return PastChange(*_names(self.span), forecast.lines, forecast.at_earlier_pace)


@dataclass(frozen=True)
class AskOutcome(Question):
    """How did the forecasts for its classes turn out?"""

    answer_type = Outcome | None
    window: Window
    later_fixes: str
    """A digest of them."""

    def answer(self, visit: Visit) -> Outcome | None:
        return visit.replay.outcome(self.window, lambda: visit.scores.context)


@dataclass(frozen=True)
class AskTracedFixes(Question):
    """How did the forecast for the change that ends here turn out?"""

    answer_type = TracedChange
    window: Window
    later_fixes: str
    span: Span

    def answer(self, visit: Visit) -> TracedChange:
        (diff, forecast), snapshot = visit.change(self.span), visit.scores.snapshot
        paths = visit.scores.context.classes.paths
        in_focus = set(filter(snapshot.project.in_focus, paths))
        places = [(paths[x.owner], x.number) for x in diff.lines if paths[x.owner] in in_focus]
        fixes = 0
        if places:
            labels = LineLabels(visit.replay.builder, self.window, snapshot)
            fixes = round(labels.shares(places).sum())
        lines, expected = forecast.lines, forecast.expected_fixes
        bounds = with_range(expected)
        return TracedChange(*_names(self.span), lines, expected, bounds.low, bounds.high, fixes)


def _names(span: Span) -> tuple[str, str, str]:
    return span.end.name, span.end.date, span.since.name
