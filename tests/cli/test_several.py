"""`metrix scan` on several repositories, and on a folder of clones."""

import csv
import io
import json
import re
import shutil
from dataclasses import replace

import numpy as np
import pytest

from metrix import api
from metrix.errors import MetrixError
from metrix.output.release.comparison import headline
from metrix.portfolio.members import Member
from metrix.portfolio.releases import Releases
from metrix.repo.clones import find_places, named_apart
from metrix.scoring.forecast import FixCount, summed
from metrix.usecases.options import Options
from metrix.usecases.report import report
from tests.cli.test_scan import busy, calm
from tests.conftest import Repo, run_metrix


@pytest.fixture(scope="module")
def clones(tmp_path_factory):
    """A shop with fixes, a bank that leaves a class out, and a repository without Java."""
    folder = tmp_path_factory.mktemp("clones")
    shop, bank = Repo(folder / "shop"), Repo(folder / "team/bank")
    shop.commit("Add the shop", {"src/Busy.java": busy(0), "lib/Calm.java": calm("Calm")})
    shop.git("tag", "v1")
    for version in (1, 2, 3):
        shop.commit(f"fix: wrong sum {version}", {"src/Busy.java": busy(version)}, days=100)
    files = {"src/Busy.java": busy(0), "src/Old.java": calm("Old")}
    bank.commit("Add the bank", files | {"metrix.toml": 'exclude = ["Old.java"]'})
    bank.git("tag", "v1")
    bank.commit("Add a vault", {"src/Vault.java": calm("Vault")}, days=200)
    Repo(folder / "site").commit("Add a page", {"index.html": "Hello"})
    return folder


def rows(frame, *columns):
    return sorted(frame[list(columns)].itertuples(index=False, name=None))


def test_each_repository_keeps_its_history_and_settings_in_one_ranking(metrix, clones):
    done = metrix("scan", clones, "--format", "json")
    assert done.returncode == 0, done.stderr
    assert "site: Left out" in done.stderr
    result = json.loads(done.stdout)
    assert (result["history"], result["summary"]["classes"], result["failures"]) == ("full", 4, [])
    risks = [row["risk"] for row in result["classes"]]
    assert risks == sorted(risks, reverse=True)
    for name, path in (("shop", "shop"), ("bank", "team/bank")):
        alone = json.loads(metrix("scan", clones / path, "--format", "json").stdout)
        assert [row for row in result["classes"] if row["repository"] == name] == [
            {"repository": name, **row} for row in alone["classes"]
        ]
        (entry,) = (each for each in result["repositories"] if each["repository"] == name)
        assert (entry["revision"], entry["forecast"]) == (alone["revision"], alone["forecast"])
    total = sum(row["expected_fixes"] for row in result["classes"])
    assert result["forecast"]["expected_fixes"] == pytest.approx(total, abs=0.02)


def test_one_that_fails_does_not_lose_the_rest(metrix, clones):
    done = metrix("scan", "shop", "gone", "site", "--format", "csv", cwd=clones)
    assert done.returncode == 2
    assert "gone: no such file or folder" in done.stderr and "site: no Java files" in done.stderr
    found = [(row["repository"], row["path"]) for row in csv.DictReader(io.StringIO(done.stdout))]
    assert found == [("shop", "src/Busy.java"), ("shop", "lib/Calm.java")]
    frame = api.scan([clones / "shop", clones / "gone"])
    assert [each["repository"] for each in frame.attrs["failures"]] == ["gone"]
    with pytest.raises(MetrixError, match=r"gone: no such .*; lost: no such"):
        api.scan([clones / "gone", clones / "lost"])


@pytest.mark.parametrize("lost", ["HEAD", "objects/??/*"])
def test_a_damaged_clone_fails_and_does_not_pass_for_a_plain_folder(repo, tmp_path, lost):
    repo.commit("Add", {"A.java": "class A {}"})
    damaged = shutil.copytree(repo.path, tmp_path / "damaged")
    for file in (damaged / ".git").glob(lost):
        file.unlink()
    found = api.scan([repo.path, damaged])
    assert list(found["repository"]) == [repo.path.name]
    (failure,) = found.attrs["failures"]
    assert failure["message"].startswith("git cannot read the repository")


def test_one_budget_goes_where_the_most_fixes_are_expected(clones):
    every = api.scan(clones, budget="100%")
    assert len(every) == 6  # two methods in each Busy, one in Calm and one in Vault
    density = (every["expected_fixes"] / every["loc"]).tolist()
    assert density == sorted(density, reverse=True)
    some = api.scan(clones, budget=31)
    assert some["loc"].sum() <= 31
    assert ("shop", "run(int)") in rows(some, "repository", "method")
    assert ("bank", "run(int)") not in rows(some, "repository", "method")


def test_the_changes_of_all_are_planned_together(metrix, clones):
    done = metrix("scan", clones, "--since", "v1", "--budget", "100%", "--format", "json")
    result = json.loads(done.stdout)
    marked = [(mark["repository"], mark["path"]) for mark in result["plan"]["marks"]]
    assert marked.count(("shop", "src/Busy.java")) == 25
    assert marked.count(("bank", "src/Vault.java")) == 3
    assert result["change"]["lines"] == len(marked) == 28


