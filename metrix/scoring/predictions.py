"""Turn a snapshot's inputs into risks and expected fixes."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from metrix.features.catalog import Inputs
from metrix.features.columns import Column, Indexes
from metrix.learn.plain import logit
from metrix.scoring.calibration import Scored, part_scores, with_mean_count, with_mean_probability
from metrix.scoring.forecast import FixCount, Forecast, fix_count
from metrix.scoring.model import Model, Part

DIGITS = 6
"""The decimals to which scores are given."""
_YOUNG_TRUST = (0.2, 0.5)
"""Up to the first trust no class scores below its static score. By the second that floor is gone.
A history with 20 commits reaches them after about 8 and 55 days."""


class Predictions:
    """A model's results for one snapshot's inputs. Each is worked out when first asked for."""

    def __init__(self, model: Model, inputs: Inputs, trust: float) -> None:
        """`trust` is 0 without history, and near 1 where that is long enough to show a pace."""
        self.inputs, self._static = inputs, model.static
        self.parts = model.with_history if trust else model.static
        self._own_share = min(trust / model.full_trust, 1)
        self._youth = float(np.interp(trust, _YOUNG_TRUST, (1, 0))) if trust else 0
        self._without_history = Predictions(model, inputs, 0) if self._youth else None

    @cached_property
    def scored(self) -> Scored:
        """The log-odds behind the risk, and each input's share in them."""
        return self._score(self.parts.risk)

    @cached_property
    def risk(self) -> Column:
        """Each class's chance that a bug fix edits it within the horizon."""
        return self._floored("risk", self._calibrated("risk", with_mean_probability))

    @cached_property
    def lift_for_youth(self) -> Column | None:
        """What the floor under a young history adds to each class's log-odds, if there is one."""
        if self._without_history is None:
            return None
        return logit(self.risk) - logit(self._calibrated("risk", with_mean_probability))

    @cached_property
    def expected_fixes(self) -> Column:
        """Each class's expected number of fixes, which cannot be less than its risk."""
        counts = self._calibrated("expected_fixes", with_mean_count)
        return np.maximum(self._floored("expected_fixes", counts), self.risk)

    @cached_property
    def maintainability_risk(self) -> Column:
        """Each class's chance of more change than the average class sees."""
        return self._calibrated("maintainability_risk", with_mean_probability)

    def forecast(self, expected: float) -> Forecast:
        """Put a range around the fixes that are `expected` in all of the code, or in a part."""
        return self.fix_count(expected).forecast()

    def fix_count(self, expected: float) -> FixCount:
        """Return the distribution behind that range."""
        parts = self.parts if self._own_share >= 0.5 else self._static
        return fix_count(parts.spread, expected, float(self.expected_fixes.sum()))

    def spread_over_methods(self, class_of_method: Indexes, among: Indexes | None = None) -> Column:
        """Return each method's part of its class's expected fixes.

        What is left falls on fields, initialisers and methods that are yet to be written. With
        `among`, only the methods of those classes are worked out, and the others get 0.
        """
        if not len(class_of_method):
            return np.zeros(0)
        predictor, share = self.parts.method_share, np.zeros(len(class_of_method))
        rows = slice(None) if among is None else np.isin(class_of_method, among, kind="table")
        inputs = self.inputs(predictor.columns)
        share[rows] = predictor.predict({name: each[rows] for name, each in inputs.items()})
        whole = np.maximum(np.bincount(class_of_method, share, len(self.risk)), 1)
        spread: Column = share * (self.expected_fixes / whole)[class_of_method]
        return spread

    def _floored(self, name: str, own: Column) -> Column:
        """A history that has only just begun shows no fixes, but that is no sign of safety."""
        if self._without_history is None:
            return own
        floored: Column = own + self._youth * (getattr(self._without_history, name) - own).clip(0)
        return floored

    def _score(self, part: Part) -> Scored:
        return part_scores(part, self.inputs(part.predictor.columns))

    def _calibrated(self, name: str, with_mean: Callable[[Column, float], Column]) -> Column:
        if not len(self.inputs(["loc"])["loc"]):
            return np.zeros(0)
        own, usual = getattr(self.parts, name), getattr(self._static, name)
        means = [float(p.rate.predict(self.inputs(p.rate.columns))[0]) for p in (own, usual)]
        mean = self._own_share * means[0] + (1 - self._own_share) * means[1]
        return with_mean((self.scored if name == "risk" else self._score(own)).score, mean)
