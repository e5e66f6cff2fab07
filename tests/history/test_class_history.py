"""Which commits each class and method is given. Expected counts follow each test's story."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from metrix.features.activity import Activity
from metrix.features.process import HISTORY_FEATURES
from metrix.history.edits import Names, find_edits
from metrix.history.fixes.judge import FixJudge
from metrix.history.timeline import load_timeline
from metrix.metrics.measure import measure
from metrix.repo.project import open_project
from metrix.repo.snapshot import take_snapshot
from metrix.runtime.cache import Cache
from metrix.runtime.workers import Runtime
from metrix.scoring.model import load_model
from tests.conftest import Repo


def java(name, *, members="", **methods):
    """Return a class with a method for each keyword, which returns the given value."""
    bodies = "".join(
        f"    int {method}() {{\n        int {method}Value = {value};\n"
        f"        return {method}Value;\n    }}\n\n"
        for method, value in methods.items()
    )
    return f"class {name} {{\n{bodies}{members}}}\n"


def read(repo, rev=None, cache=None):
    project, runtime = open_project(repo.path), Runtime(cache=Cache(cache))
    snapshot = take_snapshot(project, rev)
    judge = FixJudge(load_model(None).fixes, project.settings)
    timeline = load_timeline(project.git, snapshot.revision, judge, runtime)
    return timeline, snapshot, measure(snapshot, runtime).classes


def features(repo, rev=None, cache=None):
    timeline, snapshot, classes = read(repo, rev, cache)
    past = Activity(find_edits(timeline, snapshot, Names.of(classes))[0], timeline)
    columns = {name: feature.compute(past) for name, feature in HISTORY_FEATURES.items()}
    timeline.save()
    return {row.name: {k: v[at] for k, v in columns.items()} for at, row in enumerate(classes)}


def commits(repo):
    return {name: row["commits"] for name, row in features(repo).items()}


def method_commits(repo):
    timeline, snapshot, classes = read(repo)
    totals = Activity(find_edits(timeline, snapshot, Names.of(classes))[1], timeline).total()
    return dict(zip([m.name for row in classes for m in row.methods], totals, strict=True))


def test_counts_commits_authors_lines_and_fixes(repo):
    repo.commit("Add the cart", {"Cart.java": java("Cart", total=1)})  # 6 lines of code
    repo.commit("fix: wrong total", {"Cart.java": java("Cart", total=2)}, author="Bo", days=400)
    repo.commit("feat: round", {"Cart.java": java("Cart", total=3)}, days=10)
    repo.commit("Add a note", {"README": "hello"}, days=5)
    cart = features(repo)["Cart"]
    assert (cart["commits"], cart["commits_year"], cart["authors"]) == (3, 2, 2)
    assert (cart["past_fixes"], cart["past_fixes_year"]) == (1, 1)
    assert (cart["lines_added"], cart["lines_deleted"]) == (6 + 1 + 1, 2)
    assert (cart["age_days"], cart["idle_days"]) == (415, 5)
    assert cart["top_author_share"] == pytest.approx(2 / 3)
    assert cart["commits_180d"] == pytest.approx(sum(0.5 ** (d / 180) for d in (415, 15, 5)))


def test_partners_and_entropy(repo):
    repo.commit("Add", {f"{n}.java": java(n, go=0) for n in "AB"})
    repo.commit("Add more", {f"{n}.java": java(n, go=1) for n in "BC"}, days=100)
    found = features(repo)
    assert [found[n]["partners"] for n in "ABC"] == [1, 2, 1]
    # Two periods, each with two equal shares: one bit, half of it to each class.
    assert [found[n]["change_entropy"] for n in "ABC"] == pytest.approx([0.5, 1, 0.5])


def test_an_edit_goes_to_the_member_type_that_holds_it(repo):
    for tax in range(3):
        repo.commit("Work", {"Cart.java": java("Cart", total=1, members=java("Line", tax=tax))})
    assert commits(repo) == {"Cart": 1, "Cart.Line": 3}


def test_methods_keep_their_history_when_lines_shift(repo):
    repo.commit("Add", {"A.java": java("A", old=1)})
    repo.commit("Edit", {"A.java": java("A", old=2)})
    repo.commit("Insert above", {"A.java": java("A", young=1, old=2)})
    repo.commit("Edit again", {"A.java": java("A", young=1, old=3)})
    assert method_commits(repo) == {"young()": 1, "old()": 3}


def test_uncommitted_lines_do_not_displace_history(repo):
    repo.commit("Add", {"A.java": java("A", first=1, second=1)})
    repo.commit("Edit", {"A.java": java("A", first=1, second=2)})
    repo.write({"A.java": "// note\n" * 30 + java("A", first=1, second=2).replace("\n", "\r\n")})
    assert method_commits(repo) == {"first()": 1, "second()": 2}


def test_comments_imports_and_layout_are_not_edits(repo):
    source = java("A", go=1)
    repo.commit("Add", {"A.java": source})
    repo.commit("Licence", {"A.java": "/*\n * Licence\n */\nimport java.util.List;\n" + source})
    repo.commit("Explain", {"A.java": source.replace("        return", "// why\n        return")})
    repo.commit("Reformat", {"A.java": source.replace(" {\n", "\n{\n").replace("    ", "\t")})
    assert commits(repo) == {"A": 1}


def test_listed_revisions_are_not_edits(repo):
    repo.commit("Add", {"A.java": java("A", go=1)})
    sweep = repo.commit("Sweep", {"A.java": java("A", go="(1)")})
    repo.commit("List it", {".git-blame-ignore-revs": f"# a sweep\n{sweep}\n"})
    assert commits(repo) == {"A": 1}


def test_a_move_and_a_rename_keep_the_lineage(repo):
    repo.commit("Add", {"a/Cart.java": java("Cart", one=1, two=2, three=3)})
    repo.commit("Edit", {"a/Cart.java": java("Cart", one=0, two=2, three=3)})
    repo.commit("Move", {"a/Cart.java": None, "b/Cart.java": java("Cart", one=0, two=2, three=3)})
    repo.commit("Name", {"b/Cart.java": None, "b/Bag.java": java("Bag", one=0, two=2, three=3)})
    bag = features(repo)["Bag"]
    assert (bag["commits"], bag["age_days"], bag["lines_deleted"]) == (3, 3, 2)


def test_a_new_file_at_a_vacated_path_starts_afresh(repo):
    repo.commit("Add", {"A.java": java("A", one=1, two=2)})
    repo.commit("Edit", {"A.java": java("A", one=0, two=2)})
    repo.commit("Rename", {"A.java": None, "B.java": java("B", one=0, two=2)})
    repo.commit("Add anew", {"A.java": java("A", one=0)})
    assert commits(repo) == {"A": 1, "B": 3}


def test_an_extracted_class_takes_its_history_along(repo):
    for tax in range(3):
        outer = java("Cart", a=1, b=2, c=3, d=4, members=java("Line", tax=tax))
        repo.commit("Work", {"Cart.java": outer})
    files = {"Cart.java": java("Cart", a=1, b=2, c=3, d=4), "Line.java": java("Line", tax=2)}
    repo.commit("Extract", files)
    assert commits(repo) == {"Cart": 1, "Line": 3}  # the tokens of neither differ


def test_both_sides_of_a_merge_count_once(repo):
    repo.commit("Add", {"A.java": java("A", top=1, middle=1, end=1)})
    repo.git("checkout", "-qb", "side")
    repo.commit("wip", {"A.java": java("A", top=1, middle=1, end=2)})
    repo.git("checkout", "-q", "main")
    repo.commit("feat: more", {"A.java": java("A", new=1, top=1, middle=1, end=1)})
    repo.commit("feat: again", {"A.java": java("A", new=2, top=1, middle=1, end=1)})
    repo.merge("side", "Fix PAY-7 crash in the end")
    assert method_commits(repo) == {"new()": 2, "top()": 1, "middle()": 1, "end()": 2}
    found = features(repo)["A"]
    assert (found["commits"], found["past_fixes"], found["lines_deleted"]) == (4, 1, 2)


@pytest.mark.parametrize("path", ['odd "name"/A.java', "tab\there/A.java", "Café/A.java"])
def test_hostile_messages_paths_and_settings_change_nothing(repo, tmp_path, path):
    first = repo.commit("Add", {path: java("A", go=1), ".gitattributes": "*.java diff=x -text\n"})
    message = b"Edit \xff\n\n" + first.encode() + b"\n:100644 100644 a b M\tB.java\n@@ -1 +1 @@\n"
    repo.commit(message, {path: java("A", go=2)})
    plain, marker = features(repo), tmp_path / "ran"
    for key in ("diff.x.textconv", "diff.external", "gpg.program", "core.fsmonitor"):
        repo.git("config", key, f"touch {marker}; cat")
    for key, value in [("log.showSignature", "true"), ("diff.noprefix", "true")]:
        repo.git("config", key, value)
    assert features(repo) == plain
    assert plain["A"]["commits"] == 2
    assert not marker.exists()


def test_sha256_repositories(tmp_path):
    repo = Repo(tmp_path / "new", "--object-format=sha256")
    for value in range(3):
        repo.commit("Work", {"A.java": java("A", go=value)})
    assert commits(repo) == {"A": 3}


STEPS = st.lists(
    st.tuples(st.sampled_from(["edit", "edit", "move", "merge", "undo"]), st.integers(0, 2)),
    min_size=2,
    max_size=7,
)


@settings(max_examples=10)
@given(STEPS)
def test_a_warm_timeline_equals_a_cold_one_at_every_revision(tmp_path_factory, steps):
    """Later, rewritten or merged commits leave no trace in the features of another revision."""
    folder = tmp_path_factory.mktemp("story")
    repo, cache = Repo(folder / "repo"), folder / "cache"
    repo.commit("Add", {f"a/C{n}.java": java(f"C{n}", top=0, mid=0, end=0) for n in range(3)})
    seen = {}

    def edit(file, method, number):
        text = file.read_text().replace(f"{method}Value = ", f"{method}Value = {number} + ")
        repo.commit(f"fix: step {number}", {file.relative_to(repo.path): text}, days=20)

    for number, (action, which) in enumerate(steps):
        (file,) = repo.path.glob(f"*/C{which}.java")
        if action == "edit":
            edit(file, "mid", number)
        elif action == "move":
            moved = {file.relative_to(repo.path): None, f"m{number}/{file.name}": file.read_text()}
            repo.commit("Move", moved)
        elif action == "merge":
            repo.git("checkout", "-qb", f"side{number}")
            edit(file, "end", number)
            seen[repo.git("rev-parse", "HEAD")] = features(repo)
            repo.git("checkout", "-q", "main")
            edit(file, "top", number)
            repo.merge(f"side{number}", "Merge")
        elif repo.git("rev-list", "--count", "HEAD") != "1":
            repo.git("reset", "-q", "--hard", "HEAD~")
        seen[repo.git("rev-parse", "HEAD")] = cold = features(repo)
        assert features(repo, cache=cache) == cold
    for commit, cold in seen.items():
        assert set(cold["C0"]) == set(HISTORY_FEATURES)
        assert features(repo, commit, cache) == cold


@pytest.mark.parametrize("target", ["b/Cart.java", "a/Bag.java"])
def test_a_move_that_is_not_committed_yet_keeps_the_history(repo, target):
    for value in range(3):
        repo.commit("Work", {"a/Cart.java": java("Cart", one=value, two=2)})
    name = target[2:-5]
    moved = {target: java(name, one=2, two=2), "a/Other.java": java("Other", three=3)}
    repo.write({"a/Cart.java": None, **moved})
    assert commits(repo) == {name: 3, "Other": 0}


def test_a_tip_from_a_clock_that_is_behind_does_not_turn_time_back(repo):
    repo.commit("Add", {"A.java": java("A", go=1)})
    repo.commit("Note", days=100)
    repo.commit("Note again", days=0)
    repo.commit("From a wrong clock", days=-5000)
    assert features(repo)["A"]["age_days"] == 100


def test_a_message_is_read_in_the_encoding_that_its_commit_declares(repo):
    repo.git("config", "i18n.commitEncoding", "GBK")
    repo.commit("Add", {"A.java": java("A", go=1)})
    repo.commit("修复订单金额计算错误".encode("gbk"), {"A.java": java("A", go=2)})
    assert features(repo)["A"]["past_fixes"] == 1
