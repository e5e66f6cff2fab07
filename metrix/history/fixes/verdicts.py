"""Weigh commits against each other: the repository's threshold, reverts and copies."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
import numpy as np
from numpy.typing import NDArray

from metrix.history.fixes.rules import WORDING, Reason

_THRESHOLD_RANGE = (0.25, 0.5)
_COMMITS_TO_TRUST = 100  # with this many commits, a repository's own habits count for half
_SCARCE_SHARE = 0.05
_SCARCE_COMMITS = 20


class Assessment(msgspec.Struct, array_like=True, gc=False):
    """What one commit says about itself."""

    reason: int
    """A `Reason`."""
    score: float
    """Log-odds where the classifier speaks; otherwise 1 for a fix and 0 for none."""
    ticketed: bool = False
    by_merge: bool = False
    """The message that decided is that of the merge."""
    detail: str = ""
    reverts: str = ""
    picked_from: str = ""
    origin: int = 0
    """Equal for a commit and its cherry-picks, which keep author, date, subject and files."""
    time: int = 0
    content: int = 0
    """Equal for commits that turn the same file versions into the same new ones."""


@dataclass(frozen=True)
class Verdicts:
    """Which commits are bug fixes, in the order in which they were given."""

    is_fix: NDArray[np.bool_]
    probability: NDArray[np.float64]
    """A soft label; 0 or 1 where a rule or the tracker decides."""
    threshold: float
    scarce: bool
    """The messages reveal too few fixes to be believed."""
    linked: int
    """How many commits the tracker decided."""
    reasons: NDArray[np.int64]
    assessments: Sequence[Assessment]

    def why(self, index: int) -> str:
        """Say in a few words what decided about one commit."""
        reason, assessment = Reason(self.reasons[index]), self.assessments[index]
        words = WORDING[reason]
        if reason is Reason.CLASSIFIER:
            words += f": {self.probability[index]:.2f} against {self.threshold:.2f}"
        elif reason is Reason.TRACKER:
            words += f": {assessment.detail}"
        elif reason in (Reason.REVERTED, Reason.COPY):
            return words
        return words + ", by the message of its merge" * assessment.by_merge


def decide(ids: Sequence[str], assessments: Sequence[Assessment], ticket_weight: float) -> Verdicts:
    """Return the verdicts on commits that are given oldest first."""
    reasons = np.array([each.reason for each in assessments], dtype=np.int64)
    probability = np.array([each.score for each in assessments], dtype=np.float64)
    ticketed = np.array([each.ticketed for each in assessments], dtype=np.float64)
    guessed = (reasons == Reason.CLASSIFIER) | (reasons == Reason.SILENT)
    odds = probability[guessed] + ticket_weight * ticket_contrast(ticketed[guessed])
    probability[guessed] = 0.5 + 0.5 * np.tanh(odds / 2)
    threshold = _threshold(probability[guessed])
    is_fix = (probability >= threshold) & (reasons != Reason.SILENT)
    edits = np.count_nonzero(reasons != Reason.NO_CODE)
    scarce = edits >= _SCARCE_COMMITS and is_fix.sum() < _SCARCE_SHARE * edits
    linked = np.count_nonzero(reasons == Reason.TRACKER)
    for index, reason in _withdrawn(ids, assessments, np.flatnonzero(is_fix).tolist()).items():
        is_fix[index], probability[index], reasons[index] = False, 0.0, reason
    return Verdicts(is_fix, probability, threshold, bool(scarce), int(linked), reasons, assessments)


def ticket_contrast(ticketed: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return how far naming a ticket sets each commit apart. Where all or none do, it does not."""
    count = len(ticketed)
    return (ticketed - float(ticketed.sum()) / max(count, 1)) * count / (count + _COMMITS_TO_TRUST)


def _threshold(probability: NDArray[np.float64]) -> float:
    """Return the cut at which the expected F1 is highest, or near 0.5 for a short history."""
    if not len(probability):
        return _THRESHOLD_RANGE[1]
    ranked = np.sort(probability)[::-1]
    expected_f1 = np.cumsum(ranked) / (np.arange(1, len(ranked) + 1) + ranked.sum())
    best = float(np.clip(ranked[expected_f1.argmax()], *_THRESHOLD_RANGE))
    trust = len(ranked) / (len(ranked) + _COMMITS_TO_TRUST)
    return trust * best + (1 - trust) * _THRESHOLD_RANGE[1]


def _withdrawn(
    ids: Sequence[str], assessments: Sequence[Assessment], fixes: list[int]
) -> dict[int, Reason]:
    """Return the fixes that do not count, because they were undone or are counted already."""
    undone = {each.reverts for each in assessments if each.reverts}
    withdrawn = {}
    counted_ids: set[str] = set()
    by_origin: dict[int, Assessment] = {}
    for index in fixes:
        fix, commit = assessments[index], ids[index]
        if fix.reason == Reason.LISTED:
            continue
        if commit in undone:
            withdrawn[index] = Reason.REVERTED
            continue
        twin = by_origin.setdefault(fix.origin, fix)
        copied = twin is not fix and (twin.time != fix.time or twin.content == fix.content)
        if copied or commit in counted_ids or fix.picked_from in counted_ids:
            withdrawn[index] = Reason.COPY
        counted_ids.add(commit)
        if fix.picked_from:
            counted_ids.add(fix.picked_from)
    return withdrawn
