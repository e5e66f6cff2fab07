"""The report on several projects in words, alike in HTML and in Markdown."""

from metrix.output.change import fixes
from metrix.output.markdown import Link
from metrix.output.release import summary, wording
from metrix.output.release.wording import Table
from metrix.output.text import fix_count, horizon, percent
from metrix.portfolio.releases import Releases
from metrix.release.contents import Contents
from metrix.scoring.forecast import RANGE_SHARE
from metrix.wording import counted

_NAMES_SHOWN = 3
_RANGE = f"{percent(RANGE_SHARE)} range"


def headline(releases: Releases) -> str:
    """Say which projects' changes are unusually risky."""
    changes = {each.project: each.change for each in releases.reports if each.change}
    high = [name for name, change in changes.items() if change.verdict == "high"]
    of_all = counted(len(releases.reports), "repository")
    if not high:
        return f"No high-risk change in {of_all}" if changes else f"No change to judge in {of_all}"
    names = f": {', '.join(high)}" * (len(high) <= _NAMES_SHOWN)
    return f"High risk in {len(high):,} of {of_all}{names}"


def warnings(releases: Releases) -> list[str]:
    """Name the projects that are missing."""
    return [f"This lacks {failure}." for failure in releases.failures]


def changes_key(releases: Releases) -> str:
    """Say how to read the table of changes."""
    return (
        f"Expected fixes are those to the changed lines within {_horizon(releases)}. Each verdict "
        "sets them beside the repository's own earlier changes, so a small one can be high."
    )


def changes(releases: Releases) -> Table:
    """Return each project's change since its baseline."""
    header = ["Repository", "Verdict", "Since", "Changed lines", "Expected fixes", _RANGE, "Usual"]
    return Table(header, "lllrrrr", [[each.project, *_change(each)] for each in releases.reports])


def code_bases_key(releases: Releases) -> str:
    """Say how to read the table of whole code bases."""
    return (
        f"Fixes to all code, old and new, within {_horizon(releases)}. They follow how often a "
        "team has lately been fixing bugs, so they show where the work is, and grade no team."
    )


def code_bases(releases: Releases) -> Table:
    """Return each project's totals, most expected fixes first."""
    header = ["Repository", "As of", "Lines", "Classes", "High-risk", "Expected fixes", _RANGE]
    rows = []
    for each in sorted(releases.reports, key=lambda each: -each.now.expected_fixes):
        counts, forecast = (
            (each.now.lines, each.now.classes, each.now.high_risk),
            each.ranking.forecast,
        )
        outlook = fix_count(forecast.expected_fixes), f"{forecast.low:,} to {forecast.high:,}"
        rows.append([each.project, each.date, *(f"{count:,}" for count in counts), *outlook])
    return Table(header, "llrrrrr", rows)


def ranking(releases: Releases) -> Table:
    """Return the riskiest classes of all."""
    rows: list[list[str | Link]] = []
    for contents, entry in releases.riskiest:
        row = entry.ranked
        url = wording.source_url(contents, row.path, row.start_line, row.end_line)
        reasons = "; ".join(row.reasons)
        rows.append([Link(entry.short_name, url), contents.project, percent(row.risk), reasons])
    return Table(["Class", "Repository", "Risk", "Why"], "llrl", rows)


def answers(contents: Contents) -> list[summary.Answer]:
    """Return those of a project's four answers that there are."""
    if not (contents.change and contents.baseline):
        return []
    return list(filter(None, summary.answers(contents, contents.change, contents.baseline)))


def _change(contents: Contents) -> list[str]:
    change, baseline = contents.change, contents.baseline
    if not (change and baseline):
        return ["no baseline", "", "", "", "", ""]
    usual = " to ".join(map(fixes, change.usual or ()))
    expected = fixes(change.forecast.expected_fixes)
    bounds = f"{change.expected.low:,} to {change.expected.high:,}"
    return [change.verdict, baseline.name, f"{change.forecast.lines:,}", expected, bounds, usual]


def _horizon(releases: Releases) -> str:
    return horizon(releases.reports[0].ranking.summary.horizon_days)
