"""Turn predictions for folds into one result for each data set and pipeline."""

from collections import Counter, defaultdict
from math import nan
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from metrix.learn.base import Array
from metrix.learn.scores import mean_of_known
from metrix.study.fitting import Prediction
from metrix.study.measures import MEASURES, effort_aware, measure
from metrix.study.protocols import Part, Split
from metrix.study.results import Result


class Outcome(NamedTuple):
    """Some rows, and what a pipeline said of them."""

    y: Array
    classes: Array
    scores: Array
    priority: Array
    """The order in which to read them."""
    lines: Array
    weights: Array

    @staticmethod
    def of(part: Part, prediction: Prediction) -> "Outcome":
        """A model's rows are read by risk per line, and a baseline's in its own order."""
        scores, lines = np.array(prediction.scores), _lines(part)
        risk = expit(scores) if prediction.scale == "margin" else scores
        priority = scores if prediction.scale == "order" else risk / lines
        return Outcome(part.y, np.array(prediction.classes), scores, priority, lines, part.weights)

    def measures(self) -> dict[str, float]:
        """Return each of `MEASURES`."""
        by_row = measure(self.y, self.classes, self.scores, self.weights)
        return by_row | effort_aware(self.y, self.priority, self.lines, self.weights)


def _lines(part: Part) -> Array:
    """Return what each row costs to read: at least 1. A rescaled size counts no lines."""
    size = part.dataset.size
    values = np.zeros(1) if size is None else np.nan_to_num(size.to_numpy())
    if values.min() < 0 or values.max() <= 1:
        return np.full(len(part.y), nan)
    return np.asarray(np.maximum(values[part.rows], 1))


class Tally:
    """Collects predictions in any order, and gives the same results."""

    def __init__(self, pooled: bool) -> None:
        self._pooled = pooled
        self._entries: defaultdict[tuple[str, str], _Entry] = defaultdict(_Entry)

    def add(self, number: int, split: Split, pipeline: str, predictions: list[Prediction]) -> None:
        """Record what `pipeline` predicted for the split with this number."""
        for part, prediction in zip(split.test, predictions, strict=True):
            entry = self._entries[part.dataset.name, pipeline]
            if prediction.problem:
                entry.problems.add(prediction.problem)
                continue
            outcome = Outcome.of(part, prediction)
            entry.folds[number] = outcome.measures()
            entry.features.update(prediction.features)
            if self._pooled:
                entry.outcomes[split.repeat].append(outcome)

    def fail(self, dataset: str, pipeline: str, problem: str) -> None:
        """Record that `pipeline` cannot be scored on a data set."""
        self._entries[dataset, pipeline].problems.add(problem)

    def result(self, dataset: str, pipeline: str) -> Result:
        """Return the mean over folds, or over repeats of their pooled folds."""
        entry = self._entries[dataset, pipeline]
        if entry.problems:
            undefined: dict[str, Any] = dict.fromkeys(MEASURES, nan)
            return Result(dataset, pipeline, **undefined, problem=min(entry.problems))
        folds = [scores for _, scores in sorted(entry.folds.items())]
        pools = [
            Outcome(*map(np.concatenate, zip(*outcomes, strict=True))).measures()
            for _, outcomes in sorted(entry.outcomes.items())
        ]
        means: dict[str, Any] = {
            name: mean_of_known([scores[name] for scores in pools or folds]) for name in MEASURES
        }
        chosen = sorted(entry.features.items(), key=lambda item: (-item[1], item[0]))
        return Result(
            dataset,
            pipeline,
            **means,
            features={name: count / len(folds) for name, count in chosen},
            folds={name: [scores[name] for scores in folds] for name in MEASURES},
        )


class _Entry:
    def __init__(self) -> None:
        self.folds: dict[int, dict[str, float]] = {}
        self.outcomes: defaultdict[int, list[Outcome]] = defaultdict(list)
        self.features: Counter[str] = Counter()
        self.problems: set[str] = set()
