"""The metrics of how well a class's methods belong together.

A set of methods is held as the bits of one integer, so that a huge class costs little.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from metrix.java.facts import CONSTRUCTOR, PRIVATE, STATIC
from metrix.metrics.definitions import ratio
from metrix.metrics.reachability import joined_along

if TYPE_CHECKING:
    from metrix.java.linking.linker import LinkedClass
    from metrix.java.linking.symbols import Field, Method


def lcom(cls: LinkedClass) -> int:
    """Pairs of methods that share none of its own fields, minus pairs that share one; at least 0.
    A method uses a field when it reads or writes it directly, on any object. Static fields count.
    """
    fields = [usage.own_fields for usage in cls.methods.values()]
    sharing = _sharing(fields, [1 << at for at in range(len(fields))])
    return max(_pairs(len(fields)) - 2 * _linked_pairs(sharing), 0)


def lcom_lh(cls: LinkedClass) -> int:
    """The groups into which shared own fields join its methods. A method that uses no field is a
    group by itself.
    """
    users: dict[Field, list[Method]] = {}
    for method, usage in cls.methods.items():
        for field in usage.own_fields:
            users.setdefault(field, []).append(method)
    groups, grouped = 0, set()
    while users:
        groups += 1
        _, pending = users.popitem()
        for method in pending:
            if method not in grouped:
                grouped.add(method)
                for field in cls.methods[method].own_fields:
                    pending += users.pop(field, ())
    return groups + len(cls.methods) - len(grouped)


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
    instance = {own.field for own in cls.fields if not own.field.declaration.flags & STATIC}
    if len(visible) < 2 or not instance:
        return 0.0
    numbers = {method: at for at, method in enumerate(dict.fromkeys([*visible, *cls.methods]))}
    fields = [cls.methods[method].own_fields & instance for method in numbers]
    callees: list[list[int]] = [[] for _ in numbers]
    callers: list[list[int]] = [[] for _ in numbers]
    for method, usage in cls.methods.items():
        for callee in usage.calls_on_self:
            if callee in numbers:
                callees[numbers[method]].append(numbers[callee])
                callers[numbers[callee]].append(numbers[method])
    # A method stands for all the visible ones that lead to it, and shares what its callees share.
    leading = joined_along(callers, [(at < len(visible)) << at for at in range(len(numbers))])
    sharing = joined_along(callees, _sharing(fields, leading))
    return ratio(_linked_pairs(sharing[: len(visible)]), _pairs(len(visible)))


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


def _sharing(fields: list[set[Field]], stands_for: list[int]) -> list[int]:
    """Return, for each method, the set of those that use any of its `fields`."""
    users: dict[Field, int] = {}
    for used, methods in zip(fields, stands_for, strict=True):
        for field in used:
            users[field] = users.get(field, 0) | methods
    sharing = [0] * len(fields)
    for at, used in enumerate(fields):
        for field in used:
            sharing[at] |= users[field]
    return sharing


def _linked_pairs(sharing: list[int]) -> int:
    """Count the pairs that share a field. Each is counted at the earlier of its two methods."""
    return sum([(methods >> later).bit_count() for later, methods in enumerate(sharing, 1)])
