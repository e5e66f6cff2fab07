"""What a scan of changed code adds to a ranking, in the words of every format."""

from metrix.changes.plan import MarkedStop
from metrix.changes.ranking import MARKS_SHOWN, ChangedClass, ChangeRanking
from metrix.output.text import horizon, printable
from metrix.scoring.plan import Stop
from metrix.scoring.ranking import RankedClass
from metrix.wording import counted


def change_sentence(ranking: ChangeRanking) -> str:
    """Say how much has changed, and what to expect of it."""
    change, since = ranking.change, printable(ranking.change.since)
    if not ranking.summary.classes:
        return f"No class has been written or edited since {since}."
    return (
        f"Since {since}: {counted(change.lines, 'line')} of code written or changed, in "
        f"{counted(ranking.summary.classes, 'class')}. Expect {fixes(change.expected_fixes)} "
        f"fixes to that change within {horizon(change.horizon_days)}."
    )


def class_change(row: RankedClass) -> str:
    """Say what has changed in a class; or nothing, for a scan of all code."""
    if not isinstance(row, ChangedClass):
        return ""
    if not (row.marks or row.deletions):
        return "Whole members were deleted or moved"
    size = counted(row.changed_lines, "changed line") if row.marks else "Only deletions"
    return f"{size}, with {fixes(row.changed_expected_fixes)} expected fixes; {where_to_look(row)}"


def where_to_look(place: ChangedClass | MarkedStop) -> str:
    """Name its likeliest changed lines, or else its first deletions."""
    shown = (place.marks or place.deletions)[:MARKS_SHOWN]
    lines = f"line{'s' * (len(shown) > 1)} {', '.join(map(str, shown))}"
    return f"look at {lines}" if place.marks else f"code was deleted beside {lines}"


def line_to_read(place: RankedClass | Stop) -> int:
    """Return its likeliest changed line, or else its first deletion, or else its first line."""
    changed = place.marks + place.deletions if isinstance(place, ChangedClass | MarkedStop) else []
    return changed[0] if changed else place.start_line


def fixes(expected: float) -> str:
    """Return the expected fixes of a change, which for a small one are far below one."""
    return "<0.001" if 0 < expected < 0.0005 else f"{expected:,.{decimals(expected)}f}"


def decimals(expected: float) -> int:
    """Return the decimals, at most three, that give a number of fixes two significant digits."""
    return sum(0 < expected < limit for limit in (9.95, 0.995, 0.0995))
