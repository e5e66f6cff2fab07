"""A project's scores at one release, under today's model."""

from typing import NamedTuple

import msgspec

from metrix.metrics.definitions import ratio
from metrix.metrics.groups import project_metrics
from metrix.metrics.rows import Numbers
from metrix.scoring.ranking import HIGH_RISK
from metrix.scoring.scorer import Scores


class Totals(msgspec.Struct):
    """Sums over some classes."""

    classes: int = 0
    lines: int = 0
    high_risk: int = 0
    expected_fixes: float = 0

    @property
    def density(self) -> float:
        """Expected fixes in 1,000 lines."""
        return 1000 * ratio(self.expected_fixes, self.lines)

    def add(self, each: "ClassScores") -> None:
        """Count one more class."""
        self.classes += 1
        self.lines += each.loc
        self.high_risk += each.risk >= HIGH_RISK
        self.expected_fixes += each.expected_fixes


class ClassScores(NamedTuple):
    """What is compared of a class between releases."""

    name: str
    package: str
    path: str
    loc: int
    risk: float
    expected_fixes: float


class Stage(msgspec.Struct):
    """The whole code base at one release."""

    totals: Totals
    design: Numbers


class ReleaseScores(msgspec.Struct):
    """The classes in focus, and their design properties as a whole."""

    classes: list[ClassScores]
    design: Numbers

    def totals(self) -> Totals:
        """Return the sums over all classes."""
        totals = Totals()
        for each in self.classes:
            totals.add(each)
        return totals

    def stage(self) -> Stage:
        """Return what a trend needs of them."""
        return Stage(self.totals(), self.design)


def release_scores(scores: Scores) -> ReleaseScores:
    """Return what is kept of scored classes, in the order of `scores.in_focus()`."""
    focus = scores.in_focus()
    rows = [scores.measurement.classes[at] for at in focus]
    risks, fixes = (v[focus].round(6).tolist() for v in (scores.risk, scores.expected_fixes))
    classes = [
        ClassScores(row.name, row.package, row.path, int(row.metrics["loc"]), risk, expected)
        for row, risk, expected in zip(rows, risks, fixes, strict=True)
    ]
    return ReleaseScores(classes, project_metrics(rows))


def unreadable_files(scores: Scores) -> set[str]:
    """Return the files in focus of which no class could be measured."""
    measured, in_focus = scores.measurement, scores.snapshot.project.in_focus
    troubled = {problem.path for problem in measured.problems if in_focus(problem.path)}
    return troubled - set(measured.classes.paths)
