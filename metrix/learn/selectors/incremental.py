"""Wrappers that walk down a ranking, and keep what helps a learner on inner folds."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from metrix.learn.base import Array, Estimator, Seed
from metrix.learn.discretize import mdl_bins
from metrix.learn.folds import inner_folds, subset_predictor
from metrix.learn.information import information_gain, symmetrical_uncertainty
from metrix.learn.learners.bayes import NaiveBayes
from metrix.learn.scores import f1
from metrix.learn.search import Subset
from metrix.learn.selectors.base import Columns, Selector, ranking
from metrix.learn.selectors.rankers import Ranker, SymmetricalUncertainty

_FOLDS_TO_WIN = 2


class Wrapper(Selector):
    """A selector that tries subsets on `estimator`: by default, naive Bayes."""

    def __init__(self, estimator: Estimator = None, *, random_state: Seed = None) -> None:
        self.estimator = estimator
        self.random_state = random_state

    def _learner(self) -> Estimator:
        return NaiveBayes() if self.estimator is None else self.estimator


class Contest:
    """Compares subsets by a learner's accuracy over five fixed folds."""

    def __init__(self, estimator: Estimator, X: Array, y: Array, seed: Seed) -> None:
        folds = inner_folds(y, 5, seed)
        predict = subset_predictor(estimator, X, y, folds)

        @cache
        def accuracies(columns: frozenset[int]) -> Array:
            correct = predict(sorted(columns)) == y
            return np.array([correct[test].mean() for _, test in folds])

        self._accuracies = accuracies

    def winner(self, holder: Subset, challengers: Iterable[Subset]) -> Subset:
        """Return the best challenger that is better on average and in two folds, or the holder."""
        if not holder:
            return next(iter(challengers))
        held, best, best_lead = self._accuracies(frozenset(holder)), holder, 0.0
        for challenger in challengers:
            leads = self._accuracies(frozenset(challenger)) - held
            if leads.mean() > best_lead + 1e-12 and np.count_nonzero(leads > 0) >= _FOLDS_TO_WIN:
                best, best_lead = challenger, leads.mean()
        return best


class IWSS(Wrapper):
    """Incremental wrapper subset selection, down the ranking by symmetrical uncertainty.

    With `replace` (IWSSr), a newcomer may also take the place of a chosen feature. The walk gives
    up after the share `theta` of the remaining features has brought no win.
    """

    def __init__(
        self,
        estimator: Estimator = None,
        *,
        replace: bool = False,
        theta: float = 1.0,
        random_state: Seed = None,
    ) -> None:
        super().__init__(estimator, random_state=random_state)
        self.replace = replace
        self.theta = theta

    def _select(self, X: Array, y: Array, groups: Array | None) -> Columns:
        order = ranking(symmetrical_uncertainty(mdl_bins(X, y), y)).tolist()
        contest = Contest(self._learner(), X, y, self.random_state)
        chosen: Subset = (order[0],)
        limit = int(self.theta * len(order))
        for position, newcomer in enumerate(order[1:], 2):
            if position > limit:
                break
            swaps = [(*chosen[:at], *chosen[at + 1 :], newcomer) for at in range(len(chosen))]
            winner = contest.winner(chosen, [*(swaps if self.replace else ()), (*chosen, newcomer)])
            if winner != chosen:
                chosen, limit = winner, position + int(self.theta * (len(order) - position))
        return chosen


class IterativeInformationGain(Wrapper):
    """Starts with the two features of highest gain, and adds the next while 10-fold F1 rises."""

    def _select(self, X: Array, y: Array, groups: Array | None) -> Columns:
        order = ranking(information_gain(mdl_bins(X, y), y)).tolist()
        predict = subset_predictor(self._learner(), X, y, inner_folds(y, 10, self.random_state))
        size, best = 2, f1(y, predict(order[:2]))
        while size < len(order) and (score := f1(y, predict(order[: size + 1]))) > best:
            size, best = size + 1, score
        return list(order[:size])


class TunedCount(Wrapper):
    """Keeps as many of the best features of `ranker` as give the best 10-fold accuracy."""

    def __init__(
        self,
        ranker: Ranker | None = None,
        estimator: Estimator = None,
        *,
        random_state: Seed = None,
    ) -> None:
        super().__init__(estimator, random_state=random_state)
        self.ranker = ranker

    def _select(self, X: Array, y: Array, groups: Array | None) -> Columns:
        order = ranking((self.ranker or SymmetricalUncertainty()).feature_scores(X, y)).tolist()
        predict = subset_predictor(self._learner(), X, y, inner_folds(y, 10, self.random_state))
        accuracies = [np.mean(predict(order[: size + 1]) == y) for size in range(len(order))]
        return list(order[: np.argmax(accuracies) + 1])
