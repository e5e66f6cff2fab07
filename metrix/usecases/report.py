"""Judge the change since the last release."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from metrix.release.contents import Contents
from metrix.release.gathering import gather
from metrix.repo.project import Project
from metrix.runtime.cache import Cache
from metrix.runtime.workers import Runtime
from metrix.scoring.model import load_model
from metrix.scoring.plan import Budget
from metrix.scoring.scorer import Scorer
from metrix.usecases.coverage import Reports
from metrix.usecases.left_out import unseen_notes
from metrix.usecases.options import Options
from metrix.usecases.result import Result, noted_on_failure


def report(
    project: Project,
    options: Options,
    *,
    since: str | None,
    budget: str | None,
    with_code: bool = False,
) -> Result[Contents]:
    """Return the report on a project. Its contents hold the notes too."""
    allowance = None if budget is None else Budget.parse(budget)
    # In a sparse checkout the report is on HEAD, so no file is missing from it.
    notes = list(unseen_notes(project, options.rev or "HEAD"))
    reports = Reports(options)
    with _with_a_cache(options.runtime(project)) as runtime, noted_on_failure(notes):
        scorer = Scorer(project, load_model(project.settings.model), runtime)
        contents = gather(
            scorer, options.rev, since, allowance, with_code=with_code, read_coverage=reports.read
        )
    notes += reports.notes
    if contents.ranking.history == "full" and contents.ranking.revision:
        notes += scorer.timeline_at(contents.ranking.revision).notes
    return Result(replace(contents, notes=notes), notes)


@contextmanager
def _with_a_cache(runtime: Runtime) -> Iterator[Runtime]:
    """Past snapshots share their commits and files through a cache, if only a temporary one."""
    if runtime.cache.enabled:
        yield runtime
    else:
        with TemporaryDirectory(prefix="metrix-") as folder:
            yield replace(runtime, cache=Cache(Path(folder)))
