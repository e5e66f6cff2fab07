"""The published order of work, which treats all rows and only then splits them.

Test rows then help to choose features, and are deleted or copied according to their labels. The
scores say nothing about new data, so they are always shown beside those for shuffled labels.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from metrix.learn.registry import NEED_TARGET
from metrix.study.datasets import Dataset
from metrix.study.fitting import Fold, apply_stage, describe_failure, quietly
from metrix.study.pipelines import Pipeline, Stage, by_first_stage
from metrix.study.protocols import repeated_by_weight, whole

_AFTER_SPLIT = NEED_TARGET | {"ann-filter", "forest-optimiser"}

Treated = dict[Pipeline, list[Dataset] | str]
"""For each sequence of stages, the data sets that it leaves, or why it failed."""


def stages_before_split(pipeline: Pipeline) -> Pipeline:
    """Return the leading stages that the studies apply to all rows."""
    ends = (at for at, s in enumerate(pipeline) if s.kind == "learner" or s.name in _AFTER_SPLIT)
    return pipeline[: next(ends)]


def treat_all(cohort: list[Dataset], treatments: Sequence[Pipeline], seed: int) -> Treated:
    """Apply each sequence of stages to whole data sets."""
    treated: Treated = {(): cohort} if () in treatments else {}
    for stage, rests in by_first_stage(filter(None, treatments)).items():
        try:
            with quietly():
                after = treat_all(_treat(stage, cohort, seed), rests, seed)
        except ValueError as error:
            after = dict.fromkeys(rests, describe_failure(stage, error))
        treated |= {(stage, *rest): outcome for rest, outcome in after.items()}
    return treated


def _treat(stage: Stage, cohort: list[Dataset], seed: int) -> list[Dataset]:
    """Choose features on all data sets together, and change rows in each by itself."""
    parts = whole(cohort)
    if stage.kind == "selector":
        fold = apply_stage(stage, Fold.of(repeated_by_weight(parts), parts), seed)
        return [
            replace(dataset, features=pd.DataFrame(X, columns=fold.columns))
            for dataset, X in zip(cohort, fold.tests, strict=True)
        ]
    folds = [apply_stage(stage, Fold.of(repeated_by_weight([part]), []), seed) for part in parts]
    return [
        replace(
            dataset,
            features=pd.DataFrame(fold.X, columns=fold.columns),
            y=fold.y,
            size=None,
            weights=None,
            row_names=None,
        )
        for dataset, fold in zip(cohort, folds, strict=True)
    ]


def with_shuffled_labels(datasets: Sequence[Dataset], seed: int) -> list[Dataset]:
    """Return the data sets with nothing left to learn: each one's labels are in random order."""
    random = np.random.default_rng([seed, 1])
    return [replace(dataset, y=random.permutation(dataset.y)) for dataset in datasets]
