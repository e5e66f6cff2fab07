"""Say what a linked file offers to other files, and what it took from them.

Both are given as keys, so that a change in one file shows which others to link again. With `7f`
for a class's `Symbol.key`:

    shop/Cart   the header of the top-level type of that package and name
    7f/         the class's header
    7f/total    its members of that name, and the header of its member type of that name
    7f/*        all of it

A file notes owners and names apart. If it read both `7f/` and `total`, it depends on `7f/total`.
"""

from collections.abc import Iterable
from itertools import zip_longest
from zlib import crc32

from msgspec import msgpack

from metrix.java.linking.hierarchy import Hierarchy
from metrix.java.linking.linker import LinkedClass
from metrix.java.linking.symbols import (
    ANY_PACKAGE,
    SCANNED,
    VARIABLE,
    CompilationUnit,
    Method,
    Symbol,
    Type,
)

_encode = msgpack.Encoder().encode


def keys_read(hierarchy: Hierarchy, unit: CompilationUnit) -> str:
    """Return the keys that the linking of a file depended on, with spaces between."""
    keys = {f"{package}/" for package in unit.packages_read} | unit.names_read
    for symbol in unit.consulted | unit.studied:
        for ancestor in (symbol, *hierarchy.scopes.written_ancestors(symbol)):
            if ancestor.origin is SCANNED:
                keys.add(_owner(ancestor))
                if symbol in unit.studied:
                    keys.add(f"{_owner(ancestor)}*")
    return " ".join(keys)


def keys_offered(classes: list[LinkedClass]) -> dict[str, int]:
    """Return a checksum for each key that a file's classes answer to."""
    offered: dict[str, int] = {}

    def offer(key: str, *description: object) -> int:
        checksum = offered[key] = crc32(_encode(description), offered.get(key, 0))
        return checksum

    symbols = classes[0].symbol.unit.classes if classes else []
    for symbol, linked in zip_longest(symbols, classes):  # an implicit class is not linked
        hierarchy = classes[0].hierarchy
        owner, declaration, outer = _owner(symbol), symbol.declaration, symbol.outer
        around = offered[_owner(outer)] if outer else None
        header = offer(
            owner, around, declaration.kind, declaration.flags, _header(hierarchy, symbol)
        )
        for home in [_owner(outer)] if outer else [f"{symbol.unit.package}/", f"{ANY_PACKAGE}/"]:
            offer(home + symbol.simple, header)
        members: list[tuple[str, int, int, object]] = []
        for field in declaration.fields:
            declared = hierarchy.scopes.type_of(field.type, symbol)[0]
            members.append((field.name, symbol.key, field.flags, _types([declared])))
        for overloads in hierarchy.declared_methods(symbol).values():
            for method in overloads:
                members.append(_method(hierarchy, hierarchy.complete(method)))
        checksums = [offer(owner + member[0], member) for member in members]
        written = linked.methods if linked else ()
        offer(f"{owner}*", checksums, [_behaviour(linked, method) for method in written])
    return offered


def changed_keys(before: dict[str, int], after: dict[str, int]) -> set[str]:
    """Return the keys whose checksum differs."""
    return {key for key, _ in before.items() ^ after.items()}


class Changes:
    """Changed keys, arranged for asking about many files."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._wholes: set[str] = set()
        self._names: dict[str, set[str]] = {}
        for key in keys:
            owner, _, name = key.partition("/")
            if name in ("", "*"):
                self._wholes.add(key)
            else:
                self._names.setdefault(f"{owner}/", set()).add(name)

    def affect(self, keys: str) -> bool:
        """Say whether a file must be linked again, from its `keys_read`."""
        read = set(keys.split())
        if not self._wholes.isdisjoint(read):
            return True
        return any(not self._names[owner].isdisjoint(read) for owner in self._names.keys() & read)


def _owner(symbol: Symbol) -> str:
    return f"{symbol.key:x}/"


def _header(hierarchy: Hierarchy, symbol: Symbol) -> tuple[object, ...]:
    return (
        _identity(symbol),
        bool(symbol.declaration.superclass),
        [_identity(parent) for parent in hierarchy.scopes.written_parents(symbol)],
        _types(hierarchy.parents(symbol)),
        [_header(hierarchy, variable) for variable in symbol.variables.values()],
    )


def _method(hierarchy: Hierarchy, method: Method) -> tuple[str, int, int, object]:
    declaration, scope = method.declaration, method.scope
    variables = _header(hierarchy, scope) if scope and declaration.type_parameters else ()
    types = declaration.returns, _types([method.returns, *method.parameters]), variables
    return declaration.name, method.owner.key, declaration.flags, types


def _behaviour(linked: LinkedClass, method: Method) -> tuple[object, ...]:
    """What a subclass's inheritance coupling needs to know of a method's body."""
    usage = linked.methods[method]
    if not (usage.fields or usage.calls_on_self):
        return method.signature
    fields = sorted([(field.owner.key, field.declaration.name) for field in usage.fields])
    return method.signature, fields, sorted([callee.key for callee in usage.calls_on_self])


def _types(types: Iterable[Type | None]) -> str:
    parts = []
    for type_ in types:
        if type_ is None:
            parts.append("?")
        else:
            arguments = _types(type_.arguments) if type_.arguments else ""
            parts.append(f"{_identity(type_.symbol)}<{arguments}>{type_.dimensions}")
    return ",".join(parts)


def _identity(symbol: Symbol) -> str:
    if symbol.origin is VARIABLE and symbol.outer:
        return f"{symbol.name} of {symbol.outer.name}"
    return str(symbol.key) if symbol.origin is SCANNED else symbol.name
