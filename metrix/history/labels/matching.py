"""Recognise classes and methods in another version, whatever they are called there."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence, Set
from typing import Generic, TypeVar

from metrix.history.labels.anatomy import ClassCode, Member
from metrix.history.labels.fingerprints import fingerprints, unpacked

_LEAST_LIKENESS = 0.5
_MOST_COMPARISONS = 10_000
_COMMONPLACE = frozenset(unpacked(fingerprints([b"{", b"}", b"@Override", b"}else{"])))

Item = TypeVar("Item")


class _Pairing(Generic[Item]):
    """Pairs old items with new ones, one to one, by ever weaker evidence."""

    def __init__(self, old: Mapping[int, Item], new: Sequence[Item]) -> None:
        self.old, self.new = dict(old), dict(enumerate(new))
        self.pairs: dict[int, Item] = {}

    def by_key(self, key: Callable[[Item], Hashable], among: Set[int] | None = None) -> None:
        """Pair the items whose key no other unpaired item of their side has."""
        if not (self.old and self.new):
            return
        groups: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, items in enumerate((self.old, self.new)):
            for at, item in items.items():
                if side or among is None or at in among:
                    groups[key(item)][side].append(at)
        for value, (old, new) in groups.items():
            if value is not None and len(old) == len(new) == 1:
                self._pair(old[0], new[0])

    def by_likeness(self, traits: Callable[[Item], Set[Hashable]]) -> None:
        """Pair the items that share most of their traits, the most alike first."""
        if not 0 < len(self.old) * len(self.new) <= _MOST_COMPARISONS:
            return
        old, new = ({at: traits(x) for at, x in side.items()} for side in (self.old, self.new))
        ranked = sorted(
            (-2 * len(first & second) / (len(first) + len(second) or 1), old_at, new_at)
            for old_at, first in old.items()
            for new_at, second in new.items()
        )
        for unlikeness, old_at, new_at in ranked:
            if -unlikeness >= _LEAST_LIKENESS and old_at in self.old and new_at in self.new:
                self._pair(old_at, new_at)

    def _pair(self, old_at: int, new_at: int) -> None:
        del self.old[old_at]
        self.pairs[old_at] = self.new.pop(new_at)


def find_classes(
    natives: Mapping[int, ClassCode], arrivals: Mapping[int, ClassCode], file: Sequence[ClassCode]
) -> dict[int, ClassCode]:
    """Return what a file holds of the classes that began in it, and of those that may have come."""
    pairing = _Pairing({**arrivals, **natives}, file)
    pairing.by_key(lambda code: code.name, natives.keys())
    pairing.by_key(lambda code: code.simple_name)
    pairing.by_likeness(_class_traits)
    pairing.by_key(lambda code: "." not in code.name or None, natives.keys())
    return pairing.pairs


def find_methods(earlier: ClassCode, later: ClassCode) -> dict[int, Member]:
    """Return what has become of the methods of `earlier`, by their index there."""
    pairing = _Pairing(dict(enumerate(earlier.methods)), later.methods)
    pairing.by_key(lambda method: method.name)
    pairing.by_key(lambda method: method.body or None)
    pairing.by_likeness(_lines)
    pairing.by_key(lambda method: method.name.partition("(")[0])
    return pairing.pairs


def _lines(member: Member) -> set[int]:
    return set(unpacked(member.lines)) - _COMMONPLACE


def _class_traits(code: ClassCode) -> set[Hashable]:
    names: set[Hashable] = {method.name for method in code.methods}
    return names.union(*map(_lines, code.members))
