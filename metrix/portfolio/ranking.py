"""One ranking and one plan from those of several projects."""

from collections import Counter
from collections.abc import Iterable, Sequence
from operator import attrgetter

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from metrix.changes.forecast import ChangeForecast
from metrix.changes.ranking import ChangeRanking, ChangeSummary
from metrix.coverage.summary import CoverageSummary
from metrix.portfolio.members import Failure, Member
from metrix.scoring.forecast import Forecast
from metrix.scoring.plan import Budget, Plan, fitting
from metrix.scoring.ranking import RankedClass, Ranking, Summary

MIXED = "mixed"
"""The `history` of projects that differ in theirs."""


class ScannedProject(Struct):
    """What a scan of it alone says, less its rows."""

    repository: str
    revision: str | None
    history: str
    summary: Summary
    forecast: Forecast
    change: ChangeSummary | UnsetType = UNSET


class Portfolio(Struct):
    """The projects behind a merged ranking, with the most expected fixes first."""

    repositories: list[ScannedProject]
    failures: list[Failure]


def portfolio_of(rankings: Sequence[tuple[Member, Ranking]], failures: list[Failure]) -> Portfolio:
    """Return the totals of each project."""
    projects = []
    for member, each in rankings:
        change = each.change if isinstance(each, ChangeRanking) else UNSET
        figures = each.revision, each.history, each.summary, each.forecast, change
        projects.append(ScannedProject(member.label, *figures))
    projects.sort(key=lambda each: -(each.change or each.forecast).expected_fixes)
    return Portfolio(projects, failures)


def merged_ranking(
    rankings: Sequence[tuple[Member, Ranking]], forecast: Forecast, top: int | None
) -> Ranking:
    """Return the classes of all, riskiest first. A risk means the same in every project."""
    classes = [row for member, each in rankings for row in member.placed(each.classes)]
    classes.sort(key=lambda row: -row.risk)
    histories = {each.history for _, each in rankings}
    merged = Ranking(
        revision=None,
        history=histories.pop() if len(histories) == 1 else MIXED,
        summary=_summed([each.summary for _, each in rankings]),
        forecast=forecast,
        classes=classes[:top],
        problems=[row for member, each in rankings for row in member.placed(each.problems)],
    )
    if covered := [(member, each.coverage) for member, each in rankings if each.coverage]:
        merged.coverage = CoverageSummary(
            reports=[f"{member.name}: {name}" for member, each in covered for name in each.reports],
            files=sum(each.files for _, each in covered),
            misfits=[row for member, each in covered for row in member.placed(each.misfits)],
        )
        _mark_unknown_coverage(merged.classes)
    changes = [each.change for _, each in rankings if isinstance(each, ChangeRanking)]
    return ChangeRanking(**asdict(merged), change=_whole_change(changes)) if changes else merged


def merged_change(changes: Sequence[tuple[Member, ChangeForecast]]) -> ChangeForecast:
    """Return the changes of all as one."""
    units = [unit for member, each in changes for unit in member.placed(each.units)]
    return ChangeForecast(changes[0][1].horizon_days, units)


def merged_plan(plans: Sequence[tuple[Member, Plan]], budget: Budget) -> Plan:
    """Spend one budget where the most fixes are expected. Each plan must hold all its methods."""
    stops = [stop for member, plan in plans for stop in member.placed(plan.items)]
    stops.sort(key=lambda stop: -stop.expected_fixes / max(stop.loc, 1))
    total_lines = sum(plan.total_lines for _, plan in plans)
    allowed = budget.lines_of(total_lines)
    chosen = [stops[at] for at in fitting(range(len(stops)), [s.loc for s in stops], allowed)]
    return Plan.of(chosen, allowed, total_lines, sum(p.total_expected_fixes for _, p in plans))


def copy_coverage(plans: Sequence[tuple[Member, Plan]], merged: Plan) -> None:
    """Give each stop the coverage that it has in its project's plan, or else an unknown one."""
    place = attrgetter("path", "name", "method", "start_line")
    stops = (stop for member, plan in plans for stop in member.placed(plan.items))
    shares = {place(stop): stop.coverage for stop in stops if stop.coverage is not UNSET}
    for stop in merged.items:
        stop.coverage = shares.get(place(stop))


def _summed(summaries: Sequence[Summary]) -> Summary:
    def counts(parts: Iterable[dict[str, int]]) -> dict[str, int]:
        total: Counter[str] = Counter()
        for part in parts:
            total.update(part)
        return dict(total)

    return Summary(
        classes=sum(each.classes for each in summaries),
        bands=counts(each.bands for each in summaries),
        horizon_days=summaries[0].horizon_days,
        left_out=counts(each.left_out for each in summaries),
        other_languages=counts(each.other_languages for each in summaries),
        commits=sum(each.commits for each in summaries),
        fix_commits=sum(each.fix_commits for each in summaries),
        linked_commits=sum(each.linked_commits for each in summaries),
        fixes_are_scarce=any(each.fixes_are_scarce for each in summaries),
        renames_skipped=sum(each.renames_skipped for each in summaries),
    )


def _whole_change(changes: Sequence[ChangeSummary]) -> ChangeSummary:
    fixes = round(sum(each.expected_fixes for each in changes), 6)
    lines, first = sum(each.lines for each in changes), changes[0]
    return ChangeSummary(first.since, None, lines, fixes, first.horizon_days)


def _mark_unknown_coverage(classes: Iterable[RankedClass]) -> None:
    """Where some projects have a report, those without are unknown, like a class that it lacks."""
    for row in classes:
        if row.coverage is UNSET:
            row.coverage = None
            for method in row.methods:
                method.coverage = None
