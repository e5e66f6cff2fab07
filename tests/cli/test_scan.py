"""`metrix scan` and `metrix explain`, as a user runs them."""

import csv
import io
import json
import math
import shutil
import subprocess
import sys

import pytest

from tests.conftest import ROOT


def busy(version):
    branches = "".join(f"        if (n > {i}) n += {version};\n" for i in range(25))
    return f"package shop;\nclass Busy {{\n    int run(int n) {{\n{branches}        return n;\n    }}\n\n    int one() {{ return 1; }}\n}}\n"  # noqa: E501


def calm(name):
    return f"package shop;\nclass {name} {{\n    int size() {{ return 0; }}\n}}\n"


@pytest.fixture
def shop(repo):
    """Busy is fixed three times in the last year; nothing else changes."""
    files = {f"src/shop/Calm{n}.java": calm(f"Calm{n}") for n in range(8)}
    files |= {"src/shop/Busy.java": busy(0), "src/shop/BusyTest.java": calm("BusyTest")}
    repo.commit("Add the shop", files | {"src/Tool.kt": "class Tool"})
    for version in (1, 2, 3):
        repo.commit(f"fix: wrong sum {version}", {"src/shop/Busy.java": busy(version)}, days=100)
    return repo


def scanned(metrix, *args, **options):
    done = metrix("scan", *args, "--format", "json", **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_the_often_fixed_class_comes_first_with_its_reasons(metrix, shop):
    result = scanned(metrix, shop.path)
    assert (result["schema"], result["history"]) == (1, "full")
    assert result["revision"] == shop.git("rev-parse", "HEAD")
    first = result["classes"][0]
    assert (first["name"], first["start_line"], first["metrics"]["wmc"]) == ("shop.Busy", 2, 27)
    assert "fixed 3 times in the last year" in first["reasons"]
    assert [method["name"] for method in first["methods"]] == ["run(int)", "one()"]
    assert result["summary"]["fix_commits"] == 3
    assert result["summary"]["left_out"] == {"test": 1}
    assert result["summary"]["other_languages"] == {"Kotlin": 1}
    risks = [row["risk"] for row in result["classes"]]
    assert len(risks) == 9 and risks == sorted(risks, reverse=True)
    for row in result["classes"]:
        assert 0 < row["risk"] < 1 and 0 < row["change_risk"] < 1 and row["reasons"]
        assert row["risk"] <= row["expected_fixes"]
        assert sum(m["expected_fixes"] for m in row["methods"]) <= row["expected_fixes"] + 1e-5


def test_the_table_fits_80_columns_and_notes_go_to_stderr(metrix, shop):
    done = metrix("scan", cwd=shop.path)
    assert max(map(len, done.stdout.splitlines())) <= 80
    assert "src/shop/Busy.java:2" in done.stdout
    assert "took 3 for bug fixes" in done.stderr and "1 Kotlin file" in done.stderr


def test_the_repository_is_left_untouched(metrix, shop):
    def state():
        return {p: (p.stat().st_mtime_ns, p.stat().st_size) for p in shop.path.rglob("*")}

    shop.write({"src/shop/Calm0.java": calm("Calm0") + "\n"})
    before = state()
    scanned(metrix, shop.path)
    assert state() == before


def test_workers_and_the_cache_change_no_byte(metrix, shop):
    options = (["--no-cache", "--jobs", "1"], ["--jobs", "3"], [])
    assert len({metrix("scan", shop.path, "--format", "json", *o).stdout for o in options}) == 1


def test_a_revision_sees_nothing_later(metrix, shop):
    then = scanned(metrix, shop.path)
    shop.commit("fix: more", {"src/shop/Calm1.java": busy(1).replace("Busy", "Calm1")}, days=500)
    assert scanned(metrix, shop.path) != then
    assert scanned(metrix, shop.path, "--rev", "HEAD~") == then


def test_one_file_has_the_risk_that_it_has_in_the_whole(metrix, shop):
    alone = scanned(metrix, shop.path / "src/shop/Busy.java")["classes"]
    assert alone == scanned(metrix, shop.path, "--top", "1")["classes"]


def test_without_history_the_static_model_scores_and_says_so(metrix, shop, tmp_path):
    shop.git("config", "uploadpack.allowFilter", "true")
    for name, option in (("shallow", "--depth=1"), ("blobless", "--filter=blob:none")):
        shop.git("clone", "-q", option, shop.path.as_uri(), str(tmp_path / name))
    shutil.copytree(shop.path / "src", tmp_path / "plain/src")
    shutil.copytree(shop.path / "src", tmp_path / "unborn/src")
    shop.git("init", "-q", str(tmp_path / "unborn"))
    objects = sorted((tmp_path / "blobless/.git/objects").rglob("*"))
    expected = scanned(metrix, tmp_path / "plain")["classes"]
    assert expected[0]["name"] == "shop.Busy"
    for name, history, words in [
        ("shallow", "shallow", "git fetch --unshallow"),
        ("blobless", "shallow", "without --filter"),
        ("plain", "none", "no git history"),
        ("unborn", "none", "no git history"),
    ]:
        done = metrix("scan", tmp_path / name, "--format", "json")
        result = json.loads(done.stdout)
        assert (result["history"], result["classes"]) == (history, expected)
        assert "static metrics" in done.stderr and words in done.stderr
    for name, remedy in (("shallow", "--unshallow"), ("blobless", "--filter"), ("plain", "git")):
        done = metrix("backtest", tmp_path / name)
        assert done.returncode == 2 and remedy in done.stderr
    assert sorted((tmp_path / "blobless/.git/objects").rglob("*")) == objects


def test_messages_that_reveal_no_fix_do_not_make_risk_look_low(metrix, repo):
    repo.commit("SHOP-0", {f"Calm{n}.java": calm(f"Calm{n}") for n in range(8)})
    for version in range(30):
        repo.commit(f"SHOP-{version + 1}", {"Busy.java": busy(version)}, days=10)
    done = metrix("scan", repo.path, "--format", "json")
    assert "--issues" in done.stderr
    assert json.loads(done.stdout)["classes"][0]["band"] == "high"


def test_a_file_that_does_not_parse_is_listed_and_not_scored(metrix, shop):
    shop.write({"src/shop/Half.java": "package shop;\n\nclass Half { void a() {} ]\n"})
    result = scanned(metrix, shop.path)
    assert [(p["path"], p["line"]) for p in result["problems"]] == [("src/shop/Half.java", 3)]
    assert len(result["classes"]) == 9
    assert "src/shop/Half.java:3" in metrix("scan", shop.path).stderr


@pytest.mark.parametrize("form", ["table", "json", "csv", "sarif"])
@pytest.mark.parametrize("source", ["class Half { ]", "package shop;", "interface Mark {}"])
def test_a_project_with_no_class_or_no_method_still_scans(metrix, repo, source, form):
    repo.commit("Add", {"A.java": source})
    done = metrix("scan", repo.path, "--format", form)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere"], "no such file or folder: nowhere"),
        (["empty"], "no Java files in"),
        (["project/src/shop/BusyTest.java"], "--include-tests"),
        (["project", "--rev", "v9"], "no revision named v9"),
        (["project", "--rev=--all"], "no revision named --all"),
        (["empty", "--rev", "HEAD"], "needs a git repository"),
        (["project", "--budget", "lots"], "--budget"),
        (["project", "--model", "gone.json"], "gone.json"),
        (["project", "-o", "no/such/out.json"], "no such folder"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(metrix, shop, tmp_path, arguments, cause):
    (tmp_path / "empty").mkdir()
    done = metrix("scan", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_users_text_stays_text(metrix, repo):
    path = "=1+1 [red]\x1b[31m/Delta.java"
    repo.commit("Add", {path: "class Δelta { int a() { return 0; } }"})
    repo.commit("fix: [red]\x1b[2J crash", {path: "class Δelta { int a() { return 1; } }"})
    narrow = {"PYTHONIOENCODING": "cp1252"}
    assert scanned(metrix, repo.path, env=narrow)["classes"][0]["name"] == "Δelta"
    (row,) = csv.DictReader(io.StringIO(metrix("scan", repo.path, "--format", "csv").stdout))
    assert row["path"].startswith("'=1+1")
    for command in (["scan"], ["explain", "Δelta"], ["scan", "--budget", "100%"]):
        done = metrix(*command, cwd=repo.path, env=narrow)
        assert done.returncode == 0 and "[red]" in done.stdout and "\x1b" not in done.stdout


def test_a_path_that_is_not_utf8_is_scanned_with_its_history(metrix, repo):
    for value in (0, 1):
        repo.commit("fix: crash", {"caf\udce9/A.java": f"class A {{ int a = {value}; }}"})
    (row,) = scanned(metrix, repo.path)["classes"]
    assert row["path"] == "caf\\xe9/A.java"
    assert scanned(metrix, repo.path, "--rev", "HEAD")["classes"] == [row]


def test_a_budget_is_filled_in_order_of_fixes_per_line(metrix, shop):
    plan = scanned(metrix, shop.path, "--budget", "32")["plan"]
    assert plan["lines"] == sum(item["loc"] for item in plan["items"]) <= 32
    assert plan["total_lines"] == 31 + 8 * 3
    density = [item["expected_fixes"] / item["loc"] for item in plan["items"]]
    assert density == pytest.approx(sorted(density, reverse=True), abs=1e-4)
    assert scanned(metrix, shop.path, "--budget", "20%")["plan"]["budget_lines"] == 11


def test_explain_shows_fixes_percentiles_and_effects_that_add_up(metrix, shop):
    def explained(name):
        return json.loads(metrix("explain", name, shop.path, "--format", "json").stdout)

    def odds(found):
        return found["class"]["risk"] / (1 - found["class"]["risk"])

    first, other = explained("Busy"), explained("src/shop/Calm3.java")
    assert [fix["subject"] for fix in first["past_fixes"]] == [
        f"fix: wrong sum {n}" for n in (3, 2, 1)
    ]
    assert (first["rank"], first["percentiles"]["loc"]) == (1, 88)  # 8 of 9 are shorter
    factors = [math.prod(e["odds_factor"] for e in each["effects"]) for each in (first, other)]
    assert odds(first) / odds(other) == pytest.approx(factors[0] / factors[1], rel=0.02)


def test_explain_names_partners_and_asks_when_a_name_is_unclear(metrix, shop):
    for version in (4, 5):
        twin = busy(version).replace("package shop", "package till")
        shop.commit("Work", {"src/shop/Busy.java": busy(version), "src/till/Busy.java": twin})
    assert "2  till.Busy" in metrix("explain", "shop.Busy", shop.path).stdout
    assert "shop.Busy, till.Busy" in metrix("explain", "Busy", shop.path).stderr
    assert "did you mean Busy" in metrix("explain", "Bussy", shop.path).stderr


@pytest.mark.parametrize("name", ["wmc", "WMC", "fixes_180d"])
def test_explain_defines_a_metric_anywhere(metrix, tmp_path, name):
    done = metrix("explain", name, cwd=tmp_path)
    assert done.returncode == 0 and done.stdout.startswith(f"{name.lower()}: ")


def test_scan_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "metrix", "scan", ROOT / "fixtures/shop"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"sklearn", "pandas", "scipy", "matplotlib"}
