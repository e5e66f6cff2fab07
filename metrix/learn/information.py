"""Information measures, in bits, between columns of small whole numbers."""

import numpy as np
from scipy.special import entr

from metrix.learn.base import Array

_ROUNDING = 12  # so that equal scores tie, and independent columns score exactly 0


def tables(bins: Array, other: Array) -> Array:
    """Count each column against `other`: shaped (columns, their bins, bins of the other)."""
    shape = bins.shape[1], bins.max() + 1, other.max() + 1
    cells = (np.arange(shape[0]) * shape[1] + bins) * shape[2] + other[:, None]
    return np.bincount(cells.ravel(), minlength=np.prod(shape)).reshape(shape)


def information_gain(bins: Array, other: Array) -> Array:
    """Return the mutual information between each column and `other`."""
    return _entropies(bins, other)[0]


def gain_ratio(bins: Array, other: Array) -> Array:
    """Return the information gain over each column's own entropy."""
    gain, own, _ = _entropies(bins, other)
    return _ratio(gain, own)


def symmetrical_uncertainty(bins: Array, other: Array) -> Array:
    """Return the information gain over the mean of both entropies."""
    gain, own, others = _entropies(bins, other)
    return _ratio(2 * gain, own + others)


def chi_square(bins: Array, other: Array) -> Array:
    """Return Pearson's statistic of each column's table against `other`."""
    observed = tables(bins, other)
    expected = observed.sum(axis=2, keepdims=True) * observed.sum(axis=1, keepdims=True) / len(bins)
    return np.asarray(_ratio((observed - expected) ** 2, expected).sum(axis=(1, 2)))


def conditional_gain(bins: Array, y: Array, given: Array) -> Array:
    """Return I(column; y | given) for each column."""
    return np.asarray(
        information_gain(bins, given * (y.max() + 1) + y) - information_gain(bins, given)
    )


def _entropies(bins: Array, other: Array) -> tuple[Array, Array, Array]:
    shares = tables(bins, other) / len(bins)
    own, others = (entr(shares.sum(axis=axis)).sum(axis=1) / np.log(2) for axis in (2, 1))
    joint = entr(shares).sum(axis=(1, 2)) / np.log(2)
    return np.maximum((own + others - joint).round(_ROUNDING), 0), own, others


def _ratio(top: Array, bottom: Array) -> Array:
    return np.asarray((top / np.where(bottom > 1e-12, bottom, np.inf)).round(_ROUNDING))
