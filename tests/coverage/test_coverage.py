"""`scan` with reports that JaCoCo made. The fixtures' comments say which tests run each line."""

import csv
import io
import json
import re
from xml.etree import ElementTree

import pytest

from metrix import api
from metrix.coverage import jacoco
from metrix.errors import MetrixError
from metrix.runtime.cache import Cache
from metrix.usecases.explain import explain
from metrix.usecases.options import Options
from metrix.usecases.scan import Request, scan

STOCK = "core/src/main/java/depot/Stock.java"
MAVEN = "target/site/jacoco/jacoco.xml"


def scanned(depot, *files, rev=None, **flags):
    options = Options(coverage=files, rev=rev, jobs=1)
    return scan(options.open(depot.path), options, Request(**flags))


def shares(result, file="Stock.java"):
    """Return the coverage of a file's classes and methods, by name."""
    rows = [row for row in result.value.ranking.classes if row.path.endswith(file)]
    methods = {method.name: method.coverage for row in rows for method in row.methods}
    return {row.name.removeprefix("depot."): row.coverage for row in rows} | methods


def labels(result):
    rows = (row for row in result.value.ranking.classes if row.name == "depot.Labels")
    return {row.path.partition("/")[0]: row.coverage for row in rows}


def marked(depot, *tests):
    lines = enumerate((depot.path / STOCK).read_text().splitlines(), 1)
    return [number for number, line in lines if line.rpartition("// ")[2] in tests]


def place(depot, name, report):
    depot.write({name: report.read_bytes()})


def test_lambdas_and_anonymous_classes_count_for_their_method_and_member_types_do_not(
    depot, reports
):
    assert shares(scanned(depot, reports / "core.xml")) == {
        "Stock": 7 / 14,
        "add(int)": 3 / 4,
        "clear()": 0,
        "auditor()": pytest.approx(1 / 3, abs=1e-4),
        "order()": 1 / 2,
        "Stock.Shelf": pytest.approx(2 / 3, abs=1e-4),
        "width()": 1,
        "depth()": 0,
        "Stock.Excluded": None,
        "size()": None,
    }


@pytest.mark.parametrize(
    ("names", "missed_by"),
    [(["core"], ("none", "integration")), (["core", "core-it"], ("none",))],
)
def test_a_line_is_covered_if_any_report_covers_it(depot, reports, names, missed_by):
    result = scanned(depot, *(reports / f"{name}.xml" for name in names), untested=True)
    methods = result.value.untested
    found = [n for method in methods if method.path == STOCK for n in method.uncovered_lines]
    assert sorted(found) == marked(depot, *missed_by)
    fixes = [method.expected_fixes * (1 - method.coverage) for method in methods]
    assert [method.uncovered_fixes for method in methods] == pytest.approx(fixes, abs=1e-5)
    assert fixes == sorted(fixes, reverse=True)


def test_odd_bytecode_and_lomboks_members_fit(depot, reports):
    result = scanned(depot, reports / "core.xml")
    assert result.value.ranking.coverage.misfits == []
    odd = shares(result, "Oddities.java")
    assert (odd["used()"], odd["unused()"]) == (1, 0)  # they share a line
    assert (odd["made()"], odd["Oddities.Named"], odd["LARGE.factor()"]) == (None, None, 0)
    tree = ElementTree.parse(reports / "core.xml")
    counter = tree.find(".//sourcefile[@name='Crate.java']/counter[@type='LINE']")
    covered, missed = int(counter.get("covered")), int(counter.get("missed"))
    assert shares(result, "Crate.java") == {"Crate": covered / (covered + missed), "twice()": 1}


def test_one_name_in_two_modules(depot, reports, tmp_path):
    both = {"core": 0.5, "web": 0}  # the method has run in one, and the constructor in neither
    assert labels(scanned(depot, reports / "aggregate.xml")) == both
    assert labels(scanned(depot, reports / "web.xml")) == {"core": None, "web": 0}
    nameless = tmp_path / "nameless.xml"
    nameless.write_text((reports / "web.xml").read_text().replace("depot-web", "Shop Front"))
    result = scanned(depot, nameless)
    assert labels(result) == {"core": None, "web": None}
    assert "several modules" in result.notes[-1]
    place(depot, f"core/{MAVEN}", reports / "core.xml")
    place(depot, "web/build/reports/jacoco/test/jacocoTestReport.xml", nameless)
    assert labels(scanned(depot)) == both
    depot.write({"metrix.toml": 'exclude = ["core/"]'})
    assert labels(scanned(depot)) == {"web": 0}


