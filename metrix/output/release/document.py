"""The report for programs: what `report --format json` writes and `metrix.api.report` returns."""

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from metrix.actions.action import Action
from metrix.changes.advice import Reading
from metrix.coverage.summary import CoverageSummary
from metrix.evaluation.backtest import Backtest
from metrix.metrics.rows import Problem
from metrix.output.release import comparison, methods, record, summary, wording
from metrix.portfolio.members import Failure
from metrix.portfolio.releases import Releases
from metrix.release import scores
from metrix.release.baseline import PeerKind
from metrix.release.change import JudgedChange
from metrix.release.contents import Contents, Entry
from metrix.release.groups import Group
from metrix.release.passages import CodeLine, Passage
from metrix.release.questions import PastChange, TracedChange
from metrix.release.sources import Part, Source
from metrix.release.verdict import Verdict
from metrix.scoring.past import PastFix
from metrix.scoring.plan import Plan
from metrix.scoring.ranking import RankedClass, Summary

_DIGITS = 6


class Totals(Struct):
    """Sums over some classes."""

    classes: int
    lines: int
    high_risk: int
    expected_fixes: float


class ReportedClass(RankedClass):
    """A class as a scan gives it, and how it stands to the baseline."""

    package: str
    module: str
    risk_before: float | None
    """None for a new class, and without a baseline."""
    is_new: bool
    is_changed: bool
    is_tested: bool
    past_fixes: list[PastFix]
    actions: list[Action]


class ClassName(Struct):
    """Names an item of `Report.classes`. Two modules may have classes of one name."""

    name: str
    path: str


class GroupTotals(Struct):
    """The classes of a module or an owner."""

    name: str
    totals: Totals
    baseline_totals: Totals | None


class TrendPoint(Struct):
    """One release, with QMOOD's attributes relative to the baseline."""

    name: str
    date: str
    totals: Totals
    qualities: dict[str, float]


class RemovedClass(ClassName):
    """A class as it was at the baseline."""

    loc: int
    risk: float


class ReportedChange(Struct):
    """The change since the baseline. `modules` and `sources` each add up to it."""

    base: str
    """The commit that it starts from: the last that the baseline shares with the tip."""
    lines: int
    expected_fixes: float
    low: int
    high: int
    horizon_days: int
    modules: list[Part]
    sources: list[Source]


class Comparison(Struct):
    """What the verdict sets the change beside."""

    kind: PeerKind
    usual_low: float | None
    usual_high: float | None
    """Both are None without any of `releases`."""
    releases: list[PastChange]


class Excerpt(Struct):
    """The changed code of a unit, and a few lines around it."""

    name: str
    method: str
    path: str
    marks: list[int]
    lines: list[CodeLine]


class Report(Struct, kw_only=True):
    """The change since the baseline, and the whole code base behind it."""

    schema: int = 1
    project: str
    name: str
    revision: str | None
    date: str | None
    history: str
    baseline: str | None
    """The name of the release that it is compared with."""
    baseline_revision: str | None
    baseline_reason: str | None
    verdict: Verdict | None
    """None without a baseline, as are `change` and `comparison`."""
    headline: str
    warnings: list[str]
    change: ReportedChange | None
    comparison: Comparison | None
    read_first: list[Reading]
    coverage: CoverageSummary | UnsetType = UNSET
    """With a baseline, a `ChangeCoverage`."""
    plan: Plan
    code: list[Excerpt]
    totals: Totals
    baseline_totals: Totals | None
    summary: Summary
    classes: list[ReportedClass]
    """Riskiest first."""
    untested: list[ClassName]
    riskier: list[ClassName]
    safer: list[ClassName]
    removed: list[RemovedClass]
    modules: list[GroupTotals]
    owners: list[GroupTotals]
    trend: list[TrendPoint]
    past_forecasts: list[TracedChange]
    track_record: Backtest | None
    problems: list[Problem]
    notes: list[str]


