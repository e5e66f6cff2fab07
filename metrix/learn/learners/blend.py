"""The default pipeline: a regression on selected features, averaged with extra trees."""

from dataclasses import dataclass
from math import ceil
from typing import Any, Self

import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from metrix.learn.base import Array, Classifier, Estimator, Seed, training_data
from metrix.learn.folds import inner_folds
from metrix.learn.scores import auc, mean_of_known
from metrix.learn.selectors.base import ranking

_SHARES_OF_FEATURES = (1, 0.75, 0.5, 0.25)
_INNER_FOLDS = 5
_NOISE_IN_AUC = 0.005  # features go only for a larger gain than this
_LANDMARKS = 300
_KERNEL_WIDTH = 0.14  # gamma times the number of features: so wide that the fit is nearly linear
_ROWS_PER_TREE = 5_000


@dataclass(frozen=True)
class _Recipe:
    curved: bool
    min_leaf: int
    trust_in_trees: float


_WITHIN_PROJECT = _Recipe(curved=False, min_leaf=2, trust_in_trees=0.7)
# What trees learn about one project's corners does not carry over to another.
_ACROSS_PROJECTS = _Recipe(curved=True, min_leaf=40, trust_in_trees=0.15)


class Blend(Classifier):
    """Logistic regression and extra trees, on standardised logarithms of the features.

    Inner folds choose how many of the features the regression uses: those in `selected_`. The
    trees see all, and also what is left of each after the first principal component, which in code
    metrics is size.
    """

    def __init__(self, *, n_estimators: int = 300, random_state: Seed = None) -> None:
        self.n_estimators = n_estimators
        self.random_state = random_state

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Learn. With each row's project as `groups`, learn what holds for a new project.

        Each class of each project then weighs the same, so that a project's style does not stand
        in for its rate of bugs.
        """
        X, y, self.classes_ = training_data(self, X, y)
        project = np.unique(np.zeros(len(y)) if groups is None else groups, return_inverse=True)[1]
        self.recipe_ = _ACROSS_PROJECTS if project.any() else _WITHIN_PROJECT
        cell = project * len(self.classes_) + y
        weights = 1 / np.bincount(cell)[cell] if project.any() else np.ones(len(y))
        weights /= weights.mean()
        self.scaler_ = StandardScaler().fit(_logarithms(X))
        Z = self.scaler_.transform(_logarithms(X))
        self.main_axis_ = np.linalg.eigh(Z.T @ Z)[1][:, -1]
        self.selected_ = self._select(Z, y, project, weights)
        self.regression_ = self._regression(Z[:, self.selected_], y, weights)
        is_large = len(y) > _ROWS_PER_TREE
        self.trees_ = ExtraTreesClassifier(
            self.n_estimators,
            criterion="entropy",
            max_features=0.33,
            min_samples_leaf=self.recipe_.min_leaf,
            bootstrap=is_large,
            max_samples=_ROWS_PER_TREE if is_large else None,
            random_state=self.random_state,
        ).fit(self._with_residuals(Z), y, weights)
        return self

    def _probabilities(self, X: Array) -> Array:
        Z, trust = self.scaler_.transform(_logarithms(X)), self.recipe_.trust_in_trees
        by_regression = self.regression_.predict_proba(Z[:, self.selected_])
        by_trees = self.trees_.predict_proba(self._with_residuals(Z))
        return np.asarray(trust * by_trees + (1 - trust) * by_regression)

    def _with_residuals(self, Z: Array) -> Array:
        return np.hstack([Z, Z - np.outer(Z @ self.main_axis_, self.main_axis_)])

    def _select(self, Z: Array, y: Array, project: Array, weights: Array) -> Array:
        counts = list(dict.fromkeys(ceil(share * Z.shape[1]) for share in _SHARES_OF_FEATURES))
        scores: list[list[float]] = [[] for _ in counts]
        for train, test in inner_folds(y, _INNER_FOLDS, self.random_state, project):
            order = _by_separation(Z[train], y[train], weights[train])
            for count, found in zip(counts, scores, strict=True):
                chosen = Z[:, order[:count]]
                model = self._regression(chosen[train], y[train], weights[train])
                for one in np.unique(project[test]):
                    rows = test[project[test] == one]
                    found.append(auc(y[rows] > 0, -model.predict_proba(chosen[rows])[:, 0]))
        means = np.array([mean_of_known(found) for found in scores])
        best = counts[np.argmax(means >= means.max() - _NOISE_IN_AUC)]
        return _by_separation(Z, y, weights)[:best]

    def _regression(self, Z: Array, y: Array, weights: Array) -> Estimator:
        if len(np.unique(y)) < 2:
            return DummyClassifier().fit(Z, y)
        kernel = Nystroem(
            gamma=_KERNEL_WIDTH / Z.shape[1],
            n_components=min(_LANDMARKS, len(y)),
            random_state=self.random_state,
        )
        steps = [("kernel", kernel)] if self.recipe_.curved else []
        model = Pipeline([*steps, ("regression", LogisticRegression(max_iter=500))])
        return model.fit(Z, y, regression__sample_weight=weights)


def _logarithms(X: Array) -> Array:
    return np.asarray(np.sign(X) * np.log1p(np.abs(X)))


def _by_separation(Z: Array, y: Array, weights: Array) -> Array:
    """Rank the columns by how far apart the classes' means lie."""
    means = [np.average(Z[y == label], 0, weights[y == label]) for label in np.unique(y)]
    return ranking(np.var(means, axis=0))
