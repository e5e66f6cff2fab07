"""The first screen in words, alike in HTML and in Markdown: a verdict and four answers."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from metrix.changes.advice import Reading
from metrix.changes.forecast import EditedUnit
from metrix.metrics.definitions import ratio
from metrix.output.markdown import Link
from metrix.output.release.wording import source_url
from metrix.output.scan import horizon
from metrix.output.text import percent, shortened
from metrix.output.uncovered import coverage_sentence
from metrix.release.baseline import Baseline
from metrix.release.change import JudgedChange
from metrix.release.contents import Contents
from metrix.release.passages import CodeLine, Passage
from metrix.release.sources import Part, Source
from metrix.release.verdict import FEW_FIXES, LARGE_SHARE
from metrix.scoring.forecast import RANGE_SHARE
from metrix.scoring.plan import Stop
from metrix.wording import counted

WITHOUT_BASELINE = (
    "There is no change to judge, so here are the riskiest classes. --since names a revision to "
    "compare with."
)
CODE_KEY = "In the code, + is a changed line, ! is one to look at first, and - borders a deletion."
_PARTS_SHOWN = 5
_LONGEST_SUBJECT = 60
_LONGEST_TITLE = 40
_LONGEST_NAME = 50
_LONGEST_PATH = 70
_LONG_PARAMETERS = re.compile(r"\([^()]{25,}\)")
_PEERS = {"patch": "patch release", "minor": "minor release", "any": "release", "period": "period"}


class Answer(NamedTuple):
    """One question of the first screen."""

    question: str
    short: str
    detail: str = ""


class Answers(NamedTuple):
    """The first screen. The last three are missing where there is no changed line to speak of."""

    changed: Answer
    fixes: Answer | None = None
    sources: Answer | None = None
    reading: Answer | None = None


class PartRow(NamedTuple):
    """A part as it is shown. Each column is rounded so that it adds up."""

    name: Link
    subject: str
    lines: str
    fixes: str
    percent: int


class ReadingRow(NamedTuple):
    """A method to read, as it is shown."""

    name: Link
    path: str
    size: str
    marks: list[Link]
    reasons: str
    steps: list[str]

    @property
    def short_path(self) -> str:
        """Its path, without the folders in the middle that would not fit on a line."""
        return shortened(self.path, _LONGEST_PATH)


def headline(contents: Contents) -> str:
    """Return the verdict."""
    change, baseline = contents.change, contents.baseline
    if not (change and baseline):
        return "No earlier release to compare with"
    if change.verdict == "unchanged":
        return f"No production Java has changed since {baseline.name}"
    level = change.verdict.capitalize()
    if change.usual is None:
        return f"{level} risk in the change since {baseline.name}"
    kind = f"a {_PEERS[change.peer_kind]}" if change.peer_kind in ("patch", "minor") else ""
    return f"{level} risk for {kind or 'this project'}, in the change since {baseline.name}"


def answers(contents: Contents, change: JudgedChange, baseline: Baseline) -> Answers:
    """Return the four answers."""
    changed = Answer(
        f"What changed since {baseline.name}?", _size(contents, change), baseline_reason(baseline)
    )
    if not change.forecast.units:
        return Answers(changed)
    comparison = _comparison(change) + _slowdown(change)
    return Answers(
        changed,
        Answer("How many fixes will it need?", _expectation(change), comparison),
        Answer("Where does the risk come from?", _main_parts(contents, change)),
        _reading(contents, change),
    )


def baseline_reason(baseline: Baseline) -> str:
    """Say why the change is measured from this baseline."""
    named, days = f"{baseline.name}, of {baseline.date},", counted(baseline.days, "day")
    said = {
        "release": f"{named} is the last release of this line.",
        "asked": f"{named} was given as --since.",
        "date": f"No earlier release is tagged, so this is the last {days} of work on the code.",
    }[baseline.chosen_as]
    if baseline.start != baseline.commit:
        said += (
            f" It is on another branch, so the change starts where the two part, at "
            f"{baseline.start[:10]}."
        )
    if baseline.later_line:
        said += f" {baseline.later_line} belongs to a later line."
    if baseline.candidate:
        said += f" {baseline.candidate} is only a pre-release."
    return said


def fixes(expected: float) -> str:
    """Return the expected fixes of a change, to no more digits than they deserve."""
    return "<0.01" if 0 < expected < 0.005 else f"{expected:,.{_decimals(expected)}f}"


def bars(change: JudgedChange) -> list[tuple[str, float]]:
    """Return the expected fixes of this change, and then of each earlier one, latest first."""
    earlier = [(peer.name, peer.expected_fixes) for peer in reversed(change.peers)]
    return [("This change", change.forecast.expected_fixes), *earlier]


def part_rows(contents: Contents, parts: Sequence[Part], total: float) -> list[PartRow]:
    """Return the largest parts, then one row for all others, and last their sum."""
    shown = list(parts if len(parts) <= _PARTS_SHOWN + 1 else parts[:_PARTS_SHOWN])
    if rest := parts[len(shown) :]:
        sums = sum(p.lines for p in rest), sum(p.expected_fixes for p in rest)
        shown.append(Part(f"{len(rest):,} others", *sums))
    values, decimals = [part.expected_fixes for part in shown], _decimals(total / _PARTS_SHOWN)
    steps = _apportioned(values, round(round(total, decimals) * 10**decimals))
    shares = _apportioned(values, 100)
    if len(shown) > 1:
        shown.append(Part("All", sum(part.lines for part in shown), total))
        steps, shares = [*steps, sum(steps)], [*shares, sum(shares)]
    return [
        PartRow(
            Link(part.name, _commit_url(contents, part)),
            _subject(part),
            f"{part.lines:,}",
            f"{step / 10**decimals:,.{decimals}f}",
            share,
        )
        for part, step, share in zip(shown, steps, shares, strict=True)
    ]


def reading_row(contents: Contents, reading: Reading) -> ReadingRow:
    """Return what is shown of a method to read."""
    path = reading.path
    sizes = {"changed line": reading.changed_lines, "deletion": len(reading.deletions)}
    url = source_url(contents, path, reading.start_line, reading.end_line)
    marked, reasons = reading.marks or reading.deletions[:1], "; ".join(reading.reasons)
    return ReadingRow(
        Link(method_name(contents, reading), url),
        path,
        ", ".join(counted(size, noun) for noun, size in sizes.items() if size),
        [Link(str(line), source_url(contents, path, line)) for line in marked],
        f"{reasons[0].upper()}{reasons[1:]}." if reasons else "",
        [action.message for action in reading.actions or ()],
    )


def method_name(contents: Contents, unit: Reading | EditedUnit) -> str:
    """Return, for example, "Cart.total(int)" or "Cart (declarations)"."""
    owner, member = contents.short_names[unit.name], member_name(contents, unit)
    if len(owner + member.partition("(")[0]) > _LONGEST_NAME:  # the path names the outer class
        owner = owner.rpartition(".")[2]
    return f"{owner}{' ' if member.startswith('(') else '.'}{member}"


def member_name(contents: Contents, unit: Reading | EditedUnit | Stop) -> str:
    """Return a unit's name. Long parameters are left out, unless they tell overloads apart."""
    name = unit.method.partition("(")[0]
    namesakes = [m for m in contents.unit_names[unit.path, unit.name] if m.startswith(f"{name}(")]
    return unit.method if namesakes[1:] else _LONG_PARAMETERS.sub("(…)", unit.method)


