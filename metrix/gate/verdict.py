"""What the gate answers."""

from msgspec import UNSET, Struct, UnsetType

from metrix.actions.action import Action
from metrix.changes.advice import Comparison, Level, Reading
from metrix.changes.figures import Figures
from metrix.coverage.summary import ChangeCoverage


class TouchedClass(Struct):
    """A class whose code the change edits or moves. A new one has no `before`."""

    name: str
    package: str
    path: str
    start_line: int
    before: Figures | None
    after: Figures | None


class Finding(Struct, omit_defaults=True):
    """Something that the change makes clearly worse. `line` is one that the change wrote."""

    rule: str
    name: str
    path: str
    line: int
    message: str
    method: str | None = None
    exemption: str | None = None
    """The reason why it does not count."""
    actions: list[Action] = []


class Verdict(Struct, kw_only=True):
    """The result of a check. It fails when there are findings."""

    schema: int = 1
    review: Level | None = None
    """How hard to look; None with nothing to judge. No advice ever fails the check."""
    review_reasons: list[str] = []
    comparison: Comparison | None = None
    """None where there are too few earlier changes."""
    read_first: list[Reading] = []
    coverage: ChangeCoverage | UnsetType = UNSET
    base: str | None
    """None before the first commit."""
    revision: str | None
    """None for the index and the working tree."""
    risk: float | None = 0.0
    """None when the model has no part for changes."""
    classes: list[TouchedClass] = []
    comments_only: bool = False
    """The files of some classes differ, but only in comments, imports or layout."""
    findings: list[Finding] = []
    exempted: list[Finding] = []
    notes: list[str] = []

    @property
    def passed(self) -> bool:
        """Whether there is no finding, other than exempted ones."""
        return not self.findings
