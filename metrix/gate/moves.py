"""Follow branches from the methods that lose them to the methods that gain them."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from metrix.gate.likeness import keys_of, match_branches
from metrix.gate.units import Unit
from metrix.java.branch_keys import Branch
from metrix.java.branches import simple_name

_MOST_SHARERS = 50
"""Of the methods that lose the same branch, only so many are looked at."""
_SOURCES_COMPARED = 5


class _Offer(NamedTuple):
    """Branches that may have come from one source. Of two offers, the greater is the likelier."""

    is_called: bool
    share: float
    is_namesake: bool
    is_same_class: bool


def follow_moves(units: Sequence[Unit]) -> None:
    """Note in each unit which of its branches came from another.

    Besides its own helpers, a method takes code from one other at most, so that merging several
    into one is growth. And no method gives more than it loses, so that a copy is growth.
    """
    _assign_sources(units)
    _assign_helpers(units)


def _assign_sources(units: Sequence[Unit]) -> None:
    losers: dict[Hashable, list[Unit]] = defaultdict(list)
    for unit in units:
        if unit.pair.before and unit.departed:
            keys = {key for branch in unit.departed for key in keys_of(branch)}
            for key in (unit.pair.before.name, *keys):
                losers[key].append(unit)
    likeliest = {
        unit: max(offer for offer, _, _ in offers)
        for unit in units
        if unit.arrived and (offers := _offers(unit, losers))
    }
    # The parts of a split method come first, and leave nothing for a method that is merely alike.
    for unit in sorted(likeliest, key=likeliest.__getitem__, reverse=True):
        available = [
            (offer, source, moved[: source.left]) for offer, source, moved in _offers(unit, losers)
        ]
        if available:
            _, unit.source, unit.received = max(available, key=lambda a: (len(a[2]), a[0]))
            unit.source.given += len(unit.received)


def _offers(
    unit: Unit, losers: Mapping[Hashable, list[Unit]]
) -> list[tuple[_Offer, Unit, list[int]]]:
    """Return the methods that code may have come from, each with the positions of that code."""
    assert unit.pair.after
    name = unit.pair.after.name
    keys = [name, *(key for branch in unit.arrived.values() for key in keys_of(branch))]
    shared: Counter[Unit] = Counter()
    for key in keys:
        sharers = (s for s in losers.get(key, ()) if s is not unit and s.left)
        shared.update(islice(sharers, _MOST_SHARERS))
    offers = []
    for source, _ in shared.most_common(_SOURCES_COMPARED):
        assert source.pair.before
        if moved := _moved(source, unit, unit.arrived):
            offer = _Offer(
                bool(source.after and simple_name(name) in source.after.calls),
                len(moved) / len(unit.arrived),
                source.pair.before.name == name,
                source.pair.owner is unit.pair.owner,
            )
            offers.append((offer, source, moved))
    return offers


def _moved(source: Unit, unit: Unit, arrived: Mapping[int, Branch]) -> list[int]:
    """Return the positions of those branches that `source` lost, unless that may be chance."""
    in_one_class = source.pair.owner is unit.pair.owner
    moved = sorted(match_branches(source.departed, arrived, in_one_class=in_one_class))
    return moved if 2 * len(moved) >= min(len(source.departed), len(arrived)) else []


def _assign_helpers(units: Sequence[Unit]) -> None:
    """Give each method what is left of the methods that it called, and of those that they did."""
    by_name: dict[str, list[Unit]] = defaultdict(list)
    for unit in units:
        if unit.pair.before:
            by_name[simple_name(unit.pair.before.name)].append(unit)
    for unit in units:
        arrived = {at: branch for at, branch in unit.arrived.items() if at not in unit.received}
        callers = [unit, *filter(None, [unit.source])]
        for caller in callers if arrived else ():
            called = sorted(caller.before.calls) if caller.before else []
            for helper in (each for name in called for each in by_name[name][:_MOST_SHARERS]):
                moved = [] if helper in callers else _moved(helper, unit, arrived)[: helper.left]
                if moved:
                    callers.append(helper)
                    helper.given += len(moved)
                    unit.inlined += moved
                    arrived = {at: branch for at, branch in arrived.items() if at not in moved}
