"""The metrics of what a class takes from its ancestors."""

from __future__ import annotations

from typing import TYPE_CHECKING

from metrix.java.facts import CONSTRUCTOR, IMPLICIT
from metrix.java.linking.symbols import SCANNED, Field, Method, Symbol
from metrix.metrics.definitions import ratio

if TYPE_CHECKING:
    from metrix.java.linking.linker import LinkedClass


def dit(cls: LinkedClass) -> int:
    """Superclass steps up to `Object`, through the JDK's classes too. A plain class or an interface
    has 1, and an enum or a record 2. A library's class is taken to extend `Object`, so a class
    with an unknown parent has 2.
    """
    steps, symbol = 0, cls.symbol
    while superclass := cls.hierarchy.superclass(symbol):
        steps, symbol = steps + 1, superclass.symbol
    return steps


def mfa(cls: LinkedClass) -> float:
    """Inherited methods, divided by inherited plus own methods. Constructors and `Object`'s
    methods are left out. Methods of interfaces are inherited too; overridden, private and
    libraries' methods are not.
    """
    own = sum([method.declaration.name != CONSTRUCTOR for method in cls.methods])
    return ratio(len(cls.inherited), len(cls.inherited) + own)


def ic(cls: LinkedClass) -> int:
    """The ancestors that it is coupled to through inherited methods (Tang, Kao and Chen). One of
    its methods is coupled to an ancestor when an inherited method reads a field that it assigns,
    when an inherited method calls it, or when it passes arguments to the ancestor's method on the
    same object. Only the last can be seen for the JDK's classes, and none for a library's.
    """
    return len({ancestor for _, ancestor in _couplings(cls)})


def cbm(cls: LinkedClass) -> int:
    """Its new or overriding methods that are coupled to an ancestor, as `ic` describes."""
    return len({method for method, _ in _couplings(cls)})


def _couplings(cls: LinkedClass) -> set[tuple[Method, Symbol]]:
    if cls.couplings is not None:
        return cls.couplings
    couplings = cls.couplings = set()
    if not (cls.inherited or cls.overridden):
        return couplings
    writers: dict[Field, list[Method]] = {}
    for method, usage in cls.methods.items():
        if method.declaration.name != CONSTRUCTOR:
            for field in usage.assigned:
                writers.setdefault(field, []).append(method)
            for callee in usage.calls_on_self:
                if callee.parameters and (callee in cls.overridden or callee in cls.inherited):
                    couplings.add((method, callee.owner))
    if not (cls.inherited and (writers or cls.overridden)):
        return couplings
    for ancestor in list(cls.hierarchy.lineage(cls.symbol))[1:]:
        if ancestor.origin is SCANNED and not ancestor.declaration.flags & IMPLICIT:
            users, callers = cls.linker.behaviour(ancestor)
            for field in writers.keys() & users.keys():
                if not cls.inherited.isdisjoint(users[field]):
                    couplings.update((writer, ancestor) for writer in writers[field])
            for callee in cls.overridden.keys() & callers.keys():
                if not cls.inherited.isdisjoint(callers[callee]):
                    couplings.add((cls.overridden[callee], ancestor))
    return couplings
