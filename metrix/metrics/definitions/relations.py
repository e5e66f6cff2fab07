"""The metrics of what other classes do with a class. They need every file to be linked first.

Each is computed for all classes at once.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]


class Relations(NamedTuple):
    """The ties among the scanned classes, which are known by their indexes."""

    ce: Integers
    superclass: Integers
    """Of each class; -1 where that is no scanned class."""
    user: Integers
    used: Integers
    """The two ends of each dependency, sorted."""
    polymorphic: Integers
    """The class of each method that is abstract or overridden."""

    def tally(self, classes: Integers) -> Integers:
        """Return how often each class is among `classes`."""
        return np.bincount(classes, minlength=len(self.ce))


def noc(among: Relations) -> Integers:
    """The scanned named classes that directly extend it. Implementing or extending an interface
    does not count, and nor does an anonymous class.
    """
    return among.tally(among.superclass[among.superclass >= 0])


def ca(among: Relations) -> Integers:
    """The scanned types that use it, in the sense of `ce`. Tests count only if they are scanned."""
    return among.tally(among.used)


def cbo(among: Relations) -> Integers:
    """The distinct types that it uses or that use it: the union of those behind `ce` and `ca`."""
    uses = distinct(among.user << 32 | among.used)
    either_way = distinct(np.append(uses, among.used << 32 | among.user))
    return among.ce + among.tally(either_way >> 32) - among.tally(uses >> 32)


def nop(among: Relations) -> Integers:
    """Its methods that are abstract, or that a scanned named subtype overrides."""
    return among.tally(among.polymorphic)


RELATION_METRICS = {metric.__name__: metric for metric in (noc, ca, cbo, nop)}


def distinct(numbers: Integers) -> Integers:
    """Return each of some numbers of at least 0 once. `np.unique` is slow to load and to run."""
    numbers = np.sort(numbers)
    return numbers[np.diff(numbers, prepend=-1) > 0]
