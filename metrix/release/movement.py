"""How each class has moved since the baseline."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from metrix.changes.diff import Diff
from metrix.changes.predecessors import Predecessors, class_name
from metrix.learn.plain import logit, sigmoid
from metrix.release.scores import ClassScores

_SURE = 1e-6  # log-odds need a risk that is neither 0 nor 1


class Movement(NamedTuple):
    """A class now, and where the change starts if it existed there."""

    now: ClassScores
    then: ClassScores | None
    is_new: bool = False
    is_changed: bool = False
    """It is new or edited."""


def movements(
    now: Mapping[int, ClassScores], then: Sequence[ClassScores], diff: Diff
) -> list[Movement]:
    """Follow each class of `now` back to `then`. It is keyed by its index in the snapshot."""
    predecessors = Predecessors(diff.changes)
    earlier, found = {class_name(each): each for each in then}, []
    for at, each in now.items():
        old_name = predecessors.of(class_name(each)).name
        old = earlier.get(old_name) if old_name else None
        is_new = old is None and class_name(each) not in diff.backported
        found.append(Movement(each, old, is_new, is_new or at in diff.edited))
    return found


def own_moves(moves: Sequence[Movement]) -> list[float]:
    """Return how far each class's risk has risen, less the part that unchanged classes share.

    Every risk follows the project's pace, so all seem to rise after a baseline on a quiet branch.
    """
    before = np.array([(move.then or move.now).risk for move in moves]).clip(_SURE, 1 - _SURE)
    now = np.array([move.now.risk for move in moves]).clip(_SURE, 1 - _SURE)
    unchanged = np.array([bool(move.then) and not move.is_changed for move in moves], np.bool_)
    drift = np.median((logit(now) - logit(before))[unchanged]) if unchanged.any() else 0
    whole, beyond_drift = now - before, now - sigmoid(logit(before) + drift)
    own: list[float] = beyond_drift.clip(np.minimum(whole, 0), np.maximum(whole, 0)).tolist()
    return own


def removed(
    then: Sequence[ClassScores], moves: Sequence[Movement], diff: Diff
) -> list[ClassScores]:
    """Return the classes of the baseline that nothing continues, riskiest first."""
    continued = {move.then for move in moves}
    gone = [
        each for each in then if each not in continued and class_name(each) not in diff.backported
    ]
    return sorted(gone, key=lambda each: -each.risk)
