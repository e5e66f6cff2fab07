"""The report as Markdown, short enough for release notes or a job summary."""

import re
from collections.abc import Iterator, Sequence

from metrix.changes.plan import ChangePlan
from metrix.metrics.definitions import ratio
from metrix.output.change import fixes
from metrix.output.markdown import Link, escaped, table
from metrix.output.release import charts, methods, record, shares, summary, wording
from metrix.output.text import percent, printable
from metrix.output.uncovered import place_lines
from metrix.release.baseline import Baseline
from metrix.release.change import JudgedChange
from metrix.release.contents import Contents, Entry
from metrix.release.passages import Passage
from metrix.release.sources import Part
from metrix.scoring.plan import Stop
from metrix.wording import counted

_MOST_CLASSES = 10
_MOST_METHODS = 4
_MOST_GROUPS = 20


def markdown_report(contents: Contents) -> str:
    """Return the whole document."""
    blocks = *_first_screen(contents), *_plan(contents), *_background(contents), *_record(contents)
    notes = "\n".join(f"- {escaped(note)}" for note in wording.notes(contents))
    return "\n\n".join(filter(None, (*blocks, "## Notes", notes))) + "\n"


def reading_item(row: methods.ReadingRow) -> str:
    """Return a method to read, on one line."""
    place = "" if row.name.url else f" in {escaped(row.path)}"
    marks, reasons = ", ".join(map(escaped, row.marks)), escaped(row.reasons)
    said = " ".join(filter(None, [reasons, *map(escaped, row.steps)]))
    lines = "lines" if row.marks[1:] else "line"
    return f"**{escaped(row.name)}**{place}: {row.size}; look at {lines} {marks}. {said}".strip()


def _first_screen(contents: Contents) -> Iterator[str]:
    yield escaped(f"# Release risk: {contents.project}, {contents.name}")
    yield f"**{escaped(summary.headline(contents))}.**"
    yield from (f"> {escaped(warning)}" for warning in wording.warnings(contents))
    if contents.change and contents.baseline:
        yield from _answers(contents, contents.change, contents.baseline)
    else:
        yield escaped(summary.WITHOUT_BASELINE)
        yield _classes(contents, contents.entries)


def _answers(contents: Contents, change: JudgedChange, baseline: Baseline) -> Iterator[str]:
    said, total = summary.answers(contents, change, baseline), change.forecast.expected_fixes
    yield _answer(said.changed)
    if not (said.fixes and said.sources and said.reading):
        return
    yield _answer(said.fixes)
    earlier = [
        [peer.name, peer.since, f"{peer.lines:,}", fixes(peer.expected_fixes)]
        for peer in reversed(change.peers)
    ]
    yield table(["Earlier", "Since", "Lines", "Expected fixes"], "llrr", earlier)
    yield _answer(said.sources)
    yield _parts(contents, "Module", change.modules if contents.modules[1:] else [], total)
    yield _parts(contents, "Ticket or commit", change.sources, total)
    yield _answer(said.reading)
    rows = [methods.reading_row(contents, reading) for reading in change.read_first]
    yield "\n".join(f"{number}. {reading_item(row)}" for number, row in enumerate(rows, 1))
    if places := place_lines(change.coverage):
        yield "### Changed lines that no test runs"
        yield "\n".join(f"- {escaped(place)}" for place in places)
    if contents.passages:
        yield f"## The changed code\n\n{escaped(methods.CODE_KEY)}"
        yield from (_passage(contents, passage) for passage in contents.passages)


def _answer(answer: summary.Answer) -> str:
    short, detail = escaped(answer.short), escaped(answer.detail)
    return f"## {escaped(answer.question)}\n\n**{short}.** {detail}".strip()


def _parts(contents: Contents, title: str, parts: Sequence[Part], total: float) -> str:
    shown = shares.part_rows(contents, parts, total)
    has_subjects = any(row.subject for row in shown)
    rows: list[list[str | Link]] = [
        [row.name, *[row.subject] * has_subjects, row.lines, row.fixes, f"{row.percent}%"]
        for row in shown
    ]
    header = [title, *["Subject"] * has_subjects, "Lines", "Expected fixes", "Share"]
    return table(header, "rrr".rjust(len(header), "l"), rows)


