"""Learn which changed lines later need a fix."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from metrix.changes.inputs import FIXES_INPUTS, MARKS_INPUTS, RISING, line_inputs
from metrix.features.columns import Column
from metrix.learn.additive import AdditivePoisson
from metrix.learn.export import export
from metrix.learn.plain import Predictor
from metrix.runtime.workers import Runtime
from metrix.scoring.model import ChangeParts, Model, Source
from metrix.training.change_examples import LabelledChange, recent_changes
from metrix.training.corpus import Repository

FEWEST_FIXES = 200
_NAME = "the scores of changed lines"
_CLEAN_LINES = 2000
_RIDGE = 2.0


class _Sample(NamedTuple):
    """All fixed lines of one change, and some of the others, each standing for `weights` lines."""

    source: Source
    inputs: dict[str, Column]
    fixes: Column
    weights: Column


def add_change_parts(model: Model, repositories: Sequence[Repository], runtime: Runtime) -> None:
    """Teach a model to score changed lines; or else keep the parts that it has, as borrowed."""
    parts = train_change_parts(repositories, model, runtime)
    model.change = parts or model.change_parts()
    model.borrowed = [name for name in model.borrowed if name != _NAME]
    if not parts:
        model.borrowed.append(_NAME)


def train_change_parts(
    repositories: Sequence[Repository], model: Model, runtime: Runtime
) -> ChangeParts | None:
    """Return what these repositories teach, or None if too few fixes were traced to changes.

    `model` tells their fixes, and gives their units' risk.
    """
    samples = [
        _sample(change)
        for repository in repositories
        for change in recent_changes(repository, model, runtime)
    ]
    if sum(sample.fixes.sum() for sample in samples) < FEWEST_FIXES:
        return None
    fixed = [sample for sample in samples if sample.fixes.any()]
    # Lines are marked within one change, so that part sees every change at the same rate.
    rates = [float(sample.fixes.sum() / sample.weights.sum()) for sample in fixed]
    return ChangeParts(
        horizon_days=model.horizon_days,
        corpus=list(dict.fromkeys(sample.source for sample in samples)),
        fixes=_fit(samples, [1.0] * len(samples), FIXES_INPUTS, RISING),
        marks=_fit(fixed, rates, MARKS_INPUTS, ()),
    )


def _sample(change: LabelledChange) -> _Sample:
    fixes = change.fixes
    chance = np.where(fixes > 0, 1, min(_CLEAN_LINES / len(fixes), 1))
    rows = np.random.default_rng(0).random(len(fixes)) < chance
    inputs = line_inputs(change.scores, change.diff)
    return _Sample(
        change.source, {name: inputs[name][rows] for name in inputs}, fixes[rows], 1 / chance[rows]
    )


def _fit(
    samples: Sequence[_Sample],
    exposures: list[float],
    names: Sequence[str],
    rising: Collection[str],
) -> Predictor:
    """Fit fixes per exposure. An input that should be `rising` and is found to fall is left out."""
    sizes = [len(sample.fixes) for sample in samples]
    exposure, fixes = np.repeat(exposures, sizes), np.concatenate([s.fixes for s in samples])
    weights = np.concatenate([s.weights for s in samples]) * np.repeat(_shares(samples), sizes)
    rates, weights = fixes / exposure, weights * exposure
    ridge = _RIDGE * np.average(rates, weights=weights) / fixes.sum()
    inputs = {name: np.concatenate([each.inputs[name] for each in samples]) for name in names}
    while True:
        learner = AdditivePoisson(knots=2, ridge=ridge)
        learner.fit(np.column_stack([*inputs.values()]), rates, weights)
        curves = zip(list(inputs), learner.curves_.values, strict=True)
        falling = [name for name, curve in curves if name in rising and curve[-1] < curve[0]]
        if not falling:
            return export(learner, list(inputs))
        inputs = {name: inputs[name] for name in inputs if name not in falling}


def _shares(samples: Sequence[_Sample]) -> list[float]:
    """A repository weighs as much as the root of its fixes, so that none drowns the rest."""
    fixes: Counter[Source] = Counter()
    for sample in samples:
        fixes[sample.source] += round(sample.fixes.sum())
    return [(fixes[sample.source] + 10) ** -0.5 for sample in samples]
