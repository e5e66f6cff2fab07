"""What must not change a measurement."""

import re
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from metrix.metrics.measure import Measurer, measure
from metrix.repo.project import open_project
from metrix.repo.snapshot import take_snapshot
from metrix.runtime.cache import Cache
from metrix.runtime.workers import Runtime
from tests.metrics.measuring import SHOP, measure_folder, measurement, shop_sources, write

SOURCES = shop_sources()
TOKEN = re.compile(r'/\*.*?\*/|"[^"]*"|[\w.]*\d|\w+|->|::|\+\+|[-+=!<>]=|&&|\|\||\S', re.DOTALL)
GAPS = [" ", "\n", "\r\n\t", "\n\n  ", " /* if (a) { b; } */ ", ' // "; while\n', " /** @x\n*/"]
LOCALS = ["cart", "other", "best", "free", "line", "attempt", "reserved", "left", "share"]


def structure(found, ignored=("loc", "amc")):
    return {
        row.name: (
            {key: value for key, value in row.metrics.items() if key not in ignored},
            [replace(method, start_line=0, end_line=0, loc=0) for method in row.methods],
            sorted(found.classes[at].name for at in row.uses),
            row.constructs,
        )
        for row in found.classes
    }


@settings(max_examples=10)
@given(st.randoms(use_true_random=True))
def test_formatting_and_comments(random):
    files = {
        path: "".join(token + random.choice(GAPS) for token in TOKEN.findall(text)).encode()
        for path, text in SOURCES.items()
    }
    assert structure(measurement(files)) == structure(measurement(SOURCES))


@settings(max_examples=10)
@given(st.dictionaries(st.sampled_from(LOCALS), st.sampled_from(["_", "$", "É"]), min_size=1))
def test_renaming_locals(suffixes):
    name = re.compile(rf"(?<![.\w])({'|'.join(suffixes)})\b")
    files = {
        path: name.sub(lambda found: found[0] + suffixes[found[0]], text)
        for path, text in SOURCES.items()
    }
    assert files != SOURCES
    assert structure(measurement(files)) == structure(measurement(SOURCES))


@settings(max_examples=10)
@given(st.permutations(list(SOURCES.values())))
def test_file_order(texts):
    files = {f"F{at:02}.java": text for at, text in enumerate(texts)}
    assert structure(measurement(files), ()) == structure(measurement(SOURCES), ())


def test_worker_count(tmp_path):
    for copy in range(12):  # enough files for several batches of parsing and of linking
        write(tmp_path / f"module{copy}", SOURCES)
    assert measure_folder(tmp_path, Runtime(jobs=3)) == measure_folder(tmp_path)


# Each file has versions that differ in something another file's numbers depend on.
VERSIONS = {
    "p/Base.java": [
        "package p; public class Base { protected int n; void run() { step(); } void step() {} }",
        "package p; public class Base { protected int n; int run() { return n; } void step() {} }",
        "package p; public class Base extends Root { class Item {} void step(int n) {} }",
        "package p; public class Base extends User {}",
        "package p; public class Base { ]",
    ],
    "p/Root.java": [
        "package p; public class Root { Box<Item> box; }",
        "package p; public class Root extends Exception implements Source { Box<Tool> box; }",
        "package p; @Generated public class Root { Box<Item> box; }",
    ],
    "p/Source.java": [
        "package p; import q.*; public interface Source { Item next(); }",
        "package p; public interface Source { Tool next(); class Item { void use() {} } }",
    ],
    "p/Action.java": [
        "package p; import q.*; interface Action { void on(Item item); }",
        "package p; interface Action { void on(Tool tool); }",
    ],
    "p/Box.java": [
        "package p; class Box<T> { T get() {} void each(Action a) {} Root put(Object o) {} }",
        "package p; class Box<T extends Tool> { T get() {} Tool put(Root r) {} T put(Item i) {} }",
    ],
    "p/Item.java": ["package p; class Item extends Tool {}"],
    "q/Item.java": ["package q; public class Item { public void use() {} }"],
    "p/Tool.java": [
        "package p; class Tool { void use() {} }",
        "package p; class Tool extends Base { static Source all; }",
    ],
    "other/p/Tool.java": ["package p; class Tool {}"],
    "p/User.java": [
        """package p; import q.*;
        class User extends Base { Item item; void step() { n = 1; box.get().use(); } }""",
    ],
    "p/Far.java": [
        """package p; import static p.Tool.*;
        class Far { void f(Box b, User u) { b.each(x -> x.use()); b.put(u).use(); b.get().use(); }
                    void g() { all.next().use(); } }""",
    ],
    "java/lang/Exception.java": ["package java.lang; public class Exception {}"],
}
EDITS = [(path, text) for path, texts in VERSIONS.items() for text in [*texts, None]]


