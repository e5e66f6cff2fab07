"""Recognise classes and units in another version, whatever they are called there."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence, Set
from itertools import product
from typing import Generic, NamedTuple, TypeVar

from metrix.java.outline.classes import ClassOutline, Part
from metrix.java.outline.file import Outline
from metrix.java.outline.members import TYPE
from metrix.java.tokens import code_lines

Item = TypeVar("Item")

_SHARED_IF_RENAMED = 0.5  # the share of their lines that two versions must have in common
_SHARED_BY_NAMESAKES = 0.2
_MOST_SHARERS = 50  # a line that more classes or units have does not tell which is which
_COMMONPLACE = frozenset({b"", b"{", b"}", b"};", b"});", b"@Override", b"}else{", b"try{"})
_BARE_DECLARATIONS = frozenset(
    b"".join(words)
    for words in product(
        (b"", b"public", b"private"),
        (b"", b"static"),
        (b"", b"final", b"abstract"),
        (b"class", b"interface", b"enum"),
        (b"", b"{"),
    )
)
_LETTER = re.compile(rb"\w")
_SHORTEST_TELLING_BODY = 12
_FEWEST_MOVED_LINES = 2  # two classes often have the same getter, and neither got it from the other


class Located(NamedTuple):
    """A class in one version of a file. `file` is the file's index among those compared."""

    file: int
    path: str
    outline: Outline
    code: ClassOutline


class Pairing(Generic[Item]):
    """Pairs old items with new ones, one to one, by ever weaker evidence."""

    def __init__(self, old: Sequence[Item], new: Sequence[Item]) -> None:
        self.old, self.new = dict(enumerate(old)), dict(enumerate(new))
        """The items that are still unpaired."""
        self.pairs: list[tuple[Item, Item]] = []
        self.gave_up = False
        """Some items stayed unpaired that are too like too many others to be compared."""

    def by_key(
        self, key: Callable[[Item], Hashable], old_key: Callable[[Item], Hashable] | None = None
    ) -> None:
        """Pair the items whose key, unless that is None, no other item of their side has."""
        if not (self.old and self.new):
            return
        new = _sole_places(self.new, key)
        for value, old_at in _sole_places(self.old, old_key or key).items():
            if old_at is not None and (new_at := new.get(value)) is not None:
                self._pair(old_at, new_at)

    def by_likeness(
        self,
        traits: Callable[[Item], Set[Hashable]],
        least: float,
        group: Callable[[Item], Hashable] = lambda item: None,
    ) -> None:
        """Pair the items of one group that share enough of their traits, the most alike first."""
        if not (self.old and self.new):
            return
        sides = [{at: group(item) for at, item in side.items()} for side in (self.old, self.new)]
        common = set(sides[0].values()) & set(sides[1].values())
        old, new = (
            {at: traits(items[at]) for at, own in groups.items() if own in common}
            for items, groups in zip((self.old, self.new), sides, strict=True)
        )
        sharers: dict[Hashable, list[int]] = defaultdict(list)
        for at, own in old.items():
            for trait in own:
                sharers[sides[0][at], trait].append(at)
        ranked, self.gave_up = [], False
        for at, own in new.items():
            lists = [sharers.get((sides[1][at], trait), ()) for trait in own]
            shared = Counter(
                other for each in lists if len(each) <= _MOST_SHARERS for other in each
            )
            self.gave_up |= not shared and bool(lists) and all(lists)
            for other, _ in sorted(shared.items(), key=lambda pair: (-pair[1], pair[0]))[:5]:
                if (likeness := _likeness(own, old[other])) >= least:
                    ranked.append((-likeness, other, at))
        for _, old_at, new_at in sorted(ranked):
            if old_at in self.old and new_at in self.new:
                self._pair(old_at, new_at)

    def reconsider(
        self, traits: Callable[[Item], Set[Hashable]], is_doubtful: Callable[[Item, Item], bool]
    ) -> None:
        """Undo the pairs that have little in common, where one of the two is like another item.

        A pair stands if the old item was only split, and its partner has a part that no other got.
        """
        doubtful = [
            (old, new)
            for old, new in self.pairs
            if is_doubtful(old, new) and _likeness(traits(old), traits(new)) < _SHARED_IF_RENAMED
        ]
        if not doubtful:
            return
        partner = {id(old): new for old, new in doubtful}
        self.pairs = [pair for pair in self.pairs if id(pair[0]) not in partner]
        self.old = dict(enumerate([*self.old.values(), *(old for old, _ in doubtful)]))
        self.new = dict(enumerate([*self.new.values(), *(new for _, new in doubtful)]))
        self.by_likeness(traits, _SHARED_IF_RENAMED)
        unpaired = {id(new): at for at, new in self.new.items()}
        for place, (old, heir) in enumerate(self.pairs):
            at = unpaired.get(id(partner[id(old)])) if id(old) in partner else None
            if at is not None:
                left_behind = (traits(old) & traits(self.new[at])) - traits(heir)
                if len(left_behind) > _FEWEST_MOVED_LINES:
                    self.pairs[place], self.new[at] = (old, self.new[at]), heir
        self.by_key(id, lambda old: id(partner[id(old)]) if id(old) in partner else None)

    def _pair(self, old_at: int, new_at: int) -> None:
        self.pairs.append((self.old.pop(old_at), self.new.pop(new_at)))


