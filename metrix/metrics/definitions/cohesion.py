"""The metrics of how well a class's methods belong together.

A set of methods is held as the bits of one integer, so that a huge class costs little.
"""

from metrix.java.facts import CONSTRUCTOR, PRIVATE, STATIC
from metrix.java.linking.linker import LinkedClass
from metrix.java.linking.symbols import Field, Method
from metrix.metrics.definitions import ratio


def lcom(cls: LinkedClass) -> int:
    """Pairs of methods that share none of its own fields, minus pairs that share one; at least 0.
    A method uses a field when it reads or writes it directly, on any object. Static fields count.
    """
    sharing = _linked_pairs([usage.own_fields for usage in cls.methods.values()])
    return max(_pairs(len(cls.methods)) - 2 * sharing, 0)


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
    reached: dict[Method, set[Field]] = {}
    callers: dict[Method, list[Method]] = {method: [] for method in cls.methods}
    for method, usage in cls.methods.items():
        reached[method] = {own for own in usage.own_fields if not own.declaration.flags & STATIC}
        for callee in usage.calls_on_self:
            if callee in callers:
                callers[callee].append(method)
    pending = [method for method, fields in reached.items() if fields]
    while pending:
        callee = pending.pop()
        for caller in callers[callee]:
            if not reached[callee] <= reached[caller]:
                reached[caller] |= reached[callee]
                pending.append(caller)
    visible = [
        fields
        for method, fields in reached.items()
        if method.declaration.name != CONSTRUCTOR and not method.declaration.flags & PRIVATE
    ]
    return ratio(_linked_pairs(visible), _pairs(len(visible)))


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


def _linked_pairs(fields_by_method: list[set[Field]]) -> int:
    """Count the pairs of methods that have a field in common."""
    earlier_users: dict[Field, int] = {}
    pairs = 0
    for position, fields in enumerate(filter(None, fields_by_method)):
        partners = 0
        for field in fields:
            users = earlier_users.get(field, 0)
            partners |= users
            earlier_users[field] = users | 1 << position
        pairs += partners.bit_count()
    return pairs
