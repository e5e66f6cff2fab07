"""The few edited methods that carry most of a change's risk, and why to read each."""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate

from msgspec import UNSET

from metrix.changes.advice import Reading
from metrix.changes.diff import Diff
from metrix.changes.evidence import Evidence, Place
from metrix.changes.forecast import DECLARATIONS, ChangeForecast, EditedUnit
from metrix.changes.ranking import MARKS_SHOWN
from metrix.changes.reasons import FLAGS, REASONS, undoes_a_fix
from metrix.changes.rewrites import rewritten_fixes
from metrix.coverage.lines import Coverage
from metrix.errors import MetrixError
from metrix.metrics.rows import ClassRow
from metrix.scoring.scorer import Scorer, Scores

_MOST_OF_THE_RISK = 0.75
_MOST_CANDIDATES = 30
_LEAST_MARK = 0.4  # of the score of a unit's likeliest line


def read_first(
    scorer: Scorer,
    scores: Scores,
    diff: Diff,
    forecast: ChangeForecast,
    limit: int,
    coverage: Coverage | None = None,
    before: Sequence[ClassRow] = (),
) -> list[Reading]:
    """Return at most `limit` units, riskiest first. `scores` are those after the change.

    Undoing a fix may take one line, so such units get up to half the places whatever their risk.
    `before` has the classes of any changed files whose old versions are measured already.
    """
    units = _candidates(forecast.units)
    candidates = units[: max(limit, _MOST_CANDIDATES)]
    evidence = Evidence(scorer, scores, diff, candidates, coverage, before)
    count = min(_holding_most_risk(units), limit)
    rest = evidence.places[count:]
    undoing = [
        place
        for place, rewrites in zip(rest, rewritten_fixes(evidence, rest), strict=True)
        if any(rewrite.is_undone for rewrite in rewrites)
    ][: limit // 2]
    riskiest = evidence.places[: min(count, limit - len(undoing))]
    evidence.places = riskiest + undoing
    return [_reading(evidence, place) for place in evidence.places]


def _candidates(units: list[EditedUnit]) -> list[EditedUnit]:
    """Return the methods, riskiest first. Declarations join them if they hold most of the risk."""
    methods = [unit for unit in units if unit.method != DECLARATIONS]
    share_is_small = 2 * sum(unit.score for unit in methods) < sum(unit.score for unit in units)
    return sorted(units if share_is_small else methods, key=lambda unit: -unit.score)


def _holding_most_risk(units: list[EditedUnit]) -> int:
    totals = [0.0, *accumulate(unit.score for unit in units)]
    return max(bisect_left(totals, _MOST_OF_THE_RISK * totals[-1]), 1)


def _reading(evidence: Evidence, place: Place) -> Reading:
    unit = place.unit
    said = {}
    for reason in REASONS:
        with suppress(MetrixError):  # a partial clone may lack the tests, and advice fails nothing
            if words := reason(evidence, place):
                said[reason] = words
    likeliest = unit.lines[:MARKS_SHOWN]
    return Reading(
        name=unit.name,
        method=unit.method,
        path=unit.path,
        start_line=unit.start_line,
        end_line=unit.end_line,
        marks=[each.line for each in likeliest if each.score >= _LEAST_MARK * likeliest[0].score],
        reasons=list(said.values()),
        changed_lines=len(unit.lines),
        expected_fixes=unit.expected_fixes,
        deletions=unit.deletions,
        flagged=not FLAGS.isdisjoint(said),
        undoes_fix=undoes_a_fix in said,
        uncovered_lines=evidence.uncovered_lines(place) if evidence.coverage else UNSET,
    )
