"""The metrics of what a class depends on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from metrix.java.linking.symbols import PRIMITIVE, SCANNED, UNBOXED

if TYPE_CHECKING:
    from metrix.java.linking.linker import LinkedClass


def ce(cls: LinkedClass) -> int:
    """The distinct other types that it uses: named in any position, annotations included, or
    inferred as the receiver of a call or field access. Libraries count. The JDK, unused imports
    and a type that only qualifies another, as `Outer` in `Outer.Inner`, do not.
    """
    return len(cls.uses)


def rfc(cls: LinkedClass) -> int:
    """Its methods, plus the distinct other methods and constructors that they call or refer to
    with `::`, the JDK's included. Overloads are told apart by their argument types; a library's
    only by their number of arguments.
    """
    return len(set[object](cls.methods).union(*[usage.callees for usage in cls.methods.values()]))


def mpc(cls: LinkedClass) -> int:
    """The places, initialisers included, where it calls a method that it does not declare. An
    inherited method is such a method. `new`, `super(…)` and `::` are not calls.
    """
    return sum([usage.outward_call_sites for usage in (cls.initialisers, *cls.methods.values())])


def dac(cls: LinkedClass) -> int:
    """Its fields whose type, or for an array whose element type, is not primitive, boxed or
    `String`.
    """
    symbols = [field.type.symbol for field in cls.fields]
    names = [symbol.name for symbol in symbols if symbol.origin is not PRIMITIVE]
    return sum([name not in UNBOXED and name != "java.lang.String" for name in names])


def moa(cls: LinkedClass) -> int:
    """Its fields whose type, element type or type argument is a scanned type, itself included."""
    return sum([SCANNED in [symbol.origin for symbol in field.named] for field in cls.fields])


def dcc(cls: LinkedClass) -> int:
    """The distinct other scanned types among the types of its fields and parameters, element
    types and type arguments included.
    """
    named = {symbol for field in cls.fields for symbol in field.named}
    for method in cls.methods:
        named.update(method.named_by_parameters)
    return sum([symbol.origin is SCANNED for symbol in named - {cls.symbol}])
