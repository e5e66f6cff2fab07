"""Write a fitted pipeline down as plain data."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

import numpy as np
from sklearn.ensemble import (
    AdaBoostClassifier,
    BaggingClassifier,
    ExtraTreesClassifier,
    GradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.linear_model import LogisticRegression, PoissonRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC

from metrix.errors import MetrixError
from metrix.learn.additive import AdditiveClassifier, AdditivePoisson
from metrix.learn.learners.bayes import NaiveBayes
from metrix.learn.learners.logitboost import LogitBoost
from metrix.learn.plain import Array, Body, Linear, Predictor, Projection, Trees, logit
from metrix.learn.selectors.components import PrincipalComponents

Link = Literal["logit", "log", "identity"]


class NotExportableError(MetrixError):
    """A learner that is not linear, additive or made of trees."""


def export(fitted: Any, columns: Sequence[str]) -> Predictor:
    """Return what predicts as `fitted` does: a count, or the chance of the second class."""
    *steps, learner = _steps(fitted)
    names, projection = list(columns), None
    scale, shift = np.ones(len(names)), np.zeros(len(names))
    for step in steps:
        if hasattr(step, "get_support"):
            kept = np.flatnonzero(step.get_support())
            names, scale, shift = [names[at] for at in kept], scale[kept], shift[kept]
        elif isinstance(step, PrincipalComponents):
            projection = Projection(step.mean_.tolist(), (step.components_ / step.scale_).tolist())
            scale, shift = np.ones(len(step.components_)), np.zeros(len(step.components_))
        elif isinstance(step, StandardScaler):
            scale, shift = scale / step.scale_, (shift - step.mean_) / step.scale_
        elif isinstance(step, MinMaxScaler):
            scale, shift = scale * step.scale_, shift * step.scale_ + step.min_
        elif not hasattr(step, "fit_resample"):
            raise _refusal(step)
    if _is_linear(learner):
        weights = np.ravel(learner.coef_)
        base = float(np.ravel(learner.intercept_)[0] + weights @ shift)
        link: Link = "log" if isinstance(learner, PoissonRegressor) else "logit"
        return Predictor(names, [Linear(base, (weights * scale).tolist())], link, projection)
    if (scale != 1).any() or shift.any():
        raise _refusal(learner)
    body, link = _body(learner, len(scale))
    return Predictor(names, [body], link, projection)


def _steps(fitted: Any) -> list[Any]:
    if isinstance(fitted, Pipeline):
        return [inner for _, step in fitted.steps for inner in _steps(step)]
    if hasattr(fitted, "best_estimator_"):
        return _steps(fitted.best_estimator_)
    return [fitted]


def _is_linear(learner: Any) -> bool:
    is_linear_svm = isinstance(learner, SVC) and learner.kernel == "linear"
    return is_linear_svm or isinstance(learner, LogisticRegression | PoissonRegressor)


def _body(learner: Any, width: int) -> tuple[Body, Link]:
    if isinstance(learner, AdditiveClassifier | AdditivePoisson):
        return learner.curves_, "log" if isinstance(learner, AdditivePoisson) else "logit"
    if isinstance(learner, NaiveBayes):
        return _quadratic(learner.gaussians_), "logit"
    if isinstance(learner, LogitBoost):
        return _summed([(s, _output(1)) for (s,) in learner.estimators_], width), "logit"
    if isinstance(learner, GradientBoostingClassifier):
        scaled = _output(learner.learning_rate)
        trees = _summed([(tree, scaled) for (tree,) in learner.estimators_], width)
        trees.base += float(logit(learner.init_.class_prior_[1]))
        return trees, "logit"
    if isinstance(learner, AdaBoostClassifier):
        weights = 2 * learner.estimator_weights_ / learner.estimator_weights_.sum()
        return _summed(zip(learner.estimators_, map(_vote, weights), strict=False), width), "logit"
    if isinstance(learner, RandomForestClassifier | ExtraTreesClassifier | BaggingClassifier):
        share = _share(1 / len(learner.estimators_))
        columns = getattr(learner, "estimators_features_", None)
        return _summed([(t, share) for t in learner.estimators_], width, columns), "identity"
    if hasattr(learner, "tree_"):
        return _summed([(learner, _share(1))], width), "identity"
    raise _refusal(learner)


def _quadratic(gaussians: Any) -> Linear:
    precision, mean = gaussians.precision, gaussians.mean
    (base,) = np.diff(gaussians.log_joint(np.zeros((1, mean.shape[1]))))[0]
    weights, squares = np.diff(precision * mean, axis=0)[0], -np.diff(precision, axis=0)[0] / 2
    return Linear(float(base), weights.tolist(), squares.tolist())


NodeValues = Callable[[Any], Array]


def _output(weight: float) -> NodeValues:
    return lambda fitted: weight * fitted.tree_.value[:, 0, 0]


def _share(weight: float) -> NodeValues:
    # A bootstrap sample may hold only one class.
    return lambda fitted: weight * (fitted.tree_.value[:, 0, :] @ (fitted.classes_ == 1))


def _vote(weight: float) -> NodeValues:
    return lambda fitted: weight * np.where(_share(1)(fitted) > 0.5, 1.0, -1.0)


def _summed(
    members: Iterable[tuple[Any, NodeValues]], width: int, columns: Sequence[Any] | None = None
) -> Trees:
    trees = Trees(0.0, width, [], [], [], [], [], [])
    for number, (member, node_values) in enumerate(members):
        tree, values, first = member.tree_, node_values(member), len(trees.value)
        own, is_leaf = np.arange(len(values)), tree.children_left < 0
        column = np.where(is_leaf, 0, tree.feature)
        trees.base += float(values[0])
        trees.roots.append(first)
        trees.column += (column if columns is None else columns[number][column]).tolist()
        trees.threshold += np.where(is_leaf, 0, tree.threshold).tolist()
        trees.left += (first + np.where(is_leaf, own, tree.children_left)).tolist()
        trees.right += (first + np.where(is_leaf, own, tree.children_right)).tolist()
        trees.value += (values - values[0]).round(9).tolist()
    return trees


def _refusal(step: Any) -> NotExportableError:
    return NotExportableError(
        f"{type(step).__name__} cannot be saved as plain data; linear, additive and tree learners "
        "can, and the others are for metrix study"
    )
