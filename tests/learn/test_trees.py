"""The tree builder against scikit-learn's, and the learners against counted examples."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import entropy, pearsonr
from sklearn.base import clone
from sklearn.tree import DecisionTreeClassifier

from metrix.learn import C45, ConditionalForest, MDLDiscretizer, NaiveBayes, REPTree
from metrix.learn.folds import inner_folds, subset_predictor
from metrix.learn.trees.builder import RankedData, SplitRule, first_best, grow
from metrix.learn.trees.conditional import _statistic
from metrix.learn.trees.pessimistic import estimated_errors

seeds = st.integers(0, 10_000)


def noisy_task(seed, rows=150, classes=2):
    random = np.random.default_rng(seed)
    y = random.integers(classes, size=rows)
    return (random.normal(size=(rows, 4)) * 4 + y[:, None] * [5, 3, 1, 0]).round(), y


class LeastEntropy(SplitRule):
    def choose(self, level, cuts):
        return first_best(-cuts.entropy_after(), cuts.node)


@given(seeds, st.integers(2, 5))
def test_the_root_is_cut_as_well_as_scikit_learn_cuts_it(seed, classes):
    X, y = noisy_task(seed, classes=classes)
    ours = grow(RankedData(X, y), [np.arange(len(y))], LeastEntropy())
    theirs = DecisionTreeClassifier(criterion="entropy", max_depth=1).fit(X, y).tree_
    sides = ours.counts[1:3]
    assert sides[0].sum() == np.sum(X[:, ours.feature[0]] <= ours.threshold[0])
    assert entropy(sides, base=2, axis=1) @ sides.sum(axis=1) == pytest.approx(
        theirs.impurity[1:] @ theirs.n_node_samples[1:]
    )
    assert ours.value[0] == pytest.approx(theirs.value[0])


@given(seeds)
def test_trees_grown_together_equal_trees_grown_alone(seed):
    X, y = noisy_task(seed)
    folds = inner_folds(y, 5, seed)
    for learner in (C45(), NaiveBayes()):
        together = subset_predictor(learner, X, y, folds)([0, 2])
        for train, test in folds:
            alone = clone(learner).fit(X[train][:, [0, 2]], y[train])
            assert together[test].tolist() == alone.predict(X[test][:, [0, 2]]).tolist()


@given(seeds, st.sampled_from([C45(), REPTree(random_state=0)]))
def test_a_leaf_counts_the_training_rows_that_reach_it(seed, learner):
    X, y = noisy_task(seed, classes=3)
    tree = clone(learner).fit(X, y).tree_
    reached = np.zeros_like(tree.counts)
    np.add.at(reached, (tree.leaves(X), y), 1)
    is_leaf = tree.children_left == -1
    assert reached[is_leaf].tolist() == tree.counts[is_leaf].tolist()


@pytest.mark.parametrize(("size", "limit"), [(6, 0.206), (9, 0.143), (1, 0.750)])
def test_error_estimates_are_those_of_quinlans_book(size, limit):
    assert estimated_errors(size, 0, 0.25) / size == pytest.approx(limit, abs=5e-4)


def test_c45_prunes_a_cut_that_only_isolates_noise():
    X = np.arange(40.0)[:, None]
    y = (X[:, 0] >= 20).astype(int)
    y[7] = 1
    tree = C45().fit(X, y).tree_
    assert tree.threshold[0] == 19.5
    assert tree.counts.tolist() == [[19, 21], [19, 1], [0, 20]]


def test_reptree_prunes_most_of_what_it_grows_from_random_labels():
    X, y = noisy_task(0, rows=600)
    y = np.random.default_rng(1).permutation(y)
    unpruned = DecisionTreeClassifier(min_samples_leaf=2, random_state=0).fit(X[:400], y[:400])
    assert REPTree(random_state=0).fit(X, y).tree_.node_count < unpruned.tree_.node_count / 2


def test_neighbouring_floats_are_still_told_apart():
    X = np.repeat([[1 + 2e-16], [1 + 4e-16]], 10, axis=0)
    y = np.repeat([0, 1], 10)
    assert C45().fit(X, y).predict(X).tolist() == y.tolist()


def test_the_conditional_statistic_is_a_scaled_correlation():
    X, y = noisy_task(0)
    x = X[:, 1] - X[:, 1].mean()
    found = _statistic(np.bincount(y, x)[:, None], x @ x, np.bincount(y)[:, None])
    assert found == pytest.approx(np.sqrt(149) * abs(pearsonr(x, y).statistic))


def test_conditional_trees_keep_seven_rows_in_a_leaf_and_split_only_twenty():
    ((_, trees),) = ConditionalForest(n_estimators=20, random_state=0).fit(*noisy_task(0)).batches_
    sizes, is_leaf = trees.counts.sum(axis=1), trees.children_left == -1
    assert sizes[is_leaf].min() >= 7
    assert sizes[~is_leaf].min() >= 20


def test_mdl_cuts_where_the_class_changes_and_leaves_noise_whole():
    X = np.column_stack([np.arange(60), np.arange(60) % 2])
    y = np.repeat([0, 1, 0], 20)
    discretizer = MDLDiscretizer().fit(X, y)
    assert [points.tolist() for points in discretizer.cut_points_] == [[19.5, 39.5], []]
    assert discretizer.transform([[19.5, 9], [20, 9], [99, 9]]).tolist() == [[0, 0], [1, 0], [2, 0]]
