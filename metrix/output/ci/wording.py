"""The words for a verdict's outcome, and the cells for its classes."""

from collections.abc import Callable

from metrix.changes.figures import Figures
from metrix.gate.verdict import TouchedClass, Verdict
from metrix.output.ci import advice
from metrix.output.text import percent, printable
from metrix.output.uncovered import coverage_sentence, place_lines
from metrix.wording import counted

HOW_TO_EXEMPT = "To accept a finding, add a [[check.exempt]] entry with a reason to metrix.toml."
FIGURE_HEADERS = ("Risk", "Complexity", "Lines")


def outcome(verdict: Verdict, *, advisory: bool) -> str:
    """Return whether the change passed."""
    if not verdict.findings:
        return "Passed: nothing got clearly worse."
    return (
        f"{'Advice only' if advisory else 'Failed'}: {counted(len(verdict.findings), 'finding')}."
    )


def in_brief(verdict: Verdict) -> str | None:
    """Return the few lines that are all there is to say of a change, if they are."""
    if verdict.findings or verdict.exempted:
        return None
    if verdict.review == "light":
        lines = [advice.summary_line(verdict), coverage_sentence(verdict.coverage)]
        lines += [f"- {place}" for place in place_lines(verdict.coverage)]
        lines.append(outcome(verdict, advisory=False))
        return "".join(f"{printable(line)}\n" for line in lines if line)
    return None if verdict.review else f"{nothing_to_judge(verdict)}\n"


def nothing_to_judge(verdict: Verdict) -> str:
    """Return why a change has no review level."""
    if verdict.comments_only:
        return "No code changed, only comments, imports or layout."
    return "No production Java changes."


def figure_cells(row: TouchedClass) -> list[str]:
    """Return a cell for each of `FIGURE_HEADERS`, with one value where nothing changed."""

    def cell(show: Callable[[Figures], str]) -> str:
        values = [show(side) for side in (row.before, row.after) if side]
        return " → ".join(dict.fromkeys(values))

    return [
        cell(lambda f: percent(f.risk)),
        cell(lambda f: f"{f.wmc:,}"),
        cell(lambda f: f"{f.loc:,}"),
    ]


def status(row: TouchedClass) -> str:
    """Return what to put after the name of a class that comes or goes."""
    return " (new)" if not row.before else " (removed)" if not row.after else ""
