"""The projects behind a merged ranking, as a table in any format."""

from rich.console import RenderableType

from metrix.output.change import fixes
from metrix.output.console import numbers_table
from metrix.output.text import fix_count, printable
from metrix.portfolio.ranking import Portfolio, ScannedProject
from metrix.scoring.forecast import RANGE_SHARE


def projects_table(portfolio: Portfolio) -> tuple[list[str], list[list[str]]]:
    """Return the header, and a row for each project. The last column is its name."""
    header = ["Fixes", f"{RANGE_SHARE:.0%} range"]
    if portfolio.repositories[0].change:
        header = ["Fixes", "Changed lines"]
    header += ["Classes", "High", "Medium", "Repository"]
    return header, list(map(_cells, portfolio.repositories))


def projects_view(portfolio: Portfolio) -> list[RenderableType]:
    """Return that table for the terminal."""
    header, rows = projects_table(portfolio)
    table = numbers_table(*header)
    for row in rows:
        table.add_row(*map(printable, row))
    return [table, ""]


def _cells(project: ScannedProject) -> list[str]:
    summary, forecast = project.summary, project.forecast
    outlook = [fix_count(forecast.expected_fixes), f"{forecast.low:,}-{forecast.high:,}"]
    if change := project.change:
        outlook = [fixes(change.expected_fixes), f"{change.lines:,}"]
    counts = summary.classes, summary.bands["high"], summary.bands["medium"]
    name = project.repository + " (static metrics alone)" * (project.history != "full")
    return [*outlook, *(f"{count:,}" for count in counts), name]
