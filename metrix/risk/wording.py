"""The topics that features fall under, and how each is put into words."""

from collections.abc import Callable
from typing import NamedTuple

from metrix.history.features import HALF_LIVES
from metrix.metrics.catalog import CLASS_METRICS


class Values(NamedTuple):
    """One class's features, and their medians over the snapshot."""

    of: Callable[[str], float]
    median: Callable[[str], float]

    def compared(self, name: str) -> str:
        """Return how a value stands to the median, as the end of a phrase."""
        ratio = self.of(name) / max(self.median(name), 1)
        if ratio >= 1.5:
            return f", {ratio:,.0f} times the median"
        return ", below the median" if self.of(name) < self.median(name) else ""


def plain_metric(name: str, values: Values) -> str:
    """Return the words for a feature that has no topic."""
    title = CLASS_METRICS[name].title.lower() if name in CLASS_METRICS else name.replace("_", " ")
    return f"{title} {values.of(name):,.4g}{values.compared(name)}"


def _count(number: float, noun: str, plural: str = "") -> str:
    if number == 1:
        return f"1 {noun}"
    return f"{f'{number:,.0f}' if number else 'no'} {plural or f'{noun}s'}"


def _times(number: float) -> str:
    return "once" if number == 1 else "twice" if number == 2 else f"{number:,.0f} times"


def _span(days: float) -> str:
    if days >= 730:
        return _count(days // 365, "year")
    return _count(days // 30, "month") if days >= 60 else _count(max(days // 1, 1), "day")


def _fixes(values: Values) -> str:
    recent, ever = values.of("past_fixes_year"), values.of("past_fixes")
    if recent:
        return f"fixed {_times(recent)} in the last year"
    return f"fixed {_times(ever)}, over a year ago" if ever else "no fix on record"


def _activity(values: Values) -> str:
    if recent := values.of("commits_year"):
        return f"{_count(recent, 'commit')} in the last year"
    if not values.of("commits"):
        return "no commit yet"
    return f"{_count(values.of('commits'), 'commit')}, none in the last year"


WORDING: dict[str, Callable[[Values], str]] = {
    "fixes": _fixes,
    "activity": _activity,
    "size": lambda v: f"{_count(v.of('loc'), 'line')}{v.compared('loc')}",
    "complexity": lambda v: f"complexity {v.of('wmc'):,.0f}{v.compared('wmc')}",
    "coupling": lambda v: f"uses {_count(v.of('ce'), 'other type')}",
    "age": lambda v: f"{_span(v.of('age_days'))} old" if v.of("commits") else "new",
}


def _decayed(*names: str) -> list[str]:
    return [f"{name}_{days}d" for name in names for days in HALF_LIVES]


_TOPICS = {
    "fixes": ["past_fixes", "past_fixes_year", *_decayed("fixes")],
    "activity": ["commits", "commits_year", "idle_days", *_decayed("commits", "added", "deleted")],
    "size": ["loc", "nom"],
    "complexity": ["wmc", "max_cc", "cognitive"],
    "coupling": ["ce", "rfc", "cbo"],
    "age": ["age_days"],
}
TOPIC_OF = {name: topic for topic, names in _TOPICS.items() for name in names}
