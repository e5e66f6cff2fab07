"""Principal components in place of the features."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import check_is_fitted, validate_data

from metrix.learn.base import Array
from metrix.learn.selectors.base import log_size


class PrincipalComponents(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """The components of the standardised features that cover `variance`; at most log2 of all.

    The result is `(X - mean_) / scale_ @ components_.T`.
    """

    def __init__(self, *, variance: float = 0.95) -> None:
        self.variance = variance

    def fit(self, X: Any, y: Any = None) -> Self:
        """Find the components."""
        X = validate_data(self, X, dtype=np.float64, ensure_min_samples=2)
        scaler = StandardScaler().fit(X)
        self.mean_, self.scale_ = scaler.mean_, scaler.scale_
        with np.errstate(invalid="ignore"):  # all features may be constant
            pca = PCA(self.variance, svd_solver="full").fit((X - self.mean_) / self.scale_)
        self.components_ = pca.components_[: log_size(X.shape[1])]
        self._n_features_out = len(self.components_)
        return self

    def transform(self, X: Any) -> Array:
        """Return the rows' coordinates."""
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, reset=False)
        return np.asarray((X - self.mean_) / self.scale_ @ self.components_.T)
