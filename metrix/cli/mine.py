"""`metrix mine`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from metrix.cli.options import Output, Paths, Scheduler, chosen_format, release_names
from metrix.cli.shared import Flags, reads_projects


class Level(StrEnum):
    """What a row stands for."""

    CLASS = "class"
    METHOD = "method"
    COMMIT = "commit"


class Format(StrEnum):
    """How the data set is written."""

    CSV = "csv"
    ARFF = "arff"


@reads_projects(without=("coverage",))
def mine(
    flags: Flags,
    paths: Paths = None,
    releases: Annotated[
        str | None,
        Option(
            metavar="A,B,C", help="Tags or revisions, oldest first. Default: found in the tags."
        ),
    ] = None,
    dated: Annotated[
        bool, Option("--dated", help="Take the dated snapshots that train does, not releases.")
    ] = False,
    level: Annotated[
        Level, Option(help="A row for each class or method of each release, or for each commit.")
    ] = Level.CLASS,
    horizon: Annotated[
        int | None,
        Option(metavar="DAYS", min=1, help="Label for this long, not up to the next release."),
    ] = None,
    output_format: Annotated[
        Format | None, Option("--format", help="Default: by the name of the output, or csv.")
    ] = None,
    output: Output = None,
    scheduler: Scheduler = None,
) -> None:
    """Write a labelled data set from history."""
    import sys

    from metrix.cli.running import fail_for, print_notes
    from metrix.output.dataset import dataset_arff, dataset_csv, summary
    from metrix.runtime.files import write_result
    from metrix.usecases import mine as usecase

    with flags.options(output) as options:
        result = usecase.mine(
            paths or [Path()],
            options,
            level=level.value,
            releases=release_names(releases),
            horizon=horizon,
            dated=dated,
            scheduler=scheduler,
        )
    tables, failures = result.value
    print_notes(result.notes)
    as_arff = chosen_format(output_format, output, Format.CSV) is Format.ARFF
    write_result(dataset_arff(tables) if as_arff else dataset_csv(tables), output)
    summaries = "\n".join(map(summary, tables))
    if output:
        write_result(summaries, None)
    else:
        sys.stderr.write(summaries)
    fail_for(failures)