def _sole_places(
    items: dict[int, Item], key: Callable[[Item], Hashable]
) -> dict[Hashable, int | None]:
    """Return the place of the item that has each key, or None where several have it."""
    places: dict[Hashable, int | None] = {None: None}
    for at, item in items.items():
        value = key(item)
        places[value] = None if value in places else at
    return places


def match_classes(old: Sequence[Located], new: Sequence[Located]) -> Pairing[Located]:
    """Pair the classes of some files before a change with those after it."""
    pairing = Pairing(old, new)
    pairing.by_key(_place)
    # A class may have left its name behind, as when an interface is extracted.
    if pairing.new or _may_have_swapped(pairing.pairs):
        pairing.reconsider(_class_traits, _keeps_little)
    if not (pairing.old and pairing.new):
        return pairing
    pairing.by_key(_full_name)
    pairing.by_key(lambda each: each.code.whole.member.text)
    pairing.by_likeness(_class_traits, _SHARED_BY_NAMESAKES, lambda each: each.code.name)
    _follow_outer_classes(pairing)
    pairing.by_likeness(
        _class_traits, _SHARED_BY_NAMESAKES, lambda each: (each.file, each.code.simple_name)
    )
    pairing.by_likeness(_class_traits, _SHARED_IF_RENAMED)
    _follow_outer_classes(pairing)
    return pairing


def match_units(old: Sequence[Part], new: Sequence[Part]) -> Pairing[Part]:
    """Pair the units of one class before a change with those after it."""
    pairing = Pairing(old, new)
    if any(unit.member.type_parameters for unit in (*old, *new)):  # one may take another's number
        pairing.by_key(_code)
        pairing.by_key(_bounded_signature)
    pairing.by_key(_signature)
    if not pairing.new:
        return pairing
    pairing.by_key(lambda unit: (unit.name, _code(unit)))
    pairing.by_key(_telling_body)
    pairing.by_likeness(_lines, _SHARED_BY_NAMESAKES, _bare_name)
    pairing.by_key(lambda unit: unit.name)
    pairing.by_likeness(_lines, _SHARED_IF_RENAMED)
    pairing.by_key(_bare_name)
    if pairing.new:  # a method's body may have moved on, leaving a call behind
        pairing.reconsider(_lines, _may_have_moved)
    return pairing


def match_moved_units(
    old: Sequence[tuple[Item, Part]], new: Sequence[tuple[Item, Part]]
) -> Pairing[tuple[Item, Part]]:
    """Pair units that left one class with those that came to another. Each comes with its class."""

    def body(each: tuple[Item, Part]) -> set[bytes]:
        lines = _lines(each[1])
        return lines if len(lines) > _FEWEST_MOVED_LINES else set()

    pairing = Pairing(old, new)
    pairing.by_likeness(body, _SHARED_IF_RENAMED, lambda each: _bare_name(each[1]))
    pairing.by_key(lambda each: _telling_body(each[1]) if body(each) else None)
    return pairing


