"""Made-up rows under the headings and file names of published tables."""

import random

import numpy as np
import pandas as pd
import pytest

from metrix.errors import MetrixError
from metrix.study.datasets import Reading, load_datasets
from metrix.study.protocols import Protocol
from tests.study.test_tables import mutated

ROWS = 120
CHANCE = np.random.default_rng(0)
BUGS = (np.arange(ROWS) % 3 == 0) * CHANCE.integers(1, 4, ROWS)
BUGGY = (BUGS > 0).astype(int)
LOC = CHANCE.integers(10, 200, ROWS) + 60 * BUGGY
SMALL, COIN = CHANCE.integers(0, 9, ROWS), CHANCE.integers(0, 2, ROWS)
SHUFFLED = CHANCE.permutation(ROWS)
NAMES = [f"org.shop.Class{at}" for at in range(ROWS)]


def all_but_every(step):
    """Return the label, turned round in every `step`th row."""
    return BUGGY ^ (np.arange(ROWS) % step == 1)


@pytest.fixture
def write(tmp_path):
    def write_table(name, columns):
        (file := tmp_path / f"{name}.csv").parent.mkdir(parents=True, exist_ok=True)
        pd.DataFrame({"loc": LOC, **columns}).to_csv(file, index=False)
        return file

    return write_table


@pytest.fixture
def load(write):
    return lambda columns, **reading: load_datasets([write("t", columns)], Reading(**reading))[0]


@pytest.mark.parametrize(
    "name",
    ["RealBug", "Number of Bugs", "contains_bug", "#defects", "bug_cnt", "post", "target", "nBugs"],
)
def test_labels_by_name(load, name):
    dataset = load({name: BUGS, "wmc": SMALL})
    assert (dataset.outcome.name, dataset.y.tolist()) == (name, BUGGY.tolist())


@pytest.mark.parametrize(
    ("name", "no", "yes"),
    [("state", "clean", "buggy"), ("Defective", "b'N'", "b'Y'"), ("c", "not faulty", "Faulty")],
)
def test_labels_by_their_words(load, name, no, yes):
    assert load({name: np.where(BUGS, yes, no)}).y.tolist() == BUGGY.tolist()


def test_yatishs_four_labels(load):
    columns = {"HeuBug": COIN > 0, "HeuBugCount": COIN, "RealBug": BUGS > 0, "RealBugCount": BUGS}
    dataset = load(columns)
    assert (dataset.outcome.name, list(dataset.features)) == ("RealBug", ["loc"])
    assert load(columns, classes="counts").y.tolist() == BUGS.tolist()
    assert list(load(columns, label="HeuBug").features) == ["loc"]


