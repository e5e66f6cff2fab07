"""All that the report says of earlier releases, from one walk forward through the history.

Each snapshot is measured at most once, from nothing later than itself, and each result is cached.
"""

from functools import lru_cache, partial

import msgspec
from msgspec.structs import asdict

from metrix.changes.diff import Diff, diff_since
from metrix.changes.forecast import forecast_change
from metrix.changes.spread import with_range
from metrix.datasets.builder import Builder
from metrix.datasets.line_labels import LineLabels
from metrix.datasets.windows import Window
from metrix.evaluation.backtest import Backtest, Replay, TooLittleHistoryError, replay_windows
from metrix.features.context import FeatureContext
from metrix.history.dates import DAY
from metrix.history.log import IncompleteHistoryError
from metrix.history.releases.graph import graph_of
from metrix.history.releases.series import Mainline, Release
from metrix.metrics.rows import Numbers
from metrix.release.baseline import (
    PERIOD_DAYS,
    Baseline,
    PeerKind,
    Precedents,
    Span,
    choose_baseline,
    has_left_its_tag,
)
from metrix.release.scores import ReleaseScores, Totals, release_scores
from metrix.repo.snapshot import Snapshot, take_snapshot
from metrix.scoring.score_cache import remembered
from metrix.scoring.scorer import Scorer, Scores

_MOST_TRACED = 5  # each needs SZZ on a year of fixes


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


class Stage(msgspec.Struct):
    """The whole code base at one release."""

    totals: Totals
    design: Numbers


class Past(msgspec.Struct):
    """Lists are oldest first."""

    baseline: Baseline | None = None
    peer_kind: PeerKind = "any"
    trend: list[Release] = []
    peers: list[PastChange] = []
    traced: list[TracedChange] = []
    stages: dict[str, Stage] = {}
    """By commit, for the trend's releases other than the baseline."""
    at_baseline: ReleaseScores | None = None
    backtest: Backtest | None = None
    backtest_gap: str = ""
    """Why there is no backtest."""


def look_back(scorer: Scorer, snapshot: Snapshot, tip: str | None, since: str | None) -> Past:
    """Return the baseline and the past of a snapshot, which is or stands on the commit `tip`."""
    if tip is None:
        return Past(backtest_gap="there is no git history to replay")
    project, days = scorer.project, scorer.model.horizon_days
    git = project.require_git("history")
    try:
        timeline, gap = scorer.timeline_at(tip), ""
    except IncompleteHistoryError as error:
        timeline, gap = None, str(error)
        if git.is_partial() and not since:  # it lacks the baseline's files
            return Past(backtest_gap=gap)
    is_edited = has_left_its_tag(git, snapshot)

    def walk() -> Past:
        chosen = choose_baseline(project, tip, since, timeline, is_edited=is_edited)
        baseline, precedents = chosen or (None, Precedents("any", [], [], {}))
        past = Past(baseline, precedents.kind, precedents.trend, backtest_gap=gap)
        replay = None
        if timeline:
            replay = Replay(scorer, tip, replay_windows(project, tip, days), days, is_brief=True)
        _Walk(scorer, tip, precedents).fill(past, replay)
        return past

    refs = git.text("for-each-ref", "--format=%(refname) %(objectname)")
    asked = since, since and git.commit(since), is_edited, timeline and timeline.now
    return remembered(scorer, [project.name, tip, refs, repr(asked)], Past, walk)


class _Walk:
    def __init__(self, scorer: Scorer, tip: str, precedents: Precedents) -> None:
        self._scorer, self._tip, self._precedents = scorer, tip, precedents
        self._git = scorer.project.require_git("history")
        self._scores = lru_cache(maxsize=1)(self._score)
        self._forecast = lru_cache(maxsize=1)(self._forecast_span)

    def fill(self, past: Past, replay: Replay | None) -> None:
        """Visit every snapshot that is asked for, in the order of the history."""
        windows = {window.release.commit: window for window in replay.windows} if replay else {}
        peers = {span.end.commit: span for span in self._precedents.peers}
        trend = {release.commit for release in self._precedents.trend}
        commits, graph = [*{*windows, *peers, *trend}], graph_of(self._git, self._tip)
        graph.add(commits)
        commits.sort(key=lambda commit: (graph.base(commit), graph.time(commit), commit))
        outcomes, traced = {}, list(windows)[-_MOST_TRACED:]
        for done, commit in enumerate(commits):
            if progress := self._scorer.runtime.progress:
                progress("Scoring past releases", done, len(commits))
            if replay and (window := windows.get(commit)):
                outcomes[commit] = replay.outcome(window, partial(self._context, commit))
                if commit in traced:
                    past.traced += filter(None, [self._traced(replay.builder, window)])
            if commit in peers:
                past.peers.append(self._change(peers[commit]))
            if past.baseline and commit == past.baseline.start:
                past.at_baseline = self._release_scores(commit)
            elif commit in trend:
                past.stages[commit] = self._stage(commit)
        try:
            past.backtest = replay.result(list(map(outcomes.get, windows))) if replay else None
        except TooLittleHistoryError as error:
            past.backtest_gap = str(error)

    def _score(self, commit: str) -> Scores:
        snapshot = take_snapshot(self._scorer.project, commit, whole=True)
        return self._scorer.score(snapshot, save=False)

    def _context(self, commit: str) -> FeatureContext:
        return self._scores(commit).context

    def _release_scores(self, commit: str) -> ReleaseScores:
        def score() -> ReleaseScores:
            return release_scores(self._scores(commit))

        return remembered(self._scorer, ["classes", commit], ReleaseScores, score)

    def _stage(self, commit: str) -> Stage:
        def sum_up() -> Stage:
            scores = release_scores(self._scores(commit))
            return Stage(scores.totals(), scores.design)

        return remembered(self._scorer, ["totals", commit], Stage, sum_up)

    def _forecast_span(self, span: Span) -> tuple[Diff, PastChange]:
        scores = self._scores(span.end.commit)
        diff = diff_since(scores, span.since.commit)
        forecast = forecast_change(scores, diff)
        names = span.end.name, span.end.date, span.since.name
        return diff, PastChange(*names, forecast.lines, forecast.expected_fixes)

    def _change(self, span: Span) -> PastChange:
        return remembered(self._scorer, [repr(span)], PastChange, lambda: self._forecast(span)[1])

    def _traced(self, builder: Builder, window: Window) -> TracedChange | None:
        since = self._before(window.release)
        if since is None:
            return None
        span = Span(window.release, since)

        def trace() -> TracedChange:
            scores, (diff, change) = self._scores(span.end.commit), self._forecast(span)
            paths = [row.path for row in scores.context.classes]
            places = [(paths[line.owner], line.number) for line in diff.lines]
            places = [place for place in places if self._scorer.project.in_focus(place[0])]
            fixes = (
                LineLabels(builder, window, scores.snapshot).shares(places).sum() if places else 0
            )
            expected = with_range(change.expected_fixes)
            return TracedChange(
                **asdict(change), low=expected.low, high=expected.high, fixes=round(fixes)
            )

        traced = remembered(self._scorer, [repr(span), builder.key(window)], TracedChange, trace)
        return traced if traced.lines else None

    def _before(self, release: Release) -> Release | None:
        """A snapshot that is no release stands for the period that it ends."""
        if previous := self._precedents.previous.get(release.commit):
            return previous
        line = Mainline(self._git, release.branch or self._tip)
        return line.at(release.time - PERIOD_DAYS * DAY)
