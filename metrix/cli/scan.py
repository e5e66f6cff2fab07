"""`metrix scan`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from metrix.cli import options
from metrix.cli.shared import Flags, reads_projects
from metrix.errors import MetrixError
from metrix.output.formats import formats, names_for, render, write_document


@reads_projects()
def scan(
    flags: Flags,
    paths: options.Paths = None,
    format: Annotated[str | None, options.format_option("scan")] = None,
    top: Annotated[
        int | None, Option(metavar="N", min=1, help="Show only the N riskiest. A table shows 10.")
    ] = None,
    budget: Annotated[
        str | None,
        Option(metavar="LINES", help="List the methods to review in 10% (or 5000) of the lines."),
    ] = None,
    since: Annotated[
        str | None,
        Option(metavar="REV", help="Keep to the code changed since this tag, branch or commit."),
    ] = None,
    untested: Annotated[
        bool,
        Option("--untested", help="List the methods with the most fixes in lines no test runs."),
    ] = False,
    output: options.Output = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Rank classes by their risk of needing a bug fix, with reasons."""
    from metrix.cli.running import fail_for, print_notes
    from metrix.usecases.scan import Request
    from metrix.usecases.scan_several import scan_all

    format = format or options.format_for("scan", output)
    if budget is not None and format not in names_for("plan"):
        raise MetrixError(f"--budget has no {format} form; use {', '.join(names_for('plan'))}")
    if untested and format not in names_for("untested"):
        raise MetrixError(
            f"--untested has no {format} form; use {', '.join(names_for('untested'))}"
        )
    request = Request.parse(top, budget, since, untested=untested, brief=formats()[format].is_brief)
    with flags.options(output) as chosen:
        result = scan_all(paths or [Path()], chosen, request, scheduler)
    found = result.value
    if found.portfolio:  # the notes on many projects would push the result off the screen
        print_notes(result.notes)
    if found.plan:
        write_document(render(format, "plan", found, found.plan), output)
    elif untested:
        write_document(render(format, "untested", found, found.untested), output)
    else:
        write_document(render(format, "scan", found), output)
    if found.portfolio:
        fail_for(found.portfolio.failures)
    else:
        print_notes(result.notes)
