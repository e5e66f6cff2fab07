"""Pack the ties of a linked class to other scanned classes."""

from array import array

from metrix.java.facts import ABSTRACT
from metrix.java.linking.linker import LinkedClass
from metrix.java.linking.symbols import SCANNED, Method
from metrix.metrics.packed import END_OF_UNIT, Links


def links_of(cls: LinkedClass) -> Links:
    """Return a class's ties, from which the relations and the callers are worked out later."""
    superclass = cls.hierarchy.superclass(cls.symbol)
    abstract = [method for method in cls.methods if method.declaration.flags & ABSTRACT]
    overridden = [
        method
        for method in cls.overridden
        if method.owner.origin is SCANNED and not method.declaration.flags & ABSTRACT
    ]
    return Links(
        cls.symbol.key,
        superclass.symbol.key if superclass and superclass.symbol.origin is SCANNED else 0,
        array("q", [used.key for used in cls.uses if used.origin is SCANNED]).tobytes(),
        array("q", [n for m in abstract + overridden for n in (m.owner.key, m.position)]).tobytes(),
        _callees(cls),
        _called_as(cls),
    )


def _callees(cls: LinkedClass) -> bytes:
    usages = [*cls.methods.values(), *(unit.usage for unit in cls.units)]
    return _packed([[c for c in usage.callees if isinstance(c, Method)] for usage in usages])


def _called_as(cls: LinkedClass) -> bytes:
    """A call may reach a method through any that it overrides."""
    names = {method: [method] for method in cls.methods}
    for overridden, method in cls.overridden.items():
        names[method].append(overridden)
    return _packed([*names.values(), *[[]] * len(cls.units)])


def _packed(methods_by_unit: list[list[Method]]) -> bytes:
    keys = array("I")
    for methods in methods_by_unit:
        keys.extend(sorted([method.key for method in methods if method.owner.origin is SCANNED]))
        keys.append(END_OF_UNIT)
    return keys.tobytes()
