"""Sums over the past edits of classes or methods: what the history features are made of."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from metrix.features.columns import Column
from metrix.history.dates import DAY
from metrix.history.edits import Edits
from metrix.history.timeline import Timeline

YEAR_DAYS = 365
_USUAL_FIX_SHARE = 0.25
_SHORTEST_RECORD_DAYS = 10  # added to every record, so that one busy day makes no year
BULK_FILES = 30
"""A commit that edits more production files than this says little about any one of them."""


class Activity:
    """The edits of some units up to a timeline's tip. Attributes have a value for each edit."""

    def __init__(self, edits: Edits, timeline: Timeline) -> None:
        self.edits = edits
        self.commits = timeline.columns
        self.verdicts = timeline.verdicts
        self.commit_days = np.maximum(timeline.now - self.commits.time, 0) / DAY
        self.days: Column = self.commit_days[edits.commit]
        self.files = np.maximum(self.commits.files, 1)[edits.commit]
        self._decays: dict[float, Column] = {}

    @cached_property
    def is_fix(self) -> NDArray[np.bool_]:
        """Whether the commit is a bug fix. It does not fix what it only documents."""
        return self.verdicts.is_fix[self.edits.commit] & ~self.edits.documents_only

    @cached_property
    def fix_chance(self) -> Column:
        """How likely it is that the commit is a bug fix.

        Where the messages reveal too few fixes, any commit may be one.
        """
        chance = self.verdicts.probability[self.edits.commit]
        least = _USUAL_FIX_SHARE if self.verdicts.scarce else 0
        return np.where(self.edits.documents_only, 0, np.maximum(chance, least))

    @cached_property
    def focus(self) -> Column:
        """1 for a commit of one file, and less for wider ones."""
        return 1 / np.sqrt(self.files)

    @cached_property
    def by_author(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """For each pair of a unit and an author, its unit; and for each edit, its pair."""
        authors, author = np.unique(self.commits.author, return_inverse=True)
        keys = self.edits.unit * len(authors) + author[self.edits.commit]
        pairs, pair = np.unique(keys, return_inverse=True)
        return pairs // len(authors), pair

    def decay(self, half_life_days: float) -> Column:
        """Return 1 for an edit made now, and half as much for each half-life before.

        An edit that only documents gets 0, since it cannot have brought in a bug.
        """
        if half_life_days not in self._decays:
            faded = 0.5 ** (self.commit_days / half_life_days)
            self._decays[half_life_days] = faded[self.edits.commit] * ~self.edits.documents_only
        return self._decays[half_life_days]

    def yearly(self, weights: Column | NDArray[np.bool_], half_life_days: float) -> float:
        """Return how much of `weights` comes in a year, going mostly by the recent edits."""
        observed = 1 - 0.5 ** ((self.days.max(initial=0) + _SHORTEST_RECORD_DAYS) / half_life_days)
        days = observed * half_life_days / np.log(2)
        return float((weights * self.decay(half_life_days)).sum() / days * YEAR_DAYS)

    def total(self, weights: Column | NDArray[np.bool_] | None = None) -> Column:
        """Return each unit's sum of `weights`, or its number of edits."""
        return np.bincount(self.edits.unit, weights, self.edits.units).astype(float)

    def most(self, values: Column, units: NDArray[np.intp] | None = None) -> Column:
        """Return each unit's largest value, or 0 for a unit with no edit."""
        largest = np.zeros(self.edits.units)
        np.maximum.at(largest, self.edits.unit if units is None else units, values)
        return largest

    def days_since(self, counts: NDArray[np.bool_]) -> Column:
        """Return the days since each unit's last edit that counts, or else since its first."""
        least, counts = self.most(self.days), counts & ~self.edits.documents_only
        np.minimum.at(least, self.edits.unit[counts], self.days[counts])
        return least

    def among_partners(self, values: Column, half_life_days: float) -> Column:
        """Return the mean of `values` over the other units that each unit was edited with."""
        unit, commit = self.edits.unit, self.edits.commit
        others = np.bincount(commit)[commit] - 1
        mean = (np.bincount(commit, values[unit])[commit] - values[unit]) / np.maximum(others, 1)
        weights = self.decay(half_life_days) * self.focus * (others > 0)
        return self.total(mean * weights) / (self.total(weights) + 0.1)
