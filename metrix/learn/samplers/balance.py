"""Samplers that even out the classes."""

import numpy as np
from imblearn.over_sampling import SMOTE
from imblearn.under_sampling import RandomUnderSampler
from sklearn.utils import check_array, check_random_state

from metrix.learn.base import Array, Seed
from metrix.learn.samplers.base import RowPicker, Sampler

_RATIO = 35 / 65


class Smote(Sampler):
    """SMOTE up to `ratio` times the largest class. A class of one row stays as it is."""

    def __init__(
        self, *, ratio: float = _RATIO, k_neighbors: int = 5, random_state: Seed = None
    ) -> None:
        self.ratio = ratio
        self.k_neighbors = k_neighbors
        self.random_state = random_state

    def _fit_resample(self, X: Array, y: Array) -> tuple[Array, Array]:
        X = check_array(X, accept_sparse=True, dtype=[np.float64, np.float32])
        random = check_random_state(self.random_state)
        classes, sizes = np.unique(y, return_counts=True)
        wanted = int(sizes.max() * self.ratio + 1e-9)
        for label, size in zip(classes, sizes, strict=True):
            if 1 < size < wanted:
                X, y = SMOTE(
                    sampling_strategy={label: wanted},
                    k_neighbors=min(self.k_neighbors, size - 1),
                    random_state=random,
                ).fit_resample(X, y)
        return X, y


class Undersampler(RowPicker):
    """Discards random rows until the smallest class is `ratio` times each of the others."""

    def __init__(self, *, ratio: float = _RATIO, random_state: Seed = None) -> None:
        self.ratio = ratio
        self.random_state = random_state

    def _pick(self, X: Array, y: Array) -> Array:
        sizes = np.bincount(y)
        wanted = dict(enumerate(np.minimum(sizes, int(sizes.min() / self.ratio + 1e-9))))
        sampler = RandomUnderSampler(sampling_strategy=wanted, random_state=self.random_state)
        sampler.fit_resample(X, y)
        return np.sort(sampler.sample_indices_)


class ImportanceSampler(RowPicker):
    """ImpS: all classes end equally large. Smaller ones are drawn anew, with replacement."""

    def __init__(self, *, random_state: Seed = None) -> None:
        self.random_state = random_state

    def _pick(self, X: Array, y: Array) -> Array:
        random = check_random_state(self.random_state)
        classes = [np.flatnonzero(y == label) for label in range(y.max() + 1)]
        wanted = round(len(y) / len(classes))
        drawn = [random.choice(rows, wanted, replace=len(rows) < wanted) for rows in classes]
        return np.sort(np.concatenate(drawn))
