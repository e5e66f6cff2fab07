"""Replay past releases: how good was the advice here, beside rankings that need no model?"""

import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec
import numpy as np

from metrix.datasets.builder import Builder
from metrix.datasets.examples import Example
from metrix.datasets.fix_history import FixHistory
from metrix.datasets.windows import Window, horizon_windows
from metrix.errors import MetrixError
from metrix.evaluation import levels, measures
from metrix.features.catalog import sources_of
from metrix.features.columns import Column
from metrix.features.context import FeatureContext
from metrix.history.dates import DAY, iso_date
from metrix.history.releases.series import Mainline, dated_series, named_series, release_series
from metrix.repo.project import Project
from metrix.runtime.cache import digest, kind_of
from metrix.scoring.model import Model, encode_model
from metrix.scoring.predictions import Predictions
from metrix.scoring.scorer import Scorer

METRIX = "metrix"
BASELINES = ("size", "recent commits", "hotspot")
BASELINE_FEATURES = ("loc", "commits_year", "method_loc", "method_commits_year")
LEAST_FAULTY = 3
_MOST_ROUNDS = 8
_LEAST_HORIZONS_APART = 150 / 365
_SHORTER_HORIZONS = (180, 90, 60, 30)
_RESAMPLES = 200
_FILE_GROUPS = 4096


class TooLittleHistoryError(MetrixError):
    """There is no past snapshot to judge by."""


class Estimate(msgspec.Struct):
    """A mean over the rounds, with its 95% interval from resampling files."""

    value: float
    low: float
    high: float


class Round(msgspec.Struct):
    """One past release."""

    release: str
    date: str
    classes: int
    faulty: int
    auc: dict[str, float]


class Bin(msgspec.Struct):
    """Classes of similar risk: how many, what was said, and what happened."""

    classes: int
    risk: float
    observed: float


class Backtest(msgspec.Struct, kw_only=True):
    """Measures are keyed by name, and then by ranking."""

    schema: int = 1
    horizon_days: int
    in_corpus: bool
    """The model learned from this repository, so these figures flatter it."""
    rounds: list[Round]
    measures: dict[str, dict[str, Estimate]]
    lead: dict[str, Estimate]
    """For each measure, metrix less the best other ranking."""
    calibration_error: float
    calibration: list[Bin]
    totals: list[levels.Total]
    """For every release, even one that too few fixes followed to make it a round."""
    level: levels.Level
    bands: list[levels.Band]

    def best_baseline(self, measure: str) -> str:
        """Return the best ranking on a measure, other than ours."""
        return _best_baseline({name: each.value for name, each in self.measures[measure].items()})


class Outcome(msgspec.Struct):
    """One release in full."""

    total: levels.Total
    bands: list[levels.Band]
    risk: list[float]
    faulty: list[bool]
    round: Round | None = None
    """None if too little happened to tell rankings apart."""
    samples: dict[str, dict[str, list[float]]] = {}
    """Each measure's plain value, and then one for each resample."""


def backtest(
    scorer: Scorer, tip: str, releases: Sequence[str] = (), horizon: int | None = None
) -> Backtest:
    """Judge the scorer's model on releases before the commit with the id `tip`.

    Each is compared with the `horizon` days after it; by default, with those of the model.
    """
    days = horizon or scorer.model.horizon_days
    replay = Replay(scorer, tip, replay_windows(scorer.project, tip, days, releases), days)
    outcomes = []
    for done, window in enumerate(replay.windows):
        if progress := scorer.runtime.progress:
            progress(f"Replaying {scorer.project.name}", done, len(replay.windows))
        outcomes.append(replay.outcome(window, partial(replay.builder.context, window)))
    return replay.result(outcomes)


