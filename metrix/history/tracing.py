"""Carry the lines of today's classes and methods back through a file's edits.

Each line has an owner: a number for the innermost class or method that holds it, or 0. Undoing a
commit's hunks on that list gives the owners in the version before, with no need to parse it.

Merges have no hunks. Where both sides of one edited a file, the chain has a gap, which a diff
between the merged version and each side's last version bridges.
"""

from array import array
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from metrix.history.commits import Hunk
from metrix.history.lineage import Lineages, Link

Bridges = Mapping[tuple[str, str], list[Hunk]]
"""Hunks from an older blob to a newer one."""

_MOST_MOVES = 4


class Layout(NamedTuple):
    """A file's classes and methods, numbered from 1: each class, then its methods."""

    owners: list[int]
    """For each line."""
    enclosing: list[int]
    """For each owner: a method's class, a member type's outer type, or 0."""
    class_of: list[int]
    """For each owner: its class."""
    by_name: dict[str, int]
    """The classes, by simple name."""


def gaps(
    lineages: Lineages, lineage: int, blob: str, end: int | None = None, moves: int = 0
) -> Iterator[tuple[str, str]]:
    """Yield the pairs of blobs that tracing this lineage back from `blob` may have to compare."""
    for link, newer in _route(lineages.chain(lineage)[:end], blob):
        if newer:
            yield link.new_blob, newer
        for arrival in link.arrivals if moves < _MOST_MOVES else ():
            origin = lineages.chain(arrival.source)[arrival.position].old_blob
            yield from gaps(lineages, arrival.source, origin, arrival.position, moves + 1)


def trace(lineages: Lineages, lineage: int, blob: str, layout: Layout, bridges: Bridges) -> bytes:
    """Return rows of four 32-bit numbers: owner, commit, lines added, lines deleted."""
    rows = array("i")
    pending = [(lineages.chain(lineage), blob, layout.owners, 0)]
    while pending:
        chain, start, owners, moves = pending.pop()
        known = {start: owners}
        for link, newer in _route(chain, start):
            if newer:
                known[link.new_blob] = _undo(known[newer], bridges[link.new_blob, newer], layout)
            after = known[link.new_blob]
            edits = _edits(link.hunks, after, layout)
            for arrival in link.arrivals if moves < _MOST_MOVES else ():
                moved = layout.by_name.get(arrival.name, int(arrival.owns_file))
                if moved:
                    edits = {o: n for o, n in edits.items() if layout.class_of[o] != moved}
                    source = lineages.chain(arrival.source)
                    lines = [0] * arrival.start + [moved] * (arrival.end - arrival.start)
                    origin = source[arrival.position].old_blob
                    pending.append((source[: arrival.position], origin, lines, moves + 1))
            for owner, (added, deleted) in edits.items():
                rows.extend((owner, link.commit, round(added), round(deleted)))
            if link.old_blob:
                before = known[link.old_blob] = _undo(after, link.hunks, layout)
                for first, last in link.departed:
                    before[first:last] = [0] * len(before[first:last])
    return rows.tobytes()


def _route(chain: list[Link], blob: str) -> Iterator[tuple[Link, str | None]]:
    """Yield the links newest first, each with the blob to bridge from if it follows a gap."""
    first_seen: dict[str, int] = {}
    for position, link in enumerate(chain):
        first_seen.setdefault(link.old_blob, position)
        first_seen.setdefault(link.new_blob, position)
    known = {blob}
    reached = merged = blob
    for position in reversed(range(len(chain))):
        link = chain[position]
        if not link.new_blob:
            continue
        if link.new_blob in known:
            yield link, None
        else:
            # A version that no earlier link knows is a merge's. Any other is where a branch
            # forked, and this link ends a sibling branch of the merge before.
            if first_seen.get(reached, len(chain)) > position:
                merged = reached
            yield link, merged
        known.update((link.new_blob, link.old_blob))
        reached = link.old_blob or link.new_blob


def _edits(hunks: list[Hunk], owners: list[int], layout: Layout) -> dict[int, tuple[float, float]]:
    """Share each hunk's added and deleted code among the owners of its new lines."""
    edits: dict[int, tuple[float, float]] = {}
    for _, _, start, count, deleted, added in hunks:
        if not (added or deleted):
            continue
        lines = owners[start : start + count] if count else [_between(owners, start, layout)]
        owned = len(lines) - lines.count(0)
        if not owned:
            continue
        alike = lines.count(lines[0]) == len(lines)
        for owner, share in ((lines[0], owned),) if alike else Counter(lines).items():
            if owner:
                more, fewer = edits.get(owner, (0, 0))
                edits[owner] = more + added * share / owned, fewer + deleted * share / owned
    return edits


def _undo(after: list[int], hunks: list[Hunk], layout: Layout) -> list[int]:
    """Return the owners of the lines before `hunks`. Old lines belong to what replaced them."""
    before = after.copy()
    for _, old_count, start, count, _, _ in reversed(hunks):
        if old_count == count or start > len(after):
            continue
        lines = after[start : start + count] or [_between(after, start, layout)]
        size = len(lines)
        before[start : start + count] = (
            lines * old_count
            if size == 1
            else [lines[at * size // old_count] for at in range(old_count)]
        )
    return before


def _between(owners: list[int], at: int, layout: Layout) -> int:
    """Return the innermost owner of the lines on both sides of a deletion."""
    if not 0 < at < len(owners):
        return 0
    above, below = owners[at - 1], owners[at]
    while above != below:  # whatever encloses something has a lower number
        if above > below:
            above = layout.enclosing[above]
        else:
            below = layout.enclosing[below]
    return above
