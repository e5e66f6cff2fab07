"""Where a change's expected fixes come from: modules, and tickets or commits. Parts add up."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from metrix.changes.diff import Diff
from metrix.changes.forecast import ChangeForecast
from metrix.changes.lines import ChangedLine
from metrix.changes.writers import Writers
from metrix.history.fixes.references import main_ticket
from metrix.release.groups import module_name
from metrix.scoring.scorer import Scores

UNTRACED = "(merges)"
"""Lines that no plain commit wrote."""
_SHORT_ID = 10
_DIGITS = 6


class Part(msgspec.Struct):
    """Some of a change."""

    name: str
    lines: int
    expected_fixes: float


class Source(Part):
    """The lines that a ticket's commits wrote last; or one commit's, if it names no ticket."""

    subject: str
    """That of its first commit."""
    commits: list[str]
    """Those with most expected fixes first."""


class _Share(NamedTuple):
    line: ChangedLine
    expected_fixes: float


def by_module(scores: Scores, forecast: ChangeForecast) -> list[Part]:
    """Return each module's part, most expected fixes first."""
    classes = scores.context.classes
    packages = dict(zip(classes.paths, classes.packages, strict=True))
    modules: dict[str, ChangeForecast] = defaultdict(lambda: ChangeForecast(0, []))
    for unit in forecast.units:
        modules[module_name(unit.path, packages[unit.path])].units.append(unit)
    parts = [Part(name, own.lines, own.expected_fixes) for name, own in modules.items()]
    return sorted(parts, key=_rank)


def by_source(scores: Scores, diff: Diff, forecast: ChangeForecast) -> list[Source]:
    """Return each ticket's or commit's part, most expected fixes first; none without history."""
    timeline = scores.timeline
    if timeline is None or not forecast.units:
        return []
    writers, shares = Writers(scores, timeline, diff.base), list(_shares(scores, diff, forecast))
    commits, merges = writers.commits, writers.merges
    lines, fixes = Counter[str](), defaultdict[str, float](float)
    blamed = writers.blame([share.line for share in shares], skipping=writers.ignored)
    for (line, expected), found in zip(shares, blamed, strict=True):
        writer = found or writers.last_editor(line.owner, line.unit) or UNTRACED
        lines[writer] += not line.deleted
        fixes[writer] += expected

    groups: dict[str, list[str]] = defaultdict(list)
    for writer in filter(fixes.__contains__, commits):
        messages = (commits[each].message for each in (writer, merges[writer]) if each)
        tickets = (main_ticket(message, timeline.judge.tracker.home) for message in messages)
        groups[next(filter(None, tickets), writer[:_SHORT_ID])].append(writer)
    sources = [
        Source(
            name,
            sum(lines[writer] for writer in own),
            round(sum(fixes[writer] for writer in own), _DIGITS),
            commits[own[0]].subject,
            sorted(own, key=lambda writer: -fixes[writer]),
        )
        for name, own in groups.items()
    ]
    for name in fixes.keys() - commits.keys():
        sources.append(Source(name, lines[name], round(fixes[name], _DIGITS), "", []))
    return sorted(sources, key=_rank)


def _rank(part: Part) -> tuple[float, str]:
    return -part.expected_fixes, part.name


def _shares(scores: Scores, diff: Diff, forecast: ChangeForecast) -> Iterator[_Share]:
    """Share each unit's expected fixes equally among its changed lines and its deletions."""
    paths = scores.context.classes.paths
    lines = {(paths[line.owner], line.number): line for line in diff.lines}
    for unit in forecast.units:
        numbers = [*(each.line for each in unit.lines), *unit.deletions]
        for number in numbers:
            yield _Share(lines[unit.path, number], unit.expected_fixes / len(numbers))