def class_traits(code: ClassOutline) -> set[bytes]:
    """Return a class's distinct lines and the names of its units, without its own name."""
    if code.known_traits is None:
        parts, name = code.parts(), code.simple_name.encode()
        unit_names = [unit.name.encode() for unit in parts.units]
        lines = [each for each in unit_names if not each.startswith(name + b"(")]
        for member in (part.member for part in parts.units + parts.rest):
            if member.text.find(name, member.code_start) < 0:
                lines += member.code[0]
            else:
                lines += code_lines(_without_word(member.text[member.code_start :], name))
        traits = set(lines) - _COMMONPLACE
        code.known_traits = traits - _BARE_DECLARATIONS or traits
    return code.known_traits


def _without_word(text: bytes, word: bytes) -> bytes:
    first, *others = text.split(word)
    kept = [first]
    for after in others:
        if _LETTER.search(kept[-1][-1:] + after[:1]):  # it is only a part of a longer word
            kept.append(word)
        kept.append(after)
    return b"".join(kept)


def _likeness(one: Set[Hashable], other: Set[Hashable]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def _place(each: Located) -> tuple[int, str]:
    return each.file, each.code.name


def _may_have_swapped(pairs: list[tuple[Located, Located]]) -> bool:
    """Say whether two classes have each lost a member that another has gained."""
    edited = [pair for pair in pairs if pair[0].code.whole.member is not pair[1].code.whole.member]
    if len(edited) < 2:
        return False
    texts = [[{m.text for m in each.code.members[1:-1]} for each in pair] for pair in edited]
    gained = {text for old, new in texts for text in new - old}
    return sum(not gained.isdisjoint(old - new) for old, new in texts) > 1


def _keeps_little(old: Located, new: Located) -> bool:
    """Say, without reading their code, whether most of a class's text is gone."""
    kept = {member.text for member in new.code.members}
    texts = [member.text for member in old.code.members if member.kind != TYPE]
    return 2 * sum([len(text) for text in texts if text in kept]) < sum(map(len, texts))


def _signature(unit: Part) -> str | None:
    name = unit.name
    return name if name.endswith(")") else None


def _bounded_signature(unit: Part) -> tuple[str, str] | None:
    bounds = unit.member.type_parameters
    return (unit.name.partition(" #")[0], bounds) if bounds else None


def _full_name(each: Located) -> str | None:
    package = each.outline.package
    return f"{package}.{each.code.name}" if package else None


def _class_traits(each: Located) -> set[bytes]:
    return class_traits(each.code)


def _follow_outer_classes(pairing: Pairing[Located]) -> None:
    """Pair the member types that keep their names in an outer class that is paired."""
    successors: dict[tuple[int, str], tuple[int, str]] = {}

    def place(each: Located) -> tuple[tuple[int, str], str]:
        outer, _, name = each.code.name.rpartition(".")
        return (each.file, outer), name

    def next_place(each: Located) -> Hashable:
        outer, name = place(each)
        return successors.get(outer), name

    known = 0
    while found := pairing.pairs[known:]:
        known += len(found)
        successors |= {(old.file, old.code.name): (new.file, new.code.name) for old, new in found}
        pairing.by_key(place, next_place)


def _may_have_moved(old: Part, new: Part) -> bool:
    return len(_lines(old)) > _FEWEST_MOVED_LINES and _code(old) != _code(new)


def _code(unit: Part) -> bytes:
    return b"".join(unit.member.code[0])


def _lines(unit: Part) -> set[bytes]:
    return {*unit.member.code[0]} - _COMMONPLACE


def _telling_body(unit: Part) -> bytes | None:
    body = _code(unit).partition(b"{")[2]
    return body if len(body) >= _SHORTEST_TELLING_BODY else None


def _bare_name(unit: Part) -> str:
    return unit.name.partition("(")[0].partition(" #")[0]
