"""A ranking or a review plan, for the terminal."""

from msgspec import UnsetType
from rich.console import RenderableType
from rich.text import Text

from metrix.output.console import numbers_table
from metrix.output.text import fix_count, horizon, percent, printable, shortened
from metrix.scoring.forecast import RANGE_SHARE
from metrix.scoring.plan import Plan, Stop
from metrix.scoring.ranking import HIGH_RISK, MEDIUM_RISK, RankedClass, Ranking
from metrix.wording import counted

BAND_STYLES = {"high": "bold red", "medium": "yellow", "low": "none"}
COVERED_WIDTH = len("Covered  ")


def ranking_view(ranking: Ranking, width: int) -> list[RenderableType]:
    """Return the table of classes, and what its numbers mean."""
    covered = covered_header(ranking)
    table = numbers_table("Risk", *covered, "Class, place and reasons")
    room = width - 8 - COVERED_WIDTH * len(covered)
    for row in ranking.classes:
        cell = named_place(row.name, "", row.path, row.start_line, room)
        cell.append("\n" + printable("; ".join(row.reasons)))
        table.add_row(Text(percent(row.risk), BAND_STYLES[row.band]), *covered_cell(row), cell)
    summary, forecast = ranking.summary, ranking.forecast
    next_flags = "--budget 10% or --untested" if covered else "--budget 10%"
    shown = f"The top {len(ranking.classes):,} of " * (len(ranking.classes) < summary.classes)
    return [
        table,
        "",
        f"{shown}{counted(summary.classes, 'class')}: "
        f"{summary.bands['high']:,} high risk ({percent(HIGH_RISK)} and up), "
        f"{summary.bands['medium']:,} medium ({percent(MEDIUM_RISK)} and up).",
        f"Risk is the chance that a bug fix edits a class within {horizon(summary.horizon_days)}.",
        f"Expect about {fix_count(forecast.expected_fixes)} such edits in that time; "
        f"{percent(RANGE_SHARE)} range: {forecast.low:,} to {forecast.high:,}.",
        Text(f"Next: metrix explain CLASS, or metrix scan {next_flags}", "dim"),
    ]


def plan_view(ranking: Ranking, plan: Plan, top: int | None, width: int) -> list[RenderableType]:
    """Return the first stops of a plan, and what the whole of it covers."""
    covered = covered_header(ranking)
    table = numbers_table("Fixes", "Lines", *covered, "Read")
    room = width - 15 - COVERED_WIDTH * len(covered)
    for stop in plan.items[:top]:
        cell = named_place(stop.name, stop.method, stop.path, stop.start_line, room)
        table.add_row(f"{stop.expected_fixes:.2f}", f"{stop.loc:,}", *covered_cell(stop), cell)
    share = plan.expected_fixes / plan.total_expected_fixes if plan.total_expected_fixes else 0
    return [
        table,
        *hidden_stops(plan, top),
        "",
        f"{counted(len(plan.items), 'method')} with {plan.lines:,} of {plan.total_lines:,} lines "
        f"hold{'s' * (len(plan.items) == 1)} {percent(share)} of the "
        f"{plan.total_expected_fixes:,.1f} expected fixes.",
    ]


def hidden_stops(plan: Plan, top: int | None) -> list[str]:
    """Return a line on the stops that a table leaves out, if there are any."""
    hidden = len(plan.items) - len(plan.items[:top])
    return [f"and {hidden:,} more; --format csv lists them all"] * bool(hidden)


def covered_header(ranking: Ranking) -> list[str]:
    """Return the header of the column that a table has only with a coverage report."""
    return ["Covered"] if ranking.coverage else []


def covered_cell(row: RankedClass | Stop) -> list[str]:
    """Return a row's cell in that column, if there is one."""
    return [] if isinstance(row.coverage, UnsetType) else [coverage_cell(row.coverage)]


def coverage_cell(share: float | UnsetType | None) -> str:
    """Return a share of lines, or a question mark where no report fits."""
    return percent(share) if isinstance(share, float) else "?"


def named_place(owner: str, method: str, path: str, line: int, width: int) -> Text:
    """Return the name of a class, or of its method, above the place where it is."""
    name = ".".join(filter(None, [_without_package(owner, path), method]))
    place = shortened(printable(f"{path}:{line}"), width)
    return Text.assemble((printable(name), "bold"), "\n", (place, "dim"))


def _without_package(name: str, path: str) -> str:
    """Return `Outer.Inner`, since the path on the next line shows the package."""
    parts = name.split(".")
    file = path.rpartition("/")[2].removesuffix(".java")
    return ".".join(parts[parts.index(file) :]) if file in parts else name