def marked_lines(contents: Contents, passage: Passage) -> list[int]:
    """Return the lines of a passage to look at first: those that its place in the list names."""
    unit, readings = passage.unit, contents.change.read_first if contents.change else []
    listed = (r.marks for r in readings if (r.path, r.start_line) == (unit.path, unit.start_line))
    return next(listed, [each.line for each in unit.lines[:1]])


def sign(line: CodeLine, marks: list[int]) -> str:
    """Return what stands beside a line of code, so that colour is not needed to read it."""
    if line.number in marks:
        return "!"
    return "+" if line.is_changed else "-" if line.borders_deletion else " "


def _size(contents: Contents, change: JudgedChange) -> str:
    if change.verdict == "unchanged":
        return "No class's code"
    new, edited = len(contents.new), len(contents.changed) - len(contents.new)
    counts = {"edited": edited, "new": new, "removed": len(contents.removed)}
    kinds = [
        f"{count:,} {kind}" if at else f"{counted(count, 'class')} {kind}"
        for at, (kind, count) in enumerate(pair for pair in counts.items() if pair[1])
    ]
    return f"{counted(change.forecast.lines, 'line')} written; {', '.join(kinds)}".strip("; ")


def _expectation(change: JudgedChange) -> str:
    expected, within = change.forecast.expected_fixes, horizon(change.forecast.horizon_days)
    bounds = f"{percent(RANGE_SHARE)} range: {change.expected.low:,} to {change.expected.high:,}"
    if expected < FEW_FIXES:
        return f"Probably none within {within} ({fixes(expected)} expected; {bounds})"
    return f"About {fixes(expected)} within {within} ({bounds})"


