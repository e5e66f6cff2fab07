"""The advice that comes with a verdict. It never fails the check."""

from contextlib import suppress

from metrix.changes.advice import Reading
from metrix.changes.changeset import Changeset
from metrix.changes.commit_risk import commit_risk
from metrix.changes.diff import Diff
from metrix.changes.forecast import forecast_change
from metrix.changes.lines import changed_lines
from metrix.changes.precedents import Precedents
from metrix.changes.read_first import read_first
from metrix.changes.review import Review, review_of
from metrix.changes.sides import Side
from metrix.changes.uncovered import change_coverage
from metrix.coverage.lines import CoverageReader
from metrix.features.just_in_time import Past, change_features
from metrix.gate.verdict import Verdict
from metrix.history.log import IncompleteHistoryError, parents_of
from metrix.history.timeline import Timeline
from metrix.repo.scope import Role
from metrix.scoring.scorer import Scorer, Scores

_MOST_READINGS = {"light": 2, "normal": 3, "careful": 5}


def assess_change(changeset: Changeset, scorer: Scorer) -> tuple[float | None, Review]:
    """Return a change's risk, if the model has a part for it, and its review level.

    Both come from the history up to its base.
    """
    past = precedents = None
    if changeset.base:
        with suppress(IncompleteHistoryError):
            timeline = scorer.timeline_at(changeset.base)
            commits, past = _own_commits(changeset, timeline), Past(timeline)
            precedents = Precedents(timeline, past, commits)
    changes = [change for change in changeset.changes if changeset.project.in_focus(change.path)]
    features, predictor = change_features(changes, past), scorer.model.commit_risk
    risk = commit_risk(predictor, features, has_history=past is not None) if predictor else None
    return risk, review_of(features, precedents, predictor)


def add_advice(
    verdict: Verdict,
    review: Review,
    changeset: Changeset,
    scorer: Scorer,
    before: Side,
    scores: Scores,
    read_coverage: CoverageReader,
) -> None:
    """Give a verdict its level and what to read first. `scores` are those after the change."""
    if not verdict.classes:
        return
    changes = changeset.measured_changes()
    diff = Diff(changeset.base or "", changes, changed_lines(scores.context, changes))
    limit = _MOST_READINGS[review.level]
    forecast = forecast_change(scores, diff)
    paths = {unit.path for unit in forecast.units}
    coverage = read_coverage(scores.snapshot, scores.context.classes, paths) if paths else None
    old_rows = [each.row for each in before.classes]
    verdict.read_first = read_first(scorer, scores, diff, forecast, limit, coverage, old_rows)
    if coverage:
        verdict.coverage = change_coverage(forecast, coverage)
    if verdict.findings:
        from metrix.gate.steps import add_steps

        add_steps(verdict.findings, scores, coverage, scorer.runtime)
    verdict.review, verdict.review_reasons, verdict.comparison = _raised(review, verdict.read_first)


def _raised(review: Review, readings: list[Reading]) -> Review:
    """However small, a change that undoes a fix or adds to a creeping complexity needs a look."""
    if review.level != "light" or not any(reading.flagged for reading in readings):
        return review
    undoes_fix = any(reading.undoes_fix for reading in readings)
    cause = "undoes a fix" if undoes_fix else "adds to code that has crept past a limit"
    return Review("normal", [*review.reasons, cause], review.comparison)


def _own_commits(changeset: Changeset, timeline: Timeline) -> int | None:
    """Count a branch's commits to production code. Uncommitted work is no branch."""
    if not (changeset.revision and changeset.base):
        return None
    commits = timeline.read(list(parents_of(timeline.git, changeset.revision, changeset.base)))
    return sum(
        any(change.role is Role.PRODUCTION and change.is_edit for change in commit.changes)
        for commit in commits
    )
