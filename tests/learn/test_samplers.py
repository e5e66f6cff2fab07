"""Samplers and noise filters."""

import numpy as np
import pytest

from metrix import learn
from metrix.learn.samplers.noise import noise_scores


def classes_of(*sizes):
    y = np.repeat(np.arange(len(sizes)), sizes)
    return np.random.default_rng(0).normal(size=(len(y), 2)) + 8 * y[:, None], y


@pytest.mark.parametrize(
    ("sampler", "before", "after"),
    [
        (learn.Smote, (130, 10), [130, 70]),
        (learn.Smote, (130, 2, 1), [130, 70, 1]),
        (learn.Smote, (60, 40), [60, 40]),
        (learn.Undersampler, (300, 35), [65, 35]),
        (learn.Undersampler, (300, 50, 35), [65, 50, 35]),
        (learn.Undersampler, (60, 40), [60, 40]),
        (learn.ImportanceSampler, (80, 20), [50, 50]),
        (learn.ImportanceSampler, (80, 7, 3), [30, 30, 30]),
    ],
)
def test_class_sizes(sampler, before, after):
    assert (
        np.bincount(sampler(random_state=0).fit_resample(*classes_of(*before))[1]).tolist() == after
    )


def test_smote_does_not_round_new_rows_of_whole_numbers():
    X, y = np.array([[9]] * 20 + [[0], [1]]), np.array([0] * 20 + [1, 1])
    made = learn.Smote(random_state=0).fit_resample(X, y)[0][22:]
    assert len(made) == 8
    assert ((made > 0) & (made < 1)).all()


def test_iqr_drops_the_far_row_and_skips_a_feature_without_range():
    X = np.array([[1, 2, 3, 4, 5, 6, 7, 13, 14], [0, 0, 50, 0, 0, 0, 0, 0, 0]]).T  # fence: 7 + 6
    assert learn.IQRFilter().fit_resample(X, np.arange(9) % 2)[0][:, 0].tolist()[-2:] == [7, 13]
    assert len(learn.IQRFilter().fit_resample(X, np.arange(9) % 2)[0]) == 8


def test_iqr_never_erases_a_class():
    assert np.bincount(learn.IQRFilter().fit_resample(*classes_of(50, 2))[1])[1] == 2


def test_duplicates_must_share_their_label():
    X, y = learn.DuplicateFilter().fit_resample([[1], [1], [1], [2]], [0, 0, 1, 0])
    assert (X, y) == ([[1], [1], [2]], [0, 1, 0])


def test_the_neighbour_filter_takes_each_near_row_once():
    sampler = learn.NearestNeighbourFilter(np.array([[10.1], [11.1], [90.1]]), n_neighbors=2)
    sampler.fit_resample(np.arange(100.0)[:, None], np.arange(100) % 2)
    assert sampler.sample_indices_.tolist() == [10, 11, 12, 90, 91]


@pytest.mark.parametrize("consensus", [False, True])
@pytest.mark.parametrize("noise_filter", [learn.IPF, learn.INFFC])
@pytest.mark.parametrize("sizes", [(100, 100), (70, 70, 70)])
def test_noise_filters_delete_the_flipped_labels(noise_filter, consensus, sizes):
    X, y = classes_of(*sizes)
    flipped = [3, 40, 150, 170]
    y[flipped] = (y[flipped] + 1) % len(sizes)
    sampler = noise_filter(consensus=consensus, random_state=0)
    sampler.fit_resample(X, y)
    assert np.setdiff1d(np.arange(len(y)), sampler.sample_indices_).tolist() == flipped


@pytest.mark.parametrize("noise_filter", [learn.IPF, learn.INFFC])
def test_noise_filters_never_erase_a_class(noise_filter):
    X, y = classes_of(100)
    y[[5, 50]] = 1
    assert set(noise_filter(random_state=0).fit_resample(X, y)[1]) == {0, 1}


def test_inffc_score_by_hand():
    y, suspect = np.array([1, 0, 0]), np.array([True, False, False])
    nearest = np.array([[1, 2], [0, 2], [0, 1]])
    # Both neighbours of row 0 disagree with it, neighbour one suspect, and have one among two.
    assert noise_scores(y, suspect, nearest)[0] == pytest.approx((1 - 1 / 4) / np.sqrt(2))
