"""The verdict and the four answers."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from metrix import api
from metrix.output.release import methods, record, shares, summary
from metrix.output.release.document import report_of
from metrix.output.release.html import html_report
from metrix.output.release.markdown import markdown_report
from metrix.release.sources import Part
from metrix.release.verdict import usual_range, verdict
from tests.release.conftest import contents_of, source

CART = "web/src/main/java/cart/Cart.java"


def feature(name, classes=1, branches=6):
    """Return new classes, each of which has 5 lines of code besides its branches."""
    files = {}
    for number in range(classes):
        text = source("core", "shop", f"{name}{number}", run=branches)
        files |= {path: code.replace("n ==", f"n + {name}.N ==") for path, code in text.items()}
    return files


def begin(repo):
    repo.commit("Begin", source("web", "cart", "Cart", total=30) | feature("Old", 3))
    repo.git("tag", "1.0.0")


def with_minors(repo, classes=3):
    begin(repo)
    for minor in (1, 2):
        repo.commit("Add a feature", feature(f"Feature{minor}x", classes), days=30)
        repo.git("tag", f"1.{minor}.0")


def judged(found):
    return found.baseline.name, found.change.verdict, found.change.peer_kind


def test_a_few_brackets_in_a_big_class_are_a_low_risk(repo):
    begin(repo)
    repo.git("tag", "-d", "1.0.0")
    for quarter in range(4):
        repo.commit("Add a feature", feature(f"Quarter{quarter}x"), days=80)
    old = (repo.path / CART).read_text()
    repo.commit("Fix the style", {CART: old.replace("return 1;", "{ return (1); }")}, days=100)
    found = contents_of(repo.path)
    assert judged(found)[1:] == ("low", "period") and found.change.forecast.lines == 1
    assert [(r.method, r.marks) for r in found.change.read_first] == [("total(int)", [4])]

    repo.commit("Fix the manual", {"README": "Hello"}, days=200)
    later = contents_of(repo.path)
    assert (later.baseline, later.change.verdict) == (found.baseline, "low")
    assert later.change.peers == found.change.peers


@pytest.mark.parametrize(("classes", "expected"), [(1, "low"), (4, "usual"), (38, "high")])
def test_new_classes_are_judged_beside_earlier_releases(repo, classes, expected):
    with_minors(repo, 4)
    repo.commit("Add a feature", feature("New", classes), days=30)
    found = contents_of(repo.path)
    assert judged(found) == ("1.2.0", expected, "minor") and len(found.new) == classes


def test_a_commit_without_production_code_changes_nothing(repo):
    with_minors(repo)
    repo.commit("Add a feature", feature("New", 3))
    before = contents_of(repo.path).change
    comment = "// A note\n" + (repo.path / CART).read_text()
    other = {"README": "Hello", "web/src/test/java/T.java": "class T { int a; }", CART: comment}
    repo.commit("Fix a crash in the tests", other, days=400)
    after = contents_of(repo.path).change
    assert (after.verdict, after.expected, after.usual) == ("usual", before.expected, before.usual)


def test_in_a_project_gone_quiet_the_change_expects_no_more_than_all_the_code(repo, metrix):
    begin(repo)
    for turn in range(12):
        repo.commit("Fix a crash", source("web", "cart", "Cart", total=31 + turn))
    repo.git("tag", "1.1.0")
    repo.commit("Add a feature", source("core", "shop", "Big", run=400))
    busy = report_of(contents_of(repo.path))
    repo.commit("Retire the project", {"README": "Retired"}, days=1500)
    found = contents_of(repo.path)
    quiet = report_of(found)
    assert quiet.totals.expected_fixes < busy.change.expected_fixes
    assert quiet.change.expected_fixes == pytest.approx(quiet.totals.expected_fixes, abs=1e-4)
    assert quiet.verdict == busy.verdict == "high"
    assert quiet.change.expected_fixes > quiet.comparison.usual_high
    assert "Fixing has slowed" in markdown_report(found)
    scanned = json.loads(metrix("scan", repo.path, "--since=1.1.0", "--format=json").stdout)
    assert scanned["change"]["expected_fixes"] == quiet.change.expected_fixes


def test_patches_are_set_beside_patches_and_the_trunk_beside_minors(repo):
    """As in AntennaPod, the last tag is on a quiet patch branch, which is merged back."""
    with_minors(repo)
    repo.git("switch", "-qc", "1.2.x")
    for patch in (1, 2, 3):
        repo.commit("Fix the total", source("web", "cart", "Cart", total=30 + 3 * patch))
        if patch < 3:
            repo.git("tag", f"1.2.{patch}")
    patch = contents_of(repo.path)
    assert judged(patch) == ("1.2.2", "usual", "patch")
    assert [(each.name, each.lines) for each in patch.change.peers] == [("1.2.1", 3), ("1.2.2", 3)]

    repo.git("switch", "-q", "main")
    repo.commit("Add a feature", feature("New", 3))
    beside = contents_of(repo.path)
    assert beside.baseline.start == repo.git("rev-parse", "1.2.0")
    assert "another branch" in summary.baseline_reason(beside.baseline)
    repo.merge("1.2.2", "Merge the patches")
    for found in (beside, contents_of(repo.path)):
        assert judged(found) == ("1.2.2", "usual", "minor")
        assert [each.name for each in found.change.peers] == ["1.1.0", "1.2.0"]
        assert {stop.name for stop in found.all_stops} == {f"shop.New{n}" for n in range(3)}


def test_an_earlier_release_is_forecast_as_it_was_in_its_day(repo):
    with_minors(repo)
    then = contents_of(repo.path).change.forecast
    for step in range(3):
        repo.commit("Fix a crash", feature("Feature2x", 3, branches=7 + step))
    peer = contents_of(repo.path).change.peers[-1]
    assert (peer.name, peer.since, peer.expected_fixes) == ("1.2.0", "1.1.0", then.expected_fixes)


def test_uncommitted_work_follows_the_tag_that_it_stands_on(repo):
    with_minors(repo)
    assert contents_of(repo.path).baseline.name == "1.1.0"
    repo.write(feature("New"))
    found = contents_of(repo.path)
    assert found.baseline.name == "1.2.0"
    assert [each.name for each in found.change.sources] == ["(uncommitted)"]


def test_what_was_removed_is_a_change(repo):
    begin(repo)
    repo.commit("Drop the web", {CART: None})
    found = contents_of(repo.path)
    assert found.change.verdict == "low" and [each.name for each in found.removed] == ["cart.Cart"]
    assert {each.name: each.now.classes for each in found.modules} == {"core": 3, "web": 0}
    for text in (html_report(found), markdown_report(found)):
        assert "1 class removed" in text and "Gone, with 35 lines" in text


def test_a_change_that_it_cannot_read_is_not_passed_over_in_silence(repo):
    begin(repo)
    repo.commit("Add Kotlin", {"web/src/main/A.kt": "class A", "web/src/test/ATest.kt": "class T"})
    report = report_of(contents_of(repo.path))
    assert report.verdict == "unchanged" and "the changes to 1 Kotlin file." in report.warnings[0]


def test_each_line_counts_for_the_ticket_or_commit_that_last_wrote_it(repo):
    def cart(*lines):
        body = "".join(f"{line}();\n" for line in lines)
        return {
            CART: f"class Cart {{\nvoid total() {{\n{body}}}\nvoid tax() {{\nx();\ny();\n}}\n}}"
        }

    repo.commit("Begin", cart("old"))
    repo.git("tag", "1.0")
    repo.commit("SHOP-1: Add three", cart("old", "a", "b", "c"))
    repo.commit("Try something", cart("old", "a", "b", "c", "gone"))
    plain = repo.commit("Rewrite one, and drop the trial", cart("old", "a", "other", "c"))
    repo.commit("SHOP-1: Add a fourth", cart("first", "old", "a", "other", "c"))
    repo.git("switch", "-qc", "topic")
    repo.commit("Add a class", {"core/src/A.java": "class A {\nint a;\n}"})
    repo.git("switch", "-q", "main")
    repo.merge("topic", "Merge SHOP-2")
    cut = repo.commit("Cut", {CART: (repo.path / CART).read_text().replace("x();\n", "")})
    repo.write({CART: (repo.path / CART).read_text().replace("first", "p();\nq();\nfirst")})
    change = report_of(contents_of(repo.path)).change
    assert {each.name: (each.lines, len(each.commits)) for each in change.sources} == {
        "SHOP-1": (3, 2),
        "SHOP-2": (3, 1),
        plain[:10]: (1, 1),
        cut[:10]: (0, 1),
        "(uncommitted)": (2, 0),
    }
    assert {each.name: each.lines for each in change.modules} == {"web": 6, "core": 3}
    for parts in (change.sources, change.modules):
        total = sum(each.expected_fixes for each in parts)
        assert total == pytest.approx(change.expected_fixes, abs=1e-5)


def test_a_past_forecast_stands_beside_the_fixes_to_its_lines(repo):
    def cart(*lines):
        return {
            CART: "class Cart {\nvoid total() {\n" + "".join(f"{x}();\n" for x in lines) + "}\n}"
        }

    repo.commit("Begin", cart("old") | {"metrix.toml": '[fixes]\npattern = "^Fix"\n'})
    repo.git("tag", "1.0")
    for minor in (1, 2):
        repo.commit("Add", feature(f"Feature{minor}x"), days=200)
        repo.git("tag", f"1.{minor}")
    repo.commit("Add two lines", cart("old", "a", "b"), days=200)
    repo.git("switch", "-qc", "release")
    repo.commit("Shift the lines", {CART: "// 1.3\n" + (repo.path / CART).read_text()})
    repo.git("tag", "1.3")
    repo.git("switch", "-q", "main")
    repo.commit("Fix the older line", cart("older", "a", "b"))
    repo.commit("Fix a new line", cart("older", "a2", "b"))
    repo.commit("Rename, which is no fix", cart("older", "a2", "b2"))
    repo.commit("Fix it too late", cart("older", "a3", "b2"), days=400)
    found = contents_of(repo.path)
    outcomes = [(each.name, each.since, each.fixes) for each in found.past_forecasts]
    assert outcomes == [("1.1", "1.0", 0), ("1.2", "1.1", 0), ("1.3", "1.2", 1)]
    assert record.records(found)[0].table.rows[-1][:3] == ["1.3", "1.2", "2"]


def test_the_change_is_that_of_a_scan(released, contents, metrix):
    scan = metrix("scan", released.path, "--since=v1.1", "--budget=50%", "--format=json")
    scanned, reported = json.loads(scan.stdout), api.as_dict(report_of(contents))
    for key in ("base", "lines", "expected_fixes"):
        assert reported["change"][key] == scanned["change"][key]
    assert reported["plan"] == scanned["plan"]
    assert reported["change"]["low"] <= reported["change"]["expected_fixes"]
    assert reported["change"]["high"] >= reported["change"]["expected_fixes"]


def test_markdown_has_the_first_screen_of_the_page(contents):
    page, text = html_report(contents), markdown_report(contents)
    for answer in summary.answers(contents, contents.change, contents.baseline):
        words = re.escape(answer.question) + ".*" + re.escape(answer.short.partition('"')[0])
        assert re.search(words, page, re.DOTALL) and re.search(words, text, re.DOTALL)


def test_overloads_are_told_apart_by_their_parameters(repo):
    many = "Customer customer, Discount discount, Currency currency"
    heads = "total(int n)", f"total({many})", f"total({many}, int n)", f"tax({many})"
    begin(repo)
    members = "".join(f"void {head} {{\nif (a()) b();\n}}\n" for head in heads)
    repo.write({"web/src/main/java/Till.java": f"class Till {{\n{members}}}"})
    found, types = contents_of(repo.path), "Customer, Discount, Currency"
    assert [methods.method_name(found, unit) for unit in found.change.forecast.units[1:5]] == [
        *("Till.total(int)", f"Till.total({types})", f"Till.total({types}, int)", "Till.tax(…)")
    ]


def test_a_file_with_uncommitted_edits_has_no_link(repo):
    begin(repo)
    repo.git("remote", "add", "origin", "https://github.com/acme/shop.git")
    repo.commit("Edit", source("web", "cart", "Cart", total=31) | feature("New"))
    repo.write({CART: "// Shifts every line\n" + (repo.path / CART).read_text()})
    text = markdown_report(contents_of(repo.path))
    assert "New0.java#L" in text and "Cart.java#L" not in text


def test_source_text_is_there_only_on_request_and_stays_text(repo):
    begin(repo)
    line = 'log("</pre><script>secret</script> ``` \x1b");'
    repo.write({CART: (repo.path / CART).read_text().replace("if (n == 9) return 10;", line)})
    plain, found = contents_of(repo.path), contents_of(repo.path, with_code=True)
    assert "secret" not in html_report(plain) + markdown_report(plain) + repr(report_of(plain))
    (code,) = report_of(found).code
    assert [each.number for each in code.lines] == [3, 11, 12, 13, 14, 15] and code.marks == [13]
    assert re.search(r"<mark><small>13 ! </small> +log\(&#34;&lt;/pre&gt;", html_report(found))
    assert re.search(r"\n````\n.*13 ! +log.*``` \\x1b.*\n````\n", markdown_report(found), re.DOTALL)


def test_an_ending_that_it_cannot_write_is_refused(metrix, tmp_path):
    done = metrix("report", tmp_path, "-o", tmp_path / "risk.PDF")
    assert done.returncode == 2 and "cannot write a report as .PDF" in done.stderr
    assert not list(tmp_path.glob("risk*"))


@pytest.mark.parametrize(
    ("earlier", "expected", "level"),
    [
        ([8, 10, 12], 4.9, "low"),
        ([8, 10, 12], 20, "usual"),
        ([8, 10, 12], 21, "high"),
        ([1, 2, 3, 4, 30, 40], 25, "usual"),  # two of six were larger still
        ([8, 9, 10, 11, 12], 16, "high"),
        ([0.004], 0.04, "usual"),
        ([0.01, 0.08, 0.3], 0.045, "low"),
    ],
)
def test_the_verdict_beside_earlier_releases(earlier, expected, level):
    assert verdict(expected, usual_range(earlier), changed_share=0.5) == level


def test_with_nothing_earlier_the_size_decides():
    sizes = (0.4, 0.9), (3, 0.2), (3, 0.3)
    assert [verdict(fixes, None, share) for fixes, share in sizes] == ["low", "usual", "high"]


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.floats(0.01, 300), min_size=2, max_size=9))
def test_the_parts_that_are_shown_add_up(contents, values):
    parts = [Part("part", 1, each) for each in values]
    *rows, whole = shares.part_rows(contents, parts, sum(values))
    *shown, total = (float(row.fixes.replace(",", "")) for row in (*rows, whole))
    assert sum(shown) == pytest.approx(total) and abs(total - sum(values)) <= 0.5
    assert sum(row.percent for row in rows) == whole.percent == 100
    assert sum(int(row.lines) for row in rows) == int(whole.lines) == len(values)
