"""One function for each metric. Its docstring is the definition that users read.

The linker is imported for annotations only: a run with nothing to link reads the catalog too.
"""


def ratio(part: float, whole: float) -> float:
    """Divide. A ratio with an empty denominator is 0."""
    return part / whole if whole else 0.0
