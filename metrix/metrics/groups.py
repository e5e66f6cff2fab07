"""The metrics of packages and of the whole project."""

from collections import defaultdict
from collections.abc import Sequence

from metrix.metrics.catalog import PROJECT_METRICS
from metrix.metrics.definitions import ratio
from metrix.metrics.definitions.design import ATTRIBUTES
from metrix.metrics.rows import ClassRow, Numbers

_AVERAGED = ("dam", "dcc", "cam", "moa", "mfa", "nop", "npm", "nom")
GROUP_KEYS = (*PROJECT_METRICS, "loc", *_AVERAGED)
"""The keys of a package or project. `loc` is a sum over its classes, and the rest are means."""


def project_metrics(classes: Sequence[ClassRow], base: Sequence[ClassRow] | None = None) -> Numbers:
    """Return the metrics of `classes` as a whole, with quality attributes relative to `base`.

    Without a base, the classes are their own: the attributes are then the starting point of a
    trend, and say nothing of quality.
    """
    now = _properties(classes)
    then = now if base is None else _properties(base)
    now |= {name: round(value, 12) for name, value in quality_attributes(now, then).items()}
    return {key: now[key] for key in GROUP_KEYS}


def quality_attributes(now: Numbers, then: Numbers) -> dict[str, float]:
    """Return QMOOD's attributes, with each design property relative to its value `then`."""
    return {
        attribute: sum(weight * ratio(now[key], then[key]) for key, weight in weights.items())
        for attribute, weights in ATTRIBUTES.items()
    }


def package_metrics(
    classes: Sequence[ClassRow], base: Sequence[ClassRow] | None = None
) -> dict[str, Numbers]:
    """Return the `project_metrics` of each package, by name. The unnamed package is ""."""
    earlier = None if base is None else _by_package(base)
    return {
        name: project_metrics(members, None if earlier is None else earlier[name])
        for name, members in sorted(_by_package(classes).items())
    }


def _properties(classes: Sequence[ClassRow]) -> Numbers:
    numbers = {key: m.compute(classes) for key, m in PROJECT_METRICS.items() if m.compute}
    numbers["loc"] = sum(row.metrics["loc"] for row in classes)
    for key in _AVERAGED:
        numbers[key] = ratio(sum(row.metrics[key] for row in classes), len(classes))
    return numbers


def _by_package(classes: Sequence[ClassRow]) -> dict[str, list[ClassRow]]:
    packages = defaultdict(list)
    for row in classes:
        packages[row.package].append(row)
    return packages
