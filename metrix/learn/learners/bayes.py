"""Bayesian classifiers."""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax
from sklearn.naive_bayes import CategoricalNB

from metrix.learn.base import Array, Classifier, normalised
from metrix.learn.discretize import MDLDiscretizer
from metrix.learn.folds import Folds, SubsetPredictor


class NaiveBayes(Classifier):
    """Gaussian naive Bayes with Weka's floor: a sixth of the mean gap between a feature's values.

    scikit-learn's floor is a share of the widest feature's variance, so that one metric in the
    millions blurs all the small ones.
    """

    def subset_predictor(self, X: Array, y: Array, folds: Folds) -> SubsetPredictor:
        """Fit once, as the features' evidence adds up; see `metrix.learn.folds`."""
        class_count = y.max() + 1
        evidence = np.empty((X.shape[1], len(y), class_count))
        prior = np.empty((len(y), class_count))
        for train, test in folds:
            model = Gaussians(X[train], y[train], class_count)
            prior[test] = model.log_prior
            evidence[:, test] = model.evidence(X[test]).transpose(2, 1, 0)

        def predict(columns: Sequence[int]) -> Array:
            return np.asarray((prior + evidence[list(columns)].sum(axis=0)).argmax(axis=1))

        return predict

    def _fit(self, X: Array, y: Array) -> None:
        self.gaussians_ = Gaussians(X, y, len(self.classes_))

    def _probabilities(self, X: Array) -> Array:
        return np.asarray(softmax(self.gaussians_.log_joint(X), axis=1))


class Gaussians:
    """A normal distribution for each class and feature. A class without rows is never predicted."""

    def __init__(self, X: Array, y: Array, class_count: int) -> None:
        members = (np.arange(class_count)[:, None] == y).astype(float)
        sizes = members.sum(axis=1)
        self.log_prior = np.where(sizes > 0, np.log(normalised(sizes + 1)), -np.inf)
        shares = members / np.maximum(sizes, 1)[:, None]
        self.mean = shares @ X
        ordered = np.sort(X, axis=0)
        gaps = np.count_nonzero(np.diff(ordered, axis=0), axis=0)
        floor = (ordered[-1] - ordered[0]) / np.maximum(gaps, 1) / 6
        variance = np.maximum(shares @ (X - self.mean[y]) ** 2, floor**2)
        varies = variance.min(axis=0) > 1e-300
        self.precision = varies / np.where(varies, variance, 1)  # a constant tells nothing
        self._log_height = np.log(np.where(varies, self.precision, 1)) / 2

    def evidence(self, X: Array) -> Array:
        """Return log densities, but for a constant, shaped (classes, rows, features)."""
        distance = (X - self.mean[:, None]) ** 2 * self.precision[:, None]
        return np.asarray(self._log_height[:, None] - distance / 2)

    def log_joint(self, X: Array) -> Array:
        """Return log probabilities, but for a constant, shaped (rows, classes)."""
        distances = [(X - m) ** 2 @ p for m, p in zip(self.mean, self.precision, strict=True)]
        return np.asarray(self.log_prior + self._log_height.sum(axis=1) - np.array(distances).T / 2)


class BayesNet(Classifier):
    """Weka's default Bayes net, which comes down to naive Bayes on MDL bins."""

    def _fit(self, X: Array, y: Array) -> None:
        self.discretizer_ = MDLDiscretizer().fit(X, y)
        self.model_ = CategoricalNB(alpha=0.5).fit(self.discretizer_.transform(X), y)

    def _probabilities(self, X: Array) -> Array:
        return np.asarray(self.model_.predict_proba(self.discretizer_.transform(X)))
