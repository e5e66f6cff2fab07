"""The ranking and the review plan of changed code, for the terminal."""

from rich.console import RenderableType
from rich.text import Text

from metrix.changes.plan import MarkedStop
from metrix.changes.ranking import ChangeRanking
from metrix.output.change import change_sentence, class_change, fixes, line_to_read, where_to_look
from metrix.output.console import numbers_table
from metrix.output.scan import (
    BAND_STYLES,
    COVERED_WIDTH,
    covered_cell,
    covered_header,
    hidden_stops,
    named_place,
)
from metrix.output.text import horizon, percent, printable
from metrix.scoring.plan import Plan
from metrix.wording import counted


def change_view(ranking: ChangeRanking, width: int) -> list[RenderableType]:
    """Return the table of edited classes, and what to expect of the whole change."""
    sentence, summary = Text(change_sentence(ranking)), ranking.summary
    if not ranking.classes:
        return [sentence]
    covered = covered_header(ranking)
    table = numbers_table("Risk", *covered, "Class, place, change and reasons")
    room = width - 8 - COVERED_WIDTH * len(covered)
    for row in ranking.classes:
        cell = named_place(row.name, "", row.path, line_to_read(row), room)
        cell.append(f"\n{class_change(row)}\n{printable('; '.join(row.reasons))}")
        table.add_row(Text(percent(row.risk), BAND_STYLES[row.band]), *covered_cell(row), cell)
    hidden = summary.classes - len(ranking.classes)
    return [
        table,
        *[f"and {hidden:,} more; --top N shows more"] * bool(hidden),
        "",
        sentence,
        "Risk is the chance that a bug fix edits any part of a class within "
        f"{horizon(summary.horizon_days)}.",
        Text("Next: add --budget 20% for the changed methods to read first", "dim"),
    ]


def change_plan_view(
    ranking: ChangeRanking, plan: Plan, top: int | None, width: int
) -> list[RenderableType]:
    """Return the first stops of a plan with their likeliest lines, and what it covers."""
    sentence = Text(change_sentence(ranking))
    if not plan.total_lines:
        return [sentence]
    if not plan.items:
        return [sentence, f"No edit fits in {counted(plan.budget_lines, 'line')}; raise --budget."]
    covered = covered_header(ranking)
    table = numbers_table("Fixes", "Changed", *covered, "Read")
    room = width - 18 - COVERED_WIDTH * len(covered)
    for stop in plan.items[:top]:
        cell = named_place(stop.name, stop.method, stop.path, line_to_read(stop), room)
        if isinstance(stop, MarkedStop):
            cell.append(f"\n{where_to_look(stop)}")
        table.add_row(fixes(stop.expected_fixes), f"{stop.loc:,}", *covered_cell(stop), cell)
    share = plan.expected_fixes / plan.total_expected_fixes if plan.total_expected_fixes else 0
    return [
        table,
        *hidden_stops(plan, top),
        "",
        sentence,
        f"The plan has {counted(len(plan.items), 'place')}, with "
        f"{percent(plan.lines / plan.total_lines)} of the change "
        f"and {percent(share)} of those fixes.",
    ]
