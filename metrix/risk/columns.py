"""A snapshot's features that are counted directly: metrics, constructs and sums over history."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from metrix.history.activity import Column
from metrix.history.features import HISTORY_FEATURES
from metrix.metrics.catalog import CLASS_METRICS, CONSTRUCTS, METHOD_METRICS
from metrix.risk.subject import Subject

_SMALL_SUMS = ("commits_", "fixes_", "authors_", "entropy_", "change_entropy")


class Feature(NamedTuple):
    """A number of at least 0 for each class, each method, or the whole repository."""

    doc: str
    compute: Callable[[Subject], Column]
    needs_history: bool = False
    unit: float = 1
    """The value that the logarithmic scale takes as its first step."""


def counted(subject: Subject, name: str) -> Column:
    """Return the values of a feature in `COUNTED`."""
    return subject.remember(name, COUNTED[name].compute)


def _metric(key: str, subject: Subject) -> Column:
    return np.array([row.metrics[key] for row in subject.classes], float)


def _construct(key: str, subject: Subject) -> Column:
    return np.array([row.constructs[key] for row in subject.classes], float)


def _method_metric(key: str, subject: Subject) -> Column:
    return np.fromiter(map(attrgetter(key), subject.methods), float)


def _of_class(key: str, subject: Subject) -> Column:
    return HISTORY_FEATURES[key].compute(subject.past)


def _of_method(key: str, subject: Subject) -> Column:
    return HISTORY_FEATURES[key].compute(subject.method_past)


def _features() -> Iterator[tuple[str, Feature]]:
    for key, metric in CLASS_METRICS.items():
        yield key, Feature(metric.doc, partial(_metric, key))
    for key, doc in CONSTRUCTS.items():
        yield key, Feature(f"In its code: {doc}.", partial(_construct, key))
    for key, metric in METHOD_METRICS.items():
        yield f"method_{key}", Feature(metric.doc, partial(_method_metric, key))
    for key, history in HISTORY_FEATURES.items():
        unit = 0.1 if key.startswith(_SMALL_SUMS) and key != "commits_year" else 1
        yield key, Feature(history.doc, partial(_of_class, key), True, unit)
        yield f"method_{key}", Feature(history.doc, partial(_of_method, key), True, unit)


COUNTED = dict(_features())
