"""The parts of a change as rows that add up, alike in HTML and in Markdown."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from metrix.metrics.definitions import ratio
from metrix.output.change import decimals
from metrix.output.markdown import Link
from metrix.release.contents import Contents
from metrix.release.sources import Part, Source
from metrix.wording import counted, cut

_PARTS_SHOWN = 5
_LONGEST_SUBJECT = 60


class PartRow(NamedTuple):
    """A part as it is shown. Each column is rounded so that it adds up."""

    name: Link
    subject: str
    lines: str
    fixes: str
    percent: int


def part_rows(contents: Contents, parts: Sequence[Part], total: float) -> list[PartRow]:
    """Return the largest parts, then one row for all others, and last their sum."""
    shown = list(parts if len(parts) <= _PARTS_SHOWN + 1 else parts[:_PARTS_SHOWN])
    if rest := parts[len(shown) :]:
        sums = sum(p.lines for p in rest), sum(p.expected_fixes for p in rest)
        shown.append(Part(f"{len(rest):,} others", *sums))
    values, digits = [part.expected_fixes for part in shown], decimals(total / _PARTS_SHOWN)
    steps = _apportioned(values, round(round(total, digits) * 10**digits))
    shares = _apportioned(values, 100)
    if len(shown) > 1:
        shown.append(Part("All", sum(part.lines for part in shown), total))
        steps, shares = [*steps, sum(steps)], [*shares, sum(shares)]
    return [
        PartRow(
            Link(part.name, _commit_url(contents, part)),
            _subject(part),
            f"{part.lines:,}",
            f"{step / 10**digits:,.{digits}f}",
            share,
        )
        for part, step, share in zip(shown, steps, shares, strict=True)
    ]


def _commit_url(contents: Contents, part: Part) -> str | None:
    commits = part.commits if isinstance(part, Source) else []
    return contents.forge.commit_url(commits[0]) if contents.forge and commits else None


def _subject(part: Part) -> str:
    if not isinstance(part, Source):
        return ""
    without_ticket = part.subject.removeprefix(part.name).removeprefix(f"[{part.name}]")
    subject = cut(without_ticket.lstrip(":; -"), _LONGEST_SUBJECT)
    return f"({counted(len(part.commits), 'commit')}) " * (len(part.commits) > 1) + subject


def _apportioned(values: Sequence[float], total: int) -> list[int]:
    """Round shares of `total` so that they add up to it, by the largest remainders."""
    exact = [total * ratio(value, sum(values)) for value in values]
    whole = list(map(math.floor, exact))
    for at in sorted(range(len(exact)), key=lambda at: whole[at] - exact[at])[: total - sum(whole)]:
        whole[at] += 1
    return whole
