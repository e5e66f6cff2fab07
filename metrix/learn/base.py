"""What our estimators share: array types, input checks and the classifier's skeleton."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

Array = NDArray[Any]
Estimator = Any
Seed = int | np.random.RandomState | None


def training_data(estimator: Estimator, X: Any, y: Any) -> tuple[Array, Array, Array]:
    """Check the input of `fit`. Return the features, labels counted from 0, and the classes."""
    X, y = validate_data(estimator, X, y, dtype=np.float64)
    check_classification_targets(y)
    classes, labels = np.unique(y, return_inverse=True)
    return X, labels, classes


def normalised(counts: Array) -> Array:
    """Scale the last axis to a sum of 1."""
    return np.asarray(counts / counts.sum(axis=-1, keepdims=True))


class Classifier(ClassifierMixin, BaseEstimator):
    """Checks input and translates labels; a subclass has `_fit` and `_probabilities`."""

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from the rows `X` and their labels `y`."""
        X, labels, self.classes_ = training_data(self, X, y)
        self._fit(X, labels)
        return self

    def predict_proba(self, X: Any) -> Array:
        """Return each row's probability of each class."""
        return self._probabilities(self._checked(X))

    def predict(self, X: Any) -> Array:
        """Return each row's likeliest class."""
        likeliest = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likeliest])

    def _checked(self, X: Any) -> Array:
        check_is_fitted(self)
        return np.asarray(validate_data(self, X, dtype=np.float64, reset=False))

    def _fit(self, X: Array, y: Array) -> None:
        raise NotImplementedError

    def _probabilities(self, X: Array) -> Array:
        raise NotImplementedError
