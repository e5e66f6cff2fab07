"""Selectors for prediction across projects. Give `fit` each row's project as `groups`."""

from functools import cache

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import RFECV
from sklearn.inspection import permutation_importance
from sklearn.utils import check_random_state

from metrix.learn.base import Array, Estimator, Seed
from metrix.learn.evolution import crossover, evolve
from metrix.learn.folds import inner_folds, subset_predictor
from metrix.learn.learners.standard import neural_network
from metrix.learn.scores import f1
from metrix.learn.search import Subset
from metrix.learn.selectors.base import Columns, Selector, ranking
from metrix.learn.selectors.incremental import Wrapper

_FOLDS = 3
_POPULATION = 30
_GENERATIONS = 20


def _f1_scorer(model: Estimator, X: Array, y: Array) -> float:
    return f1(y, model.predict(X))


class ForestOptimiser(Selector):
    """Drops a forest's least important feature again and again; keeps the subset of best F1."""

    def __init__(self, *, n_estimators: int = 100, random_state: Seed = None) -> None:
        self.n_estimators = n_estimators
        self.random_state = random_state

    def _select(self, X: Array, y: Array, groups: Array | None) -> Columns:
        if X.shape[1] == 1:
            return [0]
        forest = RandomForestClassifier(self.n_estimators, random_state=self.random_state)
        folds = inner_folds(y, _FOLDS, self.random_state, groups)
        return np.flatnonzero(RFECV(forest, cv=folds, scoring=_f1_scorer).fit(X, y).support_)


class ANNFilter(Selector):
    """Keeps the features whose shuffling lowers a neural network's F1 on held-out projects."""

    def __init__(self, *, iterations: int = 1000, random_state: Seed = None) -> None:
        self.iterations = iterations
        self.random_state = random_state

    def _select(self, X: Array, y: Array, groups: Array | None) -> Columns:
        falls = []
        for train, test in inner_folds(y, _FOLDS, self.random_state, groups):
            network = neural_network(self.random_state, self.iterations).fit(X[train], y[train])
            shuffled = permutation_importance(
                network, X[test], y[test], scoring=_f1_scorer, random_state=self.random_state
            )
            falls.append(shuffled.importances_mean)
        self.scores_ = np.mean(falls, axis=0)
        return ranking(self.scores_)[: max(1, np.count_nonzero(self.scores_ > 0))]


class GeneticSearch(Wrapper):
    """Evolves subsets of features towards the learner's best F1 on inner folds."""

    def _select(self, X: Array, y: Array, groups: Array | None) -> Columns:
        random, width = check_random_state(self.random_state), X.shape[1]
        predict = subset_predictor(self._learner(), X, y, inner_folds(y, _FOLDS, random, groups))

        @cache
        def score(columns: Subset) -> float:
            return f1(y, predict(columns)) if columns else -1

        def fitness(mask: Array) -> float:
            return score(tuple(np.flatnonzero(mask)))

        def breed(mother: Array, father: Array) -> tuple[Array, Array]:
            flips = random.random_sample((2, width)) < 1 / width
            first, second = crossover(mother, father, random)
            return first ^ flips[0], second ^ flips[1]

        population = list(random.random_sample((_POPULATION, width)) < 0.5)
        return np.flatnonzero(evolve(population, fitness, breed, _GENERATIONS, random))
