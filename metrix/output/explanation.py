"""One class or method, for the terminal."""

from collections.abc import Iterator

from msgspec import UNSET
from rich.console import RenderableType
from rich.text import Text

from metrix.actions.action import first_few
from metrix.actions.explanation import Explanation
from metrix.metrics.catalog import CLASS_METRICS, METHOD_METRICS
from metrix.output.console import numbers_table
from metrix.output.scan import BAND_STYLES, coverage_cell
from metrix.output.text import horizon, percent, printable
from metrix.wording import cut

_ROWS = 5
_LONGEST_SUBJECT = 110
_METRICS = ("loc", "wmc", "max_cc", "cognitive", "cbo", "rfc", "lcom", "dit", "noc")
_LEAST_FACTOR = 1.05


_Section = tuple[tuple[str, ...], list[tuple[str, ...]]]


def explanation_view(explained: Explanation) -> Iterator[RenderableType]:
    """Yield the sections that have something to say."""
    row, method = explained.subject, explained.method
    line = row.methods[0].start_line if method else row.start_line
    yield Text(printable(f"{row.name}.{method}" if method else row.name), "bold", overflow="ignore")
    yield Text(printable(f"{row.path}:{line}"), "dim", overflow="ignore")
    yield Text.assemble(
        "Its class: " * bool(method),
        (f"{percent(row.risk)} ({row.band})", BAND_STYLES[row.band]),
        f" chance of a bug fix within {horizon(explained.horizon_days)}; ",
        f"rank {explained.rank:,} of {explained.classes:,}.\n",
        f"{row.expected_fixes:.2f} fixes expected; ",
        f"{percent(row.change_risk)} chance of above-average change.",
    )
    if isinstance(row.coverage, float):
        yield f"Tests run {percent(row.coverage)} of the class's lines."
    if row.owners:
        yield printable(f"Owned by {', '.join(row.owners)}.")
    for headers, lines in _method_sections(explained) if method else _sections(explained):
        if lines:
            table = numbers_table(*headers)
            for cells in lines:
                table.add_row(*map(printable, cells))
            yield from ("", table)


def _actions(explained: Explanation) -> _Section:
    """A file's steps may be for another of its classes."""
    lines: list[tuple[str, ...]] = []
    for number, action in enumerate(first_few(explained.actions, _ROWS), 1):
        is_own = action.name == explained.subject.name
        owner = "" if is_own else f"In {action.name.rpartition('.')[2]}: "
        lines.append((f"{number}.", owner + action.message))
    return ("", "Next steps"), lines


def _methods(explained: Explanation, title: str) -> _Section:
    has_report = explained.subject.coverage is not UNSET
    return ("Fixes", *["Covered"] * has_report, "Line", "Lines", title), [
        (
            f"{method.expected_fixes:.2f}",
            *[coverage_cell(method.coverage)] * has_report,
            *(str(method.start_line), str(method.loc), method.name),
        )
        for method in explained.subject.methods[:_ROWS]
    ]


def _fixes(explained: Explanation) -> _Section:
    return ("Date", "Commit", "Latest fixes"), [
        (fix.date, fix.commit[:8], cut(fix.subject, _LONGEST_SUBJECT))
        for fix in explained.past_fixes[:_ROWS]
    ]


def _method_sections(explained: Explanation) -> Iterator[_Section]:
    yield _actions(explained)
    yield _methods(explained, "Method")
    riskiest = explained.subject.methods[0].name
    values = (explained.method_metrics or {})[riskiest]
    yield (
        ("Value", f"Metric of {riskiest}"),
        [(f"{value:,}", f"{key}: {METHOD_METRICS[key].title}") for key, value in values.items()],
    )
    yield _fixes(explained)


def _sections(explained: Explanation) -> Iterator[_Section]:
    row = explained.subject
    yield _actions(explained)
    felt = [e for e in explained.effects if not 1 / _LEAST_FACTOR < e.odds_factor < _LEAST_FACTOR]
    yield (
        ("Odds", "Reason, against the average class"),
        [(f"x{effect.odds_factor:.2f}", effect.reason) for effect in felt],
    )
    yield _methods(explained, "Riskiest methods")
    yield (
        ("Value", "Percentile", "Metric"),
        [
            (f"{row.metrics[k]:,}", str(explained.percentiles[k]), f"{k}: {CLASS_METRICS[k].title}")
            for k in _METRICS
        ],
    )
    yield _fixes(explained)
    yield (
        ("Commits", "Changes together with"),
        [(str(partner.shared_commits), partner.name) for partner in explained.partners],
    )
