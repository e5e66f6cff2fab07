"""A labelled snapshot as a model sees it, whether it comes from a repository or from a table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from metrix.features.catalog import model_inputs
from metrix.features.columns import Column, Indexes
from metrix.history.labels.labeller import ClassKey

_LEAST_CLASSES = 5


@dataclass(frozen=True)
class Example:
    """One snapshot: its features, and what happened afterwards. An unknown label is NaN."""

    repository: str
    name: str
    start: int
    end: int
    """When its window opens and closes. Without dates, releases are numbered up to -1."""
    trust: float
    classes: list[ClassKey]
    """Empty for a table that has no times, as no methods can be joined to it."""
    features: Mapping[str, Column]
    fixes: Column
    low_maintainability: Column
    class_of_method: Indexes
    method_fixes: Column
    """A fix that edits several methods counts for each in equal shares. All are scaled alike, to
    add up to the part of `fixes` that falls on methods."""
    previous_fixes: Column | None = None
    """As `fixes`, for as long a time before the snapshot. Tables do not hold it."""

    @property
    def can_be_ranked(self) -> bool:
        """Whether it has enough classes to train or to judge a model."""
        return len(self.fixes) >= _LEAST_CLASSES

    def inputs(self, names: Iterable[str]) -> dict[str, Column]:
        """Return the model inputs of these names."""
        return model_inputs(self.features.__getitem__, names)
