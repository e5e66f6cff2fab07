"""What a reviewer is told of a change. A check without Java loads this, so it needs no NumPy."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from metrix.actions.action import Action

Level = Literal["light", "normal", "careful"]
Kind = Literal["commits", "pull requests", "runs"]


class Reading(Struct):
    """An edited method, or another unit. Its lines are those after the change."""

    name: str
    """Its class's."""
    method: str
    path: str
    start_line: int
    end_line: int
    marks: list[int]
    """The few changed lines that a fix is likeliest to repair, likeliest first."""
    reasons: list[str]
    changed_lines: int
    expected_fixes: float
    """In the changed code alone."""
    deletions: list[int] = []
    """The lines beside which code was deleted, and none written."""
    flagged: bool = False
    """It undoes a fix, or adds to code that has crept over a limit."""
    undoes_fix: bool = False
    uncovered_lines: list[int] | UnsetType | None = UNSET
    """Its changed lines that no test runs. None if the reports lack it; unset without any."""
    actions: list[Action] | UnsetType = UNSET
    """Only the report has them."""


class Outcome(Struct):
    """What came of the earlier changes of one level."""

    changes: int
    fixed: int
    """Those of which a bug fix edited a method within the horizon."""


class TrackRecord(Struct):
    """What came of the latest changes that are at least `horizon_days` old."""

    horizon_days: int
    light: Outcome
    normal: Outcome
    careful: Outcome


class Comparison(Struct):
    """A change beside the repository's latest changes of its kind."""

    kind: Kind
    commits: int
    """The change's own, and so the length of a run."""
    changes: int
    safer: float
    """The share of them whose risk was lower."""
    track_record: TrackRecord | None
    """None where the history is too short, or its messages reveal too few fixes."""
