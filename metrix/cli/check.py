"""`metrix check`."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from metrix.cli import options
from metrix.cli.shared import Flags, reads_projects
from metrix.output.formats import render, write_document


@reads_projects()
def check(
    flags: Flags,
    path: options.PathArgument = Path(),
    staged: Annotated[bool, Option("--staged", help="Judge what git commit would record.")] = False,
    base: Annotated[
        str | None,
        Option(metavar="REV", help="Judge HEAD, or --rev, from its merge base with this."),
    ] = None,
    exit_zero: Annotated[bool, Option("--exit-zero", help="Let findings only advise.")] = False,
    format: Annotated[str | None, options.format_option("check")] = None,
    output: options.Output = None,
    summary: Annotated[
        Path | None, Option(metavar="FILE", help="Also write the result there, as Markdown.")
    ] = None,
) -> None:
    """Judge one change, and exit 1 if it makes the code clearly worse.

    Without --staged or --base, that is the uncommitted work, new files included.
    """
    from metrix.cli.running import note, print_notes
    from metrix.output.ci.advice import summary_line
    from metrix.usecases.check import check as judge

    with flags.options(output, *filter(None, [summary])) as chosen:
        result = judge(path, chosen, base=base, staged=staged)
    verdict = result.value
    if summary:
        write_document(render("markdown", "check", verdict, exit_zero), summary)
    format = format or options.format_for("check", output)
    write_document(render(format, "check", verdict, exit_zero), output)
    if output and verdict.review:
        note(summary_line(verdict))
    for finding in verdict.findings if output else ():  # a job's log should say why it failed
        note(f"{finding.path}:{finding.line}: {finding.message}")
    print_notes(result.notes)
    if not (verdict.passed or exit_zero):
        raise Exit(1)
