"""`metrix scan`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from metrix.cli import options

if TYPE_CHECKING:
    from metrix.risk.plan import Plan
    from metrix.risk.ranking import Ranking

_CLASSES_IN_A_TABLE = 10
_STOPS_IN_A_TABLE = 20


class Format(StrEnum):
    """The forms of a scan's result."""

    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"
    SARIF = "sarif"
    GITLAB = "gitlab"
    GITHUB = "github"


def scan(
    path: options.PathArgument = Path(),
    format: Annotated[Format, Option("--format", help="The form of the result.")] = Format.TABLE,
    top: Annotated[
        int | None, Option(metavar="N", min=1, help="Show only the N riskiest. A table shows 10.")
    ] = None,
    budget: Annotated[
        str | None,
        Option(metavar="LINES", help="List the methods to review in 10% (or 5000) of the lines."),
    ] = None,
    rev: options.Rev = None,
    output: options.Output = None,
    include_tests: options.IncludeTests = None,
    exclude: options.Exclude = None,
    model: options.ModelFile = None,
    issues: options.Issues = None,
    jobs: options.Jobs = None,
    no_cache: options.NoCache = False,
) -> None:
    """Rank classes by their risk of needing a bug fix, with reasons."""
    from metrix.cli.running import note, running
    from metrix.errors import MetrixError
    from metrix.repo.output import check_writable
    from metrix.repo.project import open_project
    from metrix.report.notes import ranking_notes
    from metrix.risk.plan import Budget, review_plan
    from metrix.risk.ranking import rank
    from metrix.risk.scoring import score_project

    check_writable(output)
    allowance = None if budget is None else Budget.parse(budget)
    if allowance and format not in (Format.TABLE, Format.JSON, Format.CSV):
        raise MetrixError(f"--budget has no {format} form; use table, json or csv")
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
    is_table = format is Format.TABLE
    ranking = rank(scores, top or (_CLASSES_IN_A_TABLE if is_table else None), methods=not is_table)
    _write(ranking, allowance and review_plan(scores, allowance), format, top, output)
    warnings = scores.timeline.judge.tracker.warnings if scores.timeline else ()
    for line in (*ranking_notes(ranking, scores.history_gap), *warnings):
        note(line)


def _write(
    ranking: "Ranking", plan: "Plan | None", format: Format, top: int | None, output: Path | None
) -> None:
    from msgspec.structs import asdict

    from metrix.repo.output import write_result
    from metrix.report.text import as_json

    if format is Format.JSON:
        write_result(as_json(asdict(ranking) | ({"plan": plan} if plan else {})), output)
    elif format is Format.CSV:
        from metrix.report.scan import plan_csv, ranking_csv

        write_result(plan_csv(plan, top) if plan else ranking_csv(ranking), output)
    elif format is Format.TABLE:
        from metrix.report.console import line_width, show
        from metrix.report.scan import plan_view, ranking_view

        width = line_width(output)
        view = plan_view(plan, top or _STOPS_IN_A_TABLE, width) if plan else None
        show(*(view or ranking_view(ranking, width)), file=output)
    else:
        from metrix.report.ci import render_scan

        write_result(render_scan(ranking, format.value), output)
