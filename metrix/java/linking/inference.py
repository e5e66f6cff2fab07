"""Infer the type arguments of a call (JLS 18), with what little may be known."""

from collections.abc import Sequence

from msgspec import Struct

from metrix.java.facts import VARARGS
from metrix.java.linking.hierarchy import Hierarchy
from metrix.java.linking.symbols import (
    BOXES,
    VARIABLE,
    Bindings,
    CompilationUnit,
    Method,
    Symbol,
    Type,
    substitute,
)


class Function(Struct):
    """A lambda, or with `arity` None a method reference."""

    arity: int | None
    result: Type | None


Value = Type | Function | str | None
"""What an expression is. A `str` is a name that may be a package's, and None is unknown."""


class Inference:
    """Gives the types of one file's calls, once their methods are chosen."""

    def __init__(self, hierarchy: Hierarchy, unit: CompilationUnit) -> None:
        self._hierarchy = hierarchy
        self._unit = unit

    def result(self, method: Method, receiver: Type, arguments: Sequence[Value]) -> Type | None:
        """Return the type that a call gives."""
        returns = method.returns
        if returns is None or not (returns.arguments or returns.symbol.origin is VARIABLE):
            return returns
        return substitute(returns, self._bindings(method, receiver, arguments))

    def parameter(
        self, method: Method, receiver: Type, arguments: Sequence[Value], position: int
    ) -> Type:
        """Return the type that a call expects of one argument."""
        expected = parameters_for(method, arguments)[position]
        return substitute(expected, self._bindings(method, receiver, arguments))

    def function(self, interface: Type) -> tuple[Method | None, Bindings]:
        """Return a functional interface's method, and the type arguments for it."""
        self._unit.studied.add(interface.symbol)
        method = self._hierarchy.function(interface.symbol)
        return method, self._hierarchy.bindings(interface, method.owner) if method else {}

    def boxed(self, type_: Type) -> Type:
        """Return `Integer` for `int`, and a reference type as it is."""
        box = None if type_.dimensions else BOXES.get(type_.symbol.name)
        return self._hierarchy.scopes.program.core(box).plain if box else type_

    def _bindings(self, method: Method, receiver: Type, arguments: Sequence[Value]) -> Bindings:
        bindings = self._hierarchy.bindings(receiver, method.owner)
        if method.declaration.type_parameters:
            inferred: Bindings = {}
            parameters = parameters_for(method, arguments)
            for parameter, argument in zip(parameters, arguments, strict=False):
                self._infer(parameter, argument, method.scope, inferred)
            return bindings | inferred
        return bindings

    def _infer(self, pattern: Type, actual: Value, scope: Symbol | None, found: Bindings) -> None:
        if type(actual) is Function:
            method, bindings = self.function(pattern)
            if method and method.returns and actual.result:
                self._infer(substitute(method.returns, bindings), actual.result, scope, found)
        elif type(actual) is not Type or actual.symbol.name in ("null", "void"):
            return
        elif pattern.symbol.origin is VARIABLE:
            dimensions = actual.dimensions - pattern.dimensions
            if pattern.symbol.outer is scope and dimensions >= 0:
                element = Type(actual.symbol, actual.arguments, dimensions)
                found.setdefault(pattern.symbol, self.boxed(element))
        elif pattern.arguments:
            self._unit.consulted.update((actual.symbol, pattern.symbol))
            bindings = self._hierarchy.bindings(actual, pattern.symbol)
            variables = pattern.symbol.variables.values()
            for variable, argument in zip(variables, pattern.arguments, strict=False):
                if argument:
                    self._infer(argument, bindings.get(variable), scope, found)


def parameters_for(method: Method, arguments: Sequence[Value]) -> Sequence[Type]:
    """Return the parameters themselves, or with varargs spread one for each argument."""
    parameters = method.parameters
    if not method.declaration.flags & VARARGS:
        return parameters
    *fixed, array = parameters
    last = arguments[-1] if len(arguments) == len(parameters) else None
    if type(last) is Type and (last.dimensions >= array.dimensions or last.symbol.name == "null"):
        return parameters
    element = Type(array.symbol, array.arguments, array.dimensions - 1)
    return fixed + [element] * (len(arguments) - len(fixed))
