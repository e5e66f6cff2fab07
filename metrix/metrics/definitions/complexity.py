"""The metrics of a class's control flow."""

from __future__ import annotations

from typing import TYPE_CHECKING

from metrix.metrics.definitions import methods, ratio

if TYPE_CHECKING:
    from metrix.java.linking.linker import LinkedClass


def wmc(cls: LinkedClass) -> int:
    """The sum of its methods' `cc`, plus the branches in its initialisers: field values,
    initialiser blocks and enum constants. PROMISE's column of this name is our `nom`.
    """
    return sum(_complexities(cls)) + cls.initialisers.code.branches


def max_cc(cls: LinkedClass) -> int:
    """The highest `cc` among its methods."""
    return max(_complexities(cls), default=0)


def avg_cc(cls: LinkedClass) -> float:
    """The mean `cc` of its methods."""
    return ratio(sum(_complexities(cls)), len(cls.methods))


def cognitive(cls: LinkedClass) -> int:
    """The sum of the cognitive complexities of its methods and initialisers."""
    in_methods = [methods.cognitive(*method) for method in cls.methods.items()]
    return sum(in_methods) + cls.initialisers.code.cognitive


def max_nesting(cls: LinkedClass) -> int:
    """The deepest nesting in any of its methods and initialisers."""
    return max([code.deepest for code in (cls.body.initialisers, *cls.body.methods)])


def essential(cls: LinkedClass) -> int:
    """The sum of its methods' essential complexities, plus the unstructured branches in its
    initialisers. It equals `nom` when all the code is structured.
    """
    in_methods = [methods.essential(*method) for method in cls.methods.items()]
    return sum(in_methods) + cls.initialisers.code.tangled_branches


def design_complexity(cls: LinkedClass) -> int:
    """The sum of its methods' design complexities, plus the branches in its initialisers that
    guard a call.
    """
    in_methods = [methods.design_complexity(*method) for method in cls.methods.items()]
    return sum(in_methods) + cls.initialisers.code.calling_branches


def _complexities(cls: LinkedClass) -> list[int]:
    return [methods.cc(method, usage) for method, usage in cls.methods.items()]