@settings(max_examples=40)
@given(st.lists(st.lists(st.sampled_from(EDITS), min_size=1, max_size=2), min_size=4, max_size=8))
def test_the_cache_and_earlier_measurements(steps):
    with tempfile.TemporaryDirectory() as folder:
        project, warm = Path(folder, "project"), Runtime(cache=Cache(Path(folder, "cache")))
        write(project, {path: texts[0] for path, texts in list(VERSIONS.items())[:-1]})
        measure_folder(project, warm)
        series = Measurer(Runtime())
        for edits in steps:
            for path, text in edits:
                if text is None:
                    (project / path).unlink(missing_ok=True)
                else:
                    write(project, {path: text})
            afresh = measure_folder(project)
            assert measure_folder(project, warm) == afresh
            snapshot = take_snapshot(open_project(project))
            assert series.measure(snapshot, save=len(edits) == 2) == afresh


def test_a_series_of_past_snapshots_leaves_the_cache_at_the_present(tmp_path):
    project, work = tmp_path / "project", []
    runtime = Runtime(1, Cache(tmp_path / "cache"), lambda task, _, size: work.append((task, size)))
    write(project, SOURCES)
    measure_folder(project, runtime)
    series = Measurer(runtime)
    for name in "AB":
        write(project, {f"{name}.java": f"class {name} {{}}"})
        work.clear()
        series.measure(take_snapshot(open_project(project)), save=False)
        assert work == [("Parsing", 1), ("Linking", 1)]
    for name in "AB":
        (project / f"{name}.java").unlink()
    work.clear()
    measure_folder(project, runtime)
    assert work == []


def test_a_warm_run_links_only_what_a_change_can_reach(tmp_path):
    project, work = tmp_path / "project", []
    runtime = Runtime(1, Cache(tmp_path / "cache"), lambda task, _, size: work.append((task, size)))
    write(project, SOURCES)
    measure_folder(project, runtime)

    def work_after(old, new):
        file = project / "src/main/java/shop/pricing/Shipping.java"
        file.write_text(file.read_text().replace(old, new))
        work.clear()
        assert measure_folder(project, runtime) == measure_folder(project)
        return work

    assert work_after("", "") == []
    assert work_after("4_95", "5_95") == [("Parsing", 1), ("Linking", 1)]
    assert work_after("Money cost", "Object cost") == [
        ("Parsing", 1),
        ("Linking", 1),
        ("Linking", 1),
    ]


def test_a_change_does_not_reach_the_users_of_a_namesake(tmp_path):
    project, work = tmp_path / "project", []
    runtime = Runtime(1, Cache(tmp_path / "cache"), lambda task, _, size: work.append((task, size)))
    for package in "ab":
        write(project / package, {"User.java": f"package {package}; class User extends Base {{}}"})
        write(project / package, {"Base.java": f"package {package}; class Base {{}}"})
    measure_folder(project, runtime)
    write(project, {"a/Base.java": "package a; class Base extends Exception {}"})
    work.clear()
    assert measure_folder(project, runtime) == measure_folder(project)
    assert work == [("Parsing", 1), ("Linking", 1), ("Linking", 1)]  # a.Base, and then a.User


def test_a_file_edited_during_a_run_does_not_poison_the_cache(tmp_path):
    project, runtime = tmp_path / "project", Runtime(cache=Cache(tmp_path / "cache"))
    write(project, {"A.java": "class A {}"})
    snapshot = take_snapshot(open_project(project))
    write(project, {"A.java": "class B {}"})
    measure(snapshot, runtime)
    write(project, {"A.java": "class A {}"})
    assert [row.name for row in measure_folder(project, runtime).classes] == ["A"]


def test_the_shop_has_no_problems():
    assert measure_folder(SHOP).problems == []


def test_headers_that_need_each_other_are_linked_alike_after_any_edit(tmp_path):
    runtime, project = Runtime(cache=Cache(tmp_path / "cache")), tmp_path / "project"
    files = {
        "D.java": "class D extends E.In { static class In extends F {} int size = count(); }",
        "E.java": "class E extends D.In {}",
        "F.java": "class F { static class In {} }",
    }
    circular = files["E.java"]
    for edit in (circular, f"public {circular}", "class E extends F {}", circular):
        write(project, files | {"E.java": edit})
        assert measure_folder(project, runtime) == measure_folder(project)
