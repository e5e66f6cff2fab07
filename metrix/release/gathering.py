"""Gather the report's contents."""

from functools import cache

from metrix.coverage.lines import CoverageReader, no_coverage
from metrix.features.activity import YEAR_DAYS
from metrix.history.dates import iso_date
from metrix.history.releases.series import believable_time
from metrix.history.snapshots import uncommitted_changes
from metrix.metrics.groups import quality_attributes
from metrix.release.change import compare, judge
from metrix.release.contents import Contents, Point
from metrix.release.entries import class_entries
from metrix.release.groups import grouped, module_name
from metrix.release.movement import Movement, movements, removed
from metrix.release.passages import passages
from metrix.release.past import Past, look_back
from metrix.release.plan import all_stops, plan_within, units_to_read
from metrix.release.scores import ReleaseScores, release_scores, unreadable_files
from metrix.release.steps import class_steps
from metrix.repo.listing import outside_sparse_checkout
from metrix.repo.owners import read_owners
from metrix.repo.remote import find_forge
from metrix.repo.snapshot import Snapshot, take_snapshot
from metrix.scoring.plan import Budget
from metrix.scoring.ranking import rank
from metrix.scoring.scorer import Scorer, Scores
from metrix.scoring.untested import add_coverage


def gather(
    scorer: Scorer,
    rev: str | None,
    since: str | None,
    budget: Budget | None = None,
    *,
    with_code: bool = False,
    read_coverage: CoverageReader = no_coverage,
) -> Contents:
    """Return the report on `rev`, or on the working tree."""
    project = scorer.project
    git = project.require_git("--since") if since else project.git
    if git and not rev and outside_sparse_checkout(git):
        rev = "HEAD"  # the baseline is whole, so the missing files would pass for deleted
    snapshot = take_snapshot(project, rev, whole=True)
    snapshot.require_java()
    if git and since:  # before any long work
        git.require_commit(rev or "HEAD")
        git.require_commit(since)
    tip, owners, scores = snapshot.revision, read_owners(snapshot), scorer.score(snapshot)
    uncommitted = uncommitted_changes(snapshot)
    past = look_back(scorer, scores, since, has_edits=any(each.is_edit for each in uncommitted))
    baseline = past.baseline
    paths = {file.path for file in snapshot.files if project.in_focus(file.path)}
    coverage = read_coverage(snapshot, scores.context.classes, paths)

    now, then, unreadable = release_scores(scores), past.at_baseline, unreadable_files(scores)
    if then:  # a file that does not parse is not gone, so neither side counts it
        then = ReleaseScores([c for c in then.classes if c.path not in unreadable], then.design)
    earlier = then.classes if then else []
    change, moves, gone = None, [Movement(each, None) for each in now.classes], []
    if baseline:
        compared = compare(scorer, scores, baseline.commit)
        in_focus = dict(zip(scores.in_focus(), now.classes, strict=True))
        moves = movements(in_focus, earlier, compared.diff)
        gone = removed(earlier, moves, compared.diff)
        has_changed = bool(gone) or any(move.is_changed for move in moves)
        change = judge(scorer, scores, compared, past, has_changed=has_changed, coverage=coverage)
    plan = plan_within(scores, change, budget)
    ranking = rank(scores)
    if coverage:
        ranking.coverage = coverage.summary
        add_coverage(ranking.classes, coverage)
    steps = class_steps(scores, change.read_first if change else [], coverage, scorer.runtime)
    owners_of = cache(lambda path: owners.of(path) if owners else [])
    name = _name(snapshot, rev)
    date = ""
    if git and tip:
        date = iso_date(scores.timeline.now if scores.timeline else believable_time(git, tip, tip))
    teams = grouped(now.classes, earlier, lambda each: owners_of(each.path) or ["(no owner)"])
    return Contents(
        project=f"{project.name}/{project.focus}".removesuffix("/"),
        name=name,
        date=date,
        forge=find_forge(git) if git and tip else None,
        # A file that differs only in its line ends is not compared, and has no `new_lines`.
        uncommitted=frozenset(each.path for each in uncommitted if each.new_lines),
        baseline=baseline,
        change=change,
        now=now.totals(),
        then=then.totals() if then else None,
        ranking=ranking,
        history_gap=scores.history_gap,
        recent_fixes=_recent_fixes(scores),
        entries=class_entries(scorer, scores, ranking, moves, owners_of, steps),
        removed=gone,
        plan=plan,
        all_stops=all_stops(scores, change),
        passages=passages(snapshot, units_to_read(change, plan)) if change and with_code else [],
        modules=grouped(now.classes, earlier, lambda c: [module_name(c.path, c.package)]),
        teams=teams if owners else [],
        trend=_trend(past, now, then, name, date),
        past_forecasts=past.traced,
        backtest=past.backtest or past.backtest_gap,
    )


def _name(snapshot: Snapshot, rev: str | None) -> str:
    if snapshot.reader.git is None:
        return "working tree"
    return rev[:10] if rev and rev == snapshot.revision else rev or "HEAD"


def _recent_fixes(scores: Scores) -> int:
    if scores.timeline is None:
        return 0
    past = scores.context.past
    return int((past.verdicts.is_fix & (past.commit_days < YEAR_DAYS)).sum())


def _trend(
    past: Past, now: ReleaseScores, then: ReleaseScores | None, name: str, date: str
) -> list[Point]:
    if not (then and then.classes):
        return []
    base = then.stage()
    stages = [(r.name, r.date, past.stages.get(r.commit, base)) for r in past.trend]
    return [
        Point(label, day, each.totals, quality_attributes(each.design, base.design), each is base)
        for label, day, each in [*stages, (name, date, now.stage())]
        if each.totals.classes
    ]
