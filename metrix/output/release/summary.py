"""The first screen in words, alike in HTML and in Markdown: a verdict and four answers."""

from typing import NamedTuple

from metrix.metrics.definitions import ratio
from metrix.output.change import fixes
from metrix.output.release.methods import method_name
from metrix.output.release.shares import part_rows
from metrix.output.text import horizon, percent
from metrix.output.uncovered import coverage_sentence
from metrix.release.baseline import Baseline
from metrix.release.change import JudgedChange
from metrix.release.contents import Contents
from metrix.release.verdict import FEW_FIXES, LARGE_SHARE
from metrix.scoring.forecast import RANGE_SHARE
from metrix.wording import counted, cut

WITHOUT_BASELINE = (
    "There is no change to judge, so here are the riskiest classes. --since names a revision to "
    "compare with."
)
_LONGEST_TITLE = 40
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
            f"{baseline.start[:10]}, and leaves out backports."
        )
    if baseline.later_line:
        said += f" {baseline.later_line} belongs to a later line."
    if baseline.candidate:
        said += f" {baseline.candidate} is only a pre-release."
    return said


def bars(change: JudgedChange) -> list[tuple[str, float]]:
    """Return the expected fixes of this change, and then of each earlier one, latest first."""
    earlier = [(peer.name, peer.expected_fixes) for peer in reversed(change.peers)]
    return [("This change", change.forecast.expected_fixes), *earlier]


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
        name = f'"{cut(source.subject, _LONGEST_TITLE)}"' if is_commit else source.name
        said.append(f"{first.percent}% from {name}")
    return "; ".join(said)
