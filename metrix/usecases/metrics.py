"""Measure a project."""

from collections.abc import Iterator
from pathlib import Path

from metrix.errors import MetrixError
from metrix.metrics.levels import GROUP_LEVELS, LEVELS, Survey, survey
from metrix.usecases.left_out import left_out_notes, unseen_notes
from metrix.usecases.options import Options
from metrix.usecases.result import Result, noted_on_failure
from metrix.wording import counted


def metrics(path: Path, options: Options, level: str, since: str | None = None) -> Result[Survey]:
    """Return the measurements that a table at this level needs."""
    if level not in LEVELS:
        raise MetrixError(f"no level named {level!r}; choose from {', '.join(LEVELS)}")
    project = options.open(path, reads_model=False)
    notes = list(unseen_notes(project, options.rev))
    with noted_on_failure(notes):
        found = survey(project, options.runtime(project), level, options.rev, since)
    return Result(found, [*notes, *_notes(found, level)])


def _notes(found: Survey, level: str) -> Iterator[str]:
    """Yield what a reader of the numbers should know: problems, and what was left out."""
    for problem in found.problems:
        yield f"{problem.path}:{problem.line}: {problem.message}"
    snapshot = found.snapshot
    left_out = left_out_notes(
        snapshot.count_left_out(found.generated), dict(sorted(snapshot.other_languages.items()))
    )
    yield " ".join([f"Measured {counted(len(found.classes), 'class')}.", *left_out])
    if level in GROUP_LEVELS and found.base is None:
        yield "The quality attributes show a trend only against a base release: add --since REV."
