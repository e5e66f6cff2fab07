"""Say what is new in each method of a change, once the moves have been followed."""

from collections.abc import Mapping, Sequence

from metrix.changes.sides import Pair
from metrix.gate.growth import Growth
from metrix.gate.moves import follow_moves
from metrix.gate.units import Unit, read_units
from metrix.gate_rules import ChangedBody
from metrix.java.branches import Body, Member
from metrix.metrics.rows import MethodRow

_NEW_SHARE = 0.8
"""A block is new if this share of its branches is: a few common checks recur by chance."""
_CONTINUING_SHARE = 1 / 3
"""A method with a new name continues old code if this share of its branches moved there."""


def growths_of(
    classes: Sequence[Pair], old: Mapping[str, bytes], new: Mapping[str, bytes]
) -> list[Growth]:
    """Return the growth of each method. `old` and `new` hold the content of files, by path."""
    units = list(read_units(classes, old, new))
    follow_moves(units)
    return list(map(_growth, units))


def _growth(unit: Unit) -> Growth:
    before, after, member = unit.pair.before, unit.pair.after, unit.after
    if not (after and member):
        return Growth(unit.pair)
    is_replaced = (
        before is not None
        and len(unit.arrived) >= _NEW_SHARE * len(member.branches)
        and len(unit.departed) >= _NEW_SHARE * (before.cc - 1)
    )
    if before and is_replaced and 2 * unit.given >= before.cc:
        before = None  # its body went elsewhere, and it only keeps the name
    # It continues its old version, and a source that it replaces or that is gone.
    forerunners = [unit] if before else []
    took_much = len(unit.received) >= _CONTINUING_SHARE * len(member.branches)
    if unit.source and took_much and not (before and unit.source.pair.after):
        forerunners.append(unit.source)
    old = [(each.pair.before, each.before) for each in forerunners]
    inherited = max((max(_complexities(*each), default=0) for each in old), default=0)
    has_risen = all(row is None or after.cognitive > row.cognitive for row, _ in old)

    unmoved = set(unit.arrived).difference(unit.received)
    new = unmoved.difference(unit.inlined)
    bodies = []
    for body, cognitive in zip(member.bodies, _complexities(after, member), strict=True):
        is_inner = body is not member.bodies[0]
        is_new = not old or ((is_inner or is_replaced) and _is_new(body.branches, new))
        bodies.append(
            ChangedBody(
                cognitive,
                len(unmoved.intersection(body.branches)),
                cognitive if is_new else _largest_new_block(member, body, new),
                is_harder=has_risen or cognitive > inherited,
            )
        )
    return Growth(
        unit.pair._replace(before=before),
        len(unit.received),
        unit.source.pair.owner if unit.source else None,
        len(unit.inlined),
        bodies,
        inherited,
    )


def _complexities(row: MethodRow | None, member: Member | None) -> list[int]:
    """Return the cognitive complexity of each body of a unit."""
    if not (row and member):
        return []
    if len(member.bodies) == 1:
        return [row.cognitive]  # which also counts recursion
    return list(map(member.cognitive, member.bodies))


def _largest_new_block(member: Member, body: Body, new: set[int]) -> int:
    """Return the highest cognitive complexity among the blocks that are new as a whole."""
    blocks, end = [], 0
    for block in body.blocks if new else ():
        span = body.branches[block.branches.start : block.branches.stop]
        if span and block.branches.start >= end and span[0] in new and _is_new(span, new):
            blocks.append(block)
            end = block.branches.stop
    return max((member.cognitive(body, block) for block in blocks), default=0)


def _is_new(branches: Sequence[int], new: set[int]) -> bool:
    return len(new.intersection(branches)) >= _NEW_SHARE * len(branches)
