"""`metrix backtest`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from metrix.cli import options


def backtest(
    path: options.PathArgument = Path(),
    releases: Annotated[
        str, Option(metavar="A,B,C", help="Replay these, oldest first. Default: up to 8 tags.")
    ] = "",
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
    """Replay the past: how good was the advice here, beside simple baselines?"""
    from metrix.cli.running import running
    from metrix.repo.output import check_writable, write_result
    from metrix.repo.project import open_project
    from metrix.report.backtest import backtest_view
    from metrix.report.console import show
    from metrix.report.text import as_json
    from metrix.risk.backtest import backtest as replay
    from metrix.risk.model import load_model
    from metrix.risk.scoring import Scorer

    check_writable(output)
    project = open_project(
        path,
        rev=rev,
        include_tests=include_tests,
        exclude=exclude or (),
        model=model,
        issues=issues or (),
        jobs=jobs,
    )
    tip = project.require_history("backtest").require_commit(rev or "HEAD")
    names = [name.strip() for name in releases.split(",") if name.strip()]
    with running(project.settings.jobs, no_cache) as runtime:
        result = replay(Scorer(project, load_model(project.settings.model), runtime), tip, names)
    if format is options.Plain.JSON:
        write_result(as_json(result), output)
    else:
        show(*backtest_view(result), file=output)
