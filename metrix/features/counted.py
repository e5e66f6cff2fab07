"""A snapshot's features that are counted directly: metrics, constructs and sums over history."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from metrix.features import wording
from metrix.features.columns import Column
from metrix.features.context import FeatureContext
from metrix.features.process import HISTORY_FEATURES
from metrix.metrics.catalog import CLASS_METRICS, CONSTRUCTS, METHOD_METRICS

RELATIVE = "relative_"
"""The prefix of an input from which the snapshot's mean is taken off."""
ABSOLUTE = ""


class Feature(NamedTuple):
    """A number of at least 0 for each class, each method, or the whole repository."""

    doc: str
    compute: Callable[[FeatureContext], Column]
    needs_history: bool = False
    unit: float = 1
    """The value that the logarithmic scale takes as its first step."""
    phrase: wording.Phrase | None = None
    """How it is worded as a reason. Without one, its name and its value are shown."""
    read_as: str | None = None
    """How training gives it to the model: `RELATIVE`, `ABSOLUTE`, or None for not at all."""


class _Use(NamedTuple):
    """What the model makes of a source metric."""

    phrase: wording.Phrase | None = None
    read_as: str | None = None


_METRIC_USES = {
    "loc": _Use(wording.size, RELATIVE),
    "nom": _Use(wording.size),
    "size1": _Use(wording.size, RELATIVE),
    "size2": _Use(wording.size),
    "halstead_distinct_operands": _Use(wording.size, RELATIVE),
    "wmc": _Use(wording.complexity),
    "max_cc": _Use(wording.complexity),
    "cognitive": _Use(wording.complexity),
    "rfc": _Use(wording.coupling, RELATIVE),
    "cbo": _Use(wording.coupling, RELATIVE),
    "ce": _Use(wording.coupling, RELATIVE),
    "ca": _Use(wording.coupling),
    "lcom_lh": _Use(wording.cohesion, RELATIVE),
    "lcom": _Use(wording.cohesion),
    "lcom3": _Use(wording.cohesion),
    "dit": _Use(wording.depth),
    "noc": _Use(wording.counting("noc", "subclass", "subclasses")),
    "nulls": _Use(wording.counting("nulls", "use of null", "uses of null"), RELATIVE),
    "concurrency": _Use(
        wording.counting("concurrency", "use of threads or locks", "uses of threads or locks"),
        RELATIVE,
    ),
    "catches": _Use(wording.counting("catches", "catch clause"), RELATIVE),
    "throws": _Use(wording.counting("throws", "throw statement"), RELATIVE),
    "deprecated": _Use(wording.flag("deprecated", "deprecated"), RELATIVE),
    "method_loc": _Use(read_as=ABSOLUTE),
    "method_cc": _Use(read_as=ABSOLUTE),
    "method_max_nesting": _Use(read_as=ABSOLUTE),
    "method_parameters": _Use(read_as=ABSOLUTE),
    "method_calls": _Use(read_as=ABSOLUTE),
}


def counted(context: FeatureContext, name: str) -> Column:
    """Return the values of a feature in `COUNTED`."""
    return context.remember(name, COUNTED[name].compute)


def _metric(key: str, context: FeatureContext) -> Column:
    return context.classes.column(key)


def _method_metric(key: str, context: FeatureContext) -> Column:
    return context.classes.method_column(key).astype(float)


def _of_class(key: str, context: FeatureContext) -> Column:
    return HISTORY_FEATURES[key].compute(context.past)


def _of_method(key: str, context: FeatureContext) -> Column:
    return HISTORY_FEATURES[key].compute(context.method_past)


def _of_source(
    name: str, doc: str, compute: Callable[[FeatureContext], Column]
) -> tuple[str, Feature]:
    use = _METRIC_USES.get(name, _Use())
    return name, Feature(doc, compute, phrase=use.phrase, read_as=use.read_as)


def _features() -> Iterator[tuple[str, Feature]]:
    for key, metric in CLASS_METRICS.items():
        yield _of_source(key, metric.doc, partial(_metric, key))
    for key, doc in CONSTRUCTS.items():
        yield _of_source(key, f"In its code: {doc}.", partial(_metric, key))
    for key, metric in METHOD_METRICS.items():
        yield _of_source(f"method_{key}", metric.doc, partial(_method_metric, key))
    for key, history in HISTORY_FEATURES.items():
        shared = partial(Feature, history.doc, needs_history=True, unit=history.unit)
        read_as = RELATIVE if history.class_input else None
        yield key, shared(partial(_of_class, key), phrase=history.phrase, read_as=read_as)
        read_as = ABSOLUTE if history.method_input else None
        yield f"method_{key}", shared(partial(_of_method, key), read_as=read_as)


COUNTED = dict(_features())
