"""The metrics of how well a class's methods belong together.

A set of methods is held as the bits of one integer, so that a huge class costs little.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from metrix.java.facts import CONSTRUCTOR, PRIVATE, STATIC
from metrix.metrics.definitions import ratio

if TYPE_CHECKING:
    from metrix.java.linking.linker import LinkedClass
    from metrix.java.linking.symbols import Field


def lcom(cls: LinkedClass) -> int:
    """Pairs of methods that share none of its own fields, minus pairs that share one; at least 0.
    A method uses a field when it reads or writes it directly, on any object. Static fields count.
    """
    users: dict[Field, int] = {}
    for at, usage in enumerate(cls.methods.values()):
        for field in usage.own_fields:
            users[field] = users.get(field, 0) | 1 << at
    return max(_pairs(len(cls.methods)) - 2 * _linked_pairs(users), 0)


def lcom_lh(cls: LinkedClass) -> int:
    """The groups into which shared own fields join its methods. A method that uses no field is a
    group by itself.
    """
    groups: list[set[Field]] = []
    alone = 0
    for usage in cls.methods.values():
        if fields := usage.own_fields:
            joined = [group for group in groups if not fields.isdisjoint(group)]
            if len(joined) == 1:
                joined[0] |= fields
            else:
                groups = [group for group in groups if fields.isdisjoint(group)]
                groups.append(fields.union(*joined))
        else:
            alone += 1
    return len(groups) + alone


def lcom3(cls: LinkedClass) -> float:
    """(m − the mean number of methods that use a field) / (m − 1), for m methods: 0 when every
    method uses every field, and up to 2. With no field the mean is 0. With fewer than two methods
    the result is 0.
    """
    methods, fields = len(cls.methods), len(cls.fields)
    uses = sum([len(usage.own_fields) for usage in cls.methods.values()])
    return ratio(methods - ratio(uses, fields), max(methods - 1, 0))


def tcc(cls: LinkedClass) -> float:
    """The share of pairs of visible methods that use a common instance field of its own, directly
    or through calls on the same object (Bieman and Kang). Constructors and private methods are
    not visible.
    """
    visible = [
        method
        for method in cls.methods
        if method.declaration.name != CONSTRUCTOR and not method.declaration.flags & PRIVATE
    ]
    # For each method, the visible methods that can lead to it.
    entries = dict.fromkeys(cls.methods, 0) | {method: 1 << at for at, method in enumerate(visible)}
    pending = visible[::-1]
    while pending:
        caller = pending.pop()
        for callee in cls.methods[caller].calls_on_self:
            if callee in entries and entries[caller] & ~entries[callee]:
                entries[callee] |= entries[caller]
                pending.append(callee)
    users: dict[Field, int] = {}
    for method, usage in cls.methods.items():
        for field in usage.own_fields:
            if not field.declaration.flags & STATIC:
                users[field] = users.get(field, 0) | entries[method]
    return ratio(_linked_pairs(users), _pairs(len(visible)))


def cam(cls: LinkedClass) -> float:
    """The sum over its methods of their distinct parameter types, divided by the number of methods
    times the distinct parameter types of the whole class. `this` counts as one more parameter type
    of every method. Types are compared after erasure.
    """
    each = [set(method.signature[1:]) for method in cls.methods]
    overall = set[str]().union(*each)
    return ratio(sum(map(len, each)) + len(each), len(each) * (len(overall) + 1))


def _pairs(count: int) -> int:
    return count * (count - 1) // 2


def _linked_pairs(users: dict[Field, int]) -> int:
    """Count the pairs of methods that are both among the users of some field."""
    earlier_partners: dict[int, int] = {}
    for methods in set(users.values()):
        while methods:
            last = methods.bit_length() - 1
            methods ^= 1 << last
            earlier_partners[last] = earlier_partners.get(last, 0) | methods
    return sum(map(int.bit_count, earlier_partners.values()))
