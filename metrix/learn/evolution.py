"""The genetic algorithm that both the feature search and GIS use."""

from collections.abc import Callable

import numpy as np

from metrix.learn.base import Array

Breed = Callable[[Array, Array], tuple[Array, Array]]

_ELITES = 2
_SETTLED = 1e-4


def evolve(
    population: list[Array],
    fitness: Callable[[Array], float],
    breed: Breed,
    generations: int,
    random: np.random.RandomState,
) -> Array:
    """Return the fittest individual. Parents win tournaments; the best of old and new live."""
    size = len(population)
    ranked = _fittest([(fitness(one), one) for one in population], size)
    for _ in range(generations):
        before = np.mean([score for score, _ in ranked])
        children: list[Array] = []
        for mother, father in random.randint(size, size=((size - _ELITES) // 2, 2, 2)).min(axis=2):
            children += breed(ranked[mother][1], ranked[father][1])
        ranked = _fittest(ranked + [(fitness(child), child) for child in children], size)
        if abs(np.mean([score for score, _ in ranked]) - before) < _SETTLED:
            break
    return ranked[0][1]


def crossover(mother: Array, father: Array, random: np.random.RandomState) -> tuple[Array, Array]:
    """Exchange tails at one random point."""
    at = random.randint(1, max(2, len(mother)))
    return np.concatenate([mother[:at], father[at:]]), np.concatenate([father[:at], mother[at:]])


def _fittest(scored: list[tuple[float, Array]], size: int) -> list[tuple[float, Array]]:
    return sorted(scored, key=lambda pair: -pair[0])[:size]
