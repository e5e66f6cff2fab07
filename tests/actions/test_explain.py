"""Next steps in `explain`, and the names that it takes."""

import json
from pathlib import Path

import pytest

from metrix import api
from metrix.actions.action import Action, first_few
from metrix.errors import MetrixError
from metrix.usecases.explain import explain
from metrix.usecases.options import Options

TILL = "src/main/java/shop/Till.java"
TANGLED = (Path(__file__).parent / "Puzzles.java").read_text().partition("class Tangled {\n")[2]


def till(version):
    return f"""package shop;
class Helper {{ int help() {{ return 0; }} }}
public class Till {{
    int sum(int a) {{
        return a + {version};
    }}
    int sum(String a) {{ return {min(version, 2)}; }}
    enum Coin {{ ONE {{ int worth() {{ return 1; }} }} }}
{TANGLED}"""


@pytest.fixture
def shop(repo):
    repo.commit("Start", {TILL: till(0), "CODEOWNERS": "* @shop\n"})
    for version in (1, 2, 3):
        repo.commit(f"fix: wrong sum {version}", {TILL: till(version)})
    repo.commit("Speed up the sum", {TILL: till(4)})
    return repo


def explained(shop, name, **options):
    return explain(name, shop.path, Options(jobs=1, **options)).value


def test_a_method_with_three_fixes_is_to_be_redesigned_and_a_complex_one_split(metrix, shop):
    found = json.loads(metrix("explain", "Till", shop.path, "--format", "json").stdout)
    by_kind = {action.pop("kind"): action for action in found["actions"]}
    assert (len(found["actions"]), found["class"]["owners"]) == (2, ["@shop"])
    redesign, extract = by_kind["redesign"], by_kind["extract"]
    assert (redesign["method"], redesign["start_line"], redesign["end_line"]) == ("sum(int)", 4, 6)
    assert [fix["subject"][-5:] for fix in redesign["fixes"]] == ["sum 3", "sum 2", "sum 1"]
    assert extract["message"] == (
        "Extract lines 23-27 of run(int, int) into a method that takes b, notes and row, and "
        "gives back nothing. Cognitive complexity goes from 31 to 18; the new method has 7."
    )
    assert (extract["takes"], extract["gives_back"]) == (["b", "notes", "row"], [])
    assert "Extract lines 23-27" in metrix("explain", "Till.run", shop.path).stdout


def test_fixes_of_long_ago_call_for_no_redesign(shop):
    shop.commit("Tune the sum", {TILL: till(5)}, days=2 * 365)
    assert explained(shop, "Till.sum").actions == []


def test_without_a_report_a_class_that_no_test_names_is_to_be_tested(shop):
    shop.write({"src/test/java/shop/OtherTest.java": "package shop; class OtherTest {}"})
    assert explained(shop, "Till.sum(int)").actions[0].message.endswith("no test names Till.")
    with_tests = explained(shop, "Till.sum(int)", include_tests=True)
    assert with_tests.actions[0].message.endswith("no test names Till.")
    shop.write({"src/test/kotlin/shop/Spec.kt": "package shop\nval till = Till()"})
    assert [action.kind for action in explained(shop, "Till.sum(int)").actions] == ["redesign"]


def test_names_of_methods_and_files(shop, monkeypatch, tmp_path):
    def subject(name):
        found = explained(shop, name)
        methods = sorted(each.name for each in found.subject.methods) if found.method else None
        return found.subject.name, methods, len(found.past_fixes)

    assert subject("Till.sum") == ("shop.Till", ["sum(String)", "sum(int)"], 3)
    assert subject("shop.Till#sum(String)") == ("shop.Till", ["sum(String)"], 2)
    assert subject("Till::run(int,int)") == ("shop.Till", ["run(int, int)"], 0)
    assert subject("Coin.ONE.worth") == ("shop.Till.Coin", ["ONE.worth()"], 0)
    assert subject("Till.sum()") == subject("sum") == subject("Till.sum")
    assert subject("Till.sum(final java.lang.String a)") == subject("Till.sum(String)")
    assert subject("shop/Till$Coin") == subject("Till.Coin")
    assert subject(f"{shop.path.name}/{TILL}") == subject(TILL)
    assert subject("Till.java#L5") == subject("Till.java:5:9") == subject("Till.java:5")
    assert subject("Till.Coin") == ("shop.Till.Coin", None, 0)
    assert subject(TILL) == subject("shop\\Till.java") == ("shop.Till", None, 3)
    assert subject("Till.java:5") == ("shop.Till", ["sum(int)"], 3)
    for name, hint in [("Till.summ", r"sum\(int\) or sum\(String\)"), ("Til.sum", "mean Till")]:
        with pytest.raises(MetrixError, match=hint):
            explained(shop, name)
    monkeypatch.chdir(tmp_path)  # outside the repository
    assert explain(str(shop.path / TILL), Path(), Options(jobs=1)).value.history == "full"


def test_constructors_and_parameters_as_the_source_has_them(tmp_path):
    (tmp_path / "Bag.java").write_text(
        "class Bag { Bag() {} Bag(Map<String, List<int[]>> m, int... rest) {} Bag(int n) {} }"
    )
    for name, methods in [
        ("Bag.<init>", 3),
        ("Bag::new", 3),
        ("Bag()", 1),
        ("Bag.Bag(Map<String, List<int[]>> m, int... rest)", 1),
        ("Bag(Map,int[])", 1),
    ]:
        found = api.explain(name, tmp_path)
        assert len(found.subject.methods) == methods
    assert "no git history" in found.notes[0]
    with pytest.raises(MetrixError, match="did you mean"):
        api.explain("Bag.Bag(long)", tmp_path)


@pytest.mark.parametrize("key", ["risk", "Risk", "band", "expected-fixes", "change_risk"])
def test_the_scores_own_names_are_defined_anywhere(tmp_path, key):
    assert explain(key, tmp_path, Options()).value.key == key.lower().replace("-", "_")


def test_a_short_list_keeps_the_best_of_each_kind():
    kinds = ["test", "test", "test", "extract", "test", "extract"]
    actions = [Action(kind, "A", "f()", line, line, "") for line, kind in enumerate(kinds)]
    assert [action.start_line for action in first_few(actions, 3)] == [0, 1, 3]


def test_a_finding_and_a_method_to_read_get_the_same_extract(metrix, repo):
    repo.commit("Start", {TILL: "package shop; public class Till {}"})
    repo.git("tag", "v1.0")
    repo.commit("Score the grid", {TILL: till(0)})
    (extract,) = explained(repo, "Till.run").actions
    (finding,) = api.check(repo.path, base="v1.0").findings
    assert finding.actions == [extract]
    assert api.report(repo.path, since="v1.0").read_first[0].actions == [extract]
    assert "- Extract lines 23-27" in metrix("check", "--base", "v1.0", cwd=repo.path).stdout
