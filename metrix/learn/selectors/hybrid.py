"""Balogun et al.'s multi-filter (RMFFS), their wrapper (EWFS), and the two in a row (RAHMFWFS)."""

import numpy as np
from scipy.stats import gmean
from sklearn.preprocessing import minmax_scale
from sklearn.utils import check_random_state

from metrix.learn.base import Array, Estimator, Seed
from metrix.learn.discretize import mdl_bins
from metrix.learn.information import chi_square, conditional_gain, information_gain
from metrix.learn.search import Subset
from metrix.learn.selectors.base import Columns, Selector, log_size, ranking
from metrix.learn.selectors.cuckoo import cuckoo_search
from metrix.learn.selectors.incremental import Contest, Wrapper
from metrix.learn.selectors.rankers import ReliefF


class RMFFS(Selector):
    """Keeps the features on which chi-square, ReliefF and information gain agree."""

    def _select(self, X: Array, y: Array, groups: Array | None) -> Columns:
        bins = mdl_bins(X, y)
        scores = chi_square(bins, y), ReliefF().feature_scores(X, y), information_gain(bins, y)
        return aggregate(np.array(scores))


def aggregate(scores: Array) -> Array:
    """Return the columns that RMFFS keeps, given a row of scores from each filter."""
    scores, size = minmax_scale(scores, axis=1), log_size(scores.shape[1])
    mean = scores.mean(axis=0)
    votes = sum(
        _above_geometric_mean(row) for row in (scores.min(axis=0), scores.max(axis=0), mean)
    )
    tops = np.bincount(np.concatenate([ranking(row)[:size] for row in scores]), minlength=len(mean))
    order = ranking(mean)
    kept = order[((votes >= 2) & (tops >= 2))[order]]
    return np.asarray(kept if kept.size else order[:size])


def _above_geometric_mean(scores: Array) -> Array:
    positive = scores[scores > 0]
    return np.asarray(scores >= (gmean(positive) - 1e-12 if positive.size else np.inf))


class EWFS(Wrapper):
    """IWSS over blocks of features, with the rest ranked again by CMIM after each block.

    With `cuckoo`, a cuckoo search picks each later block, and also avoids redundancy within it.
    """

    def __init__(
        self, estimator: Estimator = None, *, cuckoo: bool = False, random_state: Seed = None
    ) -> None:
        super().__init__(estimator, random_state=random_state)
        self.cuckoo = cuckoo

    def _select(self, X: Array, y: Array, groups: Array | None) -> Columns:
        bins, size = mdl_bins(X, y), log_size(X.shape[1])
        contest = Contest(self._learner(), X, y, self.random_state)
        remaining, block = np.arange(X.shape[1]), ranking(information_gain(bins, y))[:size]
        chosen: Subset = ()
        while True:
            before = chosen
            for newcomer in block.tolist():
                chosen = contest.winner(chosen, [(*chosen, newcomer)])
            remaining = np.setdiff1d(remaining, block)
            if chosen == before or not remaining.size:
                return chosen
            rest = bins[:, remaining]
            cmim = np.min([conditional_gain(rest, y, bins[:, one]) for one in chosen], axis=0)
            block = remaining[self._next_block(rest, cmim, size)]

    def _next_block(self, bins: Array, cmim: Array, size: int) -> Array:
        if not self.cuckoo or len(cmim) <= size:
            return ranking(cmim)[:size]
        overlap = np.array([information_gain(bins, column) for column in bins.T])
        np.fill_diagonal(overlap, 0)

        def fitness(nest: Array) -> float:
            block = ranking(nest)[:size]
            redundancy = overlap[np.ix_(block, block)].sum() / max(1, size * (size - 1))
            return float(cmim[block].mean() - redundancy)

        best = cuckoo_search(fitness, len(cmim), check_random_state(self.random_state))
        block = np.sort(ranking(best)[:size])
        return np.asarray(block[ranking(cmim[block])])


class RAHMFWFS(EWFS):
    """EWFS on the features that RMFFS keeps."""

    def _select(self, X: Array, y: Array, groups: Array | None) -> Columns:
        survivors = RMFFS().fit(X, y).selected_
        return np.asarray(survivors[list(super()._select(X[:, survivors], y, groups))])
