"""The track record in words and tables: each past forecast beside what happened."""

from typing import NamedTuple

from metrix.evaluation.backtest import BASELINES, METRIX, Backtest, Estimate
from metrix.output.backtest import forecast_record
from metrix.output.change import fixes
from metrix.output.release.wording import Table
from metrix.output.text import fix_count, horizon, percent
from metrix.release.contents import Contents
from metrix.scoring.forecast import RANGE_SHARE
from metrix.wording import counted

_RANGE = f"{percent(RANGE_SHARE)} range"
_REPLAYED = "Each forecast is made again from the history up to its release."
_MEASURES = {
    "auc": "Tells classes that get fixes from the rest (AUC)",
    "top10": "Fixes found in the top 10% of classes",
    "lines20": "Fixes found by reading 20% of the lines",
}


class Record(NamedTuple):
    """How one kind of forecast has fared."""

    title: str
    finding: str
    table: Table


def records(contents: Contents) -> list[Record]:
    """Return those that the history is long enough for."""
    found = [_of_changes(contents)] if contents.past_forecasts else []
    if isinstance(contents.backtest, Backtest):
        found += [_of_totals(contents.backtest), _of_rankings(contents.backtest)]
    return found


def preface(contents: Contents) -> str:
    """Return what the records rest on, or why there are none."""
    if isinstance(contents.backtest, Backtest):
        seen = " The model learned from this repository, so these figures flatter it."
        return _REPLAYED + seen * contents.backtest.in_corpus
    if contents.ranking.history != "full":
        return "No track record without the whole history."
    if contents.past_forecasts:
        return f"{_REPLAYED} None for the ranking of classes: {contents.backtest}."
    return f"No track record: {contents.backtest}."


def _of_changes(contents: Contents) -> Record:
    past, within = contents.past_forecasts, horizon(contents.ranking.summary.horizon_days)
    held = sum(each.low <= each.fixes <= each.high for each in past)
    finding = (
        f"The fixes within {within} that were traced to the lines that each change wrote. "
        f"The range held the count {held} of {counted(len(past), 'time')}."
    )
    rows = [
        [
            *(each.name, each.since, f"{each.lines:,}", fixes(each.expected_fixes)),
            *_outcome(each.low, each.high, each.fixes),
        ]
        for each in past
    ]
    header = ["Release", "Since", "Lines", "Expected", _RANGE, "Happened"]
    return Record("The fixes to a change", finding, Table(header, "llrrrr", rows))


def _of_totals(backtest: Backtest) -> Record:
    finding = (
        f"All fixes within {horizon(backtest.horizon_days)}, once for each class that they edit. "
        + forecast_record(backtest)
    )
    rows = [
        [t.release, t.date, fix_count(t.expected_fixes), *_outcome(t.low, t.high, t.fixes)]
        for t in backtest.totals
    ]
    header = ["Release", "Date", "Expected", _RANGE, "Happened"]
    return Record("The fixes to the whole code base", finding, Table(header, "llrrr", rows))


def _of_rankings(backtest: Backtest) -> Record:
    best, lead = backtest.best_baseline("auc"), backtest.lead["auc"]
    if lead.low > 0:
        result = f"ranked classes better than the best simple ranking, {best}"
    elif lead.value > 0:
        result = f"was ahead of the best simple ranking, {best}, but within the margin of error"
    else:
        result = f"did not beat the best simple ranking, {best}"
    finding = (
        f"On {counted(len(backtest.rounds), 'past snapshot')}, metrix {result}. The simple "
        "rankings order classes by their lines (size), by their commits in the last year, or by "
        "the two multiplied (hotspot). An AUC of 0.5 is chance, and 1 is perfect."
    )
    rankings = (METRIX, *BASELINES)
    rows = [
        [label, *(_with_interval(of[ranking]) for ranking in rankings)]
        for key, label in _MEASURES.items()
        if (of := backtest.measures.get(key))
    ]
    table = Table(["Mean (95% interval)", *rankings], "l" + "r" * len(rankings), rows)
    return Record("The ranking of classes", finding, table)


def _with_interval(estimate: Estimate) -> str:
    return f"{estimate.value:.2f} ({estimate.low:.2f}–{estimate.high:.2f})"


def _outcome(low: int, high: int, count: int) -> tuple[str, str]:
    missed = "below: " if count < low else "above: " if count > high else ""
    return f"{low:,}–{high:,}", f"{missed}{count:,}"
