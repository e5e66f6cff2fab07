"""Selectors on tables whose answer can be counted."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency, entropy
from sklearn.metrics import mutual_info_score

from metrix import learn
from metrix.learn import information
from metrix.learn.search import best_first, greedy
from metrix.learn.selectors.cuckoo import cuckoo_search
from metrix.learn.selectors.hybrid import aggregate

# Quinlan's fourteen days: outlook, temperature, humidity and wind; and whether to play.
DAYS = "0000 0001 1000 2100 2210 2211 1211 0100 0210 2110 0111 1101 1010 2101"
WEATHER = np.array([list(map(int, day)) for day in DAYS.split()])
PLAY = np.array([0, 0, 1, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1, 0])


def test_gains_are_those_of_the_textbook():
    assert information.information_gain(WEATHER, PLAY).round(3).tolist() == [
        0.247,
        0.029,
        0.152,
        0.048,
    ]
    assert information.gain_ratio(WEATHER, PLAY).round(3).tolist() == [0.156, 0.019, 0.152, 0.049]


@given(st.integers(0, 10_000))
def test_information_measures_equal_the_libraries(seed):
    x, y, given = np.random.default_rng(seed).integers(3, size=(3, 200))
    column, shared = x[:, None], mutual_info_score(x, y)
    both = entropy(np.bincount(x)) + entropy(np.bincount(y))
    within = sum(
        np.mean(given == g) * mutual_info_score(x[given == g], y[given == g]) for g in range(3)
    )
    pearson = chi2_contingency(pd.crosstab(x, y)).statistic
    assert information.symmetrical_uncertainty(column, y) == pytest.approx(2 * shared / both)
    assert information.conditional_gain(column, y, given) == pytest.approx(within / np.log(2))
    assert information.chi_square(column, y) == pytest.approx(pearson)


@pytest.fixture(scope="module")
def planted():
    """Columns 1 and 4 each tell part of the label, 2 is a copy of 1, and the rest is noise."""
    random = np.random.default_rng(0)
    X = random.normal(size=(400, 8))
    X[:, 2] = X[:, 1]
    return X, (1.3 * X[:, 1] + X[:, 4] > 0).astype(int)


@pytest.mark.parametrize(
    "ranker",
    [
        learn.InformationGain(),
        learn.GainRatio(),
        learn.SymmetricalUncertainty(),
        learn.ChiSquare(),
        learn.ReliefF(),
        learn.ReliefF(weighted=True),
        learn.ForestImportance(n_estimators=30, random_state=0),
        learn.RMFFS(),
    ],
)
def test_filters_keep_log2_features_and_do_not_mind_a_copy(ranker, planted):
    chosen = set(ranker.fit(*planted).selected_)
    assert {1, 2} <= chosen <= {1, 2, 4}


@pytest.mark.parametrize(
    "selector",
    [
        learn.CFS(),
        learn.CFS(search="greedy"),
        learn.IWSS(replace=True, theta=0.4, random_state=0),
        learn.IWSS(learn.C45(), theta=0.4, random_state=0),
    ],
)
def test_subset_searches_skip_the_copy_and_the_noise(selector, planted):
    chosen = selector.fit(*planted).selected_
    assert sorted(np.where(chosen == 2, 1, chosen)) == [1, 4]


@pytest.mark.parametrize(
    "selector",
    [
        learn.EWFS(random_state=0),
        learn.EWFS(cuckoo=True, random_state=0),
        learn.IterativeInformationGain(random_state=0),
        learn.TunedCount(random_state=0),
        learn.GeneticSearch(random_state=0),
        learn.ForestOptimiser(n_estimators=10, random_state=0),
        learn.ANNFilter(random_state=0),
    ],
)
def test_wrappers_find_both_parts_of_the_label(selector, planted):
    chosen = set(selector.fit(*planted, groups=np.arange(400) % 4).selected_)
    assert 4 in chosen
    assert chosen & {1, 2}


def test_rahmfwfs_chooses_among_the_multi_filters_survivors(planted):
    survivors = set(learn.RMFFS().fit(*planted).selected_)
    assert set(learn.RAHMFWFS(random_state=0).fit(*planted).selected_) < survivors


def test_a_ranker_keeps_the_first_feature_when_none_tells_anything():
    X, y = np.ones((20, 4)), np.arange(20) % 2
    assert learn.InformationGain().fit(X, y).get_support().tolist() == [True, False, False, False]


def test_relieff_on_the_corners_of_a_square():
    X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 0, 1, 1])
    # The hit differs by (0, 1), and the two misses by (1, 0.5) on average.
    assert learn.ReliefF().fit(X, y).scores_ == pytest.approx([1, -0.5])


def test_rmffs_needs_two_lists_and_two_filters_tops():
    scores = np.array([[10, 9, 8, 0], [0.2, 1, 0.1, 0], [1, 0.1, 0.9, 0]])
    # Top two of each filter: {0, 1}, {1, 0}, {0, 2}. Minima .2 .1 .1 against a geometric mean of
    # .126, maxima 1 1 .9 against .965, and means .73 .67 .6 against .664.
    assert aggregate(scores).tolist() == [0, 1]


def test_best_first_crosses_a_dip_that_stops_the_greedy_search():
    merit = {(0,): 3, (0, 1): 2, (0, 1, 2): 9}

    def merits(subset, others):
        return [merit.get(tuple(sorted((*subset, other))), 1) for other in others]

    assert greedy(3, merits) == (0,)
    assert best_first(3, merits) == (0, 1, 2)


def test_cuckoo_search_climbs_to_a_corner():
    assert cuckoo_search(np.sum, 6, np.random.RandomState(0)).sum() > 5.9


def test_pca_keeps_one_component_of_proportional_columns():
    x = np.arange(10.0)
    components = learn.PrincipalComponents().fit(np.column_stack([x, 2 * x, -x, 5 * x]))
    assert np.abs(components.components_) == pytest.approx(np.full((1, 4), 0.5))


def test_a_fixed_set_ignores_case_and_names_what_is_missing():
    X, y = pd.DataFrame({"LOC": [1, 2], "cbo": [3, 4]}), [0, 1]
    assert learn.FixedSet(["loc"]).fit(X, y).get_feature_names_out().tolist() == ["LOC"]
    with pytest.raises(ValueError, match="no column wmc"):
        learn.FixedSet(["loc", "wmc"]).fit(X, y)
