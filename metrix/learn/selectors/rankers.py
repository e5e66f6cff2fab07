"""Selectors that score each feature, and keep the best few."""

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import minmax_scale
from sklearn.utils import check_random_state

from metrix.learn import information
from metrix.learn.base import Array, Seed, normalised
from metrix.learn.discretize import mdl_bins
from metrix.learn.selectors.base import Columns, Selector, log_size, ranking


class Ranker(Selector):
    """Keeps the top `k` (default: log2 of all) that score above `threshold`, and always one."""

    def __init__(self, *, k: int | None = None, threshold: float = 0.02) -> None:
        self.k = k
        self.threshold = threshold

    def feature_scores(self, X: Array, y: Array) -> Array:
        """Return each column's score, for labels counted from 0. Higher is better."""
        raise NotImplementedError

    def _select(self, X: Array, y: Array, groups: Array | None) -> Columns:
        self.scores_ = self.feature_scores(X, y)
        top = ranking(self.scores_)[: self.k or log_size(X.shape[1])]
        return top[: max(1, np.count_nonzero(self.scores_[top] > self.threshold))]


class InformationGain(Ranker):
    """Ranks by what a feature's MDL bins tell about the label, in bits."""

    def feature_scores(self, X: Array, y: Array) -> Array:
        return information.information_gain(mdl_bins(X, y), y)


class GainRatio(Ranker):
    """Ranks by information gain over the entropy of the feature's MDL bins."""

    def feature_scores(self, X: Array, y: Array) -> Array:
        return information.gain_ratio(mdl_bins(X, y), y)


class SymmetricalUncertainty(Ranker):
    """Ranks by information gain over the mean entropy of the MDL bins and the label."""

    def feature_scores(self, X: Array, y: Array) -> Array:
        return information.symmetrical_uncertainty(mdl_bins(X, y), y)


class ChiSquare(Ranker):
    """Ranks by Pearson's statistic for the table of MDL bins against labels."""

    def feature_scores(self, X: Array, y: Array) -> Array:
        return information.chi_square(mdl_bins(X, y), y)


class ReliefF(Ranker):
    """Ranks by how much more a feature differs from near rows of other classes than of its own.

    With `weighted`, the neighbour of rank r counts exp(-(r/2)^2).
    """

    def __init__(
        self,
        *,
        k: int | None = None,
        threshold: float = 0.02,
        n_neighbors: int = 10,
        weighted: bool = False,
    ) -> None:
        super().__init__(k=k, threshold=threshold)
        self.n_neighbors = n_neighbors
        self.weighted = weighted

    def feature_scores(self, X: Array, y: Array) -> Array:
        X, prior = minmax_scale(X), np.bincount(y) / len(y)
        scores = np.zeros(X.shape[1])
        for label in np.flatnonzero(prior):
            members, others = X[y == label], y != label
            index = NearestNeighbors(metric="manhattan").fit(members)
            if len(members) > 1:
                count = min(self.n_neighbors, len(members) - 1)
                hits = index.kneighbors(None, count, return_distance=False)
                scores -= self._differences(members, members, hits).sum(axis=0)
            if others.any():
                count = min(self.n_neighbors, len(members))
                misses = index.kneighbors(X[others], count, return_distance=False)
                weights = prior[label] / (1 - prior[y[others]])
                scores += weights @ self._differences(X[others], members, misses)
        return scores / len(y)

    def _differences(self, rows: Array, members: Array, nearest: Array) -> Array:
        ranks = np.arange(nearest.shape[1])
        weights = normalised(np.exp(-((ranks / 2) ** 2)) if self.weighted else np.ones(len(ranks)))
        return np.asarray(sum(weights[r] * np.abs(rows - members[nearest[:, r]]) for r in ranks))


class ForestImportance(Ranker):
    """Ranks by the mean fall in a tree's out-of-bag accuracy when the feature is shuffled."""

    def __init__(
        self,
        *,
        k: int | None = None,
        threshold: float = 0.0,
        n_estimators: int = 1000,
        random_state: Seed = None,
    ) -> None:
        super().__init__(k=k, threshold=threshold)
        self.n_estimators = n_estimators
        self.random_state = random_state

    def feature_scores(self, X: Array, y: Array) -> Array:
        random = check_random_state(self.random_state)
        forest = RandomForestClassifier(self.n_estimators, random_state=random).fit(X, y)
        X, falls = X.astype(np.float32), np.zeros(X.shape[1])
        for tree, sample in zip(forest.estimators_, forest.estimators_samples_, strict=True):
            unseen = np.bincount(sample, minlength=len(y)) == 0
            rows, labels = X[unseen], y[unseen]
            if not len(rows):
                continue
            accuracy = np.mean(tree.predict(rows, check_input=False) == labels)
            for column in np.unique(tree.tree_.feature[tree.tree_.feature >= 0]):
                shuffled = rows.copy()
                random.shuffle(shuffled[:, column])
                falls[column] += accuracy - np.mean(
                    tree.predict(shuffled, check_input=False) == labels
                )
        return falls / self.n_estimators
