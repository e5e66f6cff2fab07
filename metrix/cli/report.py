"""`metrix report`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from metrix.cli import options
from metrix.cli.shared import Flags, reads_projects
from metrix.errors import MetrixError
from metrix.output.formats import named_by, names_for, render, write_document

_LONGEST_ENDING = 5
_OTHER_ENDINGS = {"htm": "html", "txt": "markdown"}
_FORMAT_HELP = "Default: by the name of the output, or html in a file and else markdown."
_BUDGET_HELP = "Review this share, or number, of the changed lines. Default: 10%, and at least 400."


@reads_projects()
def report(
    flags: Flags,
    paths: options.Paths = None,
    since: Annotated[
        str | None, Option(metavar="REV", help="Compare with this. Default: the last release.")
    ] = None,
    output: options.Output = None,
    format: Annotated[str | None, options.format_option("report", _FORMAT_HELP)] = None,
    budget: Annotated[str | None, Option(metavar="LINES", help=_BUDGET_HELP)] = None,
    with_code: Annotated[
        bool, Option("--with-code", help="Embed the changed code that it says to read.")
    ] = False,
    scheduler: options.Scheduler = None,
) -> None:
    """Write the pre-release report: what changed, the fixes to expect, and what to read first."""
    from metrix.cli.running import fail_for, note, print_notes
    from metrix.output.release import comparison, summary
    from metrix.portfolio.releases import Releases
    from metrix.usecases.report_several import report_all

    with flags.options(output) as chosen:
        format = format or _format_of(output)
        result = report_all(
            paths or [Path()],
            chosen,
            since=since,
            budget=budget,
            with_code=with_code,
            scheduler=scheduler,
        )
    found = result.value
    write_document(
        render(format, "reports" if isinstance(found, Releases) else "report", found), output
    )
    print_notes(result.notes)
    if output:
        said = (
            comparison.headline(found) if isinstance(found, Releases) else summary.headline(found)
        )
        note(f"{said}. Wrote {output}.")
    if isinstance(found, Releases):
        fail_for(found.failures)


def _format_of(output: Path | None) -> str:
    """Refuse an ending that promises another kind of file, before any long work."""
    if output is None:
        return "markdown"
    ending = named_by(output)
    format = _OTHER_ENDINGS.get(ending, ending)
    if format in names_for("report"):
        return format
    if ending[:1].isalpha() and len(ending) <= _LONGEST_ENDING:  # not risk-1.2 or tmp.Xa9fQ2LmZp
        advice = ", and print the HTML for a PDF" * (ending == "pdf")
        raise MetrixError(
            f"cannot write a report as {output.suffix}; name a file that ends in .html, .md or "
            f".json, or give --format{advice}"
        )
    return "html"