def test_where_reports_are_found(depot, reports):
    assert "coverage" not in api.scan(depot.path)
    place(depot, "all/target/site/jacoco-aggregate/jacoco.xml", reports / "aggregate.xml")
    assert shares(scanned(depot))["add(int)"] == 3 / 4
    place(depot, "ci/it.xml", reports / "core-it.xml")
    depot.write({"metrix.toml": 'coverage = ["ci/*.xml", "later.xml"]'})
    result = scanned(depot)
    assert shares(result)["add(int)"] == 2 / 4
    assert any("later.xml" in note for note in result.notes)
    assert shares(scanned(depot, reports / "core.xml"))["add(int)"] == 3 / 4
    depot.write({"metrix.toml": "coverage = []"})
    assert "coverage" not in api.scan(depot.path)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("import java.util.List;", "import java.util.List;\nimport java.util.Set;"),
        ("        counts.clear(); // none\n", ""),
        ("        counts.clear(); // none\n", "\n"),
        ("clear() {", "reset() {"),
        ("clear() {", "clear(int keep) {"),
        ("count < 0", "count < 0 || count > 9"),
        ("return before;", "return before > 0 ? before : 1;"),
        ("class Shelf", "class Rack"),
        ("        }\n    }\n}", "        }\n    }\n    void last() { clear(); }\n}"),
        ('negative"); // integration\n        }', 'negative"); }\n        count++;'),
    ],
)
def test_a_stale_report_is_unknown_file_by_file(depot, reports, old, new):
    source = (depot.path / STOCK).read_text()
    assert old in source
    depot.write({STOCK: source.replace(old, new)})
    result = scanned(depot, reports / "core.xml")
    assert set(shares(result).values()) == {None}
    assert labels(result)["core"] == 0.5
    assert re.search(f"does not fit {STOCK} .* stale", result.notes[-1])


def test_a_report_is_judged_against_the_revision(depot, reports):
    source = (depot.path / STOCK).read_text()
    depot.commit("Add a header", {STOCK: f"// Depot\n{source}"})
    depot.write({STOCK: source.replace("// unit", "").replace("\n", "\r\n").encode()})
    found = [shares(scanned(depot, reports / "core.xml", rev=r)) for r in (None, "HEAD", "HEAD~")]
    assert [each["Stock"] for each in found] == [0.5, None, 0.5]


def test_reports_that_say_nothing(depot, reports, tmp_path):
    foreign = tmp_path / "foreign.xml"
    foreign.write_text((reports / "core.xml").read_text().replace("depot", "bank"))
    for file, words in [(foreign, "another project"), (reports / "no-lines.xml", "no line num")]:
        result = scanned(depot, file)
        assert {row.coverage for row in result.value.ranking.classes} == {None}
        assert words in result.notes[-1]


def test_untested_keeps_to_changed_lines(depot, reports):
    source = (depot.path / STOCK).read_text()
    depot.commit("Before", {STOCK: source.replace("counts.clear()", "counts.size()")})
    depot.commit("After", {STOCK: source})
    result = scanned(depot, reports / "core.xml", since="HEAD~", untested=True)
    assert [(m.method, m.uncovered_lines) for m in result.value.untested] == [("clear()", [21])]


def test_the_command_adds_coverage_and_owners_and_changes_no_score(metrix, depot, reports):
    depot.write({"CODEOWNERS": "/web/ @front @ada\n"})
    plain = json.loads(metrix("scan", depot.path, "--format", "json").stdout)
    place(depot, f"core/{MAVEN}", reports / "core.xml")
    covered = json.loads(metrix("scan", depot.path, "--format", "json").stdout)
    assert covered.pop("coverage") == {"reports": [f"core/{MAVEN}"], "files": 4, "misfits": []}
    for row in covered["classes"]:
        assert row["owners"] == (["@ada", "@front"] if row["path"].startswith("web") else [])
        for each in (row, *row["methods"]):
            del each["coverage"]
    assert covered == plain
    rows = csv.DictReader(io.StringIO(metrix("scan", depot.path, "--format", "csv").stdout))
    cells = {(row["owners"], row["coverage"]) for row in rows if row["name"] == "depot.Labels"}
    assert cells == {("", "0.5"), ("'@ada; @front", "")}
    assert "lines 20-22" in metrix("scan", depot.path, "--untested").stdout
    refused = metrix("scan", depot.path, "-o", depot.path / "core" / MAVEN)
    assert (refused.returncode, "this command reads" in refused.stderr) == (2, True)


@pytest.mark.parametrize(
    ("flags", "row"),
    [
        (["--format", "markdown"], r"\| 67% \| depot.Stock.Shelf"),
        (["--format", "markdown", "--since", "HEAD~"], r"\| 67% \| depot.Stock.Shelf"),
        (["--since", "HEAD~"], r"67% +Stock.Shelf"),
        (["--budget", "100%"], r" 0% +Stock.Shelf.depth"),
        (["--budget", "100%", "--since", "HEAD~"], r" 0% +Stock.Shelf.depth"),
        (["--budget", "100%", "--format", "csv"], r"depth\(\),.*,0.0\s"),
    ],
)
def test_every_table_has_the_column(metrix, depot, reports, flags, row):
    source = (depot.path / STOCK).read_text()
    depot.commit("Before", {STOCK: source.replace("return 4;", "return 5;")})
    depot.commit("After", {STOCK: source})
    shown = metrix("scan", depot.path, "--coverage", reports / "core.xml", *flags).stdout
    assert re.search("Covered|,coverage", shown) and re.search(row, shown), shown


