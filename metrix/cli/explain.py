"""`metrix explain`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from metrix.cli import options


def explain(
    name: Annotated[
        str, Argument(metavar="NAME", help="A class, its file, or a metric such as wmc.")
    ],
    path: options.PathArgument = Path(),
    format: options.TableOrJson = options.Plain.TABLE,
    rev: options.Rev = None,
    output: options.Output = None,
    include_tests: options.IncludeTests = None,
    exclude: options.Exclude = None,
    model: options.ModelFile = None,
    issues: options.Issues = None,
    jobs: options.Jobs = None,
    no_cache: options.NoCache = False,
) -> None:
    """Show one class in depth, or what a metric counts."""
    from metrix.cli.running import note, running
    from metrix.errors import MetrixError
    from metrix.repo.output import check_writable, write_result
    from metrix.repo.project import open_project
    from metrix.report.console import show
    from metrix.report.explanation import explanation_view
    from metrix.report.notes import without_history
    from metrix.report.text import as_json
    from metrix.risk.explanation import define, explain_class
    from metrix.risk.scoring import score_project

    check_writable(output)
    definition = define(name)
    if definition is None:
        try:
            project = open_project(
                path,
                rev=rev,
                include_tests=include_tests,
                exclude=exclude or (),
                model=model,
                issues=issues or (),
                jobs=jobs,
            )
            with running(project.settings.jobs, no_cache) as runtime:
                scores = score_project(project, rev, runtime)
                explained = explain_class(scores, name)
        except MetrixError:
            definition = define(name.lower())  # WMC, unless a class has that name
            if definition is None:
                raise
    if format is options.Plain.JSON:
        write_result(as_json(definition or explained), output)
    elif definition:
        show(f"{definition.key}: {definition.title}", "", definition.definition, file=output)
    else:
        show(*explanation_view(explained), file=output)
        if not scores.timeline:
            note(without_history(scores.history_gap))
