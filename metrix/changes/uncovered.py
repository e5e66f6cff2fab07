"""The lines that a change wrote and no test runs."""

from collections.abc import Iterable

from msgspec.structs import asdict

from metrix.changes.forecast import DECLARATIONS, ChangeForecast, EditedUnit
from metrix.changes.plan import MarkedStop
from metrix.coverage.lines import Coverage, Lines
from metrix.coverage.summary import ChangeCoverage, Uncovered
from metrix.scoring.plan import Stop
from metrix.scoring.untested import UntestedMethod, most_fixes_first, untested


def written_lines(unit: EditedUnit, coverage: Coverage) -> Lines:
    """Return the coverage of the lines that a change wrote in one unit."""
    lines = coverage.of_method(unit.path, unit.name, unit.method, unit.start_line, unit.end_line)
    return lines.among(line.line for line in unit.lines)


def is_reported(unit: EditedUnit, coverage: Coverage) -> bool:
    """Say whether a fitting report holds all the code that a change wrote in one unit."""
    return coverage.knows(unit.path, unit.name, (line.line for line in unit.lines))


def add_stop_coverage(stops: Iterable[Stop], coverage: Coverage) -> None:
    """Fill in the coverage of a plan's stops: of a change's, that of their changed lines."""
    for stop in stops:
        lines = coverage.of_method(
            stop.path, stop.name, stop.method, stop.start_line, stop.end_line
        )
        stop.coverage = (lines.among(stop.marks) if isinstance(stop, MarkedStop) else lines).share


def untested_changes(forecast: ChangeForecast, coverage: Coverage) -> list[UntestedMethod]:
    """Return the units with uncovered changed lines. Every figure is of changed lines alone."""
    found: list[UntestedMethod] = []
    for unit in forecast.units:
        place = unit.name, unit.method, unit.path, unit.start_line, unit.end_line
        found += untested(place, unit.expected_fixes, written_lines(unit, coverage))
    return most_fixes_first(found)


def change_coverage(forecast: ChangeForecast, coverage: Coverage) -> ChangeCoverage:
    """Return how much of a change the tests run, and which of its lines they do not."""
    untested_units = untested_changes(forecast, coverage)
    methods = (unit for unit in forecast.units if unit.lines and unit.method != DECLARATIONS)
    return ChangeCoverage(
        **asdict(coverage.summary),
        covered_lines=sum(len(written_lines(unit, coverage).covered) for unit in forecast.units),
        uncovered_lines=sum(len(unit.uncovered_lines) for unit in untested_units),
        uncovered=[Uncovered(u.name, u.method, u.path, u.uncovered_lines) for u in untested_units],
        unknown=sorted({u.path for u in methods if not is_reported(u, coverage)}),
    )
