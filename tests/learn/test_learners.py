"""Learners other than trees, against formulas and scikit-learn."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.metrics import roc_auc_score
from sklearn.naive_bayes import GaussianNB

from metrix import learn
from metrix.learn.folds import inner_folds


def shifted(rows, seed=0):
    y = np.arange(rows) % 2
    return np.random.default_rng(seed).normal(size=(rows, 3)) + y[:, None], y


def test_naive_bayes_equals_scikit_learns_where_no_floor_applies():
    X, y = shifted(200)
    theirs = GaussianNB(var_smoothing=0).fit(X, y).predict_proba(X)
    assert learn.NaiveBayes().fit(X, y).predict_proba(X) == pytest.approx(theirs)


def test_naive_bayes_is_not_blurred_by_a_huge_or_constant_feature():
    X, y = shifted(200)
    plain = learn.NaiveBayes().fit(X, y).predict_proba(X)
    stretched = np.column_stack([X * [1e9, 1, 1], np.full(200, 0.1)])
    assert learn.NaiveBayes().fit(stretched, y).predict_proba(stretched) == pytest.approx(plain)


def test_bayes_net_adds_half_a_count_to_each_bin():
    X, y = np.repeat([[0], [1]], 10, axis=0), np.repeat([0, 1], 10)
    assert learn.BayesNet().fit(X, y).predict_proba([[1]])[0, 1] == pytest.approx(10.5 / 11)


def test_a_decision_table_smooths_its_cells_and_ignores_noise():
    X, y = np.column_stack([np.arange(20) % 2, np.arange(20)]), np.repeat([0, 1], 10)
    table = learn.DecisionTable().fit(X, y)
    assert table.columns_ == [1]
    assert table.predict_proba([[0, 15]])[0] == pytest.approx([1 / 12, 11 / 12])


def test_logitboosts_first_round_has_responses_of_two():
    model = learn.LogitBoost(n_estimators=1).fit([[0], [0], [1], [1]], [0, 0, 1, 1])
    assert model.predict_proba([[0], [1]])[:, 1] == pytest.approx(expit([-2, 2]))


def test_the_perceptrons_vote_with_the_rows_they_got_right():
    X, y = np.repeat([[-5.0], [5.0]], 10, axis=0), np.repeat([0, 1], 10)
    model = learn.VotedPerceptron(random_state=0).fit(X, y)
    # One mistake is enough here; the other 19 rows all vote for the positive side.
    assert model.decision_function([[5]]).tolist() == [19]


def test_wekas_settings_follow_the_number_of_features():
    X, y = np.random.default_rng(0).normal(size=(30, 20)), np.arange(30) % 2
    assert learn.RandomForest(2).fit(X, y).estimators_[0].max_features_ == 5
    assert learn.RandomTree().fit(X, y).max_features_ == 5
    assert learn.MultilayerPerceptron(max_iter=2).fit(X, y).coefs_[0].shape == (20, 11)


def test_gis_predicts_a_target_from_its_features_alone():
    (X, y), (target, truth) = shifted(1000), shifted(100, seed=1)
    model = learn.GIS(target, generations=3, random_state=0).fit(X, y)
    assert roc_auc_score(truth, model.predict_proba(target)[:, 1]) > 0.8


def test_across_projects_the_blend_does_not_take_a_projects_style_for_risk():
    random = np.random.default_rng(0)
    project = np.arange(1200) % 4
    size, style = random.normal(size=1200), project + random.normal(size=1200) / 10
    y = random.random(1200) < expit(size + project - 2)
    X, probes = np.column_stack([size, style]), [[0, 0], [0, 3], [-1, 1], [1, 1]]
    model = learn.Blend(n_estimators=20, random_state=0).fit(X, y, groups=project)
    low_style, high_style, small, large = model.predict_proba(probes)[:, 1]
    assert abs(high_style - low_style) < 0.2 < large - small


@given(st.lists(st.integers(0, 3), min_size=2, max_size=40), st.integers(2, 10))
def test_inner_folds_test_each_row_once_and_train_on_two_classes(labels, count):
    y = np.array(labels)
    folds = inner_folds(y, count, 0)
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(len(y)))
    assert all(len(set(y[train])) >= min(2, len(set(y))) for train, _ in folds)


def test_inner_folds_keep_a_project_together():
    groups = np.arange(60) // 10
    for train, test in inner_folds(np.arange(60) % 2, 3, 0, groups):
        assert not set(groups[train]) & set(groups[test])


def test_importing_the_package_loads_no_scikit_learn():
    code = "import sys, metrix.learn; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
