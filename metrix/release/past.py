"""All that the report says of earlier releases."""

import msgspec

from metrix.evaluation.backtest import Backtest, Replay, TooLittleHistoryError, replay_windows
from metrix.history.dates import DAY
from metrix.history.releases.series import Mainline, Release
from metrix.release.answering import answer_all, brief_replay
from metrix.release.baseline import (
    PERIOD_DAYS,
    Baseline,
    PeerKind,
    Precedents,
    Span,
    choose_baseline,
)
from metrix.release.questions import (
    AskChange,
    AskClasses,
    AskOutcome,
    AskTotals,
    AskTracedFixes,
    PastChange,
    TracedChange,
)
from metrix.release.scores import ReleaseScores, Stage
from metrix.repo.git import Git
from metrix.scoring.score_cache import remembered
from metrix.scoring.scorer import Scorer, Scores

_MOST_TRACED = 5  # each needs SZZ on a year of fixes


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


def look_back(scorer: Scorer, scores: Scores, since: str | None, *, has_edits: bool) -> Past:
    """Return the baseline and the past of a snapshot, which `has_edits` if code is uncommitted."""
    project, timeline, tip = scorer.project, scores.timeline, scores.snapshot.revision
    if tip is None:
        return Past(backtest_gap="there is no git history to replay")
    git = project.require_git("history")
    if timeline is None and git.is_partial() and not since:  # it lacks the baseline's files
        return Past(backtest_gap=scores.history_gap)
    # Work on top of a tag is the start of the next release.
    is_edited = has_edits and tip in git.tags().values()

    def work_out() -> Past:
        chosen = choose_baseline(project, tip, since, timeline, is_edited=is_edited)
        baseline, precedents = chosen or (None, Precedents("any", [], [], {}))
        past = Past(baseline, precedents.kind, precedents.trend, backtest_gap=scores.history_gap)
        replay = None
        if timeline:
            windows = replay_windows(project, tip, scorer.model.horizon_days)
            replay = brief_replay(scorer, tip, windows)
        _fill(past, scorer, tip, precedents, replay)
        return past

    refs = git.text("for-each-ref", "--format=%(refname) %(objectname)")
    asked = since, since and git.commit(since), is_edited, timeline and timeline.now
    return remembered(scorer, [project.name, tip, refs, repr(asked)], Past, work_out)


def _fill(
    past: Past, scorer: Scorer, tip: str, precedents: Precedents, replay: Replay | None
) -> None:
    git, start = scorer.project.require_git("history"), past.baseline and past.baseline.start
    classes = [AskClasses(start)] if start else []
    totals = [AskTotals(each.commit) for each in precedents.trend if each.commit != start]
    peers = [AskChange(span.end.commit, span) for span in precedents.peers]
    keys = {window: replay.builder.key(window) for window in replay.windows} if replay else {}
    outcomes = [AskOutcome(window.release.commit, window, key) for window, key in keys.items()]
    traced = [
        AskTracedFixes(each.commit, each.window, each.later_fixes, span)
        for each in outcomes[-_MOST_TRACED:]
        if (span := _span_to(each.window.release, precedents, git, tip))
    ]
    questions = *classes, *totals, *peers, *outcomes, *traced
    answers = answer_all(scorer, tip, list(keys), questions)
    past.at_baseline = answers[classes[0]] if classes else None
    past.stages = {each.commit: answers[each] for each in totals}
    past.peers = [answers[each] for each in peers]
    past.traced = [answers[each] for each in traced if answers[each].lines]
    try:
        past.backtest = replay.result([answers[each] for each in outcomes]) if replay else None
    except TooLittleHistoryError as error:
        past.backtest_gap = str(error)


def _span_to(release: Release, precedents: Precedents, git: Git, tip: str) -> Span | None:
    """A snapshot that is no release stands for the period that it ends."""
    since = precedents.previous.get(release.commit)
    since = since or Mainline(git, release.branch or tip).at(release.time - PERIOD_DAYS * DAY)
    return Span(release, since) if since else None
