"""The metrics of how much a class has: lines, members and tokens."""

from __future__ import annotations

from math import log2
from typing import TYPE_CHECKING

from metrix.java.facts import PRIVATE, PROTECTED, PUBLIC
from metrix.metrics.definitions import ratio

if TYPE_CHECKING:
    from metrix.java.linking.linker import LinkedClass


def loc(cls: LinkedClass) -> int:
    """Lines with code, from its first annotation or modifier to its closing brace. Comments, blank
    lines and member types do not count. PROMISE's column of this name counts bytecode.
    """
    return cls.body.tokens.lines


def amc(cls: LinkedClass) -> float:
    """The mean number of lines with code in a method."""
    return ratio(sum([code.lines for code in cls.body.methods]), len(cls.methods))


def nom(cls: LinkedClass) -> int:
    """The methods and constructors written in it. An annotation type's elements are methods.
    Initialisers, and whatever the compiler adds, are not.
    """
    return len(cls.methods)


def npm(cls: LinkedClass) -> int:
    """Its public methods and constructors, an interface's implicitly public ones included.
    QMOOD calls this CIS.
    """
    return sum([bool(method.declaration.flags & PUBLIC) for method in cls.methods])


def size1(cls: LinkedClass) -> int:
    """Its semicolons, not counting those in comments and literals."""
    return cls.body.tokens.semicolons


def size2(cls: LinkedClass) -> int:
    """Its methods plus its fields. Record components are fields; enum constants are not."""
    return len(cls.methods) + len(cls.fields)


def dam(cls: LinkedClass) -> float:
    """The share of its fields that are private or protected. Record components are private."""
    hidden = [own for own in cls.fields if own.field.declaration.flags & (PRIVATE | PROTECTED)]
    return ratio(len(hidden), len(cls.fields))


def halstead_operators(cls: LinkedClass) -> int:
    """N1: its keywords, operators and punctuation. A pair of brackets is one, and `>>` is two."""
    return cls.body.tokens.operators


def halstead_operands(cls: LinkedClass) -> int:
    """N2: its names and literals, `true`, `false` and `null` included."""
    return cls.body.tokens.operands


def halstead_distinct_operators(cls: LinkedClass) -> int:
    """n1: how many different operators it has."""
    return cls.body.tokens.distinct_operators


def halstead_distinct_operands(cls: LinkedClass) -> int:
    """n2: how many differently spelled operands it has."""
    return cls.body.tokens.distinct_operands


def halstead_volume(cls: LinkedClass) -> float:
    """(N1 + N2) × log2(n1 + n2)."""
    tokens = cls.body.tokens
    vocabulary = tokens.distinct_operators + tokens.distinct_operands
    return (tokens.operators + tokens.operands) * log2(vocabulary)


def halstead_difficulty(cls: LinkedClass) -> float:
    """n1 / 2 × N2 / n2."""
    tokens = cls.body.tokens
    return tokens.distinct_operators / 2 * ratio(tokens.operands, tokens.distinct_operands)


def halstead_effort(cls: LinkedClass) -> float:
    """Volume × difficulty."""
    return halstead_volume(cls) * halstead_difficulty(cls)
