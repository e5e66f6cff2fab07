"""The report's background and notes in words and tables, alike in HTML and in Markdown."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from metrix.metrics.rows import Problem
from metrix.output.markdown import Link
from metrix.output.text import horizon, percent
from metrix.release.contents import NOTABLE_MOVE, Contents, Entry
from metrix.release.groups import Group
from metrix.release.scores import Totals
from metrix.scoring.ranking import HIGH_RISK, MEDIUM_RISK
from metrix.scoring.scorer import static_note
from metrix.usecases.notes import ranking_notes
from metrix.wording import counted

_FIXES_TO_TRUST = 20
_PROBLEMS_SHOWN = 3


class Table(NamedTuple):
    """Cells of text. `alignment` has an "l" or an "r" for each column."""

    header: Sequence[str]
    alignment: str
    rows: Sequence[Sequence[str | Link]]


class Figure(NamedTuple):
    """A total, now and at the baseline if there is one."""

    label: str
    now: str
    then: str


class ClassList(NamedTuple):
    """Classes that deserve a look for one reason."""

    key: str
    title: str
    meaning: str
    entries: list[Entry]


def warnings(contents: Contents) -> list[str]:
    """Return what makes the first screen less sure than usual. The notes do not repeat it."""
    ranking, found = contents.ranking, []
    if problems := _in_changed_files(contents):
        places = "; ".join(f"{p.path}:{p.line}: {p.message}" for p in problems[:_PROBLEMS_SHOWN])
        files = counted(len({problem.path for problem in problems}), "changed file")
        more = "; ..." * (len(problems) > _PROBLEMS_SHOWN)
        found.append(f"This leaves out {files} that could not be read ({places}{more}).")
    if ranking.history != "full":
        found.append(static_note(contents.history_gap))
    if contents.change and (unseen := sorted(contents.change.other_languages.items())):
        files = ", ".join(counted(count, f"{language} file") for language, count in unseen)
        found.append(f"This covers Java alone, and leaves out the changes to {files}.")
    return found


def outlook(contents: Contents) -> str:
    """Return what the totals of the whole code base mean."""
    said = (
        f"These are the fixes within {horizon(contents.ranking.summary.horizon_days)} to all code, "
        "old and new, once for each class that they edit. They follow how often the team has "
        "lately been fixing bugs, so they are no verdict on a release."
    )
    if contents.ranking.history == "full" and contents.recent_fixes < _FIXES_TO_TRUST:
        fixes = counted(contents.recent_fixes, "bug fix")
        said += f" With {fixes} found in the last year, they are rough."
    return said


def figures(contents: Contents) -> list[Figure]:
    """Return the totals of the whole code base."""
    labels = ("Expected fixes", "Per 1,000 lines", "High-risk classes", "Lines of code")
    then = map(amount, _numbers(contents.then)) if contents.then else [""] * len(labels)
    return list(map(Figure, labels, map(amount, _numbers(contents.now)), then))


def removal(contents: Contents) -> str:
    """Return how much has gone since the baseline."""
    lines = sum(each.loc for each in contents.removed)
    return f"Gone, with {counted(lines, 'line')} in all. Each has the risk that it had."


def class_lists(contents: Contents) -> list[ClassList]:
    """Return the lists that compare with the baseline."""
    if contents.baseline is None:
        return []
    points = f"{NOTABLE_MOVE * 100:.0f} points or more"
    lack = "run by no test; or, where coverage is unknown, " if contents.ranking.coverage else ""
    untested = f"Changed, of medium or high risk, and {lack}named by no test."
    return [
        ClassList("untested", "Risky and untested", untested, contents.untested),
        ClassList("new", "New", f"Not in {contents.baseline.name}.", contents.new),
        ClassList("riskier", "Riskier", f"Changed, and risk rose by {points}.", contents.riskier),
        ClassList("safer", "Safer", f"Changed, and risk fell by {points}.", contents.safer),
    ]


def group_table(title: str, groups: Sequence[Group], *, compared: bool) -> Table:
    """Return the totals of modules or owners."""
    header = [
        title,
        "Expected fixes",
        *["Change"] * compared,
        "Per 1,000 lines",
        "High risk",
        "Classes",
    ]
    rows = [
        [
            name,
            amount(now.expected_fixes),
            *[_signed(now.expected_fixes - then.expected_fixes)] * compared,
            *map(amount, (now.density, now.high_risk, now.classes)),
        ]
        for name, now, then in groups
    ]
    return Table(header, "l".ljust(len(header), "r"), rows)


def notes(contents: Contents) -> list[str]:
    """Return what the numbers mean, and what was read and left out."""
    within = horizon(contents.ranking.summary.horizon_days)
    return [
        f"Risk is the chance that a bug fix edits the class within {within}: high from "
        f"{percent(HIGH_RISK)}, medium from {percent(MEDIUM_RISK)}. It is an estimate, and no "
        "proof of a bug.",
        "A change's expected fixes are those that will alter one of its lines, or add code "
        "straight after one. Earlier releases are scored by the same model, each from the history "
        "up to that release.",
        *input_notes(contents),
    ]


def input_notes(contents: Contents) -> list[str]:
    """Return what was read and left out, less what the warnings say."""
    warned, said = _in_changed_files(contents), warnings(contents)
    problems = [problem for problem in contents.ranking.problems if problem not in warned]
    notes = ranking_notes(replace(contents.ranking, problems=problems), contents.history_gap)
    return [note for note in (*notes, *contents.notes) if note not in said]


def source_url(contents: Contents, path: str, line: int, end: int | None = None) -> str | None:
    """Return the address of a line, or of those up to `end`, on the project's forge."""
    if not (contents.forge and contents.ranking.revision) or path in contents.uncommitted:
        return None
    return contents.forge.lines_url(contents.ranking.revision, path, line, end)


def amount(value: float) -> str:
    """Return a count whole, and an estimate to about three digits."""
    digits = 0 if isinstance(value, int) or value >= 100 else 1 if value >= 10 else 2
    return f"{value:,.{digits}f}"


def _numbers(totals: Totals) -> tuple[float, ...]:
    return totals.expected_fixes, totals.density, totals.high_risk, totals.lines


def _in_changed_files(contents: Contents) -> list[Problem]:
    paths = contents.change.unreadable if contents.change else []
    return [problem for problem in contents.ranking.problems if problem.path in paths]


def _signed(change: float) -> str:
    return "0" if abs(change) < 0.005 else ("+" if change > 0 else "−") + amount(abs(change))
