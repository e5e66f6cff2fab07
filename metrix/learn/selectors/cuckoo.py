"""Yang and Deb's cuckoo search in the unit cube."""

from collections.abc import Callable
from math import gamma, pi, sin

import numpy as np

from metrix.learn.base import Array

_NESTS = 20
_ROUNDS = 20
_BETA = 1.5
# Mantegna's scale, for which normal / |normal|^(1/beta) is a Lévy step.
_SIGMA = (
    gamma(1 + _BETA)
    * sin(pi * _BETA / 2)
    / (gamma((1 + _BETA) / 2) * _BETA * 2 ** (_BETA / 2 - 0.5))
) ** (1 / _BETA)


def cuckoo_search(
    fitness: Callable[[Array], float], dimensions: int, random: np.random.RandomState
) -> Array:
    """Return the fittest point found."""
    nests = random.random_sample((_NESTS, dimensions))
    scores = np.array([fitness(nest) for nest in nests])
    for _ in range(_ROUNDS):
        top, bottom = random.normal(size=(2, *nests.shape))
        for egg in np.clip(nests + _SIGMA * top / np.abs(bottom) ** (1 / _BETA), 0, 1):
            host = random.randint(_NESTS)
            if (score := fitness(egg)) > scores[host]:
                nests[host], scores[host] = egg, score
        for host in np.argsort(scores, kind="stable")[: _NESTS // 4]:
            nests[host] = random.random_sample(dimensions)
            scores[host] = fitness(nests[host])
    return np.asarray(nests[scores.argmax()])
