"""How hard to look at a change: its risk, beside that of the repository's latest of its kind."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from metrix.changes.advice import Comparison, Level, Outcome, TrackRecord
from metrix.changes.commit_risk import commit_inputs
from metrix.changes.outcomes import followed_by_fix
from metrix.changes.precedents import FEWEST, Precedents
from metrix.features.columns import Column, quantile
from metrix.features.just_in_time import ChangeFeatures
from metrix.learn.plain import Predictor
from metrix.wording import counted

_LIGHT_SHARE = 0.25
_CAREFUL_SHARE = 0.18
_CLEAR_DIFFERENCE = 1.25  # a factor on the median's odds: changes that are all alike are normal
# In lines of production code written. These hold whatever is usual in the repository.
_ALWAYS_LIGHT = 2
_NEVER_CAREFUL = 10
_NEVER_LIGHT = 200
_ALWAYS_CAREFUL = 1000
# With nothing to compare with, these stand for the two shares.
_USUALLY_LIGHT = 5
_USUALLY_CAREFUL = 100

_HORIZONS_DAYS = (90, 30)  # the second serves a young repository
_FEWEST_IN_RECORD = 20
_UNUSUAL = 0.8  # a quantile


class Review(NamedTuple):
    """A level, and the grounds for it."""

    level: Level
    reasons: list[str]
    comparison: Comparison | None = None


class _Scale(NamedTuple):
    """The odds at which the levels part."""

    light: float
    careful: float

    @classmethod
    def of(cls, odds: Column) -> "_Scale":
        light, usual, careful = (quantile(odds, q) for q in (_LIGHT_SHARE, 0.5, 1 - _CAREFUL_SHARE))
        return cls(min(light, usual / _CLEAR_DIFFERENCE), max(careful, usual * _CLEAR_DIFFERENCE))

    def level(self, odds: float, lines: float) -> Level:
        if lines >= _ALWAYS_CAREFUL or (odds >= self.careful and lines > _NEVER_CAREFUL):
            return "careful"
        if lines <= _ALWAYS_LIGHT or (odds <= self.light and lines < _NEVER_LIGHT):
            return "light"
        return "normal"


def review_of(
    change: ChangeFeatures, precedents: Precedents | None, predictor: Predictor | None
) -> Review:
    """Return a change's level. Without precedents or a predictor, its size stands for its risk."""
    latest = precedents.latest() if precedents else []
    if precedents is None or len(latest) < FEWEST:
        lines = change.lines_added
        return Review(_Scale(_USUALLY_LIGHT, _USUALLY_CAREFUL).level(lines, lines), [_size(change)])
    others = precedents.features(latest)
    odds = _odds([change, *others], predictor)
    scale, safer = _Scale.of(odds[1:]), round(float((odds[1:] < odds[0]).mean()), 4)
    level = scale.level(odds[0], change.lines_added)
    record = _track_record(precedents, scale, predictor)
    comparison = Comparison(precedents.kind, precedents.commits, len(others), safer, record)
    reasons = [_size(change)] if level == "light" else _reasons(change, others)
    return Review(level, reasons, comparison)


def _odds(changes: Sequence[ChangeFeatures], predictor: Predictor | None) -> Column:
    if predictor is None:
        return np.array([change.lines_added for change in changes])
    risk = predictor.predict(commit_inputs(changes)).clip(max=1 - 1e-9)
    odds: Column = np.round(risk / (1 - risk), 6)  # so that equal changes are equal
    return odds


def _track_record(
    precedents: Precedents, scale: _Scale, predictor: Predictor | None
) -> TrackRecord | None:
    if precedents.timeline.verdicts.scarce:
        return None
    for days in _HORIZONS_DAYS:
        if len(old := precedents.latest(days)) >= _FEWEST_IN_RECORD:
            features = precedents.features(old)
            lines = (each.lines_added for each in features)
            levels = np.array(list(map(scale.level, _odds(features, predictor).tolist(), lines)))
            fixed = followed_by_fix(precedents.timeline, old, days)
            groups = (fixed[levels == level] for level in ("light", "normal", "careful"))
            return TrackRecord(days, *(Outcome(len(group), int(group.sum())) for group in groups))
    return None


def _size(change: ChangeFeatures) -> str:
    added, deleted, files = map(int, (change.lines_added, change.lines_deleted, change.files))
    if not files:
        return "edits no production code"
    if not added:
        return f"only deletes {counted(deleted, 'line')} in {counted(files, 'file')}"
    return f"writes {counted(added, 'line')} in {counted(files, 'file')}"


def _reasons(change: ChangeFeatures, others: Sequence[ChangeFeatures]) -> list[str]:
    """Return its size, and which of the other things that the model reads stand out."""
    usual = sorted(int(each.lines_added) for each in others)[len(others) // 2]
    high = ChangeFeatures(*(quantile(column, _UNUSUAL) for column in np.array(others).T))
    reasons = [f"{_size(change)} (the median here is {counted(usual, 'line')})"]
    if change.packages > max(high.packages, 2):
        reasons.append(f"spreads over {change.packages:,.0f} packages")
    if change.file_fixes > max(high.file_fixes, 1):
        reasons.append("edits files that were often fixed lately")
    elif change.file_edits > max(high.file_edits, 2):
        reasons.append("edits files that changed often lately")
    return reasons
