"""Find the type that a name means at a place in the code (JLS 6.5.5 and 7.5)."""

import re

from metrix.java.depth import LONGEST_NAME, MOST_ANCESTORS
from metrix.java.facts import PRIVATE, PUBLIC
from metrix.java.linking.jdk import jdk_index
from metrix.java.linking.program import Program
from metrix.java.linking.symbols import (
    BLOCK,
    LIBRARY,
    LOCAL,
    VARIABLE,
    CompilationUnit,
    Symbol,
    Type,
)

_SIMPLE_GENERIC = re.compile(r"(\w+)<(\w*)(?:, ?(\w+))?>")
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[^\s<>,.?\[\]@()"]+|\S')


class _CircularHeadersError(Exception):
    """Some classes each need the next one's parents to find their own. It names the first.

    No compiler accepts that. All of them get unknown parents, so that it makes no difference which
    was asked about first.
    """


class Scopes:
    """Resolves type names. What a lookup depended on is noted in the unit that asked."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._unfinished_headers: list[Symbol] = []
        """The classes whose parents are being looked for. Each waits for the next."""

    def type_of(self, written: str, scope: Symbol) -> tuple[Type, tuple[Symbol, ...]]:
        """Return a written type, and every symbol that it names."""
        resolved = scope.types.get(written)
        if resolved is None:
            if written.isidentifier():
                symbol = self.named([written], scope, scope.unit)
                resolved = symbol.plain, (symbol,)
            elif simple := _SIMPLE_GENERIC.fullmatch(written):
                parts = [self.type_of(name, scope)[0] for name in simple.groups() if name]
                named = [part.symbol for part in parts]
                resolved = Type(named[0], (*parts[1:],)), (*named,)
            else:
                reader = _TypeReader(self, written, scope)
                resolved = reader.read() or self.program.core("Object").plain, (*reader.named,)
            scope.types[written] = resolved
        return resolved

    def named(self, names: list[str], scope: Symbol | None, unit: CompilationUnit) -> Symbol:
        """Return the type with a simple or qualified name, which may be a library's."""
        symbol = self.find(names[0], scope, unit)
        if symbol is None:
            if len(names) > 1 and not names[0][:1].isupper():
                return self.imported(".".join(names), unit)
            symbol = self.unknown(names[0], unit)
        for name in names[1:]:
            symbol = self.member_type(symbol, name, unit) or self.unknown_member(symbol, name)
        return symbol

    def find(self, name: str, scope: Symbol | None, unit: CompilationUnit) -> Symbol | None:
        """Return the type that a simple name means, if anything declares or imports one."""
        if name in self.program.primitives:
            return self.program.primitives[name]
        unit.names_read.add(name)
        while scope is not None:
            found = scope.variables.get(name) or scope.member_types.get(name)
            if found is None and scope.origin is not BLOCK:
                found = self._inherited(scope, name)
            if found is not None:
                return found
            if scope.origin is LOCAL and name in scope.types:  # else deep nesting is quadratic
                return scope.types[name][0].symbol
            scope = scope.outer
        if self._unfinished_headers:
            return self._in_unit(name, unit)
        if name not in unit.visible:
            unit.visible[name] = self._in_unit(name, unit)
        return unit.visible[name]

    def unknown(self, name: str, unit: CompilationUnit) -> Symbol:
        """Return the library type for a simple name that `find` does not know."""
        return self.program.library(f"{unit.package}.{name}".lstrip("."))

    def unknown_member(self, owner: Symbol, name: str) -> Symbol:
        """Return the library type for a member type that `member_type` does not know."""
        return self.program.library(f"{owner.name}.{name}")

    def member_type(self, owner: Symbol, name: str, asker: CompilationUnit) -> Symbol | None:
        """Return a declared or inherited member type."""
        asker.names_read.add(name)
        asker.consulted.add(owner)
        return owner.member_types.get(name) or self._inherited(owner, name)

    def imported(self, name: str, unit: CompilationUnit) -> Symbol:
        """Return the type with a fully qualified name, which may be a library's."""
        return self._qualified(name, unit) or self.program.library(name)

    def written_parents(self, symbol: Symbol) -> list[Symbol]:
        """Return the direct supertypes or bounds in the source, cycles and all."""
        if symbol.written_parents is None:
            if symbol in self._unfinished_headers:
                if symbol is self._unfinished_headers[-1]:
                    return []
                raise _CircularHeadersError(symbol)
            names = [_TypeReader(self, written, symbol).name() for written in parent_texts(symbol)]
            self._unfinished_headers.append(symbol)
            try:
                symbol.written_parents = [self.named(n, symbol.outer, symbol.unit) for n in names]
            except _CircularHeadersError as circle:
                symbol.written_parents = [self.program.library(".".join(n)) for n in names]
                if circle.args[0] is not symbol:
                    raise
            finally:
                self._unfinished_headers.pop()
        return symbol.written_parents

    def written_ancestors(self, symbol: Symbol) -> dict[Symbol, None]:
        """Return all that `written_parents` leads to, nearest first."""
        ancestors: dict[Symbol, None] = {}
        pending = [symbol]
        for descendant in pending:
            for parent in self.written_parents(descendant):
                if parent not in ancestors:
                    ancestors[parent] = None
                    pending.append(parent)
            if len(ancestors) > MOST_ANCESTORS:
                raise RecursionError
        return ancestors

    def _inherited(self, symbol: Symbol, name: str) -> Symbol | None:
        holders = symbol.type_holders
        if holders is None:
            symbol.unit.consulted.add(symbol)
            ancestors = () if symbol.origin is VARIABLE else self.written_ancestors(symbol)
            holders = [ancestor for ancestor in ancestors if ancestor.member_types]
            if not self._unfinished_headers:  # else an ancestor may still be missing
                symbol.type_holders = holders
        for holder in holders:
            member = holder.member_types.get(name)
            if member and not member.declaration.flags & PRIVATE:
                return member
        return None

    def _in_unit(self, name: str, unit: CompilationUnit) -> Symbol | None:
        imports = unit.imports
        if name in unit.top_level:
            return unit.top_level[name]
        if name in imports.single:
            return self.imported(imports.single[name], unit)
        for owner in imports.static_single.get(name, ()):
            if found := self._imported_member(owner, name, unit):
                return found
        if found := self.program.top_level(unit.package, name, unit):
            return found
        for owner in (*imports.on_demand, *imports.static_on_demand):
            if found := self._public(owner, name, unit) or self._imported_member(owner, name, unit):
                return found
        for package in ("java.lang", *self._module_packages(name, unit)):
            if found := self._public(package, name, unit):
                return found
        return None

    def _module_packages(self, name: str, unit: CompilationUnit) -> list[str]:
        packages, program = [], self.program
        for module in unit.imports.modules:
            packages += jdk_index().modules.get(module) or program.packages_declaring(name, unit)
        return packages

    def _public(self, package: str, name: str, unit: CompilationUnit) -> Symbol | None:
        found = self.program.top_level(package, name, unit)
        return found if found and found.declaration.flags & PUBLIC else None

    def _imported_member(self, owner_name: str, name: str, unit: CompilationUnit) -> Symbol | None:
        owner = self._qualified(owner_name, unit)
        if owner is None:
            return None
        if self._unfinished_headers:  # the owner's own ancestry may be what is being resolved
            unit.consulted.add(owner)
            return owner.member_types.get(name)
        return self.member_type(owner, name, unit)

    def _qualified(self, name: str, unit: CompilationUnit) -> Symbol | None:
        prefix, _, last = name.rpartition(".")
        found = self.program.top_level(prefix, last, unit)
        if found or not prefix or prefix.islower() or len(prefix) > LONGEST_NAME:
            return found
        owner = self._qualified(prefix, unit)
        if owner is None or owner.origin is LIBRARY:
            return None
        return self.member_type(owner, last, unit)


def parent_texts(symbol: Symbol) -> tuple[str, ...]:
    """Return a class's `extends` and `implements` clauses, or a variable's bounds."""
    declaration = symbol.declaration
    if declaration.superclass:
        return (declaration.superclass, *declaration.interfaces)
    return declaration.interfaces


class _TypeReader:
    """Reads one written type, such as `Map<String, ? extends @Valid Line[]>`."""

    def __init__(self, scopes: Scopes, written: str, scope: Symbol) -> None:
        self._scopes = scopes
        self._scope = scope
        self._tokens: list[str] = _TOKEN.findall(written)
        self._tokens.append("")
        self._tokens.reverse()
        self.named: list[Symbol] = []

    def name(self) -> list[str]:
        """Read only the parts of the type's name, and resolve nothing."""
        names, depth, tokens = [], 0, self._tokens
        while token := tokens[-1]:
            if token == "@":
                self._annotation()
                continue
            tokens.pop()
            depth += (token == "<") - (token == ">")
            if not depth and token not in ">.[]":
                names.append(token)
        return names or [""]

    def read(self) -> Type | None:
        tokens = self._tokens
        names: list[str] = []
        arguments: list[Type | None] = []
        dimensions = 0
        while (token := tokens[-1]) and token != "," and token != ">":
            if token == "@":
                self._resolve(self._annotation())
                continue
            tokens.pop()
            if token == "<":
                arguments = []
                while tokens[-1] and tokens[-1] != ">":
                    arguments.append(self.read())
                    self._skip(",")
                self._skip(">")
            elif token == "[":
                dimensions += 1
            elif token not in (".", "]", "?", "extends", "super"):
                names.append(token)
        return Type(self._resolve(names), tuple(arguments), dimensions) if names else None

    def _resolve(self, names: list[str]) -> Symbol:
        symbol = self._scopes.named(names, self._scope, self._scope.unit)
        self.named.append(symbol)
        return symbol

    def _annotation(self) -> list[str]:
        tokens = self._tokens
        names: list[str] = []
        while (self._skip(".") if names else self._skip("@")) and tokens[-1]:
            names.append(tokens.pop())
        depth = int(self._skip("("))
        while depth and tokens[-1]:
            token = tokens.pop()
            depth += (token == "(") - (token == ")")
        return names or [""]

    def _skip(self, token: str) -> bool:
        return self._tokens[-1] == token and bool(self._tokens.pop())