def _slowdown(change: JudgedChange) -> str:
    if change.forecast.slowdown == 1:
        return ""
    return (
        f" Fixing has slowed since this change began, so these forecasts are "
        f"{percent(change.forecast.slowdown)} of those at the earlier pace."
    )


def _comparison(change: JudgedChange) -> str:
    if change.usual is None:
        rule = {
            "low": "a fix is less likely than none",
            "high": f"it writes {percent(LARGE_SHARE)} or more of the code",
        }.get(change.verdict, f"it writes under {percent(LARGE_SHARE)} of the code")
        return f"With nothing earlier to set it beside, it counts as {change.verdict}: {rule}."
    count, noun = len(change.peers), _PEERS[change.peer_kind]
    peers = f"the last {counted(count, noun)}" if count > 2 else f"only {counted(count, noun)}"
    return (
        f"That is {change.verdict}. Going by {peers}, the usual forecast here is "
        f"{fixes(change.usual.low)} to {fixes(change.usual.high)}."
    )


def _reading(contents: Contents, change: JudgedChange) -> Answer:
    (first, *others), plan = change.read_first, contents.plan
    total = change.forecast.expected_fixes
    share = min(ratio(sum(each.expected_fixes for each in change.read_first), total), 1)
    detail = f"{'They hold' if others else 'It holds'} {percent(share)} of the expected fixes."
    if (planned := ratio(plan.expected_fixes, total)) > share:
        detail += f" The plan below covers {percent(planned)} in {counted(plan.lines, 'line')}."
    short = method_name(contents, first) + f" and {len(others):,} more" * bool(others)
    detail += f" {coverage_sentence(change.coverage)}"
    return Answer("What should be read and tested first?", short, detail.rstrip())


def _main_parts(contents: Contents, change: JudgedChange) -> str:
    total, said = change.forecast.expected_fixes, []
    if contents.modules[1:] or not change.sources:
        (first, *_) = part_rows(contents, change.modules, total)
        said.append(f"{first.percent}% in {first.name.text}")
    if change.sources:
        source, (first, *_) = change.sources[0], part_rows(contents, change.sources, total)
        is_commit = source.subject and source.commits[0].startswith(source.name)
        name = f'"{_cut(source.subject, _LONGEST_TITLE)}"' if is_commit else source.name
        said.append(f"{first.percent}% from {name}")
    return "; ".join(said)


def _commit_url(contents: Contents, part: Part) -> str | None:
    commits = part.commits if isinstance(part, Source) else []
    return contents.forge.commit_url(commits[0]) if contents.forge and commits else None


def _subject(part: Part) -> str:
    if not isinstance(part, Source):
        return ""
    subject = _cut(part.subject.removeprefix(part.name).lstrip(":; -"), _LONGEST_SUBJECT)
    return f"({counted(len(part.commits), 'commit')}) " * (len(part.commits) > 1) + subject


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest].rstrip()}…"


def _decimals(expected: float) -> int:
    return 0 if expected >= 9.95 or not expected else 1 if expected >= 0.995 else 2


def _apportioned(values: Sequence[float], total: int) -> list[int]:
    """Round shares of `total` so that they add up to it, by the largest remainders."""
    exact = [total * ratio(value, sum(values)) for value in values]
    whole = list(map(math.floor, exact))
    for at in sorted(range(len(exact)), key=lambda at: whole[at] - exact[at])[: total - sum(whole)]:
        whole[at] += 1
    return whole
