"""The metrics of what other classes do with a class. They need every file to be linked first."""

from msgspec import Struct


class Relations(Struct):
    """One class among the scanned ones, which are known by their indexes."""

    ce: int
    uses: list[int]
    users: list[int]
    subclasses: int
    polymorphic: set[int]
    """The positions of its methods that are abstract or overridden."""


def noc(cls: Relations) -> int:
    """The scanned named classes that directly extend it. Implementing or extending an interface
    does not count, and nor does an anonymous class.
    """
    return cls.subclasses


def ca(cls: Relations) -> int:
    """The scanned types that use it, in the sense of `ce`. Tests count only if they are scanned."""
    return len(cls.users)


def cbo(cls: Relations) -> int:
    """The distinct types that it uses or that use it: the union of those behind `ce` and `ca`."""
    return cls.ce + len(set(cls.users).difference(cls.uses))


def nop(cls: Relations) -> int:
    """Its methods that are abstract, or that a scanned named subtype overrides."""
    return len(cls.polymorphic)
