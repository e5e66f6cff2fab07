"""Link a file's classes: everything that the metrics need to know of each."""

from collections.abc import Mapping
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from msgspec import Raw
from msgspec.msgpack import Decoder

from metrix.java.facts import IMPLICIT, STATIC, Body, CodeUnit, FileFacts
from metrix.java.linking.evaluation import Evaluation
from metrix.java.linking.hierarchy import Hierarchy
from metrix.java.linking.program import Program
from metrix.java.linking.scopes import Scopes
from metrix.java.linking.symbols import (
    JDK,
    LIBRARY,
    SCANNED,
    Field,
    Method,
    Symbol,
    Type,
)
from metrix.java.linking.usage import Usage, usage_of

_BODY, _BODIES, _ENCODED_BODIES = Decoder(Body), Decoder(list[Body]), Decoder(list[Raw])
_MOST_FILES_HELD = 5000  # some 200 MB
_JDK_PREFIXES = ("java.", "sun.", "jdk.")


class LinkedUnit(NamedTuple):
    """A body outside methods."""

    unit: CodeUnit
    method: Method | None
    """Its declaration, if it is an inner method."""
    usage: Usage


class LinkedField(NamedTuple):
    """A written field, its type, and the symbols that its type names."""

    field: Field
    type: Type
    named: tuple[Symbol, ...]


class Behaviour(NamedTuple):
    """Which of a class's methods use each field, and which call each method on the same object."""

    users: dict[Field, list[Method]]
    callers: dict[Method, list[Method]]


class Linker:
    """Links any of a program's files, and remembers what it has resolved."""

    def __init__(self, files: Mapping[str, FileFacts]) -> None:
        self._files = files
        self._hierarchy: Hierarchy | None = None
        self._encoded_bodies: dict[Symbol, Raw] = {}
        self._behaviours: dict[Symbol, Behaviour] = {}

    @property
    def hierarchy(self) -> Hierarchy:
        """Made on first use, so that a linker is cheap to send to a worker."""
        if self._hierarchy is None:
            self._hierarchy = Hierarchy(Scopes(Program(self._files)))
        return self._hierarchy

    def link(self, path: str) -> "list[LinkedClass]":
        """Return the named classes of a file. They are of use until the next call."""
        if self.hierarchy.scopes.program.files_loaded > _MOST_FILES_HELD:
            self.forget()
        classes = self.hierarchy.scopes.program.unit(path).classes
        bodies = _BODIES.decode(self._files[path].bodies)
        return [LinkedClass(self, *pair) for pair in zip(classes, bodies, strict=False)]

    def behaviour(self, symbol: Symbol) -> Behaviour:
        """Return what the subclasses of a scanned class need to know of its code."""
        if symbol not in self._behaviours:
            if symbol not in self._encoded_bodies:
                bodies = _ENCODED_BODIES.decode(self._files[symbol.unit.path].bodies)
                self._encoded_bodies.update(zip(symbol.unit.classes, bodies, strict=False))
            found = Behaviour({}, {})
            body = _BODY.decode(self._encoded_bodies[symbol])
            if any(code.mentions for code in body.methods):
                for method, usage in LinkedClass(self, symbol, body).methods.items():
                    for field in usage.fields:
                        found.users.setdefault(field, []).append(method)
                    for callee in usage.calls_on_self:
                        found.callers.setdefault(callee, []).append(method)
            self._behaviours[symbol] = found
        return self._behaviours[symbol]

    def forget(self) -> None:
        """Free all that has been resolved. Linking can go on, and starts afresh."""
        if self._hierarchy:
            self._hierarchy.scopes.program.release()
        self._hierarchy, self._encoded_bodies, self._behaviours = None, {}, {}


class LinkedClass:
    """A named class with every name in it resolved."""

    def __init__(self, linker: Linker, symbol: Symbol, body: Body) -> None:
        self.linker = linker
        self.hierarchy = hierarchy = linker.hierarchy
        self.symbol = symbol
        self.body = body
        symbol.unit.studied.add(symbol)
        evaluation = Evaluation(hierarchy, symbol, body)
        self.methods: dict[Method, Usage] = {
            hierarchy.complete(method): usage_of(code, evaluation, symbol)
            for method, code in zip(_declared(hierarchy, symbol), body.methods, strict=False)
        }
        """The written methods and constructors, in order."""
        self.initialisers = usage_of(body.initialisers, evaluation, symbol)
        self.units = _link_units(hierarchy, body.units, evaluation, symbol) if body.units else []
        self.fields = [
            LinkedField(field, *hierarchy.scopes.type_of(field.declaration.type, symbol))
            for field in hierarchy.declared_fields(symbol).values()
            if not field.declaration.flags & IMPLICIT
        ]
        dependencies = {_written(used) for used in evaluation.used if _is_a_dependency(used)}
        self.uses = dependencies - {symbol}
        """The other scanned and library types that it uses."""
        self.jdk_uses = [used for used in evaluation.used if used.origin is JDK]
        self.inherited, self.overridden = self._inheritance()
        self.couplings: set[tuple[Method, Symbol]] | None = None
        """Its methods that are coupled to an ancestor. The first metric to ask fills it in."""

    def _inheritance(self) -> tuple[frozenset[Method], dict[Method, Method]]:
        """Return the inherited methods, and for each overridden one the method that does it."""
        hierarchy, symbol = self.hierarchy, self.symbol
        if not hierarchy.parents(symbol):
            return frozenset(), {}
        own = {method.signature: method for method in self.methods}
        namesakes = hierarchy.inheritable(symbol, hierarchy.declared_methods(symbol).keys())
        kept, overridden = [], {}
        for method in namesakes:
            overrider = own.get(hierarchy.signature_in(symbol, method)) or own.get(method.signature)
            if overrider is None:
                kept.append(method)
            elif not method.declaration.flags & STATIC:
                overridden[method] = overrider
        others = hierarchy.inheritance(symbol).difference(namesakes)
        return others.union(hierarchy.distinct(symbol, kept)), overridden


def _declared(hierarchy: Hierarchy, symbol: Symbol) -> list[Method]:
    methods = chain.from_iterable(hierarchy.declared_methods(symbol).values())
    return sorted(methods, key=attrgetter("position"))


def _link_units(
    hierarchy: Hierarchy, units: list[CodeUnit], evaluation: Evaluation, symbol: Symbol
) -> list[LinkedUnit]:
    scopes = {unit.method[0] for unit in units if unit.method}
    declared = {scope: _declared(hierarchy, evaluation.places[scope]) for scope in scopes}
    linked = []
    for unit in units:
        usage = usage_of(unit.code, evaluation, symbol)
        method = declared[unit.method[0]][unit.method[1]] if unit.method else None
        if method and any(evaluation.callees.get(row) is method for row in unit.code.mentions):
            usage.callees.add(method)  # `usage_of` leaves out the methods of inner classes
        linked.append(LinkedUnit(unit, method, usage))
    return linked


def _is_a_dependency(symbol: Symbol) -> bool:
    if symbol.origin is LIBRARY:
        return not symbol.name.startswith(_JDK_PREFIXES)
    return symbol.origin is SCANNED


def _written(symbol: Symbol) -> Symbol:
    """Return a class itself, or for Lombok's builder the class that it belongs to."""
    return symbol.outer if symbol.outer and symbol.declaration.flags & IMPLICIT else symbol
