"""Rank the classes of one project, or of several together."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from metrix.changes.plan import change_plan
from metrix.portfolio.ranking import (
    copy_coverage,
    merged_change,
    merged_plan,
    merged_ranking,
    portfolio_of,
)
from metrix.repo.clones import find_places
from metrix.scoring.forecast import summed
from metrix.scoring.plan import Budget, Plan
from metrix.scoring.untested import most_fixes_first
from metrix.usecases.options import Options
from metrix.usecases.result import Result
from metrix.usecases.scan import Request, Scan, scan
from metrix.usecases.several import Done, for_each, for_one, of_one_horizon

_EVERY_METHOD = Budget(1, is_share=True)


def scan_all(
    paths: Sequence[Path], options: Options, request: Request, scheduler: str | None = None
) -> Result[Scan]:
    """Scan what `paths` stand for. Of several projects, the result names those that failed."""
    places = find_places(paths)
    if len(places) == 1:
        return for_one(places[0], options, partial(scan, request=request), scheduler)
    own = request._replace(budget=request.budget and _EVERY_METHOD)
    done = for_each(places, options, partial(scan, request=own), scheduler)
    done.require_any()
    done = of_one_horizon(done, lambda each: each.ranking)
    return Result(_merged(done, request), done.notes)


def _merged(done: Done[Scan], request: Request) -> Scan:
    scans = done.values
    rankings = [(member, each.ranking) for member, each in scans]
    count = summed([each.fix_count for _, each in scans])
    changes = [(member, each.change) for member, each in scans if each.change]
    change = merged_change(changes) if changes else None
    plan: Plan | None = None
    if budget := request.budget:
        plans = [(member, each.plan) for member, each in scans if each.plan]
        plan = change_plan(change, budget) if change else merged_plan(plans, budget)
        if any(ranking.coverage for _, ranking in rankings):
            copy_coverage(plans, plan)
    untested = [row for member, each in scans for row in member.placed(each.untested or [])]
    return Scan(
        ranking=merged_ranking(rankings, count.forecast(), request.classes_shown),
        plan=plan,
        top=request.top,
        untested=most_fixes_first(untested) if request.untested else None,
        fix_count=count,
        change=change,
        portfolio=portfolio_of(rankings, done.failures),
    )
