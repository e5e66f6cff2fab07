"""Measures and tests, against scikit-learn, SciPy, published figures and counting."""

from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics

from metrix.learn.scores import f1
from metrix.output.study.plots import indistinct_groups
from metrix.study import statistics
from metrix.study.measures import effort_aware, measure

seeds = st.integers(0, 10_000)


@given(seeds, st.integers(2, 4), st.sampled_from([0, 2]))
def test_measures_equal_scikit_learns(seed, classes, spread):
    y, predicted, scores = np.random.default_rng(seed).integers(classes, size=(3, 60))
    binary = y > 0, predicted > 0
    weights = np.random.default_rng(seed).lognormal(0, spread, 60)
    found = measure(y, predicted, scores, weights)
    del found["balance"]
    assert found == pytest.approx(
        {
            "auc": metrics.roc_auc_score(y > 0, scores, sample_weight=weights),
            "f1": metrics.f1_score(*binary, sample_weight=weights),
            "accuracy": metrics.accuracy_score(y, predicted, sample_weight=weights),
            "precision": metrics.precision_score(*binary, sample_weight=weights),
            "recall": metrics.recall_score(*binary, sample_weight=weights),
            "g_mean": metrics.recall_score(*binary, average=None, sample_weight=weights).prod()
            ** 0.5,
            "mcc": metrics.matthews_corrcoef(*binary, sample_weight=weights),
            "f1_macro": metrics.f1_score(y, predicted, average="macro", sample_weight=weights),
            "f1_weighted": metrics.f1_score(
                y, predicted, average="weighted", sample_weight=weights
            ),
        }
    )
    if not spread:
        assert f1(y, predicted) == pytest.approx(found["f1" if classes == 2 else "f1_macro"])


def test_balance_is_the_distance_from_the_perfect_corner():
    y = np.repeat([1, 0], 10)
    predicted = np.array([1] * 6 + [0] * 4 + [1] * 3 + [0] * 7)  # misses 0.4, false alarms 0.3
    assert measure(y, predicted, y, np.ones(20))["balance"] == pytest.approx(1 - 0.5 / np.sqrt(2))


def test_effort_aware_measures_by_counting():
    y, lines = np.array([0, 1, 0, 1]), np.array([10.0, 20, 30, 40])
    found = effort_aware(y, np.array([4.0, 3, 2, 1]), lines, np.ones(len(y)))
    # 20 of 100 lines are the first row and half of the second: half a bug of two.
    # Areas, in lines times bugs: ours 0 + 10 + 30 + 60; the best order 10 + 60 + 80; the worst 50.
    assert found == pytest.approx({"recall_at_20": 0.25, "popt": (100 - 50) / (150 - 50), "ifa": 1})
    assert effort_aware(y, y / lines, lines, np.ones(len(y)))["popt"] == 1
    assert effort_aware(y, -y / lines, lines, np.ones(len(y)))["popt"] == 0
    assert np.isnan([*effort_aware(0 * y, lines, lines, np.ones(len(y))).values()]).all()


def test_a_weight_counts_as_so_many_rows():
    y, lines, weights = np.array([0, 1, 0, 1]), np.array([10.0, 20, 30, 40]), np.array([3, 1, 2, 2])
    copies = (column.repeat(weights) for column in (y, -lines, lines))
    assert effort_aware(y, -lines, lines, 1.0 * weights) == pytest.approx(
        effort_aware(*copies, np.ones(8))
    )


def test_tied_rows_score_the_mean_of_their_orders():
    y, lines = np.array([0, 1, 0, 1, 0]), np.array([10.0, 20, 30, 40, 5])
    orders = [
        effort_aware(y, np.array([*o, 9.0]), lines, np.ones(len(y))) for o in permutations(range(4))
    ]
    tied = effort_aware(y, np.array([0, 0, 0, 0, 9.0]), lines, np.ones(len(y)))
    for name in ("popt", "ifa"):
        assert tied[name] == pytest.approx(np.mean([order[name] for order in orders]))


def test_auc_of_one_class_is_undefined():
    assert np.isnan(measure(np.zeros(3, int), np.zeros(3, int), np.arange(3), np.ones(3))["auc"])


def test_friedman_on_malhotra_and_sharmas_mean_ranks():
    printed = [2.71, 3.71, 5.21, 5.21, 5.57, 6.29, 7.57, 8.36, 8.93, 9.57, 9.71, 10.1, 10.4, 11.57]
    found = statistics.friedman_of_means(np.array(printed), blocks=7)
    assert (found.chi_square, found.iman_davenport_f) == pytest.approx((38.13, 4.32), abs=0.01)
    assert found.critical_difference == pytest.approx(7.499, abs=0.001)


