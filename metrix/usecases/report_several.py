"""Judge the coming release of one project, or compare those of several."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from metrix.errors import MetrixError
from metrix.portfolio.releases import Releases
from metrix.release.contents import Contents
from metrix.repo.clones import find_places
from metrix.repo.project import Project
from metrix.usecases.options import Options
from metrix.usecases.report import report
from metrix.usecases.result import Result
from metrix.usecases.several import for_each, for_one, of_one_horizon


def report_all(
    paths: Sequence[Path],
    options: Options,
    *,
    since: str | None,
    budget: str | None,
    with_code: bool,
    scheduler: str | None,
) -> Result[Contents] | Result[Releases]:
    """Report on what `paths` stand for. Of several projects, the result names those that failed."""
    places = find_places(paths)
    work = partial(report, since=since, budget=budget, with_code=with_code)
    if len(places) == 1:
        return for_one(places[0], options, work, scheduler)
    if budget is not None or with_code:
        raise MetrixError(
            "the report on several repositories has no plan and no code; give --budget and "
            "--with-code one repository, or plan across them with scan --budget"
        )
    done = for_each(places, options, partial(_brief_report, since=since), scheduler)
    done.require_any()
    done = of_one_horizon(done, lambda contents: contents.ranking)
    return Result(Releases.of(done.values, done.failures), done.notes)


def _brief_report(project: Project, options: Options, since: str | None) -> Result[Contents]:
    """Leave out the largest part, which only a project's own page uses."""
    result = report(project, options, since=since, budget=None)
    return Result(replace(result.value, all_stops=[]), result.notes)
