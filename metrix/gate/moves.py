"""Follow branches from the methods that lose them to the methods that gain them."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from metrix.changes.sides import Pair, ScoredClass
from metrix.gate.growth import Growth, MethodPair, branches_outside_units, pair_methods
from metrix.gate.likeness import keys_of, match_branches
from metrix.gate_rules import ChangedBody
from metrix.java.branch_keys import Branch
from metrix.java.branches import Body, FileMembers, Member, simple_name
from metrix.java.facts import Code
from metrix.metrics.rows import MethodRow

_NEW_SHARE = 0.8
"""A block is new if this share of its branches is: a few common checks recur by chance."""
_CONTINUING_SHARE = 1 / 3
"""A method with a new name continues old code if this share of its branches moved there."""
_MOST_SHARERS = 50
"""Of the methods that lose the same branch, only so many are looked at."""
_SOURCES_COMPARED = 5


@dataclass(eq=False)
class _Unit:
    """A method, and what is known so far of its branches."""

    pair: MethodPair
    before: Member | None
    after: Member | None
    departed: list[Branch]
    """Its old branches that are not in its new version."""
    arrived: dict[int, Branch]
    """Its new branches that were not in its old version, by position."""
    given: int = 0
    """How many of those that departed went to other methods."""
    source: "_Unit | None" = None
    received: list[int] = field(default_factory=list)
    """The positions of the branches that came from `source`."""
    inlined: list[int] = field(default_factory=list)
    """Those of the branches that came from helpers which it called, other than `source`."""

    @property
    def left(self) -> int:
        """How many branches it can still give."""
        return len(self.departed) - self.given


class _Offer(NamedTuple):
    """Branches that may have come from one source. Of two offers, the greater is the likelier."""

    is_called: bool
    share: float
    is_namesake: bool
    is_same_class: bool


def follow_moves(
    classes: Sequence[Pair], old: Mapping[str, bytes], new: Mapping[str, bytes]
) -> list[Growth]:
    """Return what is new in each method. `old` and `new` hold the content of files, by path.

    Besides its own helpers, a method takes code from one other at most, so that merging several
    into one is growth. And no method gives more than it loses, so that a copy is growth.
    """
    old_files, new_files = _Files(old), _Files(new)
    units = []
    for pair in (each for cls in classes for each in _methods_of(cls, old_files, new_files)):
        before = old_files.member(pair.owner.before, pair.before)
        after = new_files.member(pair.owner.after, pair.after)
        olds, news = (side.branches if side else [] for side in (before, after))
        stayed = match_branches(olds, dict(enumerate(news)), in_one_class=True)
        kept = set(stayed.values())
        departed = [branch for at, branch in enumerate(olds) if at not in kept]
        arrived = {at: branch for at, branch in enumerate(news) if at not in stayed}
        units.append(_Unit(pair, before, after, departed, arrived))
    _assign_sources(units)
    _assign_helpers(units)
    return list(map(_growth, units))


class _Files:
    """Parses each file when it is first needed."""

    def __init__(self, contents: Mapping[str, bytes]) -> None:
        self._contents = contents
        self._parsed: dict[str, FileMembers] = {}

    def member(self, owner: ScoredClass | None, row: MethodRow | None) -> Member | None:
        if not (owner and row):
            return None
        return self._file(owner).member(row.name, row.start_line, row.end_line, row.cc - 1)

    def with_fields(self, owner: ScoredClass | None) -> ScoredClass | None:
        """Return a class with a unit for each field that is none, and yet has `?:` or `&&`."""
        if not (owner and branches_outside_units(owner)):
            return owner
        row = owner.row
        in_units = {unit.name.partition(".")[0] for unit in row.methods}
        found = self._file(owner).branching_fields(row.name, row.start_line, row.end_line)
        fields = [_field_row(name, code) for name, code in found.items() if name not in in_units]
        return replace(owner, row=replace(row, methods=row.methods + fields))

    def _file(self, owner: ScoredClass) -> FileMembers:
        path = owner.row.path
        if path not in self._parsed:
            self._parsed[path] = FileMembers(self._contents[path])
        return self._parsed[path]


def _methods_of(cls: Pair, old: _Files, new: _Files) -> list[MethodPair]:
    whole = cls._replace(before=old.with_fields(cls.before), after=new.with_fields(cls.after))
    return [method._replace(owner=cls) for method in pair_methods([whole])]


def _field_row(name: str, code: Code) -> MethodRow:
    return MethodRow(
        name,
        code.start_line,
        code.end_line,
        loc=code.end_line - code.start_line + 1,
        cc=code.branches + 1,
        cognitive=code.cognitive,
        max_nesting=code.deepest,
        essential=1,
        design_complexity=code.calling_branches + 1,
        parameters=0,
        calls=0,
        kind="field",
    )


def _assign_sources(units: Sequence[_Unit]) -> None:
    losers: dict[Hashable, list[_Unit]] = defaultdict(list)
    for unit in units:
        if unit.pair.before and unit.departed:
            for key in {
                unit.pair.before.name,
                *(k for branch in unit.departed for k in keys_of(branch)),
            }:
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
    unit: _Unit, losers: Mapping[Hashable, list[_Unit]]
) -> list[tuple[_Offer, _Unit, list[int]]]:
    """Return the methods that code may have come from, each with the positions of that code."""
    assert unit.pair.after
    name = unit.pair.after.name
    keys = [name, *(key for branch in unit.arrived.values() for key in keys_of(branch))]
    shared: Counter[_Unit] = Counter()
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


def _moved(source: _Unit, unit: _Unit, arrived: Mapping[int, Branch]) -> list[int]:
    """Return the positions of those branches that `source` lost, unless that may be chance."""
    in_one_class = source.pair.owner is unit.pair.owner
    moved = sorted(match_branches(source.departed, arrived, in_one_class=in_one_class))
    return moved if 2 * len(moved) >= min(len(source.departed), len(arrived)) else []


def _assign_helpers(units: Sequence[_Unit]) -> None:
    """Give each method what is left of the methods that it called, and of those that they did."""
    by_name: dict[str, list[_Unit]] = defaultdict(list)
    for unit in units:
        if unit.pair.before:
            by_name[simple_name(unit.pair.before.name)].append(unit)
    for unit in units:
        arrived = {at: branch for at, branch in unit.arrived.items() if at not in unit.received}
        callers = [unit, *filter(None, [unit.source])]
        for caller in callers if arrived else ():
            called = sorted(caller.before.calls) if caller.before else []
            for helper in (each for name in called for each in by_name[name][:_MOST_SHARERS]):
                if helper not in callers and (
                    moved := _moved(helper, unit, arrived)[: helper.left]
                ):
                    callers.append(helper)
                    helper.given += len(moved)
                    unit.inlined += moved
                    arrived = {at: branch for at, branch in arrived.items() if at not in moved}


def _growth(unit: _Unit) -> Growth:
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
