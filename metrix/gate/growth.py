"""How many branches a change adds to each method and class, less those that it only moves.

Growth counts branches and not nesting, so a null check around a long method adds just one.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from metrix.changes.sides import Pair, ScoredClass
from metrix.gate_rules import ChangedBody
from metrix.metrics.rows import MethodRow


class MethodPair(NamedTuple):
    """One method across a change."""

    before: MethodRow | None
    after: MethodRow | None
    owner: Pair

    @property
    def gain(self) -> int:
        """Its branches after, less those before."""
        before, after = (method.cc - 1 if method else 0 for method in (self.before, self.after))
        return after - before


class Growth(NamedTuple):
    """Where the code of a method comes from."""

    method: MethodPair
    moved: int = 0
    """How many of its branches left another method in this change."""
    moved_from: Pair | None = None
    """That method's class."""
    inlined: int = 0
    """How many more left helpers that it called."""
    bodies: Sequence[ChangedBody] = ()
    inherited: int = 0
    """The cognitive complexity of the worst body that it continues, here or elsewhere."""


def paired_by_name(pairs: Sequence[Pair]) -> list[Pair]:
    """Let each class that keeps its name continue itself, however alike another is.

    What it gave to that other class is then followed branch by branch.
    """
    kept = {pair.after.key for pair in pairs if pair.after}
    namesakes = {p.before.key: p.before for p in pairs if p.before and p.before.key in kept}
    paired = []
    for pair in pairs:
        namesake = namesakes.get(pair.after.key) if pair.after else None
        is_taken = pair.before is not None and pair.before.key in namesakes
        if pair.before is namesake or not (namesake or is_taken):
            paired.append(pair)
            continue
        if pair.after:
            paired.append(pair._replace(before=namesake, edit=None))
        if pair.before and not is_taken:
            paired.append(pair._replace(after=None, edit=None))
    return paired


def pair_methods(classes: Sequence[Pair]) -> list[MethodPair]:
    """Return every unit of these classes, with the one that it continues or becomes there."""
    methods: list[MethodPair] = []
    for owner in classes:
        olds, news = (side.row.methods if side else [] for side in (owner.before, owner.after))
        edits = owner.edit.units if owner.edit else []
        old_names = {unit.new: "" if unit.moved_from else unit.old for unit in edits}
        left: dict[str, list[MethodRow]] = defaultdict(list)
        for old in olds:
            left[old.name].append(old)
        for new in sorted(news, key=lambda new: not left[new.name]):  # those that keep a name first
            namesakes = left[new.name] or left[old_names.get(new.name, "")]
            methods.append(MethodPair(namesakes.pop(0) if namesakes else None, new, owner))
        methods += [MethodPair(old, None, owner) for gone in left.values() for old in gone]
    return methods


def class_gain(pair: Pair) -> int:
    """Return a class's branches after, less those before."""
    return _branches(pair.after) - _branches(pair.before)


def branches_outside_units(side: ScoredClass | None) -> int:
    """Return the branches in plain values of fields and enum constants, which are no units."""
    return _branches(side) - sum(unit.cc - 1 for unit in side.row.methods) if side else 0


def at_worst(method: MethodPair) -> Growth:
    """Return the most that can be new in a method, without reading its code."""
    before, after = method.before, method.after
    if not after or (before and (before.cc, before.cognitive) == (after.cc, after.cognitive)):
        return Growth(method)
    all_new = ChangedBody(after.cognitive, after.cc - 1, after.cognitive, is_harder=True)
    return Growth(method, bodies=[all_new])


def moved_into(pair: Pair, own: Sequence[Growth]) -> int:
    """Return the most branches that one other class gave to this one, whose methods are `own`."""
    given: Counter[int] = Counter()
    for growth in own:
        if growth.moved_from is not pair:
            given[id(growth.moved_from)] += growth.moved
    return max(given.values(), default=0)


def _branches(side: ScoredClass | None) -> int:
    return side.figures.wmc - int(side.row.metrics["nom"]) if side else 0
