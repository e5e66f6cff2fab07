"""Is a newly trained model better than the bundled one? Both are tried on later snapshots."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec
import numpy as np

from metrix.datasets.examples import Example
from metrix.evaluation.backtest import LEAST_FAULTY
from metrix.evaluation.measures import auc
from metrix.features.catalog import source_of
from metrix.features.columns import Column
from metrix.scoring.calibration import part_scores
from metrix.scoring.model import Part, load_model
from metrix.training import fitting
from metrix.training.assembly import TrainingSet, fit_risk
from metrix.training.recipe import Recipe

_TESTED_SHARE = 0.25
_RESAMPLES = 200


class Comparison(msgspec.Struct):
    """Mean AUCs over snapshots that the trial fit did not see, nor any label from after them."""

    snapshots: int
    trained: float
    bundled: float
    is_clear: bool
    """The same model leads in 95% of the resamples of the classes."""
    bundled_has_seen: list[str]
    """The tested repositories that are in the bundled model's corpus."""
    bundled_lacks: int
    """How many of the bundled model's inputs the data does not have; they count as average."""


def cutoff(starts: Sequence[int]) -> float:
    """Return the time from which snapshots are held back."""
    ordered = sorted(starts)
    return ordered[int(len(ordered) * (1 - _TESTED_SHARE))] if ordered else float("inf")


def compare(training_set: TrainingSet, recipe: Recipe, held_back_from: float) -> Comparison | None:
    """Fit on the windows that closed before a time. Return None where either side is too small."""
    earlier = [example for example in training_set.examples if example.end <= held_back_from]
    later = [
        example
        for example in training_set.examples
        if example.start >= held_back_from
        and LEAST_FAULTY <= np.count_nonzero(example.fixes) < len(example.fixes)
    ]
    if not later or fitting.positives(earlier, fitting.FIXES) < fitting.FEWEST_POSITIVES:
        return None
    bundled = load_model(None)
    theirs, ours = (
        bundled.with_history.risk,
        fit_risk(replace(training_set, examples=earlier), recipe),
    )
    tested = {example.repository for example in later}
    known = {key for source in bundled.corpus for key in (source.first_commit, source.name)}
    seen = [s.name for s in training_set.sources if (s.first_commit or s.name) in known]
    own, other = _mean_aucs(ours, later), _mean_aucs(theirs, later)
    low, high = np.nanpercentile(own - other, [5, 95])
    return Comparison(
        len(later),
        trained=round(float(own[0]), 4),
        bundled=round(float(other[0]), 4),
        is_clear=bool(low > 0 or high < 0),
        bundled_has_seen=sorted(tested.intersection(seen)),
        bundled_lacks=sum(source_of(c) not in later[0].features for c in theirs.predictor.columns),
    )


def _mean_aucs(part: Part, examples: list[Example]) -> Column:
    """Return the plain value, and then one for each resample. All models get the same ones."""
    aucs: Column = np.mean([_aucs(part, each, seed) for seed, each in enumerate(examples)], axis=0)
    return aucs


def _aucs(part: Part, example: Example, seed: int) -> Column:
    columns, rows = part.predictor.columns, len(example.fixes)
    inputs = dict.fromkeys(columns, np.zeros(rows))
    inputs |= example.inputs(name for name in columns if source_of(name) in example.features)
    weights = np.random.default_rng(seed).exponential(size=(_RESAMPLES, rows))
    return auc(part_scores(part, inputs).score, example.fixes, np.vstack([np.ones(rows), weights]))
