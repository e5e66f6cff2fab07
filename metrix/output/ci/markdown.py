"""A verdict or a ranking as Markdown, for a job summary or a comment."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from metrix.changes.advice import Reading
from metrix.gate.verdict import Finding, TouchedClass, Verdict
from metrix.output.ci import advice, wording
from metrix.output.ci.remarks import noteworthy
from metrix.output.markdown import escaped, table
from metrix.output.text import horizon, percent
from metrix.output.uncovered import coverage_sentence, place_lines
from metrix.wording import counted

if TYPE_CHECKING:
    from metrix.portfolio.ranking import Portfolio
    from metrix.scoring.ranking import Ranking

_MOST_ROWS = 1000  # a job summary is dropped above 1 MiB
_MOST_TOUCHED = 50


def of_check(verdict: Verdict, *, advisory: bool) -> str:
    """Return the advice, the outcome with its findings, and the touched classes folded away."""
    blocks = ["## metrix check", wording.nothing_to_judge(verdict)]
    if verdict.review:
        blocks[1] = f"**{advice.headline(verdict)}** {escaped(' '.join(advice.grounds(verdict)))}"
    is_brief = verdict.review == "light"
    if verdict.read_first and not is_brief:
        blocks += ["### Read first", "\n".join(_readings(verdict.read_first))]
        blocks.append(escaped(advice.of_them_all(verdict.read_first)))
    blocks.append(coverage_sentence(verdict.coverage))
    blocks.append("\n".join(f"- {escaped(place)}" for place in place_lines(verdict.coverage)))
    if verdict.review or verdict.findings:
        blocks.append(f"**{wording.outcome(verdict, advisory=advisory)}**")
    blocks.append("\n".join(map(_finding, (verdict.findings + verdict.exempted)[:_MOST_ROWS])))
    if verdict.findings:
        blocks.append(escaped(wording.HOW_TO_EXEMPT))
    if verdict.classes and not is_brief:
        blocks += _touched_classes(verdict.classes)
    return _joined([*blocks, *map(escaped, verdict.notes)])


def of_scan(ranking: "Ranking", portfolio: "Portfolio | None") -> str:
    """Return the riskiest classes with their reasons."""
    from metrix.changes.ranking import ChangeRanking
    from metrix.output.change import change_sentence, class_change, line_to_read
    from metrix.output.scan import covered_cell, covered_header

    change = escaped(change_sentence(ranking)) if isinstance(ranking, ChangeRanking) else ""
    rows = [
        [
            percent(row.risk),
            row.band,
            *covered_cell(row),
            row.name,
            f"{row.path}:{line_to_read(row)}",
            "; ".join(row.reasons),
            *[class_change(row)] * bool(change),
        ]
        for row in noteworthy(ranking)[:_MOST_ROWS]
    ]
    columns = [
        "Risk",
        "Band",
        *covered_header(ranking),
        "Class",
        "Place",
        "Why",
        *["Change"] * bool(change),
    ]
    summary = ranking.summary
    shown = f"The top {len(rows):,} of " * (len(rows) < summary.classes)
    overview = (
        f"{shown}{counted(summary.classes, 'class')}; "
        f"{summary.bands['high']:,} are at high risk and {summary.bands['medium']:,} at "
        "medium. Risk is the chance that a bug fix edits the class within "
        f"{horizon(summary.horizon_days)}."
    )
    problems = [f"- {escaped(f'{p.path}:{p.line}: {p.message}')}" for p in ranking.problems]
    return _joined(
        [
            "## metrix scan",
            change,
            overview if rows or not change else "",
            *(_projects(portfolio) if portfolio else []),
            "Scored on static metrics alone." * (ranking.history != "full" and not portfolio),
            table(columns, "r".ljust(len(columns), "l"), rows),
            "Not measured:" * bool(problems),
            "\n".join(problems[:_MOST_ROWS]),
        ]
    )


def _projects(portfolio: "Portfolio") -> list[str]:
    from metrix.output.portfolio import projects_table

    header, rows = projects_table(portfolio)
    missing = [f"Missing: {escaped(str(failure))}" for failure in portfolio.failures]
    return [table(header, "l".rjust(len(header), "r"), rows), *missing]


def _readings(readings: list[Reading]) -> Iterator[str]:
    for number, (reading, reasons) in enumerate(advice.with_own_reasons(readings), 1):
        place = escaped(f"{advice.lines_to_read(reading)} of {reading.path}")
        yield f"{number}. **{escaped(advice.short_name(reading))}**, {place}"
        yield from (f"   - {escaped(reason)}" for reason in reasons)


def _touched_classes(classes: list[TouchedClass]) -> list[str]:
    rows = [
        [row.name + wording.status(row), *wording.figure_cells(row)]
        for row in classes[:_MOST_TOUCHED]
    ]
    hidden = len(classes) - len(rows)
    return [
        f"<details><summary>{counted(len(classes), 'touched class')}</summary>",
        table(["Class", *wording.FIGURE_HEADERS], "lrrr", rows),
        f"And {counted(hidden, 'less risky class')}." * bool(hidden),
        "</details>",
    ]


def _finding(finding: Finding) -> str:
    exempt = f" Exempt: {finding.exemption}" if finding.exemption else ""
    text = escaped(f"{finding.path}:{finding.line}: {finding.message}{exempt}")
    steps = "".join(f"\n  - {escaped(action.message)}" for action in finding.actions)
    return f"- **{finding.rule}** {text}{steps}"


def _joined(blocks: list[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"
