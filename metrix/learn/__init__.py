"""scikit-learn and imbalanced-learn estimators."""
