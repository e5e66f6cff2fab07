"""Fit the parts that score classes and methods, on labelled snapshots.

Ranking and rate are learned apart. The ranking parts see every snapshot at the same rate of fixes,
so they learn only which classes stand out; the rate parts learn how busy a year will be.
"""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any

import numpy as np
from scipy.optimize import minimize_scalar

from metrix.datasets.examples import Example
from metrix.features.columns import Column, Indexes
from metrix.learn.additive import AdditivePoisson
from metrix.learn.export import export
from metrix.learn.plain import Predictor
from metrix.learn.snapshots import equal_rate_sample, snapshot_shares
from metrix.scoring.calibration import part_scores, with_mean_count, with_mean_probability
from metrix.scoring.model import Part
from metrix.training.recipe import Recipe

Label = Callable[[Example], Column]

FEWEST_POSITIVES = 30
_HELD_OUT_SHARE = 4  # one snapshot or repository in this many calibrates the slope
_SLOPES = (0.02, 3.0)

FIXES: Label = attrgetter("fixes")
CHANGE: Label = attrgetter("low_maintainability")


def positives(examples: Sequence[Example], label: Label) -> int:
    """Return how many positive rows there are to learn from, each with a negative beside it."""
    return sum(min(map(len, _split(label(example)))) for example in examples)


def fit_probability(
    examples: Sequence[Example], label: Label, inputs: list[str], recipe: Recipe
) -> tuple[Predictor, float]:
    """Fit the recipe's pipeline, and its slope on rows that a second fit did not see."""
    seen, unseen = _held_out(examples)
    slope = 1.0
    if min(positives(seen, label), positives(unseen, label)) >= FEWEST_POSITIVES / 3:
        slope = _slope(fit_pipeline(seen, label, inputs, recipe), unseen, label)
    return fit_pipeline(examples, label, inputs, recipe), slope


def fit_count(examples: Sequence[Example], inputs: list[str]) -> Predictor:
    """Fit the number of fixes, relative to its mean in the snapshot."""
    fixed = [example for example in examples if example.fixes.any()]
    exposures = [np.full(len(each.fixes), each.fixes.mean()) for each in fixed]
    return _fit_poisson(fixed, FIXES, exposures, inputs)


def fit_method_share(examples: Sequence[Example], count: Part, inputs: list[str]) -> Predictor:
    """Fit the share of its class's expected fixes that falls on a method."""
    fixed = [example for example in examples if example.method_fixes.any()]
    exposures = []
    for example in fixed:
        score = part_scores(count, example.inputs(count.predictor.columns)).score
        exposures.append(with_mean_count(score, example.fixes.mean())[example.class_of_method])
    return _fit_poisson(fixed, attrgetter("method_fixes"), exposures, inputs)


def fit_rate(examples: Sequence[Example], label: Label, inputs: list[str]) -> Predictor:
    """Fit a snapshot's mean label. With few snapshots, this stays near their overall mean."""
    known = [example for example in examples if not np.isnan(label(example)).all()]
    means = np.array([np.nanmean(label(example)) for example in known])
    learner = AdditivePoisson(knots=2, ridge=0.3 * means.mean() / len(known))
    return export(learner.fit(np.vstack([_table(e, inputs) for e in known]), means), inputs)


def fit_pipeline(
    examples: Sequence[Example], label: Label, inputs: list[str], recipe: Recipe
) -> Predictor:
    """Fit the recipe's pipeline on a sample in which every snapshot has the same rate."""
    labels = list(map(label, examples))
    samples = equal_rate_sample(labels, [each.repository for each in examples], recipe.seed)
    table = np.vstack([_table(e, inputs)[rows] for e, rows in zip(examples, samples, strict=True)])
    y = np.concatenate([each[rows] > 0 for each, rows in zip(labels, samples, strict=True)])
    return export(recipe.pipeline().fit(table, y.astype(int)), inputs)


def _fit_poisson(
    examples: Sequence[Example], label: Label, exposures: list[Column], inputs: list[str]
) -> Predictor:
    """Fit counts per exposure. Most rows are 0, so a sample of those stands in for the rest."""
    random = np.random.default_rng(0)
    tables, rates, weights = [], [], []
    shares = snapshot_shares(list(map(label, examples)), [each.repository for each in examples])
    for example, exposure, share in zip(examples, exposures, shares, strict=True):
        counts = label(example)
        chance = np.where(
            counts > 0, 1, np.minimum(4 * np.mean(counts > 0) * _relative(exposure), 1)
        )
        rows = np.flatnonzero(random.random(len(counts)) < chance)
        tables.append(_table(example, inputs)[rows])
        rates.append(counts[rows] / exposure[rows])
        weights.append(share * exposure[rows] / chance[rows] * np.mean(counts > 0) / counts.mean())
    rate, weight = np.concatenate(rates), np.concatenate(weights)
    strength = np.average(rate, weights=weight) * max(1, 30_000 / len(rate))
    learner = AdditivePoisson(knots=5, ridge=4e-4 * strength, smoothing=4e-2 * strength)
    return export(learner.fit(np.vstack(tables), rate, weight), inputs)


def _slope(predictor: Predictor, examples: Sequence[Example], label: Label) -> float:
    """Return the factor on the log-odds that fits best, given each snapshot's true rate."""
    rounds = []
    for example in examples:
        up, down = _split(label(example))
        if len(up) and len(down):
            score = part_scores(Part(predictor, predictor), example.inputs(predictor.columns)).score
            rounds.append((score[np.concatenate([up, down])], len(up)))

    def loss(slope: float) -> float:
        total = 0.0
        for score, count in rounds:
            risk = with_mean_probability(slope * score, count / len(score)).clip(1e-9, 1 - 1e-9)
            total -= np.log(risk[:count]).sum() + np.log1p(-risk[count:]).sum()
        return total

    best: Any = minimize_scalar(loss, bounds=_SLOPES, options={"xatol": 0.005})
    return round(float(best.x), 2)


def _held_out(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Set aside some repositories; or, where they are few, the last snapshots."""
    names = sorted({example.repository for example in examples})
    if len(names) >= _HELD_OUT_SHARE:
        aside = [example.repository in names[::_HELD_OUT_SHARE] for example in examples]
    else:
        aside = [at >= len(examples) * (1 - 1 / _HELD_OUT_SHARE) for at in range(len(examples))]
    pairs = list(zip(examples, aside, strict=True))
    return [e for e, out in pairs if not out], [e for e, out in pairs if out]


def _split(labels: Column) -> tuple[Indexes, Indexes]:
    return np.flatnonzero(labels > 0), np.flatnonzero(labels == 0)


def _relative(values: Column) -> Column:
    scaled: Column = np.sqrt(values / values.mean())
    return scaled


def _table(example: Example, inputs: list[str]) -> Column:
    return np.column_stack([*example.inputs(inputs).values()])