def _passage(contents: Contents, passage: Passage) -> str:
    marks, unit = methods.marked_lines(contents, passage), passage.unit
    code = "\n".join(
        f"{line.number:>5} {methods.sign(line, marks)} {printable(line.text)}".rstrip()
        for line in passage.lines
    )
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    title = f"**{escaped(methods.method_name(contents, unit))}** in {escaped(unit.path)}"
    return f"{title}\n\n{fence}\n{code}\n{fence}"


def _plan(contents: Contents) -> Iterator[str]:
    plan, visits = contents.plan, contents.visits
    if not plan.total_lines:
        return
    share = ratio(sum(stop.expected_fixes for stop in plan.items), plan.total_expected_fixes)
    lines = counted(plan.total_lines, "changed line" if isinstance(plan, ChangePlan) else "line")
    yield "## Review plan"
    yield escaped(
        f"Reading {plan.lines:,} of {lines}, in {counted(len(visits), 'class')}, covers "
        f"{percent(min(share, 1))} of the expected fixes."
    )
    rows = [_visit(contents, stops) for stops in visits[:_MOST_CLASSES]]
    yield table(["Class", "Methods", "Lines", "Expected fixes"], "llrr", rows)
    yield _more(len(visits) - _MOST_CLASSES)


def _visit(contents: Contents, stops: list[Stop]) -> list[str | Link]:
    first = stops[0]
    names = [*dict.fromkeys(methods.member_name(contents, stop) for stop in stops)]
    hidden = len(names) - _MOST_METHODS
    return [
        Link(first.name, wording.source_url(contents, first.path, first.start_line)),
        ", ".join(names[:_MOST_METHODS]) + f" and {hidden:,} more" * (hidden > 0),
        f"{sum(stop.loc for stop in stops):,}",
        f"{sum(stop.expected_fixes for stop in stops):.2f}",
    ]


def _background(contents: Contents) -> Iterator[str]:
    yield "## Background: the whole code base"
    yield escaped(wording.outlook(contents))
    header = ["", "Now", *([f"At {contents.baseline.name}"] if contents.baseline else [])]
    rows = [figure[: len(header)] for figure in wording.figures(contents)]
    yield table(header, "l".ljust(len(header), "r"), rows)
    for listed in wording.class_lists(contents):
        if listed.entries:
            yield f"### {listed.title}\n\n{escaped(listed.meaning)}"
            yield _classes(contents, listed.entries)
    if removed := contents.removed:
        yield f"### Removed\n\n{escaped(wording.removal(contents))}"
        gone = [[each.name, f"{each.loc:,}", percent(each.risk)] for each in removed]
        yield table(["Class", "Lines", "Risk before"], "lrr", gone[:_MOST_CLASSES])
        yield _more(len(removed) - _MOST_CLASSES)
    for title, groups in (("Module", contents.modules), ("Owner", contents.teams)):
        if groups:
            yield f"### By {title.lower()}"
            compared = contents.then is not None
            yield table(*wording.group_table(title, groups[:_MOST_GROUPS], compared=compared))
            yield _more(len(groups) - _MOST_GROUPS)
    if contents.trend and contents.baseline:
        yield "### Trends"
        yield table(*charts.numbers(charts.total_charts(contents.trend)))
        qualities = charts.quality_charts(contents.trend)
        yield escaped(
            f"How far each of QMOOD's six indexes of design has moved since "
            f"{contents.baseline.name}. Higher is better, but growth alone moves most of them."
        )
        moves = [[chart.title, chart.dots[-1].value, chart.meaning] for chart in qualities]
        yield table(["Index", "Change", "Meaning"], "lrl", moves)


def _classes(contents: Contents, entries: list[Entry]) -> str:
    rows: list[list[str | Link]] = [
        [
            Link(e.short_name, wording.source_url(contents, e.ranked.path, e.ranked.start_line)),
            percent(e.ranked.risk),
            "" if e.risk_before is None else percent(e.risk_before),
            "; ".join(e.ranked.reasons),
        ]
        for e in entries[:_MOST_CLASSES]
    ]
    shown = table(["Class", "Risk", "Before", "Why"], "lrrl", rows)
    return f"{shown}\n\n{_more(len(entries) - _MOST_CLASSES)}".strip()


def _record(contents: Contents) -> Iterator[str]:
    yield f"## Track record\n\n{escaped(record.preface(contents))}"
    for each in record.records(contents):
        yield f"### {each.title}\n\n{escaped(each.finding)}\n\n{table(*each.table)}"


def _more(hidden: int) -> str:
    return f"And {hidden:,} more." if hidden > 0 else ""
