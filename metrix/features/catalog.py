"""Every number that a model may read, and the scale on which it reads them.

A model's input is a feature on a logarithmic scale. With the prefix `relative_` the snapshot's
mean is taken off, which lets projects of every size and pace share one model.

A saved model names its inputs, so a feature whose meaning changes must get a new name.
"""

from collections.abc import Callable, Collection, Iterable

import numpy as np

from metrix.features.columns import Column
from metrix.features.context import FeatureContext
from metrix.features.counted import COUNTED, RELATIVE
from metrix.features.derived import DERIVED

FEATURES = COUNTED | DERIVED
Inputs = Callable[[Iterable[str]], dict[str, Column]]


def feature(context: FeatureContext, name: str) -> Column:
    """Return a feature's values, as they were counted."""
    return context.remember(name, FEATURES[name].compute)


def source_of(name: str) -> str:
    """Return the feature that an input is made from."""
    return name.removeprefix(RELATIVE)


def sources_of(inputs: Iterable[str]) -> set[str]:
    """Return the features that these inputs are made from."""
    return set(map(source_of, inputs))


def level_of(name: str) -> str:
    """Return what an input has a value for: each "class", each "method", or the "repository"."""
    first_word = source_of(name).partition("_")[0]
    return first_word if first_word in ("method", "repository") else "class"


def training_inputs(level: str) -> list[str]:
    """Return the inputs of one level that a new model is trained on."""
    return [
        found.read_as + name
        for name, found in FEATURES.items()
        if found.read_as is not None and level_of(name) == level
    ]


def class_inputs_among(columns: Collection[str]) -> list[str]:
    """Return the class inputs that a mined table with these columns can give.

    In a table without `branches`, `wmc` stands in for it.
    """
    wanted = [*training_inputs("class"), *[f"{RELATIVE}wmc"] * ("branches" not in columns)]
    return [name for name in wanted if source_of(name) in columns]


def without_history(inputs: Iterable[str]) -> list[str]:
    """Return the inputs that the code alone can give."""
    return [name for name in inputs if not FEATURES[source_of(name)].needs_history]


def definitions(inputs: Iterable[str]) -> dict[str, str]:
    """Return what each input means, for those that exist."""
    return {
        name: f"ln(1 + x / {found.unit:g})"
        f"{', less its mean in the snapshot' * name.startswith(RELATIVE)}. x: {found.doc}"
        for name in sorted(inputs)
        if (found := FEATURES.get(source_of(name)))
    }


def log_scale(values: Column, unit: float) -> Column:
    """Return values of at least 0 on the scale that a model reads."""
    return np.log1p(values / unit)


def model_inputs(values_of: Callable[[str], Column], names: Iterable[str]) -> dict[str, Column]:
    """Return one snapshot's inputs, given a way to get its features."""
    inputs = {}
    for name in names:
        source = source_of(name)
        values = log_scale(values_of(source), FEATURES[source].unit)
        inputs[name] = values - values.mean() if name != source and len(values) else values
    return inputs
