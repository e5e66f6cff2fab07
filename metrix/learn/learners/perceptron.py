"""Freund and Schapire's voted perceptron."""

import numpy as np
from scipy.special import expit
from sklearn.utils import Tags, check_random_state, gen_batches

from metrix.learn.base import Array, Classifier, Seed


class VotedPerceptron(Classifier):
    """One pass over two classes; each perceptron on the way votes for as long as it lasted."""

    def __init__(self, *, max_perceptrons: int = 10_000, random_state: Seed = None) -> None:
        self.max_perceptrons = max_perceptrons
        self.random_state = random_state

    def decision_function(self, X: Array) -> Array:
        """Return the weighted vote, which keeps its order where the probability rounds to 1."""
        return self._votes(self._checked(X))

    def _fit(self, X: Array, y: Array) -> None:
        if len(self.classes_) != 2:
            count = "one class" if len(self.classes_) == 1 else "more"
            raise ValueError(f"Only binary classification is supported. The labels have {count}.")
        rows = np.column_stack([X, np.ones(len(y))])  # the kernel x.x' + 1
        weights, lifetimes = [np.zeros(rows.shape[1])], [0]
        for at in check_random_state(self.random_state).permutation(len(y)):
            if (weights[-1] @ rows[at] >= 0) == y[at]:
                lifetimes[-1] += 1
            elif len(weights) > self.max_perceptrons:
                break
            else:
                weights.append(weights[-1] + (2 * y[at] - 1) * rows[at])
                lifetimes.append(0)
        self.weights_, self.lifetimes_ = np.array(weights), np.array(lifetimes, dtype=float)

    def _votes(self, X: Array) -> Array:
        slopes, biases = self.weights_[:, :-1].T, self.weights_[:, -1]
        signs = (
            np.where(X[part] @ slopes + biases >= 0, 1, -1) for part in gen_batches(len(X), 512)
        )
        return np.concatenate([batch @ self.lifetimes_ for batch in signs])

    def _probabilities(self, X: Array) -> Array:
        return np.asarray(expit(self._votes(X)[:, None] * [-1, 1]))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
