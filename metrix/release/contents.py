"""Everything that the report shows, in any format."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from metrix.actions.action import Action
from metrix.evaluation.backtest import Backtest
from metrix.release.baseline import Baseline
from metrix.release.change import JudgedChange
from metrix.release.groups import Group
from metrix.release.passages import Passage
from metrix.release.questions import TracedChange
from metrix.release.scores import ClassScores, Totals
from metrix.repo.remote import Forge
from metrix.scoring.past import PastFix
from metrix.scoring.plan import Plan, Stop
from metrix.scoring.ranking import RankedClass, Ranking

NOTABLE_MOVE = 0.1
"""A class is riskier or safer when its risk has moved this far."""


@dataclass(frozen=True)
class Entry:
    """One class."""

    ranked: RankedClass
    package: str
    module: str
    owners: list[str]
    risk_before: float | None
    move: float
    """How far its risk has risen since the baseline, beyond the drift of unchanged classes."""
    is_new: bool
    is_changed: bool
    is_tested: bool
    """Tests run some of it; or, where no report says, a test names a class of its file."""
    actions: list[Action]
    fixes: list[PastFix]
    units: list[str]
    """The names of all its methods and other units."""

    @property
    def short_name(self) -> str:
        """Its name without the package."""
        return self.ranked.name.removeprefix(f"{self.package}.")


class Point(NamedTuple):
    """One release in a trend."""

    name: str
    date: str
    totals: Totals
    qualities: dict[str, float]
    is_baseline: bool


@dataclass(frozen=True)
class Contents:
    """One release beside its baseline. Without a baseline, there is no change and no trend."""

    project: str
    name: str
    date: str
    forge: Forge | None
    uncommitted: frozenset[str]
    """The files that the forge lacks, or has with other lines."""
    baseline: Baseline | None
    change: JudgedChange | None
    now: Totals
    then: Totals | None
    ranking: Ranking
    history_gap: str
    recent_fixes: int
    """Fix commits in the last year."""
    entries: list[Entry]
    """Riskiest first."""
    removed: list[ClassScores]
    """As they were at the baseline, riskiest first."""
    plan: Plan
    """Of the changed code; without a baseline, of all."""
    all_stops: list[Stop]
    """The plan without a budget, from which the page cuts one of any size."""
    passages: list[Passage]
    """The code to read first, and then the rest of the plan's. Empty unless it was asked for."""
    modules: list[Group]
    teams: list[Group]
    trend: list[Point]
    past_forecasts: list[TracedChange]
    backtest: Backtest | str
    """Or why there is none."""
    notes: Sequence[str] = ()
    """What the ranking does not tell about the input, such as a tracker's warnings."""

    @cached_property
    def short_names(self) -> dict[str, str]:
        """Each class's name without its package, by its full name."""
        return {entry.ranked.name: entry.short_name for entry in self.entries}

    @cached_property
    def unit_names(self) -> dict[tuple[str, str], list[str]]:
        """The units of each class, by its path and its full name."""
        return {(entry.ranked.path, entry.ranked.name): entry.units for entry in self.entries}

    @property
    def changed(self) -> list[Entry]:
        """The classes that are new or edited since the baseline."""
        return [entry for entry in self.entries if entry.is_changed]

    @property
    def new(self) -> list[Entry]:
        """The classes that the baseline did not have."""
        return [entry for entry in self.entries if entry.is_new]

    @property
    def riskier(self) -> list[Entry]:
        """The changed classes whose risk has risen notably, furthest first."""
        return sorted((e for e in self.changed if e.move >= NOTABLE_MOVE), key=lambda e: -e.move)

    @property
    def safer(self) -> list[Entry]:
        """The changed classes whose risk has fallen notably, furthest first."""
        return sorted((e for e in self.changed if e.move <= -NOTABLE_MOVE), key=lambda e: e.move)

    @property
    def untested(self) -> list[Entry]:
        """The changed classes of medium or high risk that no test runs or names."""
        return [e for e in self.changed if e.ranked.band != "low" and not e.is_tested]

    @property
    def visits(self) -> list[list[Stop]]:
        """The plan's stops by class. Classes, and the stops in each, have most fixes first."""
        by_class: dict[tuple[str, str], list[Stop]] = {}
        for stop in sorted(self.plan.items, key=lambda stop: -stop.expected_fixes):
            by_class.setdefault((stop.path, stop.name), []).append(stop)
        return sorted(by_class.values(), key=lambda stops: -sum(s.expected_fixes for s in stops))