def test_people_see_each_repository_and_where_a_class_is(metrix, clones):
    for format in ("table", "markdown"):
        shown = metrix("scan", clones, "--format", format).stdout
        assert "Repository" in shown
        assert shown.index("shop/src/Busy.java:2") < shown.index("bank/src/Busy.java:2")


def test_explain_finds_the_clone_that_has_a_class(metrix, clones):
    found, alone = (metrix("explain", "Vault", path) for path in (clones, clones / "team/bank"))
    assert (found.returncode, found.stdout) == (0, alone.stdout)
    assert "several repositories (shop, bank)" in metrix("explain", "Busy", clones).stderr


def test_parts_of_one_repository_count_once(clones):
    shop = clones / "shop"
    expected = [("shop", "lib/Calm.java"), ("shop", "src/Busy.java")]
    for paths in ([shop / "src", shop / "lib"], [shop / "src", shop, shop / "."]):
        assert rows(api.scan(paths), "repository", "path") == expected


def test_java_beside_the_clones_is_a_project_of_its_own(tmp_path):
    Repo(tmp_path / "all/[v] 1").commit("Start", {"A.java": calm("A")})
    (tmp_path / "all/B.java").write_text(calm("B"))
    frame = api.scan(tmp_path / "all")
    assert rows(frame, "repository", "path") == [("[v] 1", "A.java"), ("all", "B.java")]
    assert frame.attrs["history"] == "mixed"


def test_clones_are_found_bare_linked_and_untracked_but_not_hidden_or_vendored(repo, tmp_path):
    repo.commit("Start", {"core/A.java": calm("A")})
    for path in ("kept/a", "kept/.cache/b", "core/vendored"):
        repo.git("clone", "-q", ".", path)
    repo.git("clone", "-q", "--bare", ".", "kept/c.git")
    (repo.path / "kept/d").symlink_to(repo.path / "core/vendored")
    assert [each.path.name for each in find_places([repo.path / "kept"])] == ["a", "c.git", "d"]
    for whole in (repo.path, repo.path / "core"):
        assert [each.path for each in find_places([whole])] == [whole]


def test_names_are_numbered_until_they_differ():
    assert named_apart(["a", "a-2", "a", "b", "a"]) == ["a", "a-2", "a-3", "b", "a-4"]


def test_the_range_of_a_sum_is_that_of_simulated_years():
    counts = [FixCount(20, 24, 2), FixCount(90, 100, 4), FixCount(5, 6, 1.5)]
    random = np.random.default_rng(0)
    years = sum(random.negative_binomial(k, k / (k + mean), 50_000) for _, mean, k in counts)
    forecast = summed(counts).forecast()
    assert forecast.expected_fixes == 115
    assert [forecast.low, forecast.high] == pytest.approx(np.quantile(years, [0.1, 0.9]), rel=0.05)


def test_a_cluster_gives_the_same_bytes(clones):
    distributed = pytest.importorskip("distributed")
    command = ("scan", "shop", "team", "gone", "--format", "json", "--no-cache")
    options = {"n_workers": 1, "threads_per_worker": 2, "dashboard_address": None}
    with distributed.LocalCluster(processes=False, protocol="tcp", **options) as cluster:
        remote = run_metrix(*command, "--scheduler", cluster.scheduler_address, cwd=clones)
    local = run_metrix(*command, cwd=clones)
    assert '"repository":"bank"' in local.stdout.replace(" ", "")
    assert (remote.returncode, remote.stdout) == (2, local.stdout)


def test_the_report_on_several_holds_the_report_on_each(metrix, clones):
    done = metrix("report", "team/bank", "gone", "shop", "--format", "json", cwd=clones)
    assert done.returncode == 2
    result = json.loads(done.stdout)
    assert [each["repository"] for each in result["failures"]] == ["gone"]
    alone = [api.as_dict(api.report(clones / path)) for path in ("shop", "team/bank")]
    assert result["repositories"] == json.loads(json.dumps(alone))


def test_a_high_verdict_leads_whatever_its_size(clones):
    shop, bank = (
        report(Options().open(clones / path), Options(jobs=1), since=None, budget=None).value
        for path in ("shop", "team/bank")
    )
    shop, bank = (
        replace(each, change=replace(each.change, verdict=verdict))
        for each, verdict in ((shop, "usual"), (bank, "high"))
    )
    releases = Releases.of([(Member("shop", ""), shop), (Member("bank", "src"), bank)], [])
    assert [each.project for each in releases.reports] == ["bank/src", "shop"]
    assert headline(releases) == "High risk in 1 of 2 repositories: bank/src"
    assert releases.read_first[0][1].method == "run(int)"  # the shop's, with 25 changed lines


def test_the_page_compares_them_and_keeps_their_names_text(metrix, clones, tmp_path):
    (hostile := tmp_path / "<img src=x>|b").symlink_to(clones / "shop")
    page, markdown = (
        metrix("report", hostile, clones / "team", "--format", format).stdout
        for format in ("html", "markdown")
    )
    assert "<img" not in page + markdown and "<script" not in page
    assert page.index("&lt;img src=x&gt;|b</a>") < page.index("bank</a>")
    assert re.search(r"\| &lt;img src=x&gt;\\\|b \| \w+ \| v1 \| 25 \|", markdown)
    assert re.search(r"\| bank \| \w+ \| v1 \| 3 \|", markdown)
    with pytest.raises(MetrixError, match="no plan and no code"):
        api.report(clones, with_code=True)
