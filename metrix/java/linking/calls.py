"""Choose among overloads (JLS 15.12), with what little may be known."""

from collections.abc import Sequence

from metrix.java.linking.candidates import Candidates
from metrix.java.linking.hierarchy import Hierarchy
from metrix.java.linking.inference import Function, Inference, Value, parameters_for
from metrix.java.linking.symbols import (
    BOXES,
    LIBRARY,
    OBJECT,
    PRIMITIVE,
    SCANNED,
    UNBOXED,
    VARIABLE,
    CompilationUnit,
    Method,
    Symbol,
    Type,
    substitute,
)

Choice = tuple[Method | None, bool]
"""The method that is called, and whether its return type can be trusted."""

NUMERIC = ("byte", "short", "char", "int", "long", "float", "double")
# How well an argument fits a parameter. The phases of JLS 15.12.2 come in this order.
_SUBTYPE, _BOXED, _SPREAD, _PERHAPS, _NO = range(5)
_MOST_TRIED_IN_FULL = 8
_ARRAY_SUPERTYPES = (OBJECT, "java.lang.Cloneable", "java.io.Serializable")


class Calls:
    """Chooses the methods that one file calls."""

    def __init__(self, hierarchy: Hierarchy, unit: CompilationUnit) -> None:
        self._hierarchy = hierarchy
        self._unit = unit
        self._inference = Inference(hierarchy, unit)
        self._chosen: dict[tuple[object, ...], Choice] = {}

    def choose(
        self, symbol: Symbol, name: str, receiver: Type, arguments: Sequence[Value]
    ) -> Choice:
        """Return which of a class's methods of this name is called."""
        hierarchy, count = self._hierarchy, len(arguments)
        overloads = symbol.overloads.get(name)
        if overloads is None:
            overloads = hierarchy.overloads(symbol, name)
        if not overloads:
            return None, True
        if len(overloads) == 1 and len((only := overloads[0]).declaration.parameters) == count:
            return only if only.scope else hierarchy.complete(only), True
        candidates = hierarchy.candidates(symbol, name, count, symbol.unit is self._unit)
        methods = candidates.methods
        if len(methods) < 2:
            return (methods[0] if methods else None), True
        if len(methods) > _MOST_TRIED_IN_FULL:
            return self._choose_among_many(candidates, receiver, arguments)
        return self._most_specific(*self._best_fitting(methods, receiver, arguments), arguments)

    def _choose_among_many(
        self, candidates: Candidates, receiver: Type, arguments: Sequence[Value]
    ) -> Choice:
        """Try first those that may surely fit, and choose only once for calls that are alike."""
        traits = [_traits(argument, at, candidates) for at, argument in enumerate(arguments)]
        call = candidates, receiver, *traits
        if call not in self._chosen:
            likely = candidates.expecting([self._sure_targets(argument) for argument in arguments])
            fit, fitting = self._best_fitting(likely, receiver, arguments)
            if fit >= _PERHAPS:
                fit, fitting = self._best_fitting(candidates.methods, receiver, arguments)
            self._chosen[call] = self._most_specific(fit, fitting, arguments)
        return self._chosen[call]

    def _sure_targets(self, argument: Value) -> list[str] | None:
        """Name all the types that an argument can fit better than `_PERHAPS`, if that is known."""
        if type(argument) is not Type or argument.symbol.name == "null":
            return None
        given, boxed = argument.symbol.name, self._inference.boxed(argument).symbol
        self._unit.consulted.add(boxed)
        wider = [name for name in BOXES if _widens(UNBOXED.get(given, given), name)]
        return [*(each.name for each in self._hierarchy.lineage(boxed)), *wider, *_ARRAY_SUPERTYPES]

    def _best_fitting(
        self, methods: list[Method], receiver: Type, arguments: Sequence[Value]
    ) -> tuple[int, list[Method]]:
        best, fitting = _NO, []
        for method in methods:
            fit = self._fit_call(method, receiver, arguments)
            if fit < best:
                best, fitting = fit, [method]
            elif fit == best:
                fitting.append(method)
        return best, fitting

    def _most_specific(self, fit: int, methods: list[Method], arguments: Sequence[Value]) -> Choice:
        chosen = methods[0]
        if len(methods) == 1:
            return chosen, True
        for method in methods[1:]:
            if self._more_specific(method, chosen):
                chosen = method
        if fit < _PERHAPS and all(type(argument) in (Type, Function) for argument in arguments):
            return chosen, True
        return chosen, len({method.declaration.returns for method in methods}) == 1

    def _fit_call(self, method: Method, receiver: Type, arguments: Sequence[Value]) -> int:
        parameters = parameters_for(method, arguments)
        worst = _SUBTYPE if parameters is method.parameters else _SPREAD
        if method.has_variable_parameter:
            bindings = self._hierarchy.bindings(receiver, method.owner)
            parameters = [substitute(parameter, bindings) for parameter in parameters]
        for parameter, argument in zip(parameters, arguments, strict=False):
            fit = self._fit(parameter, argument)
            if fit == _NO:
                return _NO
            if fit > worst:
                worst = fit
        return worst

    def _more_specific(self, method: Method, other: Method) -> bool:
        for own, others in zip(method.parameters, other.parameters, strict=False):
            if self._fit(others, own) != _SUBTYPE:
                return False
        return True

    def _fit(self, parameter: Type, argument: Value) -> int:
        if type(argument) is not Type:
            if type(argument) is Function:
                return self._fit_function(parameter, argument)
            return _SUBTYPE
        wanted, given = parameter.symbol, argument.symbol
        if wanted.origin is VARIABLE:
            wanted = self._hierarchy.erasure(wanted)
        wants_primitive = wanted.origin is PRIMITIVE and not parameter.dimensions
        if given.name == "null":
            return _NO if wants_primitive else _SUBTYPE
        if argument.dimensions > parameter.dimensions:
            return _SUBTYPE if wanted.name in _ARRAY_SUPERTYPES else _NO
        if argument.dimensions == parameter.dimensions:
            if wanted is given:
                return _SUBTYPE
            if given.origin is PRIMITIVE:
                return _NO if argument.dimensions else self._fit_primitive(wanted, argument)
            if wants_primitive and given.name in UNBOXED:
                return _BOXED if _widens(UNBOXED[given.name], wanted.name) else _NO
            if self._is_subtype(given, wanted):
                return _SUBTYPE
        if given.origin is VARIABLE:  # perhaps one that could not be inferred
            return _PERHAPS
        is_open = wanted.origin not in (SCANNED, PRIMITIVE) and wanted.name != "java.lang.String"
        if is_open and argument.dimensions == parameter.dimensions:
            return _PERHAPS if self._hierarchy.has_unknown_ancestor(given) else _NO
        return _NO

    def _fit_primitive(self, wanted: Symbol, argument: Type) -> int:
        if wanted.origin is PRIMITIVE:
            return _SUBTYPE if _widens(argument.symbol.name, wanted.name) else _NO
        return _BOXED if self._is_subtype(self._inference.boxed(argument).symbol, wanted) else _NO

    def _fit_function(self, parameter: Type, argument: Function) -> int:
        if parameter.symbol.origin is LIBRARY:
            return _PERHAPS
        method, _ = self._inference.function(parameter)
        if method is None or parameter.dimensions:
            return _NO
        if argument.arity not in (None, len(method.parameters)):
            return _NO
        if argument.result is None or method.returns is None:
            return _SUBTYPE
        gives, wants = argument.result.symbol.name != "void", method.returns.symbol.name != "void"
        return _SUBTYPE if gives == wants else _BOXED if gives else _NO

    def _is_subtype(self, symbol: Symbol, ancestor: Symbol) -> bool:
        self._unit.consulted.add(symbol)
        return ancestor.name == OBJECT or ancestor in self._hierarchy.lineage(symbol)


def _traits(argument: Value, position: int, candidates: Candidates) -> object:
    """Return all that decides how well an argument fits any of `candidates`."""
    if type(argument) is Function:
        return argument.arity, argument.result and argument.result.symbol.name == "void"
    if type(argument) is not Type:
        return None
    symbol = argument.symbol
    if symbol.origin is LIBRARY and not candidates.may_expect(position, symbol):
        return LIBRARY, argument.dimensions
    return symbol, argument.dimensions


def _widens(given: str, wanted: str) -> bool:
    if given not in NUMERIC or wanted not in NUMERIC or wanted == "char":
        return given == wanted
    return NUMERIC.index(given) <= NUMERIC.index(wanted)
