"""What a class inherits: its ancestors, their type arguments, fields and methods."""

from collections.abc import Collection

from metrix.java.facts import (
    ABSTRACT,
    CONSTRUCTOR,
    IMPLICIT,
    PRIVATE,
    PROTECTED,
    PUBLIC,
    STATIC,
    VARARGS,
)
from metrix.java.linking.candidates import Candidates
from metrix.java.linking.scopes import Scopes, parent_texts
from metrix.java.linking.symbols import (
    BLOCK,
    LIBRARY,
    OBJECT,
    PRIMITIVE,
    VARIABLE,
    Bindings,
    Field,
    Method,
    Signature,
    Symbol,
    Type,
    own_bindings,
    substitute,
)

_IMPLICIT_SUPERCLASSES = {"enum": "Enum", "record": "Record"}


class Hierarchy:
    """Each answer depends on the class asked about and on its lineage alone."""

    def __init__(self, scopes: Scopes) -> None:
        self.scopes = scopes
        self.object = scopes.program.core("Object")
        self._candidates: dict[tuple[Symbol, str, int, bool], Candidates] = {}
        self._functions: dict[Symbol, Method | None] = {}
        self._inheritances: dict[tuple[object, ...], frozenset[Method]] = {}

    def is_cyclic(self, symbol: Symbol) -> bool:
        """Say whether a class is written as its own ancestor."""
        return symbol in self.scopes.written_ancestors(symbol)

    def header_scope(self, symbol: Symbol) -> Symbol:
        """Return the scope of an `extends` clause, which cannot see the class's members."""
        scope = Symbol("", "", BLOCK, symbol.unit, symbol.outer)
        scope.variables = symbol.variables
        return scope

    def parents(self, symbol: Symbol) -> list[Type]:
        """Return the direct supertypes, the superclass first. A cycle's are taken as unknown."""
        if symbol.parents is not None:
            return symbol.parents
        program, parents = self.scopes.program, []
        if implicit := _IMPLICIT_SUPERCLASSES.get(symbol.declaration.kind):
            parents.append(Type(program.core(implicit), (symbol.plain,)))
        if written_parents := self.scopes.written_parents(symbol):
            symbol.unit.consulted.add(symbol)
            cyclic = self.is_cyclic(symbol)
            for parent, written in zip(written_parents, parent_texts(symbol), strict=True):
                if cyclic or parent.origin is PRIMITIVE:
                    parents.append(program.library(parent.name).plain)
                elif "<" in written:
                    generic, _ = self.scopes.type_of(written, self.header_scope(symbol))
                    parents.append(Type(parent, generic.arguments))
                else:
                    parents.append(parent.plain)
        symbol.parents = parents
        return parents

    def superclass(self, symbol: Symbol) -> Type | None:
        """Return the direct superclass. An interface has Object, and Object has none."""
        declaration = symbol.declaration
        if declaration.superclass or declaration.kind in _IMPLICIT_SUPERCLASSES:
            return self.parents(symbol)[0]
        return None if symbol.name == OBJECT else self.object.plain

    def lineage(self, symbol: Symbol) -> dict[Symbol, None]:
        """Return a class and its ancestors but Object, each before its own ancestors."""
        if symbol.lineage is None:
            lineage = {symbol: None}
            for parent in self.parents(symbol):
                for ancestor in self.lineage(parent.symbol):
                    lineage.pop(ancestor, None)
                    if ancestor.name != OBJECT:
                        lineage[ancestor] = None
            symbol.lineage = lineage
        return symbol.lineage

    def has_unknown_ancestor(self, symbol: Symbol) -> bool:
        """Say whether a class may have members and supertypes that nothing here shows."""
        return any(ancestor.origin is LIBRARY for ancestor in self.lineage(symbol))

    def erasure(self, symbol: Symbol) -> Symbol:
        """Return a class itself, or the class that a type variable stands for."""
        while symbol.origin is VARIABLE:
            bounds = self.parents(symbol)
            symbol = bounds[0].symbol if bounds else self.object
        return symbol

    def bindings(self, subtype: Type, ancestor: Symbol) -> Bindings:
        """Return what `subtype` makes of an ancestor's type variables."""
        symbol = subtype.symbol
        if not ancestor.variables:
            return {}
        if symbol is ancestor:
            return own_bindings(subtype)
        inherited = symbol.bindings.get(ancestor)
        if inherited is None:
            inherited = {}
            for parent in self.parents(symbol):
                if not inherited and ancestor in self.lineage(parent.symbol):
                    inherited = self.bindings(parent, ancestor)
            symbol.bindings[ancestor] = inherited
        if not subtype.arguments:
            return inherited
        own = own_bindings(subtype)
        return {variable: substitute(bound, own) for variable, bound in inherited.items()}

    def declared_fields(self, symbol: Symbol) -> dict[str, Field]:
        """Return a class's own fields by name."""
        if symbol.fields is None:
            declared = symbol.declaration.fields
            symbol.fields = {field.name: Field(symbol, field) for field in declared}
        return symbol.fields

    def field(self, symbol: Symbol, name: str) -> Field | None:
        """Return a declared or inherited field."""
        for owner in symbol.lineage or self.lineage(symbol):
            fields = owner.fields
            found = (self.declared_fields(owner) if fields is None else fields).get(name)
            if found is not None:
                is_hidden = found.declaration.flags & PRIVATE and owner is not symbol
                return None if is_hidden and symbol.origin is not VARIABLE else found
        return None

    def declared_methods(self, symbol: Symbol) -> dict[str, list[Method]]:
        """Return a class's own methods and constructors by name."""
        if symbol.methods is None:
            symbol.methods = {}
            for position, declaration in enumerate(symbol.declaration.methods):
                method = Method(symbol, declaration, position)
                symbol.methods.setdefault(declaration.name, []).append(method)
        return symbol.methods

    def overloads(self, symbol: Symbol, name: str) -> list[Method]:
        """Return the declared and inherited methods of one name, without overridden ones."""
        found = symbol.overloads.get(name)
        if found is None:
            found = list(self.declared_methods(symbol).get(name, ()))
            if name != CONSTRUCTOR:
                for owner in (*self.lineage(symbol), self.object)[1:]:
                    for method in self.declared_methods(owner).get(name, ()):
                        if not method.declaration.flags & PRIVATE:
                            found.append(method)
            if len(found) > 1 and found[0].owner is not found[-1].owner:
                found = self.distinct(symbol, found)
            symbol.overloads[name] = found
        return found

    def candidates(self, symbol: Symbol, name: str, count: int, sees_private: bool) -> Candidates:
        """Return the `overloads` that can be called with `count` arguments."""
        key = symbol, name, count, sees_private
        if (found := self._candidates.get(key)) is None:
            methods = []
            for method in self.overloads(symbol, name):
                flags, declared = method.declaration.flags, len(method.declaration.parameters)
                takes_them = declared == count or (flags & VARARGS and count >= declared - 1)
                if takes_them and (sees_private or not flags & PRIVATE):
                    methods.append(self.complete(method))
            found = self._candidates[key] = Candidates(methods, count)
        return found

    def inheritable(self, symbol: Symbol, names: Collection[str] | None = None) -> list[Method]:
        """Return the written methods that a class inherits or overrides, but not Object's.

        Those of nearer ancestors come first. With `names`, methods of other names are left out.
        """
        methods = []
        for owner in list(self.lineage(symbol))[1:]:
            barred = PRIVATE | IMPLICIT | (STATIC if owner.is_interface else 0)
            near = owner.unit.package == symbol.unit.package
            declared = self.declared_methods(owner)
            for name in declared if names is None else declared.keys() & names:
                if name != CONSTRUCTOR:
                    for method in declared[name]:
                        flags = method.declaration.flags
                        if not flags & barred and (near or flags & (PUBLIC | PROTECTED)):
                            methods.append(method)
        return methods

    def inheritance(self, symbol: Symbol) -> frozenset[Method]:
        """Return the methods that a class would inherit if it overrode none.

        It is worked out once for all the classes of a package that have the same parents.
        """
        parents = [
            (parent.symbol, *[part and self.erased_name(part) for part in parent.arguments])
            for parent in self.parents(symbol)
        ]
        key = symbol.unit.package, *parents
        if key not in self._inheritances:
            self._inheritances[key] = frozenset(self.distinct(symbol, self.inheritable(symbol)))
        return self._inheritances[key]

    def distinct(self, symbol: Symbol, methods: list[Method]) -> list[Method]:
        """Return the first of each signature among some of a class's members."""
        first: dict[Signature, Method] = {}
        for method in methods:
            first.setdefault(self.signature_in(symbol, method), method)
        return list(first.values())

    def function(self, symbol: Symbol) -> Method | None:
        """Return the one abstract method of a functional interface."""
        if symbol not in self._functions:
            owners = self.lineage(symbol) if symbol.is_interface else ()
            names = {name for owner in owners for name in self.declared_methods(owner)}
            abstract = [
                method
                for name in names - self.declared_methods(self.object).keys()
                for method in self.overloads(symbol, name)
                if method.declaration.flags & ABSTRACT
            ]
            self._functions[symbol] = self.complete(abstract[0]) if len(abstract) == 1 else None
        return self._functions[symbol]

    def complete(self, method: Method) -> Method:
        """Resolve the types in a method's signature, and return it."""
        if method.scope is None:
            declaration, scope, type_of = method.declaration, method.owner, self.scopes.type_of
            if declaration.type_parameters:
                scope = scope.block(declaration.type_parameters)
            parameters, signature = [], [declaration.name]
            for written in declaration.parameters:
                parameter, named = type_of(written, scope)
                method.named_by_parameters += named
                parameters.append(parameter)
                signature.append(self.erased_name(parameter))
                if parameter.symbol.origin is VARIABLE:
                    method.has_variable_parameter = True
            method.scope, method.parameters = scope, tuple(parameters)
            method.signature = tuple(signature)
            if declaration.returns:
                method.returns = type_of(declaration.returns, scope)[0]
        return method

    def signature_in(self, symbol: Symbol, method: Method) -> Signature:
        """Return the signature that `method` has as a member of the class `symbol`."""
        if not self.complete(method).has_variable_parameter or method.owner is symbol:
            return method.signature
        bindings = self.bindings(symbol.plain, method.owner)
        erased = [self.erased_name(substitute(type_, bindings)) for type_ in method.parameters]
        return (method.declaration.name, *erased)

    def erased_name(self, type_: Type) -> str:
        """Return a name that is equal for types with the same erasure."""
        symbol = type_.symbol
        if symbol.origin is VARIABLE:
            symbol = self.erasure(symbol)
        # One file may import a library's type by name and another through a wildcard.
        return (
            symbol.simple if symbol.origin is LIBRARY else symbol.name
        ) + "[]" * type_.dimensions
