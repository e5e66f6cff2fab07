"""What the report says."""

from dataclasses import replace

import pytest

from metrix.errors import MetrixError
from metrix.evaluation.backtest import Backtest, Estimate
from metrix.evaluation.levels import Total, level
from metrix.output.release import summary, wording
from metrix.output.release.html import html_report
from metrix.output.release.markdown import markdown_report
from metrix.release.movement import Movement, own_moves
from metrix.release.scores import ClassScores
from metrix.runtime.cache import Cache
from metrix.runtime.workers import Runtime
from tests.release.conftest import ODD_MODULE, contents_of, source


def names(entries):
    return {entry.short_name for entry in entries}


def test_it_compares_with_the_last_release(contents):
    assert contents.baseline.name == "v1.1"
    assert (contents.now.classes, contents.then.classes) == (30, 29)
    assert summary.headline(contents) == "High risk for a minor release, in the change since v1.1"
    assert names(contents.new) == {"Tax"}
    assert names(contents.changed) == {"Cart", "Ledger", "Tax", "Note"}
    assert {"Cart", "Ledger"} <= names(contents.riskier)
    assert {each.name for each in contents.change.read_first} == {"cart.Cart", "books.Ledger"}


@pytest.mark.parametrize("include_tests", [False, True])
def test_a_risky_change_is_untested_unless_a_test_names_it(released, include_tests):
    untested = names(contents_of(released.path, include_tests=include_tests).untested)
    assert "Ledger" in untested and not untested & {"Cart", "Parser", "CartTest"}


def test_totals_by_module_and_owner(contents):
    assert {g.name: g.now.classes for g in contents.modules} == {
        "core": 27,
        "web": 2,
        ODD_MODULE: 1,
    }
    assert {g.name: g.now.classes for g in contents.teams} == {
        "@shop/all": 28,
        "@shop/web": 2,
        "@ada": 2,
    }
    in_modules = sum(group.now.expected_fixes for group in contents.modules)
    assert in_modules == pytest.approx(sum(e.ranked.expected_fixes for e in contents.entries))


def test_qualities_are_relative_to_the_baseline(contents):
    assert [point.name for point in contents.trend] == ["v1.0", "v1.1", "working tree"]
    _, base, now = (point.qualities["reusability"] for point in contents.trend)
    assert base == 0.75  # cam and dsc are 1; no class has a public method or uses another
    assert now == pytest.approx(0.25 + 0.5 * 30 / 29)


def test_a_past_revision_sees_nothing_later(released, contents):
    past = contents_of(released.path, rev="v1.1")
    assert past.baseline.name == "v1.0" and past.now == contents.then
    assert names(past.changed) == {"Cart", "Ledger", "Parser"}


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_cache_and_the_workers_change_no_byte(released, contents, tmp_path, jobs):
    for _ in ("cold", "warm"):
        cached = contents_of(released.path, runtime=Runtime(jobs, Cache(tmp_path)))
        assert html_report(cached) == html_report(contents)


@pytest.mark.parametrize(
    ("lead", "words"),
    [
        ((0.03, 0.01, 0.05), "ranked classes better"),
        ((0.01, -0.01, 0.03), "margin"),
        ((0, -1, 1), "did not beat"),
    ],
)
def test_the_track_record_claims_no_more_than_it_shows(contents, lead, words):
    aucs = {"metrix": 0.8, "size": 0.7, "recent commits": 0.6, "hotspot": 0.75}
    total = Total("v1", "2020-01-01", 19, 8, 40, fixes=9, previous_fixes=29)
    backtest = Backtest(
        horizon_days=365,
        in_corpus=True,
        rounds=[],
        measures={"auc": {name: Estimate(auc, 0.5, 0.9) for name, auc in aucs.items()}},
        lead={"auc": Estimate(*lead)},
        calibration_error=0.02,
        calibration=[],
        totals=[total],
        level=level([total]),
        bands=[],
    )
    tracked = replace(contents, backtest=backtest)
    for text in (html_report(tracked), markdown_report(tracked)):
        assert words in text and "ranking, hotspot" in text and "flatter" in text
        assert "1 of 1 time" in text and "factor of 2.00" in text and "before by 3.00" in text
        assert "0.60 (0.50–0.90)" in text and "8–40" in text and "multiplied (hotspot)" in text


def test_markdown_links_to_the_source_and_keeps_text_as_text(released, contents):
    text, tip = markdown_report(contents), released.git("rev-parse", "HEAD")
    url = f"https://github.com/acme/shop/blob/{tip}/web/src/main/java/cart/Cart.java#L2"
    assert f"| [Cart]({url}) |" in text
    assert r"| &lt;img src=x onerror=alert(1)&gt;\|\[red\] |" in text
    assert "| <code>@shop/web</code> |" in text  # a bare mention would notify the team
    assert "s3cret" not in text + html_report(contents)


def test_the_format_follows_the_files_name(released, metrix, tmp_path):
    for name, start in (("risk.html", "<!doctype html>"), ("risk.md", "# Release risk: shop")):
        done = metrix("report", released.path, "--since", "v1.0", "-o", tmp_path / name)
        assert (done.returncode, done.stdout) == (0, "") and "since v1.0" in done.stderr
        assert (tmp_path / name).read_text("utf-8").startswith(start)
    unknown = metrix("report", released.path, "--since", "v9", "-o", tmp_path / "risk.md")
    assert unknown.returncode == 2 and "no revision named v9" in unknown.stderr
    assert (tmp_path / "risk.md").read_text("utf-8").startswith("# Release risk")


