"""The forecast of a total: its level, its range, and how both are judged."""

import json
import math
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from metrix.datasets.reading import undated_example
from metrix.evaluation.levels import Total, bands, level, pooled
from metrix.features.catalog import training_inputs
from metrix.scoring.forecast import fix_count
from metrix.scoring.model import Spread
from metrix.training.fitting import FIXES
from metrix.training.levels import fit_level, fit_spread
from tests.histories import source


@pytest.mark.parametrize("expected", [0.01, 0.7, 3, 49, 2500])
@pytest.mark.parametrize("spread", [Spread(1, 2, 0), Spread(1.2, 0.6, 0.3), Spread(1, 90, 0.5)])
def test_the_range_is_that_of_a_negative_binomial(spread, expected):
    mean, shape = spread.mean_ratio * expected, spread.shape * 3000**spread.growth
    low, high = stats.nbinom.ppf([0.1, 0.9], shape, shape / (shape + mean))
    found = fix_count(spread, expected, in_repository=2999).forecast()
    assert (found.low, found.high) == (low, max(high, math.ceil(expected)))


def years(seed, count):
    """Return snapshots whose next year has 0.7 of their pace, scattered with a shape of 4."""
    random, examples = np.random.default_rng(seed), []
    for _ in range(count):
        classes, pace = int(random.integers(50, 500)), np.exp(random.uniform(2.5, 6))
        values = {"classes": classes, "pace": pace, "fixes_a_year": pace, "age_days": 900}
        values["fixes_45d"] = pace / 6 / classes
        features = {f"repository_{name}": np.array([value]) for name, value in values.items()}
        fixes = random.poisson(0.7 * pace * random.gamma(4, 1 / 4) / classes, classes)
        examples.append(undated_example("shop", "", -1, features, fixes.astype(float)))
    return examples


def total_of(rate, example):
    return rate.predict(example.inputs(rate.columns))[0] * len(example.fixes)


def test_a_fitted_forecast_comes_true_in_new_years():
    seen, totals = years(0, 400), []
    rate = fit_level(seen, FIXES, training_inputs("repository"))
    spread = fit_spread(rate, seen)
    for year in years(1, 1000):
        found = fix_count(spread, total_of(rate, year), total_of(rate, year)).forecast()
        totals.append(
            Total("", "", found.expected_fixes, found.low, found.high, year.fixes.sum(), 0)
        )
    assert level(totals).bias == pytest.approx(1, abs=0.1)
    assert level(totals).in_range == pytest.approx(0.8, abs=0.05)
    assert fit_spread(rate, seen[:12]) is None


def test_a_level_from_one_year_still_follows_the_pace():
    (year,) = years(0, 1)
    rate = fit_level([year], FIXES, training_inputs("repository"))
    doubled = {name: 2 * year.features[name] + 1 for name in rate.columns[1:3]}
    busier = replace(year, features={**year.features, **doubled})
    assert total_of(rate, year) == pytest.approx(year.fixes.sum(), rel=1e-3)
    assert total_of(rate, busier) == pytest.approx(2 * year.fixes.sum(), rel=1e-3)


def test_totals_are_judged_by_their_factors():
    too_high, too_low = Total("", "", 39, 10, 80, 9, 19), Total("", "", 4, 1, 9, 9, 9)
    found = level([too_high, too_low])  # off by 40/10 and 5/10; the year before by 20/10 and 1
    assert math.exp(found.error) == pytest.approx(math.sqrt(4 * 2), abs=1e-3)
    assert math.exp(found.previous_error) == pytest.approx(math.sqrt(2), abs=1e-3)
    assert (found.bias, found.in_range) == (pytest.approx(math.sqrt(4 / 2), abs=1e-3), 0.5)


def test_bands_pool_the_classes_of_all_releases():
    first = bands(*np.array([[0.5, 0.7, 0.1], [1, 2, 0.1], [3, 0, 0], [1, 1, 0]]))
    second = bands(*np.array([[0.9], [4], [2], [5]]))
    high, low = pooled(first + second)
    assert (high.band, high.classes, high.risk, high.observed) == ("high", 3, 0.7, 0.6667)
    assert (high.expected_fixes, high.fixes, high.previous_fixes) == (7, 5, 7)
    assert (low.band, low.classes, low.observed) == ("low", 1, 0)


def test_a_new_repository_looks_no_safer_than_a_plain_folder(metrix, repo, tmp_path):
    def scanned(path):
        scan = json.loads(metrix("scan", path, "--format", "json").stdout)
        scores = sorted((c["name"], c["risk"], c["expected_fixes"]) for c in scan["classes"])
        assert scan["forecast"]["expected_fixes"] == pytest.approx(
            sum(each[2] for each in scores), abs=0.01
        )
        return np.array([each[1:] for each in scores]), scan["forecast"]

    files = {f"C{number}.java": source(number, 0) for number in range(30)}
    (tmp_path / "plain").mkdir()
    for name, text in files.items():
        (tmp_path / "plain" / name).write_text(text)
    plain, plain_forecast = scanned(tmp_path / "plain")
    repo.commit("Import", files)
    repo.day += 500
    repo.commit("Describe it", {"README": "A shop."})
    scores, imported_forecast = scanned(repo.path)
    assert (scores == plain).all() and imported_forecast == plain_forecast

    repo.git("checkout", "-q", "--orphan", "again")
    for version in (4, 3, 2, 1, 0):
        repo.commit("Tune", {"C3.java": source(3, version)})
    assert (scanned(repo.path)[0] >= plain).all()
