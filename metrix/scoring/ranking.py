"""Scores as rows for people and programs, riskiest first."""

from collections.abc import Iterable
from functools import cache

import msgspec
import numpy as np

from metrix.coverage.summary import CoverageSummary
from metrix.errors import MetrixError
from metrix.metrics.rows import Numbers, Problem
from metrix.repo.owners import read_owners
from metrix.repo.snapshot import Snapshot
from metrix.scoring.forecast import Forecast
from metrix.scoring.predictions import DIGITS
from metrix.scoring.reasons import Reasons
from metrix.scoring.scorer import Scores

BANDS = ("high", "medium", "low")
HIGH_RISK = 0.5
MEDIUM_RISK = 0.2


class _WithCoverage(msgspec.Struct, gc=False, kw_only=True):
    coverage: float | msgspec.UnsetType | None = msgspec.UNSET
    """The share of its lines that tests run. None if the reports lack it; unset without any."""


class _WithOwners(_WithCoverage, kw_only=True):
    owners: list[str] = []


class RankedMethod(_WithCoverage):
    """A method with its share of its class's expected fixes."""

    name: str
    start_line: int
    end_line: int
    loc: int
    expected_fixes: float


class RankedClass(_WithOwners):
    """A class with its scores. Its methods come in order of expected fixes."""

    name: str
    path: str
    start_line: int
    end_line: int
    risk: float
    band: str
    expected_fixes: float
    change_risk: float
    reasons: list[str]
    metrics: Numbers
    methods: list[RankedMethod]


class Summary(msgspec.Struct):
    """What was read, and what was not."""

    classes: int
    bands: dict[str, int]
    horizon_days: int
    left_out: dict[str, int]
    other_languages: dict[str, int]
    commits: int = 0
    fix_commits: int = 0
    linked_commits: int = 0
    """Commits on which a tracker export decided."""
    fixes_are_scarce: bool = False
    renames_skipped: int = 0
    """Commits in which git could not compare all added and deleted files."""


class Ranking(msgspec.Struct, kw_only=True):
    """The result of a scan."""

    schema: int = 1
    revision: str | None
    history: str
    summary: Summary
    forecast: Forecast
    classes: list[RankedClass]
    problems: list[Problem]
    coverage: CoverageSummary | msgspec.UnsetType = msgspec.UNSET


def band(risk: float) -> str:
    """Return "high" where a fix is more likely than not, and "low" below one chance in five."""
    return "high" if risk >= HIGH_RISK else "medium" if risk >= MEDIUM_RISK else "low"


def rank(
    scores: Scores, top: int | None = None, *, methods: bool = True, among: list[int] | None = None
) -> Ranking:
    """Return the classes in focus, or those `among` them, riskiest first."""
    focus = np.array(scores.in_focus() if among is None else among, np.intp)
    order = focus[np.argsort(-scores.risk[focus].round(DIGITS), kind="stable")]
    in_focus = scores.snapshot.project.in_focus
    return Ranking(
        revision=scores.snapshot.revision,
        history=scores.history,
        summary=_summary(scores, scores.risk[focus].round(DIGITS).tolist()),
        forecast=scores.forecast(float(scores.expected_fixes[focus].sum())),
        classes=ranked_classes(scores, order[:top].tolist(), methods=methods),
        problems=[problem for problem in scores.measurement.problems if in_focus(problem.path)],
    )


def ranked_classes(
    scores: Scores, indexes: Iterable[int], *, methods: bool = True
) -> list[RankedClass]:
    """Return the rows of these classes of `scores.measurement`, in this order."""
    classes = scores.measurement.classes
    if not classes:
        return []
    reasons = Reasons(scores)
    columns = np.column_stack([scores.risk, scores.expected_fixes, scores.maintainability_risk])
    values = columns.round(DIGITS)
    method_fixes = scores.method_fixes.round(DIGITS).tolist() if methods else []
    ranked = []
    for at in indexes:
        row, (risk, expected, change) = classes[at], values[at].tolist()
        units = scores.context.methods.of_class(at)
        shares = zip(row.methods, method_fixes[units.start : units.stop], strict=False)
        own = [RankedMethod(m.name, m.start_line, m.end_line, m.loc, share) for m, share in shares]
        own.sort(key=lambda method: -method.expected_fixes)
        place = row.name, row.path, row.start_line, row.end_line
        why = reasons.of(at)
        ranked.append(
            RankedClass(*place, risk, band(risk), expected, change, why, row.metrics, own)
        )
    return ranked


def add_owners(rows: Iterable[RankedClass], snapshot: Snapshot) -> list[str]:
    """Fill in the owners of these classes. Return a note if CODEOWNERS cannot be read."""
    try:
        owners = read_owners(snapshot)
    except MetrixError as error:
        return [f"No owners are given: {error}."]
    if owners:
        owners_of = cache(owners.of)
        for row in rows:
            row.owners = owners_of(row.path)
    return []


def _summary(scores: Scores, risks: list[float]) -> Summary:
    snapshot = scores.snapshot
    bands = list(map(band, risks))
    summary = Summary(
        classes=len(risks),
        bands={name: bands.count(name) for name in BANDS},
        horizon_days=scores.model.horizon_days,
        left_out=snapshot.count_left_out(scores.measurement.generated),
        other_languages=dict(sorted(snapshot.other_languages.items())),
    )
    if scores.timeline:
        past = scores.context.past
        summary.commits = len(scores.commit_ids)
        summary.fix_commits = int(past.verdicts.is_fix.sum())
        summary.linked_commits = past.verdicts.linked
        summary.fixes_are_scarce = past.verdicts.scarce
        summary.renames_skipped = int(past.commits.renames_skipped.sum())
    return summary
