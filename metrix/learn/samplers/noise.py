"""Filters that delete training rows whose labels look wrong."""

import numpy as np
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import StandardScaler
from sklearn.utils import check_random_state

from metrix.learn.base import Array, Seed
from metrix.learn.folds import stratified_parts
from metrix.learn.learners.standard import logistic_regression
from metrix.learn.samplers.base import RowPicker
from metrix.learn.trees.builder import RankedData
from metrix.learn.trees.c45 import C45

_QUIET_ROUNDS = 3
_QUIET_SHARE = 0.01
_PARTS = 5
_VOTERS = 3
_NEIGHBOURS = 5


class _IterativeFilter(RowPicker):
    """Runs rounds until three in a row delete at most 1% each, or one would erase a class."""

    def __init__(self, *, consensus: bool = False, random_state: Seed = None) -> None:
        self.consensus = consensus
        self.random_state = random_state

    def _pick(self, X: Array, y: Array) -> Array:
        random = check_random_state(self.random_state)
        working, kept, quiet = np.arange(len(y)), np.ones(len(y), dtype=bool), 0
        while quiet < _QUIET_ROUNDS and len(working) > max(_PARTS, _NEIGHBOURS):
            noisy, settled = self._round(X[working], y[working], random)
            if np.setdiff1d(y[working], y[working[~noisy]]).size:
                break
            kept[working[noisy]] = False
            working = working[~noisy & ~settled]
            quiet = quiet + 1 if noisy.sum() <= int(_QUIET_SHARE * len(y)) else 0
        return np.flatnonzero(kept)

    def _round(self, X: Array, y: Array, random: np.random.RandomState) -> tuple[Array, Array]:
        """Return masks of the rows to delete, and of those to keep without another look."""
        raise NotImplementedError

    def _enough(self, wrong: Array) -> Array:
        """Whether most members of a committee, or with `consensus` all, got each row wrong."""
        return np.asarray(wrong.all(axis=0) if self.consensus else wrong.mean(axis=0) > 0.5)


class IPF(_IterativeFilter):
    """Khoshgoftaar and Rebours's iterative partitioning filter: five C4.5 trees vote."""

    def _round(self, X: Array, y: Array, random: np.random.RandomState) -> tuple[Array, Array]:
        part = stratified_parts(y, _PARTS, random)
        samples = [np.flatnonzero(part == at) for at in range(_PARTS)]
        trees = C45().grow_pruned(RankedData(X, y), samples)
        roots, rows = np.indices((_PARTS, len(y)))
        leaves = trees.leaves(X, rows.ravel(), roots.ravel()).reshape(rows.shape)
        wrong = trees.counts.argmax(axis=1)[leaves] != y
        noisy = self._enough(wrong) & wrong[part, np.arange(len(y))]
        good = ~wrong.any(axis=0)
        per_class = min(noisy.sum(), good.sum() // 2) // len(np.unique(y))
        settled = np.zeros(len(y), dtype=bool)
        for label in np.unique(y):
            candidates = random.permutation(np.flatnonzero(good & (y == label)))
            settled[candidates[: min(per_class, len(candidates) - 1)]] = True
        return noisy, settled


class INFFC(_IterativeFilter):
    """Sáez et al.'s filter: C4.5, 3-NN and logistic regression accuse, and neighbours decide."""

    def _round(self, X: Array, y: Array, random: np.random.RandomState) -> tuple[Array, Array]:
        scaled, nothing = StandardScaler().fit_transform(X), np.zeros(len(y), dtype=bool)
        nearest = NearestNeighbors().fit(scaled).kneighbors(None, _NEIGHBOURS, False)
        trusted = ~self._suspects(X, y, ~nothing, nearest[:, :_VOTERS])
        if trusted.sum() <= _VOTERS or len(np.unique(y[trusted])) < 2:
            return nothing, nothing
        suspect = self._suspects(X, y, trusted, _nearest_among(scaled, trusted))
        return suspect & (noise_scores(y, suspect, nearest) > 1e-12), nothing

    def _suspects(self, X: Array, y: Array, train: Array, voters: Array) -> Array:
        first, second, third = y[voters].T
        by_neighbours = np.where(second == third, second, first)
        by_models = [m.fit(X[train], y[train]).predict(X) for m in (C45(), logistic_regression())]
        return self._enough(np.array([by_neighbours, *by_models]) != y)


def _nearest_among(X: Array, candidates: Array) -> Array:
    """Return each row's three nearest candidates other than itself."""
    index = NearestNeighbors(n_neighbors=_VOTERS).fit(X[candidates])
    nearest = np.empty((len(X), _VOTERS), dtype=int)
    nearest[candidates] = index.kneighbors(return_distance=False)
    if not candidates.all():
        nearest[~candidates] = index.kneighbors(X[~candidates], return_distance=False)
    return np.asarray(np.flatnonzero(candidates)[nearest])


def noise_scores(y: Array, suspect: Array, nearest: Array) -> Array:
    """Return INFFC's score from -1 to 1: above 0 when credible neighbours have other labels."""
    accusations = np.bincount(nearest[suspect].ravel(), minlength=len(y))
    confidence = 1 / np.sqrt(1 + accusations**2)
    noise_around = suspect[nearest].mean(axis=1) / 2
    cleanness = np.where(suspect, noise_around, 1 - noise_around)
    disagreement = np.where(y[nearest] != y[:, None], 1, -1)
    return np.asarray(((confidence * cleanness)[nearest] * disagreement).mean(axis=1))
