"""Friedman, Hastie and Tibshirani's LogitBoost."""

import numpy as np
from scipy.special import softmax
from sklearn.tree import DecisionTreeRegressor

from metrix.learn.base import Array, Classifier

_MAX_RESPONSE = 3


class LogitBoost(Classifier):
    """Additive logistic regression on stumps.

    `estimators_` has a list of stumps for each round. With two classes that is one stump, and the
    log odds are the sum of the stumps' predictions. Otherwise there is one for each class.
    """

    def __init__(self, *, n_estimators: int = 10) -> None:
        self.n_estimators = n_estimators

    def _fit(self, X: Array, y: Array) -> None:
        class_count = len(self.classes_)
        scores = np.zeros((len(y), class_count))
        self.estimators_ = []
        for _ in range(self.n_estimators):
            chances = softmax(scores, axis=1)
            labels = [1] if class_count == 2 else range(class_count)
            self.estimators_.append([_stump(X, y == at, chances[:, at]) for at in labels])
            scores += self._step(self.estimators_[-1], X)

    def _probabilities(self, X: Array) -> Array:
        return np.asarray(
            softmax(sum(self._step(stumps, X) for stumps in self.estimators_), axis=1)
        )

    def _step(self, stumps: list[DecisionTreeRegressor], X: Array) -> Array:
        outputs = np.column_stack([stump.predict(X) for stump in stumps])
        if len(self.classes_) == 2:
            return np.asarray(outputs * [-0.5, 0.5])
        return np.asarray(outputs * (1 - 1 / len(self.classes_)))


def _stump(X: Array, is_member: Array, chance: Array) -> DecisionTreeRegressor:
    chance_of_truth = np.maximum(np.where(is_member, chance, 1 - chance), 1 / _MAX_RESPONSE)
    response = np.where(is_member, 1, -1) / chance_of_truth
    weights = np.maximum(chance * (1 - chance), 1e-12)
    return DecisionTreeRegressor(max_depth=1, random_state=0).fit(X, response, weights)
