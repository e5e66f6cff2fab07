"""The API gives what the commands write, with their notes, and prints nothing."""

import io
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

from metrix import api
from tests.gate.sources import CART, PARSER, java, stage

TAX = "src/main/java/shop/Tax.java"
NO_BUGS = "no ticket in the tracker's export is a bug"


@pytest.fixture
def shop(repo):
    """Since v1.0, Cart has grown from 2 branches to 30, and Tax is new."""
    repo.commit("Begin", {CART: java("Cart", total=2), PARSER: java("Parser", parse=5)})
    repo.git("tag", "v1.0")
    repo.commit("Fix the total", {CART: java("Cart", total=30), TAX: java("Tax", rate=1)})
    return repo


@pytest.fixture
def export(tmp_path):
    file = tmp_path / "jira.csv"
    file.write_text("Issue key,Issue Type\nSHOP-1,Story\n")
    return file


@pytest.mark.parametrize("options", [{}, {"top": 2}, {"budget": 20}, {"budget": "100%", "top": 1}])
def test_scan_is_the_csv(shop, metrix, capfd, options):
    frame = api.scan(shop.path, **options)
    assert capfd.readouterr() == ("", "")
    done = metrix("scan", shop.path, "--format=csv", *(f"--{k}={v}" for k, v in options.items()))
    expected = pd.read_csv(io.StringIO(done.stdout), keep_default_na=False)
    pd.testing.assert_frame_equal(frame, expected)
    assert frame.attrs["notes"] == done.stderr.splitlines()
    assert frame.attrs["revision"] == shop.git("rev-parse", "HEAD")


def test_check_is_the_json(shop, metrix, capfd):
    verdict = api.check(shop.path, base="v1.0")
    assert capfd.readouterr() == ("", "")
    assert isinstance(verdict, api.Verdict) and not verdict.passed
    assert [(f.rule, f.method) for f in verdict.findings] == [("complex-method", "total(int)")]
    done = metrix("check", shop.path, "--base=v1.0", "--format=json")
    assert api.as_dict(verdict) == json.loads(done.stdout)
    stage(shop, {CART: java("Cart", total=29)})
    assert api.check(shop.path, staged=True).passed


def test_report_is_the_json(shop, metrix, capfd, tmp_path):
    report = api.report(shop.path)
    assert capfd.readouterr() == ("", "")
    assert isinstance(report, api.Report) and (report.schema, report.baseline) == (1, "v1.0")
    assert report.baseline_revision == shop.git("rev-parse", "v1.0")
    assert {each.name: (each.is_changed, each.is_new) for each in report.classes} == {
        "shop.Cart": (True, False),
        "shop.Parser": (False, False),
        "shop.Tax": (True, True),
    }
    # Each class has five lines besides its branches.
    assert (report.totals.classes, report.totals.lines) == (3, 35 + 10 + 6)
    assert (report.baseline_totals.classes, report.baseline_totals.lines) == (2, 7 + 10)
    assert [point.name for point in report.trend] == ["v1.0", "working tree"]
    metrix("report", shop.path, "-o", tmp_path / "risk.json")
    assert api.as_dict(report) == json.loads((tmp_path / "risk.json").read_text())


def test_a_plain_folder_has_no_baseline(tmp_path):
    (tmp_path / "Cart.java").write_text(java("Cart", total=2))
    report = api.report(tmp_path)
    assert report.baseline is report.baseline_totals is report.track_record is None
    assert report.history == "none" and any("No track record" in note for note in report.notes)


def test_the_historys_notes_reach_the_api(shop, export):
    for notes in (
        api.scan(shop.path, issues=export).attrs["notes"],
        api.check(shop.path, base="v1.0", issues=[export]).notes,
        api.report(shop.path, issues=str(export)).notes,
    ):
        assert sum(NO_BUGS in note for note in notes) == 1


@pytest.mark.parametrize("command", ["scan", "explain Cart", "check --base=v1.0", "report"])
def test_the_historys_notes_reach_the_terminal(shop, metrix, export, command):
    assert metrix(*command.split(), "--issues", export, cwd=shop.path).stderr.count(NO_BUGS) == 1


def test_a_failure_comes_with_the_notes_that_explain_it(shop, metrix):
    shop.git("sparse-checkout", "set", "docs")
    with pytest.raises(api.MetrixError, match="no Java files") as failure:
        api.scan(shop.path)
    (note,) = failure.value.__notes__
    assert "sparse checkout lacks 3 Java files" in note
    assert metrix("scan", shop.path).stderr.splitlines() == [note, f"metrix: {failure.value}"]


@pytest.mark.parametrize(
    ("call", "options", "cause"),
    [
        (api.scan, {"top": 0}, "top must be 1 or more"),
        (api.scan, {"jobs": -1}, "jobs must be 1 or more"),
        (api.scan, {"budget": 0.1}, "a share such as 10%"),
        (api.scan, {"model": "absent.json"}, "cannot read the model"),
        (api.check, {"staged": True, "base": "HEAD"}, "either --staged or --base"),
        (api.check, {"base": "absent"}, "no revision named absent"),
        (api.report, {"since": "absent"}, "absent"),
    ],
)
def test_bad_arguments_are_named(shop, call, options, cause):
    with pytest.raises(api.MetrixError, match=cause):
        call(shop.path, **options)


def loaded_by(*arguments):
    command = [sys.executable, "-X", "importtime", *arguments]
    errors = subprocess.run(command, capture_output=True, text=True).stderr
    return {line.rpartition("|")[2].strip() for line in errors.splitlines()}


@pytest.mark.parametrize("arguments", [("-c", "import metrix.api"), ("-m", "metrix", "--help")])
def test_starting_loads_nothing_heavy(arguments):
    loaded = loaded_by(*arguments)
    assert "metrix.errors" in loaded
    assert not loaded & {"numpy", "tree_sitter", "rich", "jinja2", "joblib"}


@pytest.mark.parametrize("command", ["scan", "check --base=v1.0", "report"])
def test_everyday_commands_load_no_library_for_learning(shop, command):
    loaded = loaded_by("-m", "metrix", *command.split(), shop.path, "--jobs=2")
    assert "numpy" in loaded and not loaded & {"joblib", "sklearn", "pandas"}


def test_threads_get_the_same_results_and_leave_the_limit_of_recursion_alone(tmp_path):
    for number in range(10):
        nested = f"{'(' * 1500}1{')' * 1500}"
        (tmp_path / f"A{number}.java").write_text(f"class A{number} {{ int a = {nested}; }}")
    limit = sys.getrecursionlimit()
    with ThreadPoolExecutor(4) as threads:
        tables = list(threads.map(lambda _: api.metrics(tmp_path, cache=False), range(8)))
    assert [len(table) for table in tables] == [10] * 8
    assert sys.getrecursionlimit() == limit
