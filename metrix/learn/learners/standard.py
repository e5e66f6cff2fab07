"""scikit-learn's learners, with the settings that the studies used."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from math import log2, sqrt
from typing import Any, Self

import numpy as np
from scipy.spatial.distance import pdist
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.gaussian_process import GaussianProcessClassifier
from sklearn.gaussian_process.kernels import RBF
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import check_array
from sklearn.utils.validation import check_is_fitted, validate_data

from metrix.learn.base import Array, Estimator, Seed

_ROWS_FOR_MEDIAN = 1000


def logistic_regression() -> Estimator:
    """Return logistic regression with Weka's ridge of 1e-8."""
    return make_pipeline(StandardScaler(), LogisticRegression(C=1e8, max_iter=500))


def neural_network(seed: Seed, max_iter: int = 1000) -> Estimator:
    """Return the network of the "ANN filter"."""
    network = MLPClassifier((50, 5), solver="lbfgs", max_iter=max_iter, random_state=seed)
    return make_pipeline(StandardScaler(), network)


def radial_svm() -> Estimator:
    """Return an SVM whose gamma is 1 over the median squared distance."""
    return make_pipeline(StandardScaler(), MedianDistanceScaler(), SVC(gamma=1))


def gaussian_process() -> Estimator:
    """Return a Gaussian process with the kernel of `radial_svm`."""
    process = GaussianProcessClassifier(RBF(sqrt(0.5)), optimizer=None)
    return make_pipeline(StandardScaler(), MedianDistanceScaler(), process)


class MedianDistanceScaler(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """Divides by the median distance between different rows."""

    def fit(self, X: Any, y: Any = None) -> Self:
        """Measure the distance, on at most about a thousand evenly spaced rows."""
        X = validate_data(self, X, dtype=np.float64)
        distances = pdist(X[:: 1 + len(X) // _ROWS_FOR_MEDIAN])
        self.scale_ = np.median(distances[distances > 0]) if distances.any() else 1.0
        return self

    def transform(self, X: Any) -> Array:
        """Return the scaled rows."""
        check_is_fitted(self)
        return np.asarray(validate_data(self, X, dtype=np.float64, reset=False) / self.scale_)


@contextmanager
def _setting(estimator: Estimator, name: str, value: object) -> Iterator[None]:
    """Give an inherited setting, for one fit, a value that depends on the data."""
    inherited = getattr(estimator, name)
    setattr(estimator, name, value)
    try:
        yield
    finally:
        setattr(estimator, name, inherited)


def _width(X: Any) -> int:
    return int(check_array(X, accept_sparse=True, ensure_all_finite=False).shape[1])


def _features_per_split(X: Any) -> int:
    return int(log2(_width(X))) + 1


class RandomTree(DecisionTreeClassifier):
    """Weka's random tree: unpruned, by entropy, with log2(p) + 1 features tried at each split."""

    def __init__(self, *, random_state: Seed = None) -> None:
        super().__init__(criterion="entropy", random_state=random_state)

    def fit(self, X: Any, y: Any) -> Self:
        """Grow the tree."""
        with _setting(self, "max_features", _features_per_split(X)):
            super().fit(X, y)
        return self


class RandomForest(RandomForestClassifier):
    """Weka's random forest: bootstrap samples for trees like `RandomTree`."""

    def __init__(self, n_estimators: int = 100, *, random_state: Seed = None) -> None:
        super().__init__(n_estimators, criterion="entropy", random_state=random_state)

    def fit(self, X: Any, y: Any) -> Self:
        """Grow the trees."""
        with _setting(self, "max_features", _features_per_split(X)):
            super().fit(X, y)
        return self


class MultilayerPerceptron(MLPClassifier):
    """Weka's network, in mini-batches: one layer of (features + classes) / 2 logistic units."""

    def __init__(self, *, max_iter: int = 500, random_state: Seed = None) -> None:
        super().__init__(
            activation="logistic",
            solver="sgd",
            alpha=0,
            learning_rate_init=0.3,
            momentum=0.2,
            nesterovs_momentum=False,
            max_iter=max_iter,
            n_iter_no_change=np.inf,
            random_state=random_state,
        )

    def fit(self, X: Any, y: Any) -> Self:
        """Train for all `max_iter` epochs."""
        units = max(1, (_width(X) + len(np.unique(np.asarray(y)))) // 2)
        with _setting(self, "hidden_layer_sizes", (units,)), warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)
            super().fit(X, y)
        return self
