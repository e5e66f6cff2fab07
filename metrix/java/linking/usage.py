"""Gather the fields and methods that a stretch of code reaches."""

from msgspec import Struct

from metrix.java.facts import CONSTRUCTOR, IMPLICIT, Code
from metrix.java.linking.evaluation import Callee, Evaluation
from metrix.java.linking.symbols import (
    LOCAL,
    Field,
    Method,
    Symbol,
)


class Usage(Struct):
    """What one method, one unit, or all the initialisers of a class reach."""

    code: Code
    fields: set[Field]
    """The fields that it reads or writes, of any class."""
    own_fields: set[Field]
    assigned: list[Field]
    callees: set[Callee]
    calls_on_self: set[Method]
    call_sites: int
    outward_call_sites: int
    """The calls of methods, not constructors, that another class declares."""


def usage_of(code: Code, evaluation: Evaluation, symbol: Symbol) -> Usage:
    """Return what some code of the class `symbol` reaches."""
    fields, callees = evaluation.fields, evaluation.callees
    assigned = [fields[row] for row in code.assigned if row in fields]
    used, own, called, called_on_self = set(), set(), set(), set()
    call_sites = outward_call_sites = 0
    for row in code.mentions:
        if row not in callees:
            if row in fields:
                field = fields[row]
                used.add(field)
                if field.owner is symbol and not field.declaration.flags & IMPLICIT:
                    own.add(field)
            continue
        callee = callees[row]
        if isinstance(callee, Method):
            owner: Symbol | None = callee.owner
            is_outward = owner is not symbol and callee.declaration.name != CONSTRUCTOR
            if row in evaluation.on_self:
                called_on_self.add(callee)
        else:
            owner, is_outward = callee[0], callee[1] != CONSTRUCTOR
        if owner is None or owner.origin is not LOCAL:
            called.add(callee)
        else:
            is_outward = False
        if row not in evaluation.references:
            call_sites += 1
            if is_outward:
                outward_call_sites += 1
    return Usage(code, used, own, assigned, called, called_on_self, call_sites, outward_call_sites)