@given(seeds)
def test_tests_equal_scipys_without_ties(seed):
    scores = np.random.default_rng(seed).random((9, 4))
    first, second = scores.T[:2]
    found = statistics.friedman_of_means(statistics.mean_ranks(scores), 9)
    assert (found.chi_square, found.p) == pytest.approx(tuple(stats.friedmanchisquare(*scores.T)))
    assert statistics.wilcoxon(first, second) == pytest.approx(stats.wilcoxon(first, second).pvalue)
    t_test = stats.ttest_ind(first, second)
    assert statistics.fisher_lsd(scores[:, :2], 0, 1) == pytest.approx(t_test.pvalue)
    assert statistics.anova(scores[:, :2])[0] == pytest.approx(t_test.statistic**2)
    assert statistics.cohens_d(first, second) == pytest.approx(t_test.statistic * np.sqrt(2 / 9))
    u = stats.mannwhitneyu(first, second).statistic
    assert statistics.cliffs_delta(first, second) == pytest.approx(2 * u / 81 - 1)


def test_a_clean_sweep_of_three_is_two_of_eight_outcomes():
    scores = np.array([[0.9, 0.5], [0.91, 0.51], [0.92, 0.52]])
    found = statistics.friedman(scores)
    assert (found.p, found.iman_davenport_p, found.p_from) == (0.25, 0.25, "exact")
    assert statistics.anova(scores)[1] == statistics.wilcoxon(*scores.T) == 0.25


def scipys_exact_p(samples, statistic, alternative="greater"):
    options = {"permutation_type": "samples", "n_resamples": np.inf, "vectorized": True}
    return stats.permutation_test(samples, statistic, alternative=alternative, **options).pvalue


@settings(max_examples=10, deadline=None)
@given(seeds)
def test_small_samples_get_scipys_exact_p_despite_ties(seed):
    scores = np.random.default_rng(seed).integers(4, size=(4, 3)) + np.arange(4.0)[:, None] / 8

    def squared_rank_sums(*columns, axis):
        return np.square(stats.rankdata(columns, axis=0).sum(axis=axis)).sum(axis=0)

    def f(*columns, axis):
        return stats.f_oneway(*columns, axis=axis).statistic.round(9)

    assert statistics.friedman(scores).p == pytest.approx(
        scipys_exact_p(scores.T, squared_rank_sums)
    )
    assert statistics.anova(scores)[1] == pytest.approx(scipys_exact_p(scores.T, f))

    def signed_ranks(differences, axis):
        return (np.sign(differences) * stats.rankdata(abs(differences), axis=axis)).sum(axis=axis)

    differences = np.random.default_rng(seed).choice([-2.0, -1, 1, 2, 3], 8)
    for one_sided, side in ((True, "greater"), (False, "two-sided")):
        found = statistics.wilcoxon(differences, np.zeros(8), one_sided=one_sided)
        assert found == pytest.approx(scipys_exact_p([differences], signed_ranks, side))


@pytest.mark.parametrize(("blocks", "source"), [(30, "permutation"), (60, "approximation")])
def test_many_blocks_come_close_to_scipys_approximations(blocks, source):
    scores = np.random.default_rng(1).random((blocks, 6))
    found = statistics.friedman(scores)
    assert found.p_from == source
    assert found.p == pytest.approx(stats.friedmanchisquare(*scores.T).pvalue, abs=0.02)
    assert statistics.anova(scores) == pytest.approx(tuple(stats.f_oneway(*scores.T)))
    assert statistics.wilcoxon(*scores.T[:2]) == pytest.approx(stats.wilcoxon(*scores.T[:2]).pvalue)


def test_the_corrected_t_test_widens_scipys_error():
    first, second = np.random.default_rng(0).random((2, 10))
    t = stats.ttest_rel(first, second).statistic * np.sqrt((1 / 10) / (1 / 10 + 1 / 9))
    assert statistics.corrected_t_test(first, second, 0.1) == pytest.approx(
        2 * stats.t.sf(abs(t), 9)
    )


def test_five_wins_out_of_five_with_a_draw_dropped():
    first, second = np.arange(6.0), np.zeros(6)
    assert statistics.wilcoxon(first, second, one_sided=True) == 1 / 32
    assert statistics.wilcoxon(first, first) == 1


def test_effect_sizes_by_hand():
    first, control = np.array([4.0, 5, 6]), np.array([-6.0, 1, 8])  # deviations 1 and 7; pooled 5
    assert statistics.cohens_d(first, control) == pytest.approx(4 / 5)
    assert statistics.hedges_g(first, control) == pytest.approx(4 / 5 * (1 - 3 / 15))
    assert statistics.glass_delta(first, control) == pytest.approx(4 / 7)


@pytest.mark.parametrize("parametric", [True, False])
def test_scott_knott_joins_only_negligible_differences(parametric):
    scores = np.linspace(-1.7, 1.7, 50)[:, None] + [0, 5, 0.1, 5.05, 2]  # a deviation of about 1
    assert statistics.scott_knott(scores, parametric=parametric).tolist() == [3, 1, 3, 1, 2]
    assert statistics.scott_knott(np.ones((5, 3)), parametric=parametric).tolist() == [1, 1, 1]


def test_the_diagram_joins_the_longest_runs_only():
    assert indistinct_groups([1, 1.5, 2, 2.8, 5], difference=1) == [(0, 2), (2, 3)]
