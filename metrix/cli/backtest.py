"""`metrix backtest`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from metrix.cli import options
from metrix.cli.shared import Flags, reads_projects


@reads_projects(without=("coverage",))
def backtest(
    flags: Flags,
    path: options.PathArgument = Path(),
    releases: Annotated[
        str, Option(metavar="A,B,C", help="Replay these, oldest first. Default: up to 8 tags.")
    ] = "",
    horizon: Annotated[
        int | None,
        Option(metavar="DAYS", min=1, help="Look this far past each release. Default: a year."),
    ] = None,
    format: options.TableOrJson = None,
    output: options.Output = None,
) -> None:
    """Replay the past: how good was the advice here, beside simple baselines?"""
    from metrix.cli.running import print_notes
    from metrix.output.backtest import backtest_view
    from metrix.output.console import show
    from metrix.output.text import as_json
    from metrix.runtime.files import write_result
    from metrix.usecases import backtest as usecase

    with flags.options(output) as given:
        result = usecase.backtest(path, given, options.release_names(releases), horizon)
    if options.chosen_format(format, output, options.Plain.TABLE) is options.Plain.JSON:
        write_result(as_json(result.value), output)
    else:
        show(*backtest_view(result.value), file=output)
    print_notes(result.notes)
