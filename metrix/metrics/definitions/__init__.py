"""One function for each metric. Its docstring is the definition that users read."""


def ratio(part: float, whole: float) -> float:
    """Divide. A ratio with an empty denominator is 0."""
    return part / whole if whole else 0.0
