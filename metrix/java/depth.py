"""Room for deeply nested code."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

DEEPEST = 25_000
"""Code may nest at least this deep. A sum of 25,000 terms is such code."""
DEEPEST_CLASS = 6_000
"""Classes and type arguments may nest this deep. Their cost grows with the square."""
MOST_ANCESTORS = 500
LONGEST_NAME = 1000
"""A longer run of names and dots is not looked up as a package or a type."""
TOO_DEEP = (
    f"nested deeper than {DEEPEST:,} levels of code, {DEEPEST_CLASS:,} of classes or type "
    f"arguments, or {MOST_ANCESTORS} ancestors"
)
_CALLS_PER_LEVEL = 8


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Let recursion follow `DEEPEST` levels of code.

    Calls from one Python function to another take no room on the C stack. So the recursion must
    not pass through C: no generator, `map`, property or cache decorator may be part of it.
    """
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(max(before, DEEPEST * _CALLS_PER_LEVEL))
    try:
        yield
    finally:
        sys.setrecursionlimit(before)
