"""The lines that later fixes repair, and what is learned from them."""

import pytest

from metrix.features.line_syntax import SourceLines, repetitions, syntax_counts
from metrix.repo.project import open_project
from metrix.runtime.workers import Runtime
from metrix.scoring.model import encode_model, load_model
from metrix.training import change_training
from metrix.training.change_examples import labelled_changes
from metrix.training.corpus import Repository
from tests.changes.support import CART, java, scanned, shop


def released(repo, releases):
    return Repository.open(open_project(repo.path), None, 365, None, releases)


def test_a_line_is_counted_without_its_comments_and_literals():
    source = SourceLines(
        b'if (a(x) && !b) log.warn("if (c) {" + d); // if e()\nList<?> f = g ? h\n'
    )
    counts = {name: list(found) for name, found in syntax_counts(source.bare[:2]).items()}
    assert counts["calls"] == [2, 0]  # a, warn
    assert counts["conditions"] == [3, 1]  # if && !, and the second ?
    assert counts["tokens"] == [20, 9]
    assert counts["logs"] == [1, 0]
    assert counts["is_unfinished"] == [0, 1]
    assert source.depths[1] == 0


def test_repeated_lines_are_counted():
    lines = [b"a.set(x);", b"  a.set( x );", b"b.put(1);", b"a.set(x);", b"}", b"}"]
    found = repetitions(lines, [0, 0, 0, 1, 1, 1])
    assert list(found["copies"]) == [2, 2, 0, 2, 0, 0]
    assert list(found["lookalikes"]) == [2, 2, 2, 0, 0, 0]


def test_later_fixes_are_traced_to_the_lines_of_a_change(repo):
    code = ["a();", "b();", "c();", "d();", "e();", "f();"]  # lines 5 to 10
    shop(repo).commit("Add steps", {CART: java("Cart", code)})
    repo.git("tag", "v2")

    def edit(message, old, new, days=1):
        text = (repo.path / CART).read_text()
        assert old in text
        repo.commit(message, {CART: text.replace(old, new)}, days=days)

    edit("Add a field", "class Cart {\n", "// A cart.\nclass Cart {\nint size;\n")
    edit("fix: wrong arguments", "a();\nb();", "a(1);\nb(1);")  # half for each
    edit("fix: a missing check", "c();\n", "c();\ncheck();\n")  # for the line before
    edit("Add speed", "d();", "fast();")
    edit("fix: a crash", "fast();", "safe();")  # that line is younger than the change
    edit("fix: a wrong count", "return 1;", "return 2;")  # and that one older
    edit("fix: a missing field", "int size;\n", "int size;\nint more;\n")
    edit("fix: an overflow", "f();", "f(0);", days=400)  # too late
    base = repo.git("rev-parse", "v1")
    (change,) = labelled_changes(released(repo, ["v2"]), [[base]], load_model(None), Runtime())
    found = dict(zip([line.number for line in change.diff.lines], change.fixes, strict=True))
    assert found == {5: 0.5, 6: 0.5, 7: 1, 8: 0, 9: 0, 10: 0}


def test_training_learns_which_lines_get_fixed_and_how_many(repo, tmp_path, monkeypatch):
    """Here only the lines that throw are ever fixed, which the bundled model would not guess."""
    steps = [
        f"if (n > {at}) throw e{at};" if at % 4 == 0 else f"n = f(g({at}));" for at in range(80)
    ]
    shop(repo).commit("Write the manual", {"README.md": "Shop"}, days=200)
    repo.commit("Add steps", {CART: java("Cart", steps)}, days=40)
    repo.git("tag", "v2")
    for at in range(0, 80, 4):
        steps[at] = steps[at].replace(">", ">=")
        repo.commit("fix: off by one", {CART: java("Cart", steps)})
    repo.commit("Write more", {"README.md": "The shop"}, days=400)
    model, repositories = load_model(None), [released(repo, ["v2"])]
    assert change_training.train_change_parts(repositories, model, Runtime()) is None

    monkeypatch.setattr(change_training, "FEWEST_FIXES", 20)
    (file := tmp_path / "model.json").write_bytes(encode_model(model))
    model = load_model(file)
    change_training.add_change_parts(model, repositories, Runtime())
    assert [source.name for source in model.change.corpus] == ["project"]
    file.write_bytes(encode_model(model))
    found = scanned(repo, since="v2~1", rev="v2", model=file)
    assert sorted(mark.line for mark in found.plan.marks[:20]) == list(range(5, 85, 4))
    assert found.ranking.change.expected_fixes == pytest.approx(20, rel=0.02)
