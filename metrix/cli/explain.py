"""`metrix explain`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from metrix.cli import options
from metrix.cli.shared import Flags, reads_projects
from metrix.output.formats import render, write_document


@reads_projects()
def explain(
    flags: Flags,
    name: Annotated[
        str,
        Argument(
            metavar="NAME", help="A class, Class.method, a file, or a key such as risk or wmc."
        ),
    ],
    path: options.PathArgument = Path(),
    format: Annotated[str | None, options.format_option("explain")] = None,
    output: options.Output = None,
) -> None:
    """Show one class in depth with next steps, or what a score or metric means."""
    from metrix.cli.running import print_notes
    from metrix.usecases.explain import explain as look_up

    with flags.options(output) as chosen:
        result = look_up(name, path, chosen)
    format = format or options.format_for("explain", output)
    write_document(render(format, "explain", result.value), output)
    print_notes(result.notes)