@pytest.mark.parametrize("rival", ["defects", "label"])
def test_labels_that_disagree_are_left_to_the_user(load, rival):
    columns = {"bug": BUGS, rival: COIN}
    with pytest.raises(MetrixError, match=f"bug, {rival} could each be the label.*--label"):
        load(columns)
    assert load(columns, keep=[rival]).outcome.name == "bug"


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("fix", COIN, None),
        ("NFix", SMALL, None),
        ("errors", SMALL, None),
        ("change", SMALL, None),
        ("halstead_bugs", LOC / 300, None),
        ("bugs", LOC / 300, None),
        ("errorcount", BUGS // 2, "another label"),
        ("glm_probability", LOC / 300, "a model's prediction"),
        ("prior_defects", all_but_every(20), None),
        ("CountDeclMethodDefault", SMALL, None),
        ("NR", SMALL, None),
        ("time", LOC * 1.7, None),
        ("maintainability_index", LOC, None),
        ("change_times", SMALL, None),
        ("fixes", BUGS // 2, "another label"),
        ("fix", all_but_every(20), "another label"),
        ("post_release_failures", SMALL, "another label"),
        ("bugs_szz", SMALL, "another label"),
        ("hours", BUGS // 2 * LOC, "gives the label away"),
        ("transactionid", SHUFFLED * 977, "identifier"),
        ("authorId", SMALL, "identifier"),
        ("Unnamed: 0", SHUFFLED * 977, "identifier"),
        ("X", SHUFFLED, "identifier"),
        ("seq", np.arange(ROWS) ** 2, "identifier"),
        ("Line", LOC, "position in the source"),
        ("EndColumn", SMALL, "position in the source"),
        ("line_start", LOC, "position in the source"),
        ("year", 2005 + SMALL, "date"),
        ("created", 1_300_000_000 + LOC, "date"),
    ],
)
def test_columns_are_judged_by_name_and_values(load, name, values, reason):
    assert load({name: values, "bug": BUGS}).ignored.get(name) == reason


@pytest.mark.parametrize(("name", "step"), [("fix", 7), ("szz", 20)])
def test_a_column_close_to_the_label_is_left_to_the_user(load, name, step):
    columns = {name: all_but_every(step), "bug": BUGS}
    with pytest.raises(MetrixError, match=f"use --keep '{name}', and if not --drop '{name}'"):
        load(columns)
    assert name in load(columns, keep=[name]).features
    assert load(columns, drop=[name]).ignored == {name: "--drop"}


def test_an_option_needs_its_column_in_one_table_only(write):
    files = [write("a", {"bug": BUGS, "wmc": SMALL}), write("b", {"bug": BUGS})]
    assert [d.ignored for d in load_datasets(files, Reading(drop=["wmc"]))] == [
        {"wmc": "--drop"},
        {},
    ]
    with pytest.raises(MetrixError, match="--drop: no column 'cbo'"):
        load_datasets(files, Reading(drop=["cbo"]))


def test_kept_text_gives_a_feature_for_each_value(load):
    columns = {"kind": np.where(COIN, "enum", "record"), "name": NAMES, "bug": BUGS}
    assert load(columns, keep=["kind"]).features["kind=enum"].tolist() == COIN.tolist()
    with pytest.raises(MetrixError, match="--keep: name holds 120 different texts"):
        load(columns, keep=["name"])


BINS = [r"'\'(-inf-2.5]\''", r"'\'(2.5-5.5]\''", r"'\'(5.5-inf)\''"]
KINDS = ["enum", "record", "class"]
SCOPES = ["private", "public"]
NOMINAL = "\n".join(
    [
        "@relation t",
        f"@attribute wmc {{{','.join(BINS)}}}",
        f"@attribute kind {{{','.join(KINDS)}}}",
        "@attribute scope {public,private}",
        f"@attribute unit {{{','.join(NAMES)}}}",
        "@attribute result {no,yes}",
        "@data",
        *(
            f"{BINS[n // 3]},{KINDS[n % 3]},{SCOPES[c]},{name},{('no', 'yes')[y]},{{2}}"
            for n, c, name, y in zip(SMALL, COIN, NAMES, BUGGY, strict=True)
        ),
    ]
)


def test_nominal_attributes_are_features(tmp_path):
    (tmp_path / "t.arff").write_text(NOMINAL)
    (dataset,) = load_datasets([tmp_path], Reading())
    assert dataset.features.to_dict("list") == {
        "wmc": (SMALL // 3).tolist(),
        **{f"kind={kind}": (at == SMALL % 3).tolist() for at, kind in enumerate(KINDS)},
        "scope": COIN.tolist(),
    }
    assert (dataset.ignored, dataset.y.tolist()) == ({"unit": "identifier"}, BUGGY.tolist())


@pytest.mark.parametrize(("light", "heavy"), [(1, 3), (0.25, 0.75)])
def test_weights_repeat_training_rows_and_leave_test_rows_single(tmp_path, light, heavy):
    rows = [f"{loc},{y},{{{heavy if y else light}}}" for loc, y in zip(LOC, BUGGY, strict=True)]
    header = ["@relation r", "@attribute loc real", "@attribute bug real", "@data", "9,1,{0}"]
    (tmp_path / "t.arff").write_text("\n".join(header + rows))
    (dataset,) = load_datasets([tmp_path], Reading())
    for split in Protocol().splits([dataset]):
        (train,), (test,) = split.train, split.test
        assert np.bincount(train.y).tolist() == [72, 3 * 36]
        assert np.bincount(test.y, test.weights).tolist() == [8 * light, 4 * heavy]
        assert not test.rows[train.rows].any()


def test_kameis_share_of_lines_is_turned_back_into_lines(write):
    files, lines = SMALL + 1, (SMALL + 1) * 70 * COIN
    table = {"la": LOC / np.maximum(lines, 1), "lt": lines / files, "nf": files, "bug": BUGGY}
    (dataset,) = load_datasets([write("t", table)], Reading(drop=["loc"]))
    assert dataset.size.tolist() == LOC.tolist()


@pytest.mark.parametrize(
    ("project", "in_order"),
    [
        ("shop", "shop-1.3.0-incubating-beta-1 shop-1.3.0-beta2 shop-1.3-RC1 shop-1.3 shop-1.10"),
        ("shop", "shop-1_5_7 shop-1_6_BETA_1 shop-1_6_BETA_2 Shop_1_6"),
        ("shop", "shop-init shop1.1 shop-1.7.0.preview1 shop_v1.7 shop-2.0-Unified"),
        ("log4j", "log4j-1.0 log4j1.1 log4j-v2 log4j-r3"),
        ("web-shop", "web-shop-2013-01-19 2013-07-24-web-shop web-shop-2014-01-02-Class"),
        ("shop", "shop/1.9/class shop/1.10 shop/2014.12.04-64155f8a9b/shop-Class"),
    ],
)
def test_releases_of_one_project(write, project, in_order):
    files = [
        write(name, {"bug": BUGS, "wmc": SMALL + at}) for at, name in enumerate(in_order.split())
    ]
    (releases,) = Protocol("next-release").cohorts(load_datasets(files[::-1], Reading()))
    assert [one.features["wmc"].min() for one in releases] == list(range(len(files)))
    assert {one.project for one in releases} == {project}


def test_projects_with_like_names_stay_apart(write):
    names = ["PC1", "PC3", "commons-io-2.0", "commons-lang-2.0", "shop34_ui", "shop34_core"]
    names += ["ar1", "ar3", "project1", "project2", "Project_3", "Project_4"]
    found = load_datasets([write(name, {"bug": BUGS}) for name in names], Reading())
    assert len({dataset.project for dataset in found}) == len(names)


def test_a_folder_for_each_project(write, tmp_path):
    for name in ("bank/method-p", "shop/method-p"):
        write(name, {"Number of Bugs": BUGS})
    found = load_datasets([tmp_path], Reading())
    assert [(d.name, d.project) for d in found] == [
        ("bank/method-p", "bank"),
        ("shop/method-p", "shop"),
    ]
    write("shop/class", {"Number of Bugs": BUGS})
    with pytest.raises(MetrixError, match="cannot tell whether class or shop/method-p came first"):
        Protocol("next-release").cohorts(load_datasets([tmp_path], Reading()))


def test_files_that_hold_the_same_code_are_one_project(write):
    sizes = {"autumn": LOC, "bank": LOC[SHUFFLED], "spring": LOC + COIN}
    files = [write(name, {"name": NAMES, "loc": loc, "bug": BUGS}) for name, loc in sizes.items()]
    assert [d.project for d in load_datasets(files, Reading())] == ["autumn", "bank", "autumn"]


def test_files_with_many_equal_rows_are_one_project(write):
    metrics = {f"m{at}": (SMALL + at * COIN) % 7 for at in range(5)} | {"bug": BUGS}
    sizes = {"autumn": LOC, "spring": LOC + COIN, "bank": LOC + 1000}
    sizes |= {"pc1": LOC + 2000, "pc3": LOC + 2000}
    files = [write(name, {"loc": loc, **metrics}) for name, loc in sizes.items()]
    found = [d.project for d in load_datasets(files, Reading())]
    assert found == ["autumn", "autumn", "bank", "pc1", "pc3"]


@pytest.mark.parametrize(
    "in_order",
    ["ant13 ant17", "log4j10 Log4j12", "ide33_ui ide34_ui", "ant9 ant10", "apache-ant-1.3 ant-1.7"],
)
def test_names_that_differ_only_in_a_version_are_one_project(write, in_order):
    files = [write(name, {"bug": BUGS}) for name in in_order.split()]
    (releases,) = Protocol("next-release").cohorts(load_datasets(files[::-1], Reading()))
    assert [one.name for one in releases] == in_order.split()


def test_a_column_of_projects_may_hold_releases_too(write):
    file = write("all", {"project": ["ant13", "ant17", "7", "8"] * 30, "bug": COIN})
    found = load_datasets([file], Reading())
    assert [d.project for d in found] == ["ant13", "ant13", "7", "8"]
    assert found[0].notes[0].startswith("ant13, ant17 count as one project")
    assert len({d.project for d in load_datasets([file], Reading(project="project"))}) == 4


def test_a_mined_fork_is_the_project_that_it_came_from(write):
    table = {"repository": ["shop", "shop-2", "shop-3"] * 40, "first_commit": ["a", "a", "b"] * 40}
    file = write("all", {**table, "release": "1", "next_release": "2", "faulty": COIN})
    assert [d.project for d in load_datasets([file], Reading())] == ["shop", "shop", "shop-3"]


@pytest.mark.parametrize("names", ["antTrain antTest", "ant13_clean ant17", "ant ant-copy"])
def test_variants_of_a_table_are_one_project(write, names):
    found = load_datasets([write(name, {"bug": BUGS}) for name in names.split()], Reading())
    assert found[0].project == found[1].project


def test_numbered_files_that_share_no_class_are_two_projects(write):
    names = {"team1": NAMES, "team2": [name.replace("shop", "bank") for name in NAMES]}
    files = [write(file, {"name": each, "bug": BUGS}) for file, each in names.items()]
    assert [d.project for d in load_datasets(files, Reading())] == ["team1", "team2"]


@pytest.mark.parametrize(
    ("names", "protocol", "doubt"),
    [
        ("data1 data2", "cross-project", "data1 and data2 are two projects or releases of one"),
        ("ant13 ant-1.5", "next-release", "ant-1.5 or ant13 came first"),
    ],
)
def test_a_doubt_about_projects_stops_the_protocols_that_need_them(write, names, protocol, doubt):
    found = load_datasets([write(f"all/{n}", {"bug": BUGS}) for n in names.split()], Reading())
    assert len(Protocol("cv").cohorts(found)) == 2
    with pytest.raises(MetrixError, match=doubt):
        Protocol(protocol).cohorts(found)


def test_the_unified_bug_datasets_columns(load):
    naming = {"ID": [f"L{n}" for n in SHUFFLED], "Type": "Class", "Name": NAMES, "name": NAMES}
    places = dict.fromkeys(["Line", "Column", "EndLine", "EndColumn"], LOC)
    metrics = dict.fromkeys(
        ["NA", "NOS", "NII", "WarningMajor", "Vulnerability Rules", "pre"], SMALL
    )
    dataset = load({**naming, **places, **metrics, "bug": BUGS})
    assert (len(dataset.y), list(dataset.features)) == (ROWS, ["loc", *metrics])


def test_a_projects_column_may_have_any_name_and_hold_versions(write):
    file = write("all", {"system": ["shop-1.0", "shop-1.1-beta", "prop-1"] * 40, "bug": COIN})
    found = load_datasets([file], Reading(project="system"))
    assert [dataset.project for dataset in found] == ["shop", "shop", "prop-1"]


@pytest.mark.parametrize("protocol", ["cv", "holdout"])
def test_a_method_before_and_after_its_fix_is_not_split(load, protocol):
    dataset = load({"LongName": np.repeat(NAMES[:60], 2), "Number of Bugs": BUGS})
    for split in Protocol(protocol).splits([dataset]):
        train, test = (set(dataset.row_names[part.rows]) for part in (*split.train, *split.test))
        assert len(test) == {"cv": 6, "holdout": 18}[protocol]
        assert not train & test


def test_mutated_tables_give_data_sets_or_a_message(write):
    columns = {"project": "shop", "version": 1.1, "name": NAMES, "fix": COIN, "bug": BUGS}
    file = write("t", columns)
    samples = [b"\n".join(text.splitlines()[:22]) for text in (file.read_bytes(), NOMINAL.encode())]
    chance, outcomes = random.Random(0), set()
    for _ in range(200):
        file.write_bytes(mutated(chance.choice(samples), chance))
        try:
            outcomes.add(type(load_datasets([file], Reading())))
        except MetrixError:
            outcomes.add(MetrixError)
    assert outcomes == {list, MetrixError}
