"""Give each row of a class's table of expressions its type, and its field or method."""

from collections.abc import Callable, Iterator

from metrix.java import facts
from metrix.java.depth import LONGEST_NAME
from metrix.java.facts import CONSTRUCTOR, STATIC, Body, Expression
from metrix.java.linking.calls import NUMERIC, Calls
from metrix.java.linking.hierarchy import Hierarchy
from metrix.java.linking.inference import Function, Inference, Value
from metrix.java.linking.symbols import (
    BLOCK,
    LIBRARY,
    LOCAL,
    UNBOXED,
    VARIABLE,
    Field,
    Method,
    Symbol,
    Type,
    substitute,
)

UnknownMethod = tuple[Symbol | None, str, int]
"""A method without a known declaration: its receiver's class, its name and its arity."""
Callee = Method | UnknownMethod


class Evaluation:
    """The resolved expressions of one class."""

    def __init__(self, hierarchy: Hierarchy, symbol: Symbol, body: Body) -> None:
        self._hierarchy = hierarchy
        self._scopes = hierarchy.scopes
        self._unit = symbol.unit
        self._calls = Calls(hierarchy, symbol.unit)
        self._inference = Inference(hierarchy, symbol.unit)
        self.places = _declare_scopes(symbol, body)
        """The class, and then each of `Body.scopes`."""
        self._values: list[Value] = [None, *self._scopes.program.literal_types]
        self._selves: set[int] = set()
        """The rows that stand for this object: `this` and `super`."""
        self._implicit_receivers: dict[tuple[int, str], Type | None] = {}
        self.used: set[Symbol] = set()
        """Every symbol that the code names, or whose member it uses."""
        self.fields: dict[int, Field] = {}
        self.callees: dict[int, Callee] = {}
        self.references: set[int] = set()
        """The rows in `callees` that only refer to their method, with `::`."""
        self.on_self: set[int] = set()
        """The rows in `callees` whose receiver is this object."""
        append = self._values.append
        for row in body.expressions:
            append(_EVALUATE[row[0]](self, row))
        for place in self.places:
            if place.origin is not BLOCK:
                self._use_parents(place)

    def _use_parents(self, symbol: Symbol) -> None:
        self._unit.consulted.add(symbol)
        declaration = symbol.declaration
        if declaration.superclass or declaration.interfaces:
            header = self._hierarchy.header_scope(symbol)
            for written in filter(None, (declaration.superclass, *declaration.interfaces)):
                self.used.update(self._scopes.type_of(written, header)[1])

    def _receive(self, receiver: Type) -> Symbol:
        """Note that a member of `receiver` is used, and return the class to look for it in."""
        symbol = receiver.symbol
        self._unit.consulted.add(symbol)
        self.used.add(self._hierarchy.erasure(symbol) if symbol.origin is VARIABLE else symbol)
        return self._hierarchy.object if receiver.dimensions else symbol

    def _enclosing_classes(self, place: int) -> Iterator[Symbol]:
        scope: Symbol | None = self.places[place]
        while scope is not None:
            if scope.origin is not BLOCK:
                yield scope
            scope = scope.outer

    def _static_owners(self, name: str) -> list[Symbol]:
        imports = self._unit.imports
        names = imports.static_single.get(name) or imports.static_on_demand
        owners = [self._scopes.imported(owner, self._unit) for owner in names]
        self._unit.consulted.update(owners)
        return owners

    def _type(self, row: Expression) -> Value:
        resolved, named = self._scopes.type_of(row[2], self.places[row[1]])
        self.used.update(named)
        return resolved

    def _name(self, row: Expression) -> Value:
        place, name, unit = row[1], row[2], self._unit
        unit.names_read.add(name)
        scope: Symbol | None = self.places[place]
        while scope is not None:
            if field := self._hierarchy.field(scope, name):
                return self._read(field, scope.plain)
            scope = scope.outer
        owners = self._static_owners(name)
        for owner in owners:
            field = self._hierarchy.field(owner, name)
            if field and field.declaration.flags & STATIC:
                return self._read(field, owner.plain)
        if symbol := self._scopes.find(name, self.places[place], unit):
            return symbol.plain
        if _looks_like_a_type(name):
            return self._scopes.unknown(name, unit).plain
        if name in unit.imports.static_single:
            self.used.add(owners[0])
            return None
        return str(name)

    def _case(self, row: Expression) -> Value:
        selector = self._values[row[3]]
        if type(selector) is Type:
            symbol = selector.symbol
            self._unit.consulted.add(symbol)
            if symbol.declaration.kind == "enum" or symbol.origin is LIBRARY:
                self.used.add(symbol)
                return None
        return self._name(row)

    def _select(self, row: Expression) -> Value:
        target, name, unit = self._values[row[1]], row[2], self._unit
        if type(target) is str and len(target) < LONGEST_NAME:
            symbol = self._scopes.program.top_level(target, name, unit)
            if symbol is None and _looks_like_a_type(name):
                symbol = self._scopes.program.library(f"{target}.{name}")
            return symbol.plain if symbol else f"{target}.{name}"
        if type(target) is not Type:
            return None
        if target.dimensions:
            return self._values[facts.INT]
        unit.names_read.add(name)
        if field := self._hierarchy.field(target.symbol, name):
            return self._read(field, target)
        if member := self._scopes.member_type(target.symbol, name, unit):
            return member.plain
        if _looks_like_a_type(name) and len(target.symbol.name) < LONGEST_NAME:
            return self._scopes.unknown_member(target.symbol, name).plain
        self._receive(target)
        return None

    def _read(self, field: Field, receiver: Type) -> Type:
        self._receive(receiver)
        self.fields[len(self._values)] = field
        owner = field.owner
        declared = self._scopes.type_of(field.declaration.type, owner)[0]
        if owner.variables:
            return substitute(declared, self._hierarchy.bindings(receiver, owner))
        return declared

    def _call(self, row: Expression) -> Value:
        values = self._values
        here, name = len(values), row[2]
        if row[0] == facts.BARE_CALL:
            receiver = self._implicit_receiver(row[1], name)
            if receiver and receiver.symbol is self.places[0]:
                self.on_self.add(here)
        else:
            target = values[row[1]]
            receiver = target if type(target) is Type else None
            if row[1] in self._selves:
                self.on_self.add(here)
        if receiver is None:
            self.callees[here] = (None, name, len(row) - 3)
            return None
        symbol = self._receive(receiver)
        self._unit.names_read.add(name)
        arguments = list(map(values.__getitem__, row[3:])) if len(row) > 3 else ()
        method, trusted = self._calls.choose(symbol, name, receiver, arguments)
        if name == CONSTRUCTOR:
            if not symbol.is_interface:
                self.callees[here] = method or (symbol, name, len(arguments))
            return receiver
        self.callees[here] = method or (symbol, name, len(arguments))
        if method is None or not trusted:
            return None
        if receiver.dimensions and name == "clone":
            return receiver
        return self._inference.result(method, receiver, arguments)

    def _implicit_receiver(self, place: int, name: str) -> Type | None:
        if (place, name) not in self._implicit_receivers:
            self._implicit_receivers[place, name] = self._find_implicit_receiver(place, name)
        return self._implicit_receivers[place, name]

    def _find_implicit_receiver(self, place: int, name: str) -> Type | None:
        hierarchy = self._hierarchy
        self._unit.names_read.add(name)
        scope: Symbol | None = self.places[place]
        while scope is not None:
            if scope.origin is not BLOCK and hierarchy.overloads(scope, name):
                return scope.plain
            scope = scope.outer
        owners = self._static_owners(name)
        for owner in owners:
            if any(
                method.declaration.flags & STATIC for method in hierarchy.overloads(owner, name)
            ):
                return owner.plain
        if name in self._unit.imports.static_single:
            return owners[0].plain
        # It is a library's method: a parent's, or else one that a wildcard imports.
        for scope in self._enclosing_classes(place):
            if hierarchy.has_unknown_ancestor(scope):
                return scope.plain
        libraries = [owner for owner in owners if owner.origin is LIBRARY]
        return libraries[0].plain if libraries else None

    def _reference(self, row: Expression) -> Value:
        here, receiver, name = len(self._values), self._values[row[1]], row[2]
        self.references.add(here)
        if type(receiver) is not Type:
            self.callees[here] = (None, name, -1)
            return Function(None, None)
        symbol = self._receive(receiver)
        self._unit.names_read.add(name)
        overloads = self._hierarchy.overloads(symbol, name)
        method = self._hierarchy.complete(overloads[0]) if len(overloads) == 1 else None
        if name == CONSTRUCTOR and receiver.dimensions:
            return Function(None, receiver)
        self.callees[here] = method or (symbol, name, -1)
        if name == CONSTRUCTOR:
            return Function(None, receiver)
        return Function(None, self._inference.result(method, receiver, ()) if method else None)

    def _lambda(self, row: Expression) -> Value:
        result = self._values[row[2]]
        return Function(row[1], result if type(result) is Type else None)

    def _expected(self, row: Expression) -> Value:
        _, position, operation, target, name, *rows, arity = row
        if operation == facts.BARE_CALL:
            receiver: Value = self._implicit_receiver(target, name)
        else:
            receiver = self._values[target]
        if type(receiver) is not Type:
            return None
        arguments = [self._values[argument] for argument in rows]
        arguments[position] = Function(arity, None)
        method, _ = self._calls.choose(self._receive(receiver), name, receiver, arguments)
        return self._inference.parameter(method, receiver, arguments, position) if method else None

    def _parameter(self, row: Expression) -> Value:
        interface = self._values[row[1]]
        if type(interface) is Type:
            method, bindings = self._inference.function(interface)
            if method and row[2] < len(method.parameters):
                return substitute(method.parameters[row[2]], bindings)
        return None

    def _component(self, row: Expression) -> Value:
        record = self._values[row[1]]
        if type(record) is not Type:
            return None
        self._unit.studied.add(record.symbol)
        components = list(self._hierarchy.declared_fields(record.symbol).values())
        return self._read(components[row[2]], record) if row[2] < len(components) else None

    def _inner(self, row: Expression) -> Value:
        outer = self._values[row[1]]
        if type(outer) is not Type:
            return None
        member = self._scopes.member_type(outer.symbol, row[2], self._unit)
        return (member or self._scopes.unknown_member(outer.symbol, row[2])).plain

    def _this(self, row: Expression) -> Value:
        symbol = next(self._enclosing_classes(row[1]))
        if symbol is self.places[0]:
            self._selves.add(len(self._values))
        return symbol.plain

    def _super(self, row: Expression) -> Value:
        subject = self._values[row[1]]
        if type(subject) is not Type:
            return None
        self._unit.consulted.add(subject.symbol)
        if row[1] in self._selves or subject.symbol.is_interface:
            self._selves.add(len(self._values))
        return (
            subject if subject.symbol.is_interface else self._hierarchy.superclass(subject.symbol)
        )

    def _element(self, row: Expression) -> Value:
        elements = self._values[row[1]]
        if type(elements) is not Type:
            return None
        if elements.dimensions:
            return Type(elements.symbol, elements.arguments, elements.dimensions - 1)
        self._unit.consulted.add(elements.symbol)
        bindings = self._hierarchy.bindings(elements, self._scopes.program.core("Iterable"))
        return next(iter(bindings.values()), None)

    def _arithmetic(self, row: Expression) -> Value:
        names = []
        for operand in (self._values[row[1]], self._values[row[2]]):
            name = operand.symbol.name if type(operand) is Type else ""
            names.append(UNBOXED.get(name, name))
        if "java.lang.String" in names:
            return self._values[facts.STRING]
        if "boolean" in names:
            return self._values[facts.BOOLEAN]
        if names[0] in NUMERIC and names[1] in NUMERIC:
            return self._scopes.program.primitives[max(*names, "int", key=NUMERIC.index)].plain
        return None

    def _either(self, row: Expression) -> Value:
        first, second = self._values[row[1]], self._values[row[2]]
        if type(first) is not Type or row[1] == facts.NULL:
            return second
        if type(second) is Type and second.symbol is not first.symbol:
            if first.symbol.name in NUMERIC and second.symbol.name in NUMERIC:
                return self._arithmetic(row)
            self._unit.consulted.add(first.symbol)
            if second.symbol in self._hierarchy.lineage(first.symbol):
                return second
        return first

    def _class_literal(self, row: Expression) -> Value:
        subject = self._values[row[1]]
        argument = self._inference.boxed(subject) if type(subject) is Type else None
        return Type(self._scopes.program.core("Class"), (argument,))


