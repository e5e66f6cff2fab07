"""Is a change's forecast low, usual or high for this project?"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from metrix.features.columns import quantile

Verdict = Literal["unchanged", "low", "usual", "high"]

_FACTOR = 1.5
_FACTOR_AMONG_FEW = 2  # the median of a few releases is itself unsure
_FEW_RELEASES = 4
_MIDDLE = (0.2, 0.5, 0.8)
_NEGLIGIBLE = 0.05  # expected fixes: one chance in twenty
_NEARLY = 0.75  # of the median
FEW_FIXES = 0.5
"""Below this, a change will more likely need no fix than one."""
LARGE_SHARE = 0.25
"""Of the code."""


class Usual(NamedTuple):
    """The expected fixes that count as usual."""

    low: float
    high: float


def usual_range(earlier: Sequence[float]) -> Usual | None:
    """Return a factor either side of the median, widened to hold the middle three fifths.

    A negligible forecast is never high, and is usual only where it nearly reaches the median.
    """
    if not earlier:
        return None
    lower, median, upper = (quantile(np.array(earlier), share) for share in _MIDDLE)
    factor = _FACTOR if len(earlier) > _FEW_RELEASES else _FACTOR_AMONG_FEW
    low = max(min(lower, median / factor), min(_NEGLIGIBLE, median * _NEARLY))
    return Usual(low, max(upper, median * factor, _NEGLIGIBLE))


def verdict(expected_fixes: float, usual: Usual | None, changed_share: float) -> Verdict:
    """Judge a change that edits code. With nothing to set it beside, its own size decides."""
    if usual:
        is_low, is_high = expected_fixes < usual.low, expected_fixes > usual.high
    else:
        is_low, is_high = expected_fixes < FEW_FIXES, changed_share >= LARGE_SHARE
    return "low" if is_low else "high" if is_high else "usual"
