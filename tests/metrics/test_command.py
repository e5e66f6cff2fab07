"""`metrix metrics`, the Python API and the docs."""

import csv
import io
import json
import re
import runpy
import subprocess
import sys

import pytest

from metrix import api
from metrix.metrics.catalog import CLASS_METRICS
from tests.metrics.measuring import SHOP, write

ROOT = SHOP.parents[1]


def test_json_has_every_metric_and_lists_problems(repo, metrix):
    files = {"Good.java": "class Good {\n  void f(int n) {}\n}", "Bad.java": "class Bad {\n]"}
    commit = repo.commit("Start", files)
    done = metrix("metrics", repo.path, "--format", "json")
    document = json.loads(done.stdout)
    (good,) = document["classes"]
    assert (done.returncode, document["schema"], document["revision"]) == (0, 1, commit)
    assert (good["name"], good["path"], good["end_line"]) == ("Good", "Good.java", 3)
    assert list(good["metrics"]) == list(CLASS_METRICS)
    assert [(m["name"], m["start_line"]) for m in good["methods"]] == [("f(int)", 2)]
    assert [(p["path"], p["line"]) for p in document["problems"]] == [("Bad.java", 2)]
    assert "Bad.java:2: syntax error" in done.stderr


@pytest.mark.parametrize("level", ["class", "method", "package", "project"])
def test_the_table_fits_and_the_api_gives_the_csv(tmp_path, metrix, level):
    name = "VeryLong" * 12
    write(tmp_path, {"A.java": f"package {name.lower()}; class {name} {{ void f(int n) {{}} }}"})
    table = metrix("metrics", tmp_path, "--level", level).stdout
    assert 0 < max(map(len, table.splitlines())) <= 80
    written = metrix("metrics", tmp_path, "--level", level, "--format", "csv").stdout
    assert api.metrics(tmp_path, level=level).to_csv(index=False, lineterminator="\n") == written


def test_a_subfolder_is_linked_with_the_rest_of_its_repository(repo):
    repo.commit(
        "Start", {"a/A.java": "class A extends B {}", "b/B.java": "class B extends Error {}"}
    )
    frame = api.metrics(repo.path / "a")
    assert frame[["name", "dit"]].to_numpy().tolist() == [["A", 4]]


def test_since_gives_the_trend(repo, metrix):
    base = repo.commit("One", {"A.java": "class A {}"})
    repo.commit("Three", {"B.java": "class B {} class C {}"})
    done = metrix("metrics", repo.path, "--level", "project", "--since", base, "--format", "csv")
    (row,) = csv.DictReader(io.StringIO(done.stdout))
    assert (row["dsc"], float(row["reusability"])) == ("3", 0.5 * 3)


def test_machine_formats_are_utf8_and_the_table_does_not_crash(tmp_path, metrix):
    write(tmp_path, {"=1+1.java": "class Δelta {}"})
    env = {"PYTHONIOENCODING": "cp1252"}
    assert "Δelta,'=1+1.java" in metrix("metrics", tmp_path, "--format", "csv", env=env).stdout
    assert "elta" in metrix("metrics", tmp_path, env=env).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"level": "file"}, "no level named 'file'"),
        ({"since": "v1"}, "--since needs --level package or --level project"),
        ({"since": "v1", "level": "project"}, "--since needs a git repository"),
        ({"exclude": "*.java"}, "is left out"),
    ],
)
def test_bad_arguments_name_their_cause(tmp_path, arguments, cause):
    write(tmp_path, {"A.java": "class A {}"})
    with pytest.raises(api.MetrixError, match=cause):
        api.metrics(tmp_path, **arguments)


def test_a_warm_run_imports_nothing_heavy(tmp_path):
    write(tmp_path, {"A.java": "class A {}"})
    command = [sys.executable, "-X", "importtime", "-m", "metrix", "metrics", tmp_path]
    cold, warm = (subprocess.run(command, capture_output=True, text=True).stderr for _ in "12")
    assert "tree_sitter" in cold
    assert not re.search("tree_sitter|pandas|sklearn", warm)


def test_the_metrics_page_is_current():
    page = runpy.run_path(str(ROOT / "scripts" / "write_metric_docs.py"))["page"]()
    assert (ROOT / "docs" / "metrics.md").read_text("utf-8") == page


def test_the_example_in_the_api_page_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    text = (ROOT / "docs" / "python-api.md").read_text("utf-8")
    code, printed = re.findall(r"```(?:python|text)\n(.*?)```", text, re.DOTALL)[:2]
    exec(code)
    assert capsys.readouterr().out == printed
