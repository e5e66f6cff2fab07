"""Put coverage beside the scores: in a ranking, and as the methods most in need of a test."""

from collections.abc import Iterable, Iterator

import msgspec

from metrix.coverage.lines import Coverage, Lines
from metrix.scoring.predictions import DIGITS
from metrix.scoring.ranking import RankedClass
from metrix.scoring.scorer import Scores


class UntestedMethod(msgspec.Struct):
    """A method with lines that no test runs."""

    name: str
    method: str
    path: str
    start_line: int
    end_line: int
    expected_fixes: float
    coverage: float
    uncovered_fixes: float
    """Its expected fixes, times the share of its lines that no test runs."""
    uncovered_lines: list[int]


def add_coverage(rows: Iterable[RankedClass], coverage: Coverage) -> None:
    """Fill in the coverage of these classes and their methods."""
    for row in rows:
        row.coverage = coverage.of_class(row.path, row.name).share
        for each in row.methods:
            place = row.path, row.name, each.name, each.start_line, each.end_line
            each.coverage = coverage.of_method(*place).share


def untested_methods(scores: Scores, coverage: Coverage) -> list[UntestedMethod]:
    """Return the methods with uncovered lines, by the fixes to expect in those lines."""
    context, found = scores.context, list[UntestedMethod]()
    owners, fixes = context.class_of_method.tolist(), scores.method_fixes.tolist()
    for method, owner, expected in zip(context.methods, owners, fixes, strict=True):
        row, span = context.classes[owner], (method.start_line, method.end_line)
        lines = coverage.of_method(row.path, row.name, method.name, *span)
        found += untested((row.name, method.name, row.path, *span), expected, lines)
    return most_fixes_first(found)


def untested(
    place: tuple[str, str, str, int, int], expected_fixes: float, lines: Lines
) -> Iterator[UntestedMethod]:
    """Yield the row for a method, if it has uncovered lines."""
    if lines.missed:
        share = lines.share or 0.0
        expected, uncovered = (round(expected_fixes * part, DIGITS) for part in (1, 1 - share))
        yield UntestedMethod(*place, expected, share, uncovered, lines.missed)


def most_fixes_first(methods: Iterable[UntestedMethod]) -> list[UntestedMethod]:
    """Return the methods in the order in which to test them."""
    return sorted(methods, key=lambda method: -method.uncovered_fixes)
