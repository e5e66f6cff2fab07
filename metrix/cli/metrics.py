"""`metrix metrics`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from metrix.cli import options


class Level(StrEnum):
    """What one row stands for."""

    CLASS = "class"
    METHOD = "method"
    PACKAGE = "package"
    PROJECT = "project"


class Format(StrEnum):
    """How the rows are written."""

    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def metrics(
    path: options.PathArgument = Path(),
    level: Annotated[Level, Option("--level", help="What one row stands for.")] = Level.CLASS,
    since: Annotated[
        str | None,
        Option("--since", metavar="REV", help="The base release for QMOOD's quality attributes."),
    ] = None,
    rev: options.Rev = None,
    format: Annotated[
        Format, Option("--format", help="CSV and JSON have every metric.")
    ] = Format.TABLE,
    output: options.Output = None,
    include_tests: options.IncludeTests = None,
    exclude: options.Exclude = None,
    jobs: options.Jobs = None,
    no_cache: options.NoCache = False,
) -> None:
    """Print the CK, Li-Henry, QMOOD, McCabe and Halstead metrics."""
    from metrix.cli.running import note, running
    from metrix.metrics.levels import survey
    from metrix.repo.output import check_writable
    from metrix.repo.project import open_project
    from metrix.report.metric_tables import notes_on, write_metrics

    check_writable(output)
    project = open_project(
        path, rev=rev, include_tests=include_tests, exclude=exclude or (), jobs=jobs
    )
    with running(project.settings.jobs, no_cache) as runtime:
        found = survey(project, runtime, level, rev, since)
    write_metrics(found, level, format, output)
    for line in notes_on(found, level):
        note(line)