def test_without_history_it_says_what_it_can(released, repo, tmp_path):
    shallow = tmp_path / "shallow"
    repo.git("clone", "-q", "--depth=1", released.path.as_uri(), str(shallow))
    repo.write(source("web", "cart", "Cart", run=3))
    plain = tmp_path / "plain"
    plain.mkdir()
    (plain / "A.java").write_text("class A {}")
    for path in (shallow, repo.path, plain):
        found = contents_of(path)
        for text in (html_report(found), markdown_report(found)):
            assert "No earlier release to compare with" in text
            assert text.count("static metrics alone") == 1 and text.count("--unshallow") <= 1


def test_without_tags_it_compares_with_a_date(repo):
    repo.commit("Begin", source("web", "cart", "Cart", run=3))  # on 2017-07-15
    repo.commit("Grow", source("web", "cart", "Cart", run=4), days=200)
    assert contents_of(repo.path).baseline.name == "2017-07-15"


def test_a_baseline_with_no_java_makes_every_class_new(repo):
    repo.commit("Begin", {"README": "Soon"})
    repo.commit("Add", source("web", "cart", "Cart", run=3))
    found = contents_of(repo.path, since="HEAD~")
    assert names(found.new) == {"Cart"} and found.change.forecast.lines == found.now.lines


def two_modules(repo):
    repo.commit("Begin", source("core", "a", "Big", run=30) | source("web", "b", "Small", run=1))
    repo.git("tag", "v1.0")
    repo.commit("Notes", {"NOTES": "1"})


def test_a_file_that_does_not_parse_is_not_taken_for_deleted(repo):
    two_modules(repo)
    repo.write({"core/src/main/java/a/Big.java": "class Big { ]"})
    found = contents_of(repo.path)
    assert (found.now.classes, found.then.classes) == (1, 1)
    assert found.now.lines == found.then.lines
    assert found.change.verdict != "unchanged" and not found.removed
    assert "core/src/main/java/a/Big.java" in wording.warnings(found)[0]
    assert markdown_report(found).count("Big.java") == 1


def test_a_sparse_checkout_is_reported_on_as_a_whole(repo):
    two_modules(repo)
    repo.git("sparse-checkout", "set", "web")
    found = contents_of(repo.path)
    assert (found.name, found.now.classes, found.then.classes) == ("HEAD", 2, 2)


def test_the_baseline_cannot_be_later(released):
    with pytest.raises(MetrixError, match=r"v1\.1 is later"):
        contents_of(released.path, rev="v1.0", since="v1.1")


def test_a_blobless_clone_gets_a_report_without_a_baseline(released, tmp_path):
    released.git("config", "uploadpack.allowFilter", "true")
    released.git("clone", "-q", "--filter=blob:none", released.path.as_uri(), str(tmp_path / "b"))
    found = contents_of(tmp_path / "b")
    assert (found.baseline, found.now.classes) == (None, 30)
    assert "static metrics alone" in wording.warnings(found)[0]


def test_time_alone_makes_no_release_safer(repo):
    two_modules(repo)
    repo.commit("More notes", {"NOTES": "2"}, days=400)
    assert summary.headline(contents_of(repo.path)) == "No production Java has changed since v1.0"


@pytest.mark.parametrize("committed", [True, False])
def test_a_class_has_changed_exactly_when_its_tokens_differ(repo, committed):
    def files(race, note):
        return {
            "Race.java": f"class Race {{ void f() {{\n{race}\n}} }}",
            "Note.java": f"class Note {{ void f() {{\n/*\n{note}\n*/ a(); // {note}\n}} }}",
        }

    repo.commit("Add", files("a();\nb();", "one"))
    repo.git("tag", "v1.0")
    repo.commit("Go on")
    repo.write(files("b();\na();", "two"))
    if committed:
        repo.commit("Edit")
    assert names(contents_of(repo.path).changed) == {"Race"}


def test_a_listed_sweep_changes_no_class(repo):
    repo.commit("Add", {"A.java": "class A { int a = 1; }", "B.java": "class B { int b = 1; }"})
    repo.git("tag", "v1.0")
    sweep = repo.commit("Sweep", {"A.java": "class A { int a = (1); }"})
    repo.commit("Edit", {"B.java": "class B { int b = 2; }", ".git-blame-ignore-revs": sweep})
    found = contents_of(repo.path)
    assert names(found.changed) == {"B"} and found.change.forecast.lines == 1


def test_a_rise_that_unchanged_classes_share_makes_no_class_riskier():
    def moved(before, now, is_changed):
        then, today = (ClassScores("A", "", "A.java", 9, risk, 0) for risk in (before, now))
        return Movement(today, then, is_changed=is_changed)

    # Odds of 1:9 became 1:3, so all odds have tripled. Even odds then become 3:1, or 75%.
    unchanged = [moved(0.1, 0.25, False)] * 3
    changed = [moved(0.5, 0.75, True), moved(0.5, 0.9, True), moved(0.5, 0.45, True)]
    assert own_moves(changed + unchanged)[:3] == pytest.approx([0, 0.15, -0.05], abs=1e-9)
    assert own_moves(changed) == pytest.approx([0.25, 0.4, -0.05])
