"""Learners that choose their own settings inside the training rows, as R's caret does."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GridSearchCV

from metrix.learn.base import Array, Classifier, Estimator, Seed
from metrix.learn.folds import inner_folds


class InnerFolds:
    """A splitter for scikit-learn that gives fewer folds when a class is small."""

    def __init__(self, count: int, seed: int) -> None:
        self.count = count
        self.seed = seed

    def split(self, X: Array, y: Array, groups: None = None) -> Iterator[tuple[Array, Array]]:
        """Yield the training and test rows of each fold."""
        return iter(inner_folds(np.asarray(y), self.count, self.seed))

    def get_n_splits(self, X: Array, y: Array, groups: None = None) -> int:
        """Return how many folds there are."""
        return len(list(self.split(X, y)))


def tuned(estimator: Estimator, grid: Mapping[str, Sequence[float]], seed: int) -> Estimator:
    """Return `estimator` with the settings in `grid` of the best 10-fold accuracy."""
    return GridSearchCV(estimator, grid, cv=InnerFolds(10, seed))


class TunedForest(Classifier):
    """R's forest of Gini trees, with the best of three numbers of features per split.

    Out-of-bag accuracy decides, which takes a tenth of the time of ten folds.
    """

    def __init__(self, *, n_estimators: int = 500, random_state: Seed = None) -> None:
        self.n_estimators = n_estimators
        self.random_state = random_state

    def _fit(self, X: Array, y: Array) -> None:
        width = X.shape[1]
        forests = (
            RandomForestClassifier(
                self.n_estimators, max_features=size, oob_score=True, random_state=self.random_state
            ).fit(X, y)
            for size in np.unique(np.linspace(min(2, width), width, 3).astype(int))
        )
        self.best_estimator_ = max(forests, key=lambda forest: forest.oob_score_)

    def _probabilities(self, X: Array) -> Array:
        return np.asarray(self.best_estimator_.predict_proba(X))
