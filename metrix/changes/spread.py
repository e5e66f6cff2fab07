"""The range that the number of fixes to a change will probably fall in."""

from metrix.scoring.forecast import Forecast, fix_count
from metrix.scoring.model import Spread

SPREAD = Spread(mean_ratio=1.184, shape=1.383, growth=0)
"""How the fixes to past releases scattered. `benchmarks/release_forecast.py --fit` gives it."""


def with_range(expected_fixes: float, spread: Spread = SPREAD) -> Forecast:
    """Put an 80% range around the expected fixes of a change."""
    return fix_count(spread, expected_fixes, expected_fixes).forecast()
