"""The metrics of one method. Its lambdas, anonymous classes and local classes count in it.

A body outside methods has the same metrics. It has a `method` only if it is an inner method.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from metrix.java.linking.symbols import Method
    from metrix.java.linking.usage import Usage


def loc(method: Method | None, usage: Usage) -> int:
    """Lines with code, from the first annotation or modifier to the closing brace."""
    return usage.code.lines


def cc(method: Method | None, usage: Usage) -> int:
    """1, plus one for each `if`, loop, `catch`, `?:`, `&&`, `||` and `when` guard, and for each
    case constant or pattern: `case 1, 2` is two, and `default` is none. An abstract method has 1.
    """
    return 1 + usage.code.branches


def cognitive(method: Method | None, usage: Usage) -> int:
    """Campbell's measure of how hard control flow is to follow. An `if`, `?:`, `switch`, loop or
    `catch` adds 1 plus its nesting. An `else`, an `else if`, a jump to a label and each run of
    `&&` or of `||` add 1. A method that calls itself adds 1; longer cycles of calls do not.
    """
    return usage.code.cognitive + (method in usage.callees)


def max_nesting(method: Method | None, usage: Usage) -> int:
    """The most levels around any code in it. A level is an `if`, `?:`, `switch`, loop, `catch`,
    lambda or inner method. `else if`, `try` and `synchronized` open no new level.
    """
    return usage.code.deepest


def essential(method: Method | None, usage: Usage) -> int:
    """McCabe's ev(G): the complexity of its flow graph after every sequence, choice and loop with
    one entry and one exit is collapsed. Structured code has 1, guard clauses included. A second
    way out of a loop, or a jump out of nested choices past later code, gives at least 3.
    A whole condition is one decision, and a `catch` is an alternative to its `try`.
    """
    return 1 + usage.code.tangled_branches


def design_complexity(method: Method | None, usage: Usage) -> int:
    """McCabe's iv(G): `cc` without the decisions that guard no call of a method or constructor."""
    return 1 + usage.code.calling_branches


def parameters(method: Method | None, usage: Usage) -> int:
    """Its parameters. A record's compact constructor has the record's components."""
    return len(method.declaration.parameters) if method else 0


def calls(method: Method | None, usage: Usage) -> int:
    """The places where it calls a method or a constructor, its own class's included."""
    return usage.call_sites
