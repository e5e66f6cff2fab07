"""The classes of one version of a file, each with its units and its other code."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from metrix.java.outline import names
from metrix.java.outline.members import HOLDER, METHOD, OTHER, TYPE, Member


class Part(Struct, gc=False):
    """A member in one version of a file."""

    member: Member
    line: int
    """Where its text begins, counted from 0."""
    given_name: str = ""

    @property
    def name(self) -> str:
        """Its name as a unit: `total(int)`, `ONE.total(int)`, `handler` or `static {}`."""
        return self.given_name or self.member.name


class Parts(Struct, gc=False):
    """Code of a class, sorted by kind. Its member types are not in it."""

    methods: list[Part] = []
    bodies: list[Part] = []
    """Its other units."""
    rest: list[Part] = []
    """Its first and last lines, and its plain fields."""
    in_order: list[Part] = []
    """Its bodies and the rest, in the order in which they are written."""

    @property
    def units(self) -> list[Part]:
        """Its methods and its other bodies."""
        return self.methods + self.bodies


class ClassOutline(Struct, gc=False):
    """A named type."""

    name: str
    """As within its package: `Outer.Inner`."""
    whole: Part
    known_traits: set[bytes] | None = None
    """What it is recognised by in another version, once that has been worked out."""

    @property
    def simple_name(self) -> str:
        """Its name without those of the classes around it."""
        return self.name.rpartition(".")[2]

    @property
    def members(self) -> Sequence[Member]:
        """All that it consists of, in order."""
        return self.whole.member.members

    @property
    def is_generic(self) -> bool:
        """Whether it has type parameters."""
        whole = self.whole.member
        return f"{self.simple_name}<".encode() in whole.text[whole.code_start : whole.head_end]

    @property
    def has_methods_of_one_name(self) -> bool:
        """Whether overloads differ only in the bounds of type parameters, as two `f(T)` may."""
        generic = [member.name for member in self.members if member.type_parameters]
        if generic and self.is_generic:  # a method's `T` may hide that of the class
            methods = [member.name for member in self.members if member.kind == METHOD]
            return len(set(methods)) < len(methods)
        return len(set(generic)) < len(generic)

    def line_of(self, position: int) -> int:
        """Return where one of its members begins."""
        return self.whole.line + self.whole.member.offsets[position]

    def parts(self, positions: Iterable[int] | None = None) -> Parts:
        """Return its code, or only that of some members. Bodies are numbered among those."""
        parts, members = Parts(), self.members
        for at in range(len(members)) if positions is None else positions:
            member = members[at]
            if member.kind == METHOD:
                parts.methods.append(Part(member, self.line_of(at)))
            elif member.kind != TYPE:
                _add_body(parts, member, self.line_of(at), "")
        if len(parts.bodies) > 1:
            _number_namesakes(parts.bodies)
        if positions is None and self.has_methods_of_one_name:
            _number_namesakes(parts.methods)
        if self.whole.member.keyword == "record":
            self._name_compact_constructor(parts.methods)
        return parts

    def _name_compact_constructor(self, methods: list[Part]) -> None:
        """It has the record's components as its parameters."""
        record = self.whole.member
        for method in methods:
            if method.name == self.simple_name:
                declared = names.declaration(record.text[record.code_start : record.head_end])
                method.given_name = names.method_name(f"{method.name}({declared.partition('(')[2]}")


def classes_in(name: str, whole: Part) -> list[ClassOutline]:
    """Return a class and the classes inside it, in the order in which they begin."""
    classes = [outer := ClassOutline(name, whole)]
    for at in whole.member.types:
        inner = Part(outer.members[at], outer.line_of(at))
        classes += classes_in(f"{name}.{inner.name}", inner)
    return classes


def _add_body(parts: Parts, member: Member, line: int, prefix: str) -> None:
    if member.kind == HOLDER:
        for inner in member.members:
            _add_body(parts, inner, line, f"{prefix}{member.name}.")
            line += inner.newlines
        return
    is_unit = member.kind != OTHER
    part = Part(member, line, prefix + member.name if is_unit else "")
    (parts.bodies if is_unit else parts.rest).append(part)
    parts.in_order.append(part)


def _number_namesakes(units: list[Part]) -> None:
    for unit, name in zip(units, names.numbered([unit.name for unit in units]), strict=True):
        if name != unit.name:
            unit.given_name = name
