"""A backtest, for the terminal."""

import math
from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from metrix.evaluation.backtest import BASELINES, METRIX, Backtest, Estimate
from metrix.output.text import fix_count, horizon, percent, printable
from metrix.scoring.forecast import RANGE_SHARE
from metrix.wording import counted

_TITLES = {
    "auc": "AUC for fixes",
    "top10": "Fixes in the top 10% of classes",
    "lines20": "Fixes in 20% of the lines",
    "change_auc": "AUC for change",
    "methods20": "Fixes in 20% of the lines, by method",
}
_COLUMNS = {"auc": "AUC", "top10": "Top 10%", "lines20": "20% of lines", "change_auc": "Change AUC"}


def backtest_view(result: Backtest) -> Iterator[RenderableType]:
    """Yield the finding in a sentence, how the forecasts fared, and how the rankings did."""
    yield Text(_headline(result), "bold")
    if result.in_corpus:
        yield "The model learned from this repository, so these figures flatter it."
    yield ""
    yield from _forecasts(result)
    yield from _rankings(result)


def forecast_record(result: Backtest) -> str:
    """Say how near the forecasts of the total came."""
    held, level = sum(each.is_in_range for each in result.totals), result.level
    return (
        f"The forecast's {percent(RANGE_SHARE)} range held the count {held} of "
        f"{counted(len(result.totals), 'time')}. It was typically off by a factor of "
        f"{math.exp(level.error):.2f}, and repeating the count of the {_period(result)} before by "
        f"{math.exp(level.previous_error):.2f}."
    )


def _headline(result: Backtest) -> str:
    found, rival = result.measures["lines20"], result.best_baseline("lines20")
    return (
        f"Reading 20% of the code would have found {percent(found[METRIX].value)} of the fixes of "
        f"the next {_period(result)}, against {percent(found[rival].value)} for the best simple "
        f"ranking ({rival})."
    )


def _period(result: Backtest) -> str:
    return horizon(result.horizon_days).removeprefix("a ")


def _forecasts(result: Backtest) -> Iterator[RenderableType]:
    before = f"{_period(result).capitalize()} before"
    totals = _table(
        "Release", "Date", "Predicted", f"{percent(RANGE_SHARE)} range", "Actual", before
    )
    for each in result.totals:
        predicted = fix_count(each.expected_fixes), f"{each.low:,}-{each.high:,}"
        counts = f"{each.fixes:,}", f"{each.previous_fixes:,}"
        totals.add_row(printable(each.release), each.date, *predicted, *counts)
    within = horizon(result.horizon_days)
    yield Text(f"Fixes within {within} of each release, once for each class that they edit", "bold")
    yield from (totals, forecast_record(result), "")

    bands = _table("Band", "Classes", "Risk given", "Then fixed", "Predicted", "Actual", before)
    for band in result.bands:
        shares = percent(band.risk), percent(band.observed)
        fixes = fix_count(band.expected_fixes), f"{band.fixes:,}", f"{band.previous_fixes:,}"
        bands.add_row(band.band, f"{band.classes:,}", *shares, *fixes)
    yield Text("The same fixes by band of risk, over all these releases", "bold")
    yield from (bands, "")


def _rankings(result: Backtest) -> Iterator[RenderableType]:
    rounds = _table("Release", "Date", "Classes", "Fixed", METRIX, *BASELINES)
    for each in result.rounds:
        counts = f"{each.classes:,}", f"{each.faulty:,}"
        aucs = (f"{each.auc[name]:.3f}" for name in (METRIX, *BASELINES))
        rounds.add_row(printable(each.release), each.date, *counts, *aucs)
    yield Text(f"AUC for the fixes within {horizon(result.horizon_days)} of each release", "bold")
    yield from (rounds, "")

    shown = [measure for measure in _COLUMNS if measure in result.measures]
    means = _table("Ranking", *(_COLUMNS[measure] for measure in shown))
    for name in (METRIX, *BASELINES):
        means.add_row(name, *(_with_interval(result.measures[measure][name]) for measure in shown))
    yield Text(f"Mean of {counted(len(result.rounds), 'release')}, with 95% intervals", "bold")
    yield from (means, "")

    calibration = _table("Risk given", "Then fixed", "Classes")
    for group in result.calibration:
        calibration.add_row(percent(group.risk), percent(group.observed), f"{group.classes:,}")
    yield Text("Calibration, in steps of ten points of risk", "bold")
    yield from (calibration, "")

    yield from (verdict(result, measure) for measure in result.measures)


def verdict(result: Backtest, measure: str) -> str:
    """Say whether metrix won on a measure."""
    rival, lead = result.best_baseline(measure), result.lead[measure]
    ours, theirs = (result.measures[measure][name].value for name in (METRIX, rival))
    outcome = "did not win" if lead.value <= 0 else "won" if lead.low > 0 else "led, within chance"
    return f"{_TITLES[measure]}: metrix {outcome} ({ours:.3f}; {rival} {theirs:.3f})."


def _table(*headers: str) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column(headers[0], overflow="fold")
    for header in headers[1:]:
        table.add_column(header, justify="right", overflow="fold")
    return table


def _with_interval(estimate: Estimate) -> str:
    return f"{estimate.value:.3f} {estimate.low:.2f}-{estimate.high:.2f}".replace("0.", ".")
