"""Every number that a model may read, each defined once.

A model's input is a feature on a logarithmic scale. With the prefix `relative_` it is that value
standardised among the snapshot's classes, which lets projects of all styles share one model.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from metrix.history.activity import Column
from metrix.history.features import HISTORY_FEATURES
from metrix.metrics.catalog import CLASS_METRICS, CONSTRUCTS, METHOD_METRICS
from metrix.risk.subject import Subject

RELATIVE = "relative_"
Inputs = Callable[[Iterable[str]], dict[str, Column]]


class Feature(NamedTuple):
    """A number of at least 0 for each class, each method, or the whole repository."""

    doc: str
    compute: Callable[[Subject], Column]
    needs_history: bool = False
    unit: float = 1
    """The value that the logarithmic scale takes as its first step."""


def feature(subject: Subject, name: str) -> Column:
    """Return a feature's values, as they were counted."""
    return subject.remember(name, FEATURES[name].compute)


def source_of(name: str) -> str:
    """Return the feature that an input is made from."""
    return name.removeprefix(RELATIVE)


def sources_of(inputs: Iterable[str]) -> set[str]:
    """Return the features that these inputs are made from."""
    return set(map(source_of, inputs))


def definitions(inputs: Iterable[str]) -> dict[str, str]:
    """Return what each input means, for those that exist."""
    return {
        name: f"ln(1 + x / {found.unit:g})"
        f"{', standardised within the snapshot' * name.startswith(RELATIVE)}, of: {found.doc}"
        for name in sorted(inputs)
        if (found := FEATURES.get(source_of(name)))
    }


def model_inputs(values_of: Callable[[str], Column], names: Iterable[str]) -> dict[str, Column]:
    """Return one snapshot's inputs, given a way to get its features."""
    inputs = {}
    for name in names:
        source = source_of(name)
        values = np.log1p(values_of(source) / FEATURES[source].unit)
        if name != source and len(values):
            values = (values - values.mean()) / (values.std() + 0.1)
        inputs[name] = values
    return inputs


def _metric(key: str, subject: Subject) -> Column:
    return np.array([row.metrics[key] for row in subject.classes], float)


def _construct(key: str, subject: Subject) -> Column:
    return np.array([row.constructs[key] for row in subject.classes], float)


def _method_metric(key: str, subject: Subject) -> Column:
    return np.array([getattr(method, key) for method in subject.methods], float)


def _of_class(name: str, subject: Subject) -> Column:
    return HISTORY_FEATURES[name].compute(subject.past)


def _of_method(name: str, subject: Subject) -> Column:
    return HISTORY_FEATURES[name].compute(subject.method_past)


def _own_features() -> Iterator[tuple[str, Feature]]:
    for key, metric in CLASS_METRICS.items():
        yield key, Feature(metric.doc, partial(_metric, key))
    for key, doc in CONSTRUCTS.items():
        yield key, Feature(f"{doc}.", partial(_construct, key))
    for key, metric in METHOD_METRICS.items():
        yield f"method_{key}", Feature(metric.doc, partial(_method_metric, key))
    for key, history in HISTORY_FEATURES.items():
        unit = 0.1 if key.endswith("d") and key[-2].isdigit() else 1
        yield key, Feature(history.doc, partial(_of_class, key), True, unit)
        yield f"method_{key}", Feature(history.doc, partial(_of_method, key), True, unit)


FEATURES = dict(_own_features())
FEATURES["repository_fixed"] = Feature(
    "x", lambda s: np.array([(feature(s, "past_fixes_year") > 0).mean()]), True, 0.01
)
