"""What the report says to review."""

from metrix.changes.advice import Reading
from metrix.changes.forecast import EditedUnit
from metrix.changes.plan import change_plan, change_stops
from metrix.release.change import JudgedChange
from metrix.scoring.plan import Budget, Plan, Stop, review_plan
from metrix.scoring.scorer import Scores

_USUAL_BUDGET = Budget(0.1, is_share=True)
_NO_BUDGET = Budget(10**12, is_share=False)
_LEAST_USUAL_LINES = 400  # about an hour's review


def plan_within(scores: Scores, change: JudgedChange | None, budget: Budget | None) -> Plan:
    """Plan a review of the change, or of all the code if there is none."""
    if change is None:
        return review_plan(scores, budget or _USUAL_BUDGET)
    usual = max(_USUAL_BUDGET.lines_of(change.forecast.lines), _LEAST_USUAL_LINES)
    return change_plan(change.forecast, budget or Budget(usual, is_share=False))


def all_stops(scores: Scores, change: JudgedChange | None) -> list[Stop]:
    """Return the stops of that plan without a budget."""
    return change_stops(change.forecast) if change else review_plan(scores, _NO_BUDGET).items


def units_to_read(change: JudgedChange, plan: Plan) -> list[EditedUnit]:
    """Return the units to read first, and then the others of the plan."""
    units = {(unit.path, unit.start_line, unit.method): unit for unit in change.forecast.units}
    stops: list[Reading | Stop] = [*change.read_first, *plan.items]
    return [units[at] for at in dict.fromkeys((s.path, s.start_line, s.method) for s in stops)]