def replay_windows(
    project: Project, tip: str, days: int, releases: Sequence[str] = ()
) -> list[Window]:
    """Return a window of `days` after each of `releases`; by default, after the latest that fit."""
    git = project.require_history("backtest")
    mainline = Mainline(git, tip)
    closed = partial(horizon_windows, mainline=mainline, days=days)
    if releases:
        return closed(named_series(git, releases))
    windows = _spaced(closed(release_series(git, tip, project.name, project.focus)), days)
    if len(windows) < 3:
        windows = _spaced(closed(dated_series(mainline, days // 2)), days)
    return windows


class Replay:
    """A backtest taken one window at a time, so that other work can share its snapshots."""

    def __init__(
        self, scorer: Scorer, tip: str, windows: list[Window], days: int, *, is_brief: bool = False
    ) -> None:
        """A brief one measures only how classes are ranked for fixes, which is far cheaper."""
        self._is_brief = is_brief
        self._model, self._tip, self._days, self.windows = scorer.model, tip, days, windows
        timeline = scorer.timeline_at(tip)
        timeline.save()
        self._cache = scorer.runtime.cache
        self._in_corpus = self._model.learned_from(timeline.ids)
        project = replace(scorer.project, focus="")
        self.builder = Builder(
            project, timeline, FixHistory(timeline, windows), with_change=not is_brief
        )
        settings = msgspec.json.encode(project.settings)
        self._key = digest(encode_model(self._model), settings, timeline.judge.key, str(is_brief))

    def outcome(self, window: Window, context: Callable[[], FeatureContext]) -> Outcome | None:
        """Judge one window. Unless that is cached, `context` moves the timeline to its snapshot."""
        features = {*sources_of(self._model.columns()), *BASELINE_FEATURES}
        key = digest(self._key, self.builder.key(window))

        def compute(_: list[str]) -> Iterator[dict[str, bytes]]:
            example = self.builder.build(window, features, context=context()).example
            outcome = judge(self._model, example, is_brief=self._is_brief)
            yield {key: msgspec.msgpack.encode(outcome)}

        stored = self._cache.get_or_compute(kind_of(__name__), [key], compute)
        outcome: Outcome | None = msgspec.msgpack.decode(stored[key], type=Outcome | None)
        return outcome

    def result(self, outcomes: Sequence[Outcome | None]) -> Backtest:
        """Sum up the outcomes of all windows."""
        found, days = list(filter(None, outcomes)), self._days
        if not any(outcome.round for outcome in found):
            mainline = Mainline(self.builder.timeline.git, self._tip)
            raise TooLittleHistoryError(
                f"too little history to replay: no snapshot of {self.builder.project.name} is "
                f"followed by {days} days in which fixes edit {LEAST_FAULTY} classes or more"
                + ("" if self.windows else _shorter_horizon(mainline, days))
            )
        return summarised(found, days, self._in_corpus)


def judge(model: Model, example: Example, *, is_brief: bool = False) -> Outcome | None:
    """Return how the forecast and each ranking did on one snapshot, if it has enough classes.

    Over another time than the model's horizon, fixes are taken to come at an even pace.
    """
    fixes, previous = example.fixes, example.previous_fixes
    if not example.can_be_ranked or previous is None:
        return None
    predicted = Predictions(model, example.inputs, example.trust)
    horizons = (example.end - example.start) / DAY / model.horizon_days
    risk, expected = 1 - (1 - predicted.risk) ** horizons, predicted.expected_fixes * horizons
    name, date, faulty = example.name, iso_date(example.start), fixes > 0
    forecast = predicted.forecast(float(expected.sum()))
    counts = int(fixes.sum()), int(previous.sum())
    outcome = Outcome(
        levels.Total(name, date, forecast.expected_fixes, forecast.low, forecast.high, *counts),
        levels.bands(risk, expected, fixes, previous),
        risk.tolist(),
        faulty.tolist(),
    )
    if LEAST_FAULTY <= faulty.sum() < len(faulty):
        for measure, rankings in _samples(predicted, example, is_brief).items():
            outcome.samples[measure] = {key: values.tolist() for key, values in rankings.items()}
        aucs = {key: round(values[0], 4) for key, values in outcome.samples["auc"].items()}
        outcome.round = Round(name, date, len(faulty), int(faulty.sum()), aucs)
    return outcome


def summarised(outcomes: Sequence[Outcome], horizon_days: int, in_corpus: bool) -> Backtest:
    """Return the means over rounds, of which there must be one. Bands and bins pool all classes."""
    table, lead = {}, {}
    samples = [outcome.samples for outcome in outcomes if outcome.round]
    for measure, rankings in samples[0].items():
        means = {name: _mean([each[measure][name] for each in samples]) for name in rankings}
        if not np.isnan(means[METRIX][0]):
            table[measure] = {name: _estimate(values) for name, values in means.items()}
            best = _best_baseline({name: values[0] for name, values in means.items()})
            lead[measure] = _estimate(means[METRIX] - means[best])
    risk = np.concatenate([outcome.risk for outcome in outcomes])
    faulty = np.concatenate([outcome.faulty for outcome in outcomes]).astype(float)
    bins = measures.reliability(risk, faulty)
    totals = [outcome.total for outcome in outcomes]
    return Backtest(
        horizon_days=horizon_days,
        in_corpus=in_corpus,
        rounds=[outcome.round for outcome in outcomes if outcome.round],
        measures=table,
        lead=lead,
        calibration_error=round(measures.calibration_error(risk, faulty), 4),
        calibration=[Bin(rows, round(said, 4), round(seen, 4)) for rows, said, seen in bins],
        totals=totals,
        level=levels.level(totals),
        bands=levels.pooled([each for outcome in outcomes for each in outcome.bands]),
    )


def _shorter_horizon(mainline: Mainline, days: int) -> str:
    """Return the advice for a history that is too short for `days`, if a horizon fits it thrice."""
    span = (mainline.now - mainline.start) // DAY
    fitting = (each for each in _SHORTER_HORIZONS if each < days and 3 * each <= span)
    return next((f"; try metrix backtest --horizon {each}" for each in fitting), "")


def _spaced(windows: list[Window], days: int) -> list[Window]:
    """Return the latest windows, none of which opens too soon before the next."""
    chosen: list[Window] = []
    least = round(_LEAST_HORIZONS_APART * days * DAY)
    for window in reversed(windows):
        if not chosen or chosen[-1].release.time - window.release.time >= least:
            chosen.append(window)
    return chosen[:_MOST_ROUNDS][::-1]


def _samples(
    predicted: Predictions, example: Example, is_brief: bool
) -> dict[str, dict[str, Column]]:
    loc = np.maximum(example.features["loc"], 1)
    recent, fixes = example.features["commits_year"], example.fixes
    simple = dict(zip(BASELINES, (loc, recent, (recent + 1) * loc), strict=True))
    density = predicted.expected_fixes / loc
    weights = _resamples([path for path, _ in example.classes])
    known = weights * ~np.isnan(example.low_maintainability)

    def each(ours: Column, measure: Any, *arguments: Column) -> dict[str, Column]:
        return {name: measure(s, *arguments) for name, s in {METRIX: ours, **simple}.items()}

    one_each = np.ones(len(loc))
    of_classes = {
        "auc": each(predicted.risk, measures.auc, fixes, weights),
        "top10": each(
            predicted.risk, partial(measures.found_within, 0.1), one_each, fixes, weights
        ),
        "lines20": each(density, partial(measures.found_within, 0.2), loc, fixes, weights),
    }
    if is_brief:
        return of_classes
    return of_classes | {
        "change_auc": each(
            predicted.maintainability_risk, measures.auc, example.low_maintainability, known
        ),
        "methods20": _by_method(predicted, example, density, weights),
    }


def _by_method(
    predicted: Predictions, example: Example, density: Column, weights: Column
) -> dict[str, Column]:
    """Spend 20% of all class lines on methods, or on whole classes, and count the same fixes."""
    owner, fixes = example.class_of_method, example.method_fixes
    loc, method_loc = example.features["loc"], np.maximum(example.features["method_loc"], 1)
    in_methods = np.bincount(owner, fixes, len(loc)).astype(float)
    found = {"by class": measures.found_within(0.2, density, loc, in_methods, weights)}
    if not len(owner):
        return {METRIX: found["by class"], **found}
    of_methods = weights[:, owner]
    share = 0.2 * (weights @ loc) / np.maximum(of_methods @ method_loc, 1)
    rankings = {
        METRIX: predicted.spread_over_methods(owner) / method_loc,
        "most changed": example.features["method_commits_year"],
    }
    for name, score in rankings.items():
        found[name] = measures.found_within(share[:, None], score, method_loc, fixes, of_methods)
    return found


def _resamples(paths: list[str]) -> Column:
    """Return a row of ones, then Poisson weights under which a file is the same in every round."""
    groups = [zlib.crc32(path.encode(errors="replace")) % _FILE_GROUPS for path in paths]
    counts = np.random.default_rng(0).poisson(size=(_RESAMPLES, _FILE_GROUPS))
    return np.vstack([np.ones(len(paths)), counts[:, groups]])


def _mean(rounds: list[list[float]]) -> Column:
    known = np.ma.masked_invalid(rounds)
    mean: Column = known.mean(axis=0).filled(np.nan)
    return mean


def _estimate(values: Column) -> Estimate:
    low, high = np.nanpercentile(values, [2.5, 97.5])
    return Estimate(*(round(float(value), 4) for value in (values[0], low, high)))


def _best_baseline(values: Mapping[str, float]) -> str:
    return max((name for name in values if name != METRIX), key=values.__getitem__)
