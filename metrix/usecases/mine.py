"""Mine labelled data sets from repositories."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from metrix.datasets.repositories import Job, mine_repository
from metrix.datasets.tables import Mined
from metrix.errors import MetrixError
from metrix.portfolio.members import Failure
from metrix.repo.clones import find_places
from metrix.repo.project import Project
from metrix.scoring.model import load_model
from metrix.usecases.options import Options
from metrix.usecases.result import Result
from metrix.usecases.several import for_each


class Mining(NamedTuple):
    """The tables of the repositories that could be mined, and why the others could not."""

    tables: list[Mined]
    failures: list[Failure]


def mine(
    paths: Sequence[Path],
    options: Options,
    *,
    level: str = "class",
    releases: Sequence[str] = (),
    horizon: int | None = None,
    dated: bool = False,
    scheduler: str | None = None,
) -> Result[Mining]:
    """Mine each repository. Each table carries the notes on its own."""
    if dated and releases:
        raise MetrixError("--dated and --releases both choose the snapshots; give one of them")
    work = partial(_mine_one, level=level, releases=releases, horizon=horizon, dated=dated)
    places = find_places(paths)
    done = for_each(places, options, work, scheduler)
    if len(places) == 1 and done.failures:
        raise MetrixError(done.failures[0].message)
    done.require_any()
    for member, table in done.values:
        table.repository = member.name
        for row in table.rows:
            row[0] = member.name
    return Result(Mining([table for _, table in done.values], done.failures), done.notes)


def _mine_one(
    project: Project,
    options: Options,
    *,
    level: str,
    releases: Sequence[str],
    horizon: int | None,
    dated: bool,
) -> Result[Mined]:
    project.require_history("mine")
    classifier = load_model(project.settings.model).fixes
    job = Job(project, classifier, level, options.rev, releases, horizon, dated)
    return Result(mine_repository(job, options.runtime(project)))
