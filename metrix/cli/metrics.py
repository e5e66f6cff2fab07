"""`metrix metrics`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from metrix.cli import options
from metrix.cli.shared import Flags, reads_projects
from metrix.output.formats import render, write_document


class Level(StrEnum):
    """What one row stands for."""

    CLASS = "class"
    METHOD = "method"
    PACKAGE = "package"
    PROJECT = "project"


@reads_projects(without=("model", "issues", "coverage"))
def metrics(
    flags: Flags,
    path: options.PathArgument = Path(),
    level: Annotated[Level, Option("--level", help="What one row stands for.")] = Level.CLASS,
    since: Annotated[
        str | None,
        Option("--since", metavar="REV", help="The base release for QMOOD's quality attributes."),
    ] = None,
    format: Annotated[
        str | None, options.format_option("metrics", "CSV and JSON have every metric.")
    ] = None,
    output: options.Output = None,
) -> None:
    """Print the CK, Li-Henry, QMOOD, McCabe and Halstead metrics."""
    from metrix.cli.running import print_notes
    from metrix.usecases.metrics import metrics as measure

    with flags.options(output) as chosen:
        result = measure(path, chosen, level, since)
    format = format or options.format_for("metrics", output)
    write_document(render(format, "metrics", result.value, level), output)
    print_notes(result.notes)