_EVALUATE: dict[int, Callable[[Evaluation, Expression], Value]] = {
    facts.TYPE: Evaluation._type,
    facts.NAME: Evaluation._name,
    facts.SELECT: Evaluation._select,
    facts.CALL: Evaluation._call,
    facts.BARE_CALL: Evaluation._call,
    facts.THIS: Evaluation._this,
    facts.SUPER: Evaluation._super,
    facts.ELEMENT: Evaluation._element,
    facts.ARITHMETIC: Evaluation._arithmetic,
    facts.EITHER: Evaluation._either,
    facts.LAMBDA: Evaluation._lambda,
    facts.REFERENCE: Evaluation._reference,
    facts.CLASS_LITERAL: Evaluation._class_literal,
    facts.EXPECTED: Evaluation._expected,
    facts.PARAMETER: Evaluation._parameter,
    facts.CASE: Evaluation._case,
    facts.COMPONENT: Evaluation._component,
    facts.INNER: Evaluation._inner,
}


def _declare_scopes(symbol: Symbol, body: Body) -> list[Symbol]:
    places = [symbol]
    for declaration in body.scopes:
        outer, name = places[declaration.outer], declaration.name
        origin = BLOCK if declaration.kind == "block" else LOCAL
        places.append(Symbol(name, name, origin, symbol.unit, outer, declaration))
        if name:
            outer.member_types[name] = places[-1]
    return places


def _looks_like_a_type(name: str) -> bool:
    """Only naming conventions tell a library's `Type` from its `CONSTANT` or its `field`."""
    return name[:1].isupper() and not name.isupper()
