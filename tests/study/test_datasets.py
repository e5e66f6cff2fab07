"""Finding the label, the features and the releases."""

import numpy as np
import pandas as pd
import pytest

from metrix.errors import MetrixError
from metrix.study.datasets import Reading, load_datasets
from metrix.study.descriptives import describe

BUGS = np.arange(40) % 4 // 2 * (np.arange(40) % 3 + 1)  # twenty rows of 0; the rest 1, 2 or 3
LOC = np.arange(40) * 7 % 23


@pytest.fixture
def load(tmp_path):
    def write_and_load(columns, **reading):
        pd.DataFrame({"loc": LOC, **columns}).to_csv(tmp_path / "t.csv", index=False)
        return load_datasets([tmp_path / "t.csv"], Reading(**reading))

    return write_and_load


@pytest.mark.parametrize(
    ("name", "no", "yes"),
    [("Defective", "N", "Y"), ("class", "clean", "buggy"), ("isDefective", False, True)],
)
def test_labels_in_words(load, name, no, yes):
    assert load({name: np.where(BUGS, yes, no)})[0].y.tolist() == (BUGS > 0).tolist()


@pytest.mark.parametrize(("classes", "top"), [("binary", 1), ("three", 2), ("counts", 3)])
def test_bug_counts_as_classes(load, classes, top):
    assert load({"bug": BUGS}, classes=classes)[0].y.tolist() == np.minimum(BUGS, top).tolist()


def test_change_is_high_from_its_mean(load):
    assert load({"change": [0, 4, 5, 11] * 10})[0].y.tolist() == [0, 0, 1, 1] * 10


def test_an_unknown_label_or_value_is_asked_for(load):
    columns = {"verdict": np.where(BUGS, "red", "green")}
    with pytest.raises(MetrixError, match="name it with --label, from loc, verdict"):
        load(columns)
    with pytest.raises(MetrixError, match=r"holds green, red; .* --positive"):
        load(columns, label="Verdict")
    assert load(columns, label="verdict", positive="red")[0].y.tolist() == (BUGS > 0).tolist()


def test_only_real_features_are_kept(load):
    columns = {
        "bug": BUGS,
        "numberOfBugsFoundUntil": LOC % 5,
        "ID": LOC,
        "counter": np.arange(40),
        "author": ["Ada", "Bo"] * 20,
        "majorBugs": BUGS // 3,
        "hours_of_repair": BUGS * (LOC + 1.5),
        "status_code": np.where(BUGS, 2, LOC % 2 * 2 + 1),
        "ticket_age": np.where(BUGS, LOC, np.nan),
    }
    (dataset,) = load(columns)
    assert list(dataset.features) == ["loc", "numberOfBugsFoundUntil"]
    assert dataset.ignored == {
        "ID": "identifier",
        "counter": "identifier",
        "author": "text",
        "majorBugs": "another label",
        **dict.fromkeys(["hours_of_repair", "status_code", "ticket_age"], "gives the label away"),
    }
    (dataset,) = load(columns, keep=["counter"], drop=["LOC"])
    assert list(dataset.features) == ["numberOfBugsFoundUntil", "counter"]


def test_a_mined_table_gives_a_data_set_for_each_labelled_release(load):
    columns = {
        "repository": "shop",
        "release": ["1.1"] * 16 + ["1.10"] * 16 + ["2.0"] * 8,
        "next_release": "x",
        "change": LOC % 3,
        "fixes": BUGS,
        "low_maintainability": LOC % 2,
        "faulty": np.where(np.arange(40) < 31, BUGS > 0, np.nan),
    }
    found = [(d.name, len(d.y), d.unlabelled, list(d.features)) for d in load(columns)]
    assert found == [("shop-1.1", 16, 0, ["loc"]), ("shop-1.10", 15, 1, ["loc"])]


def test_mined_commits_are_judged_by_what_was_known_then(load):
    hindsight = dict.fromkeys(["is_fix", "fix_probability", "days_observed"], LOC % 2)
    (dataset,) = load({"repository": "shop", "commit": LOC, **hindsight, "induces_fix": BUGS > 0})
    assert (dataset.outcome.name, list(dataset.features)) == ("induces_fix", ["loc"])


def test_promises_project_is_found_in_any_order_and_spelling(release):
    table = pd.read_csv(release()).iloc[:, ::-1]
    table.loc[0, "name"] = "Shop."
    table.rename(columns={"name.1": "name"}).to_csv(file := release(), index=False)
    assert [(d.project, len(d.y)) for d in load_datasets([file], Reading())] == [("shop", 120)]


def test_a_newer_format_is_refused(load):
    with pytest.raises(MetrixError, match="format version is 2, and this metrix reads 1"):
        load({"schema": 2, "faulty": BUGS})


def test_every_public_table_is_read_as_it_is(public_data):
    folders = ["promise", "nasa", "aeeem", "aeeem-change", "relink", "li-henry"]
    found = {d.name: d for d in load_datasets([public_data / f for f in folders], Reading())}
    assert len(found) == 44 + 11 + 5 + 1 + 5 + 2
    assert all(dataset.size is not None for dataset in found.values())
    shapes = {name: (*d.features.shape, d.y.sum()) for name, d in found.items()}
    assert shapes["ant-1.7"] == (745, 20, 166)
    assert shapes["prop-5"][:2] == (8516, 20)
    assert shapes["EQ"] == (324, 61, 129)
    assert shapes["equinox"] == (324, 15, 129)
    assert shapes["eclipse34_debug"] == (1065, 17, 263)
    assert (shapes["uims"], shapes["ques"]) == ((39, 10, 9), (71, 10, 30))
    assert {d.features.shape[1] for d in found.values() if d.outcome.name == "bug"} == {20}


def test_uims_descriptives_are_the_published_ones(public_data):
    change = describe(load_datasets([public_data / "li-henry/uims.csv"], Reading()))[-1]
    found = change.mean, change.sd, change.skewness, change.kurtosis
    assert found == pytest.approx((46.82, 71.89, 2.29, 4.35), abs=0.005)
    assert change.shapiro_w == pytest.approx(0.616, abs=0.0005)


def test_iqr_drops_the_counted_rows_of_li_and_henry(public_data):
    from metrix.learn import IQRFilter

    datasets = load_datasets([public_data / "li-henry"], Reading())
    dropped = {
        d.name: len(d.y) - len(IQRFilter().fit_resample(d.features, d.y)[1]) for d in datasets
    }
    assert dropped == {"uims": 13, "ques": 14}
