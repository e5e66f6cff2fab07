"""Hosseini, Turhan and Mäntylä's genetic instance selection (GIS)."""

import numpy as np
from scipy.special import softmax
from sklearn.neighbors import NearestNeighbors
from sklearn.utils import Tags, check_random_state

from metrix.learn.base import Array, Classifier, Seed
from metrix.learn.evolution import crossover, evolve
from metrix.learn.learners.bayes import Gaussians
from metrix.learn.samplers.screening import nearest_rows

_PARTS = 5
_POPULATION = 30
_SAMPLE_SHARE = 0.02
_MIN_SAMPLE = 20
_MUTATION_RATE = 0.05
_VALIDATION_NEIGHBOURS = 3


class GIS(Classifier):
    """Evolves a small training set for naive Bayes, for each fifth of `target`.

    `target` holds the features, never the labels, of the project to predict; by default, the
    training rows. A row is predicted by the model of the part that holds its nearest target row.
    """

    def __init__(
        self, target: Array | None = None, *, generations: int = 20, random_state: Seed = None
    ) -> None:
        self.target = target
        self.generations = generations
        self.random_state = random_state

    def _fit(self, X: Array, y: Array) -> None:
        if len(self.classes_) > 2:
            raise ValueError("Only binary classification is supported.")
        random = check_random_state(self.random_state)
        target = X if self.target is None else np.asarray(self.target, dtype=float)
        self.part_ = random.permutation(len(target)) % _PARTS
        self.index_ = NearestNeighbors(n_neighbors=1, algorithm="kd_tree").fit(target)
        search = _Search(X, y, len(self.classes_), random)
        self.models_ = [
            search.best_model(target[self.part_ == part], self.generations)
            for part in np.unique(self.part_)
        ]

    def _probabilities(self, X: Array) -> Array:
        part = self.part_[self.index_.kneighbors(X, return_distance=False)[:, 0]]
        by_model = np.array([model.log_joint(X) for model in self.models_])
        return np.asarray(softmax(by_model[part, np.arange(len(X))], axis=1))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


class _Search:
    """A sample is an array of pairs: the number of a distinct row, and its own copy of a label."""

    def __init__(self, X: Array, y: Array, class_count: int, random: np.random.RandomState) -> None:
        self._X, self._y, self._class_count, self._random = X, y, class_count, random
        self._distinct, identity = np.unique(X, axis=0, return_inverse=True)
        self._pairs = np.column_stack([identity.ravel(), y])

    def best_model(self, target: Array, generations: int) -> Gaussians:
        near = [
            nearest_rows(self._X, target, _VALIDATION_NEIGHBOURS, metric)
            for metric in ("euclidean", "manhattan", "chebyshev")
        ]
        validation = np.unique(np.concatenate(near))
        X, actual = self._X[validation], self._y[validation]

        def fitness(sample: Array) -> float:
            predicted = self._model(sample).log_joint(X).argmax(axis=1)
            hits, claims, truths = predicted @ actual, predicted.sum(), actual.sum()
            return float(2 * hits**2 / (claims + truths) / np.sqrt(claims * truths)) if hits else 0

        size = max(_MIN_SAMPLE, round(_SAMPLE_SHARE * len(self._y)))
        population = list(self._pairs[self._random.randint(len(self._y), size=(_POPULATION, size))])
        return self._model(evolve(population, fitness, self._breed, generations, self._random))

    def _model(self, sample: Array) -> Gaussians:
        return Gaussians(self._distinct[sample[:, 0]], sample[:, 1], self._class_count)

    def _breed(self, mother: Array, father: Array) -> tuple[Array, Array]:
        mother, father = (one[self._random.permutation(len(one))] for one in (mother, father))
        children = crossover(mother, father, self._random)
        for rows, labels in (child.T for child in children):
            labels[:] = np.bincount(rows, 2 * labels - 1)[rows] >= 0
            if self._class_count == 2 and self._random.random_sample() < _MUTATION_RATE:
                labels[rows == self._random.choice(rows)] ^= 1
        return children