class Reports(Struct, kw_only=True):
    """The reports on several projects, the riskiest change first."""

    schema: int = 1
    headline: str
    repositories: list[Report]
    failures: list[Failure]


def reports_of(releases: Releases) -> Reports:
    """Return each project's whole report."""
    return Reports(
        headline=comparison.headline(releases),
        repositories=list(map(report_of, releases.reports)),
        failures=releases.failures,
    )


def report_of(contents: Contents) -> Report:
    """Return everything that the report shows, as plain data."""
    ranking, baseline, change = contents.ranking, contents.baseline, contents.change
    backtest = contents.backtest if isinstance(contents.backtest, Backtest) else None
    return Report(
        project=contents.project,
        name=contents.name,
        revision=ranking.revision,
        date=contents.date or None,
        history=ranking.history,
        baseline=baseline.name if baseline else None,
        baseline_revision=baseline.commit if baseline else None,
        baseline_reason=summary.baseline_reason(baseline) if baseline else None,
        verdict=change.verdict if change else None,
        headline=summary.headline(contents),
        warnings=wording.warnings(contents),
        change=_change(change, baseline.start) if change and baseline else None,
        comparison=_comparison(change) if change else None,
        read_first=change.read_first if change else [],
        coverage=change.coverage if change else ranking.coverage,
        plan=contents.plan,
        code=[_excerpt(passage, contents) for passage in contents.passages],
        totals=_totals(contents.now),
        baseline_totals=_totals(contents.then) if contents.then else None,
        summary=ranking.summary,
        classes=list(map(_class, contents.entries)),
        untested=_names(contents.untested),
        riskier=_names(contents.riskier),
        safer=_names(contents.safer),
        removed=[RemovedClass(c.name, c.path, c.loc, c.risk) for c in contents.removed],
        modules=[_group(group, contents) for group in contents.modules],
        owners=[_group(group, contents) for group in contents.teams],
        trend=[
            TrendPoint(point.name, point.date, _totals(point.totals), point.qualities)
            for point in contents.trend
        ],
        past_forecasts=contents.past_forecasts,
        track_record=backtest,
        problems=ranking.problems,
        notes=[*wording.input_notes(contents), *([] if backtest else [record.preface(contents)])],
    )


def _change(change: JudgedChange, base: str) -> ReportedChange:
    forecast = change.forecast
    return ReportedChange(
        base=base,
        lines=forecast.lines,
        expected_fixes=forecast.expected_fixes,
        low=change.expected.low,
        high=change.expected.high,
        horizon_days=forecast.horizon_days,
        modules=change.modules,
        sources=change.sources,
    )


def _comparison(change: JudgedChange) -> Comparison:
    low, high = (round(end, _DIGITS) for end in change.usual) if change.usual else (None, None)
    return Comparison(change.peer_kind, low, high, change.peers)


def _excerpt(passage: Passage, contents: Contents) -> Excerpt:
    unit, marks = passage.unit, methods.marked_lines(contents, passage)
    return Excerpt(unit.name, unit.method, unit.path, marks, passage.lines)


def _totals(sums: scores.Totals) -> Totals:
    fixes = round(float(sums.expected_fixes), _DIGITS)
    return Totals(sums.classes, sums.lines, sums.high_risk, fixes)


def _class(entry: Entry) -> ReportedClass:
    return ReportedClass(
        **asdict(replace(entry.ranked, owners=entry.owners)),
        package=entry.package,
        module=entry.module,
        risk_before=entry.risk_before,
        is_new=entry.is_new,
        is_changed=entry.is_changed,
        is_tested=entry.is_tested,
        past_fixes=entry.fixes,
        actions=entry.actions,
    )


def _names(entries: list[Entry]) -> list[ClassName]:
    return [ClassName(entry.ranked.name, entry.ranked.path) for entry in entries]


def _group(group: Group, contents: Contents) -> GroupTotals:
    before = _totals(group.then) if contents.then else None
    return GroupTotals(group.name, _totals(group.now), before)