def test_a_plan_over_two_repositories_knows_the_coverage_of_the_one_with_a_report(
    metrix, depot, reports, tmp_path
):
    source = (depot.path / STOCK).read_text()
    depot.commit("Before", {STOCK: source.replace("return 3;", "return 5;")})
    depot.commit("After", {STOCK: source})
    depot.git("clone", "-q", ".", str(tmp_path / "other"))
    place(depot, f"core/{MAVEN}", reports / "core.xml")
    flags = "--since", "HEAD~", "--budget", "100%", "--format", "json"
    plan = json.loads(metrix("scan", depot.path, tmp_path / "other", *flags).stdout)["plan"]
    shares = {stop["repository"]: stop["coverage"] for stop in plan["items"]}
    assert shares == {depot.path.name: 1.0, "other": None}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_report_saved_again_reads_the_same(depot, reports, tmp_path, encoding):
    text = (reports / "core.xml").read_text().replace("><", ">\r\n  <")
    (tmp_path / "saved.xml").write_text(f"\n{text}", encoding)
    assert shares(scanned(depot, tmp_path / "saved.xml"))["Stock"] == 0.5


@pytest.mark.parametrize(
    "optional", [r' line="\d+"', r' [mc]b="\d+"', "<counter [^>]*>", "<method .*?</method>"]
)
def test_a_report_without_an_optional_part_reads_the_same(depot, reports, tmp_path, optional):
    (tmp_path / "less.xml").write_text(re.sub(optional, "", (reports / "core.xml").read_text()))
    assert shares(scanned(depot, tmp_path / "less.xml")) == shares(
        scanned(depot, reports / "core.xml")
    )


def test_the_doctype_is_not_loaded(depot, reports, tmp_path):
    (tmp_path / "report.dtd").write_text("<!this would be a syntax error")
    text = (reports / "core.xml").read_text()
    (tmp_path / "core.xml").write_text(text.replace('"report.dtd"', f'"{tmp_path}/report.dtd"'))
    assert shares(scanned(depot, tmp_path / "core.xml"))["Stock"] == 0.5


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'<!DOCTYPE report [<!ENTITY a "b">]><report name="&a;"/>', "declares an entity"),
        (b'<!DOCTYPE report [<!ENTITY a SYSTEM "a.txt">]><report>&a;</report>', "an entity"),
        (b'<coverage line-rate="1"/>', "its root is <coverage>"),
        (b'<report name="a"><package name="b">', "no element found"),
        (b"<report><package/></report>", "lacks the attribute 'name'"),
        (b"\x01\xc0\xc0\x10\x07", "execution data"),
        (b"", "no text"),
    ],
)
def test_a_bad_report_stops_the_command_only_if_a_flag_names_it(depot, content, cause):
    depot.write({MAVEN: content})
    with pytest.raises(MetrixError, match=cause):
        scanned(depot, depot.path / MAVEN)
    assert cause in scanned(depot).notes[-1]


def test_limits(depot, tmp_path):
    with (tmp_path / "huge.xml").open("wb") as file:
        file.truncate(jacoco.LARGEST_REPORT + 1)
    with pytest.raises(MetrixError, match="larger than 256 MiB"):
        jacoco.read_report(tmp_path / "huge.xml", Cache(None))
    with pytest.raises(MetrixError, match="no such coverage report"):
        api.scan(depot.path, coverage=tmp_path / "absent.xml")
    with pytest.raises(MetrixError, match="--untested needs"):
        api.scan(depot.path, untested=True)


def test_explain_says_which_lines_to_test_most_valuable_first(depot, reports):
    options = Options(coverage=[reports / "core.xml"], jobs=1)
    found = explain("Stock", depot.path, options).value
    assert {action.kind for action in found.actions} == {"test"}
    lines = [number for action in found.actions for number in action.uncovered_lines]
    assert sorted(lines) == marked(depot, "none", "integration")[:-1]  # the last is Shelf's
    values = {m.name: m.expected_fixes * (1 - m.coverage) for m in found.subject.methods}
    assert [action.method for action in found.actions] == sorted(values, key=values.get)[::-1]
    depot.write({STOCK: "// Moved down\n" + (depot.path / STOCK).read_text()})
    assert explain("Stock", depot.path, options).value.actions == []
    tests = (depot.path / "core/src/test").rglob("*.java")
    depot.write({str(test.relative_to(depot.path)): "class Empty {}" for test in tests})
    stale = explain("Stock.Shelf", depot.path, options).value
    assert "stale" in stale.notes[-1]
    assert stale.actions[0].message.endswith("no test names Stock.Shelf.")
