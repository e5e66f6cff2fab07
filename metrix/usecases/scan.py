"""Rank a project's classes, and plan a review."""

from typing import NamedTuple

from metrix.changes.changeset import fork_point
from metrix.changes.diff import diff_since
from metrix.changes.forecast import ChangeForecast, forecast_change
from metrix.changes.plan import change_plan
from metrix.changes.ranking import rank_change
from metrix.changes.uncovered import add_stop_coverage, untested_changes
from metrix.coverage.lines import Coverage
from metrix.errors import MetrixError
from metrix.portfolio.ranking import Portfolio
from metrix.repo.project import Project
from metrix.scoring.forecast import FixCount
from metrix.scoring.plan import Budget, Plan, review_plan
from metrix.scoring.ranking import Ranking, add_owners, rank
from metrix.scoring.scorer import Scores
from metrix.scoring.untested import UntestedMethod, add_coverage, untested_methods
from metrix.usecases.coverage import Reports
from metrix.usecases.left_out import unseen_notes
from metrix.usecases.notes import history_notes, ranking_notes
from metrix.usecases.options import Options
from metrix.usecases.result import Result, noted_on_failure

_BRIEF_CLASSES = 10


class Request(NamedTuple):
    """What a scan is asked for."""

    top: int | None = None
    budget: Budget | None = None
    since: str | None = None
    """Keep to the code that has changed since this revision."""
    untested: bool = False
    brief: bool = False
    """A few classes will do, without their methods."""

    @classmethod
    def parse(
        cls, top: int | None, budget: str | None, since: str | None, *, untested: bool, brief: bool
    ) -> "Request":
        """Read the flags."""
        if untested and budget is not None:
            raise MetrixError("give either --untested or --budget")
        return cls(top, None if budget is None else Budget.parse(budget), since, untested, brief)

    @property
    def classes_shown(self) -> int | None:
        """Where the ranking is cut."""
        return self.top or (_BRIEF_CLASSES if self.brief else None)


class Scan(NamedTuple):
    """The ranking, and the plan if there was a budget."""

    ranking: Ranking
    plan: Plan | None
    top: int | None
    """How many rows the user asked for. The ranking is cut to it; the plan is whole."""
    untested: list[UntestedMethod] | None
    """All the methods with uncovered lines, if they were asked for."""
    fix_count: FixCount
    """What the ranking's forecast comes from."""
    change: ChangeForecast | None
    portfolio: Portfolio | None = None
    """Of several projects, whose names then lead the paths."""


def scan(project: Project, options: Options, request: Request) -> Result[Scan]:
    """Score a project."""
    top, allowance, since, untested, brief = request
    notes = list(unseen_notes(project, options.rev))
    commit = "" if since is None else _since_commit(project, since, options.rev, notes)
    with noted_on_failure(notes):
        scores = options.scorer(project).score_project(options.rev)
    shown, forecast = request.classes_shown, None
    paths = {file.path for file in scores.snapshot.files if project.in_focus(file.path)}
    if since is None:
        ranking = rank(scores, shown, methods=not brief)
        plan = review_plan(scores, allowance) if allowance else None
    else:
        diff = diff_since(scores, commit)
        forecast = forecast_change(scores, diff)
        ranking = rank_change(scores, diff, forecast, since, shown, methods=not brief)
        plan = change_plan(forecast, allowance) if allowance else None
        paths &= {change.path for change in diff.changes}
    reports = Reports(options)
    coverage = reports.read(scores.snapshot, scores.context.classes, paths)
    notes += [*ranking_notes(ranking, scores.history_gap), *history_notes(scores), *reports.notes]
    if not brief:
        notes += add_owners(ranking.classes, scores.snapshot)
    if coverage:
        ranking.coverage = coverage.summary
        add_coverage(ranking.classes, coverage)
        add_stop_coverage(plan.items if plan else [], coverage)
    with noted_on_failure(reports.notes):
        methods = _untested(scores, forecast, coverage) if untested else None
    count = scores.fix_count(ranking.forecast.expected_fixes)
    return Result(Scan(ranking, plan, top, methods, count, forecast), notes)


def _untested(
    scores: Scores, change: ChangeForecast | None, coverage: Coverage | None
) -> list[UntestedMethod]:
    if coverage is None:
        raise MetrixError(
            "--untested needs a JaCoCo XML report, and there is none; "
            "run the tests with JaCoCo, or give --coverage FILE"
        )
    return untested_changes(change, coverage) if change else untested_methods(scores, coverage)


def _since_commit(project: Project, since: str, rev: str | None, notes: list[str]) -> str:
    """Return the commit to compare with, and say so if it is on another branch."""
    git = project.require_git("--since")
    base, commit = fork_point(git, since, rev), git.require_commit(since)
    if base != commit:
        notes.append(
            f"{since} is not in the history of {rev or 'HEAD'}, so the change starts at their "
            f"merge base, {base[:10]}."
        )
    return commit
