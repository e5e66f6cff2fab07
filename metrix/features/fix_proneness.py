"""How fix-prone each place was before a change.

The change's own commits are left out, and time stops at the last commit before them. So the same
diff meets the same places, however many commits it took and whenever they were made.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from metrix.features.activity import Activity
from metrix.features.columns import Column
from metrix.features.context import FeatureContext
from metrix.history.dates import DAY

_HALF_LIFE_DAYS = 180
_UNIT_HALF_LIFE_DAYS = 720  # a single unit is fixed too rarely for a short memory
# A young repository's record is filled up with this much of a usual one.
_USUAL_FIXES = 3
_USUAL_LINES = 3000


class FixProneness(NamedTuple):
    """Recent fixes. One that edits many files counts for less in each."""

    of_units: Column
    of_classes: Column
    of_packages: Column
    """For each class, the mean over the classes that its package had."""
    per_line: float
    """In the whole repository."""


def fix_proneness(
    context: FeatureContext, is_earlier: NDArray[np.bool_], earlier_lines: float
) -> FixProneness:
    """Return the fixes among the commits that are earlier than a change, and the code that was."""
    past, folders = context.past, context.folders
    days = np.maximum(past.commits.time[is_earlier].max() - past.commits.time, 0) / DAY
    recent, lasting = (
        is_earlier * 0.5 ** (days / half_life)
        for half_life in (_HALF_LIFE_DAYS, _UNIT_HALF_LIFE_DAYS)
    )
    of_classes = _fixes(past, recent)
    existed = past.total(is_earlier[past.edits.commit]) > 0
    of_packages = np.bincount(folders, of_classes) / (np.bincount(folders, existed) + 1)
    in_all = float((recent * past.verdicts.probability)[past.commits.files > 0].sum())
    per_line = (in_all + _USUAL_FIXES) / (earlier_lines + _USUAL_LINES)
    of_units = _fixes(context.method_past, lasting)
    return FixProneness(of_units, of_classes, of_packages[folders], per_line)


def _fixes(past: Activity, commit_weights: Column) -> Column:
    return past.total(commit_weights[past.edits.commit] * past.fix_chance * past.focus)
