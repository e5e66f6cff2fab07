"""The local variables of one member, and each place that reads or writes them."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tree_sitter import Node

from metrix.java.extraction.jumps import Jumps

AccessKind = Literal["declare", "read", "write"]


@dataclass(eq=False)
class Variable:
    """A local variable or a parameter. A local class counts too, as its name has a scope."""

    name: str
    bit: int
    """Sets of variables are integers."""
    declared_at: int
    type: str
    """As it is written, or "" if it is inferred from what is not plain to see."""
    is_undenotable: bool = False
    """Its type may have no name outside the member."""
    is_constant: bool = False
    is_pattern: bool = False
    is_caught: bool = False

    @property
    def can_be_passed(self) -> bool:
        """Whether a parameter could stand for it."""
        return not (self.is_undenotable or self.is_constant)


class Access(NamedTuple):
    """Accesses sort in the order in which one expression makes them."""

    at: int
    kind: AccessKind
    bit: int
    guard: int
    """The start of the innermost part of an expression around it that may be skipped."""


@dataclass
class Variables:
    """Those of one member, with its jumps and what else ties code to its place."""

    jumps: Jumps
    all: list[Variable] = field(default_factory=list)
    all_accesses: list[Access] = field(default_factory=list)
    """In order."""
    closures: list[Node] = field(default_factory=list)
    """The lambdas and switch expressions, other than those of inner classes."""
    pinned: list[int] = field(default_factory=list)
    """The offsets of assignments to final fields."""
    rethrows: list[tuple[int, int]] = field(default_factory=list)
    """The offset and variable of each `throw e`, which has a finer type in its `catch`."""
    prologue_end: int = 0
    """Where `this(...)` or `super(...)` ends."""

    def accesses(self, start: int, end: int) -> list[Access]:
        """Return the accesses between two offsets."""
        first, last = (bisect_left(self.all_accesses, (at,)) for at in (start, end))
        return self.all_accesses[first:last]

    def bits(self, test: Callable[[Variable], bool]) -> int:
        """Return the set of the variables that pass a test."""
        return sum(variable.bit for variable in self.all if test(variable))
