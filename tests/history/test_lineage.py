"""History follows code through moves and merges, and passes to no other code."""

import os

import pytest

from metrix.history.edits import Names, find_edits
from metrix.history.labels.labeller import Labeller
from tests.conftest import Repo
from tests.history.test_class_history import commits, features, java, method_commits, read

LICENCE = "/*\n" + "".join(f" * Clause {n} of a long licence.\n" for n in range(30)) + " */\n"


def worked_on(repo, path, name, times=3):
    for value in range(times):
        repo.commit("Work", {path: java(name, one=value, two=2)})


def fixes_since(repo, start, fix):
    timeline, _, classes = read(repo, start)
    tip = timeline.git.commit("HEAD")
    labels = Labeller(timeline.git, tip, timeline.runtime).label(timeline, classes, tip, {fix})
    return {row.path: count for row, count in zip(classes, labels.fixes, strict=True)}


def add_subtree(repo, other):
    repo.git("fetch", "-q", str(other.path), "main")
    repo.git("merge", "-q", "-sours", "--no-commit", "--allow-unrelated-histories", "FETCH_HEAD")
    repo.git("read-tree", "--prefix=lib/", "-u", "FETCH_HEAD")
    return repo.commit("Add the library")


def test_a_subtree_keeps_its_history_beside_a_file_at_its_old_path(repo, tmp_path):
    library = Repo(tmp_path / "library")
    worked_on(library, "src/Main.java", "Main")
    repo.commit("Start", {"src/Main.java": "package app;\n" + java("Main", own=1)})
    start = add_subtree(repo, library)
    assert commits(repo) == {"Main": 3, "app.Main": 1}
    fix = library.commit("fix: crash", {"src/Main.java": java("Main", one=9, two=2)})
    repo.git("fetch", "-q", str(library.path), "main")
    repo.git("merge", "-q", "-Xsubtree=lib", "FETCH_HEAD", "-m", "Merge")
    repo.commit("Licence", {"lib/src/Main.java": LICENCE + java("Main", one=9, two=2)})
    assert commits(repo) == {"Main": 4, "app.Main": 1}
    assert fixes_since(repo, start, fix) == {"lib/src/Main.java": 1, "src/Main.java": 0}


def test_a_branch_from_before_a_move_edits_and_adds_under_the_old_paths(repo):
    worked_on(repo, "old/A.java", "A")
    repo.git("branch", "side")
    repo.git("mv", "old", "new")
    start = repo.commit("Move")
    repo.git("switch", "-q", "side")
    fix = repo.commit("fix: crash", {"old/A.java": java("A", one=9, two=2)})
    worked_on(repo, "old/B.java", "B", times=2)
    repo.git("switch", "-q", "main")
    repo.git("config", "merge.directoryRenames", "true")
    repo.merge("side", "Merge")
    repo.commit("Go on", {"new/B.java": java("B", one=7, two=2)})
    assert commits(repo) == {"A": 4, "B": 3}
    assert fixes_since(repo, start, fix) == {"new/A.java": 1}


@pytest.mark.parametrize("committed", [True, False])
@pytest.mark.parametrize("path", ["a/Other.java", "b/Cart.java"])
def test_a_shared_licence_or_name_passes_no_history(repo, path, committed):
    for value in range(3):
        repo.commit("Work", {"a/Cart.java": f"{LICENCE}package a;\n{java('Cart', one=value)}"})
    name = path[2:-5]
    repo.write({"a/Cart.java": None, path: f"{LICENCE}package b;\n{java(name, unrelated=5)}"})
    if committed:
        repo.commit("Replace")
    assert commits(repo) == {f"b.{name}": committed}


def test_what_takes_the_place_of_other_code_starts_afresh(repo):
    for value in range(3):
        repo.commit("Work", {"A.java": java("A", old=value, members=java("Old", tax=value))})
    repo.commit("Replace", {"A.java": java("A", young=7, members=java("Young", rate=7))})
    assert commits(repo) == {"A": 4, "A.Young": 1}
    assert method_commits(repo) == {"young()": 1, "rate()": 1}


LONG = "int %s(int n) {\nint a = n * %d;\nint b = a + n;\nlog(a, b);\nreturn a - b;\n}\n"


@pytest.mark.parametrize("committed", [True, False])
def test_a_method_keeps_its_history_in_another_class(repo, committed):
    for value in range(3):
        files = {"A.java": java("A", a=1, members=LONG % ("tax", value)), "B.java": java("B", b=1)}
        repo.commit("Work", files)
    repo.write({"A.java": java("A", a=1), "B.java": java("B", b=1, members=LONG % ("tax", 2))})
    if committed:
        repo.commit("Move")
    assert method_commits(repo) == {"a()": 1, "b()": 1, "tax(int)": 3}
    assert commits(repo) == {"A": 3 + committed, "B": 1 + committed}


def test_methods_keep_their_history_when_reordered_or_renamed(repo):
    for value in range(3):
        repo.commit("Work", {"A.java": java("A", a=1, members=LONG % ("tax", value))})
    repo.commit("Reorder", {"A.java": java("A", a=1).replace("{\n", "{\n" + LONG % ("tax", 2), 1)})
    assert commits(repo) == {"A": 3}
    repo.commit("Rename", {"A.java": java("A", a=1, members=LONG % ("duty", 2))})
    assert method_commits(repo) == {"a()": 1, "duty(int)": 4}


def test_a_deleted_class_comes_back_with_its_history_and_a_namesake_does_not(repo):
    worked_on(repo, "a/A.java", "A")
    worked_on(repo, "a/B.java", "B")
    repo.commit("Delete", {"a/A.java": None, "a/B.java": None})
    repo.commit("Add", {"b/A.java": java("A", one=2, two=2), "a/B.java": java("B", other=5)})
    assert commits(repo) == {"A": 5, "B": 1}


def test_a_test_helper_that_becomes_production_code_is_not_rewritten(repo):
    repo.commit("Add", {"src/test/java/A.java": java("A", one=1)})
    repo.commit("Move", {"src/test/java/A.java": None, "src/main/java/A.java": java("A", one=1)})
    repo.commit("Edit", {"src/main/java/A.java": java("A", one=2)})
    assert features(repo)["A"]["lines_deleted"] == 1


def test_bodies_outside_methods_have_a_history(repo):
    source = """
        enum State {
            IDLE { State next() { return step(%d); } },
            BUSY { State next() { return step(0); } };
            static Runnable hook = () -> step(%d);
            static { step(0); }
        }
    """
    for idle, hook in ((1, 1), (2, 1), (3, 2)):
        repo.commit("Work", {"State.java": source % (idle, hook)})
    assert method_commits(repo) == {"IDLE.next()": 3, "BUSY.next()": 1, "hook": 2, "static {}": 1}


def test_authors_follow_the_mailmap_of_the_revision(repo):
    repo.commit("Add", {"A.java": java("A", go=0)}, author="Ada")
    before = repo.commit("Edit", {"A.java": java("A", go=1)}, author="Laptop")
    repo.commit("Map", {".mailmap": "Ada <ada@example.org> <laptop@example.org>\n"})
    assert features(repo)["A"]["authors"] == 1
    assert features(repo, before)["A"]["authors"] == 2


def test_a_fix_does_not_fix_what_it_only_documents(repo):
    def files(text, value):
        api = f'class Api {{\n@ApiOperation("{text}")\nvoid list() {{}}\n}}\n'
        return {"Api.java": api, "A.java": java("A", go=value)}

    repo.commit("Add", files("List", 0))
    repo.commit("fix: crash", files("List all", 1))
    found = features(repo)
    assert [(found[n]["commits"], found[n]["past_fixes"]) for n in ("A", "Api")] == [(2, 1), (2, 0)]
    assert (found["Api"]["idle_days"], found["Api"]["deleted_45d"]) == (1, 0)


def test_a_mailmap_copes_with_nameless_and_odd_authors(repo):
    stream = b""
    for step, who in enumerate([b"<>", b" <a@b>", b"Zo\xeb <z@b>", b"Ada <ada@b>", b"Old <old@b>"]):
        stream += b"commit refs/heads/main\ncommitter %b %d +0000\ndata 1\nx\n" % (
            who,
            10**9 + step,
        )
        for path, text in (("A.java", java("A", go=step)), (".mailmap", "Ada <old@b>\nnonsense")):
            stream += f"M 644 inline {path}\ndata {len(text)}\n{text}\n".encode()
    repo.git("fast-import", "--quiet", stdin=stream)
    assert features(repo, "HEAD")["A"]["authors"] == 3  # nobody, Zoë and Ada


def test_a_name_that_another_branch_still_used_goes_to_new_code(repo):
    repo.commit("Add", {"A.java": java("A", members=LONG % ("tax", 1))})
    repo.git("switch", "-qc", "side")
    repo.commit("Edit", {"A.java": java("A", members=LONG.replace("a - b", "b") % ("tax", 1))})
    repo.git("switch", "-q", "main")
    repo.commit("Rename", {"A.java": java("A", members=LONG % ("duty", 1))})
    repo.merge("side", "Merge")
    merged = (repo.path / "A.java").read_text()
    repo.commit("Add anew", {"A.java": merged.replace("{\n", "{\nint tax(int n) { return 0; }", 1)})
    assert method_commits(repo) == {"duty(int)": 3, "tax(int)": 1}


def test_a_rename_is_followed_though_other_names_hold_the_old_one(repo):
    body = (
        "OrderLine line(int a%d);\nOrderStatus status();\nvoid pay(OrderLine l, OrderStatus s);\n"
    )
    for value in range(3):
        repo.commit("Work", {"Order.java": f"interface Order {{\n{body % value}}}"})
    repo.commit("Rename", {"Order.java": None, "Sale.java": f"interface Sale {{\n{body % 2}}}"})
    assert commits(repo) == {"Sale": 4}


def test_history_goes_with_the_code_and_not_with_the_name(repo):
    for value in range(3):
        repo.commit("Work", {"A.java": java("A", members=LONG % ("tax", value))})
    files = {"A.java": "interface A {\nint tax(int n);\n}\n"}
    files["Impl.java"] = java("Impl implements A", members=LONG % ("tax", 2))
    repo.commit("Extract an interface", files)
    assert commits(repo) == {"A": 1, "Impl": 4}
    call = "int tax(int n) { return levy(n); }\n"
    repo.write({"Impl.java": java("Impl implements A", members=call + LONG % ("levy", 2))})
    repo.commit("Delegate", {"A.java": None})
    assert method_commits(repo) == {"tax(int)": 1, "levy(int)": 4}


def test_a_class_that_keeps_part_of_its_code_keeps_its_history(repo):
    own = {"open": 1, "close": 2}
    shared = dict.fromkeys(("get", "put", "size", "clear", "first", "last", "keys"), 0)
    for value in range(3):
        repo.commit("Work", {"A.java": java("A", **own, **shared, members=LONG % ("tax", value))})
    files = {"A.java": java("A extends Base", **own)}
    files["Base.java"] = java("Base", **shared, members=LONG % ("tax", 2))
    repo.commit("Extract a superclass", files)
    assert commits(repo) == {"A": 4, "Base": 1}
    assert method_commits(repo)["tax(int)"] == 3


def test_projects_that_began_with_the_same_file_keep_their_own_histories(repo, tmp_path):
    library = Repo(tmp_path / "library")
    library.commit("From the template", {"Main.java": java("Main", one=0, two=2)})
    library.commit("Edit", {"Main.java": java("Main", one=1, two=2)})
    repo.commit("Start", {"Main.java": java("Main", one=0, two=2)})
    add_subtree(repo, library)
    timeline, snapshot, classes = read(repo)
    edits = find_edits(timeline, snapshot, Names.of(classes))[0]
    assert [classes[at].path for at in edits.unit] == ["Main.java", *["lib/Main.java"] * 2]


def test_a_member_type_that_a_branch_adds_survives_the_rename_of_its_outer_class(repo):
    worked_on(repo, "A.java", "A", times=1)
    repo.git("switch", "-qc", "side")
    for value in range(2):
        repo.commit("Nest", {"A.java": java("A", one=0, two=2, members=java("N", go=value))})
    repo.git("switch", "-q", "main")
    repo.commit("Rename", {"A.java": None, "B.java": java("B", one=0, two=2)})
    repo.merge("side", "Merge")
    assert commits(repo) == {"B": 2, "B.N": 2}


def test_a_class_that_is_renamed_in_a_merge_keeps_its_history(repo):
    worked_on(repo, "A.java", "A")
    repo.git("switch", "-qc", "side")
    repo.commit("Note", {"README": "Hello"})
    repo.git("switch", "-q", "main")
    repo.git("merge", "-q", "--no-ff", "--no-commit", "side")
    repo.commit("Merge", {"A.java": None, "B.java": java("B", one=2, two=2)})
    assert commits(repo) == {"B": 3}


def test_a_move_that_loses_a_brace_keeps_the_history(repo):
    worked_on(repo, "a/A.java", "A")
    repo.commit("Move", {"a/A.java": None, "b/A.java": java("A", one=2, two=2)[:-2]})
    repo.commit("Mend", {"b/A.java": java("A", one=2, two=2)})
    assert commits(repo) == {"A": 5}


def test_a_folder_whose_name_is_not_utf8(repo):
    path = os.fsdecode(b"caf\xe9/A.java")
    worked_on(repo, path, "A")
    repo.write({path: java("A", one=9, two=2)})
    assert commits(repo) == {"A": 3}


def test_overloads_that_differ_only_in_their_bounds_have_their_own_histories(repo):
    def overloads(**bodies):
        methods = (f"<T extends {b}> int f(T t) {{ return {v}; }}\n" for b, v in bodies.items())
        return {"A.java": java("A", members="".join(methods))}

    for value in range(3):
        repo.commit("Work", overloads(List="t.size()", Number=value))
    assert method_commits(repo) == {"f(T)": 1, "f(T) #2": 3}
    repo.commit("Reorder", overloads(Number=2, List="t.size()"))
    assert method_commits(repo) == {"f(T)": 3, "f(T) #2": 1}
    repo.commit("Add a first", overloads(Date=7, Number=2, List="t.size()"))
    assert method_commits(repo) == {"f(T)": 1, "f(T) #2": 3, "f(T) #3": 1}
    assert commits(repo) == {"A": 4}


def test_an_overload_is_known_by_its_bounds_though_all_are_edited_and_reordered(repo):
    def overloads(*bounds_and_values):
        methods = (
            f"final<T extends {b}> int f(T t) {{ return {v}; }}\n" for b, v in bounds_and_values
        )
        return {"A.java": java("A", members="".join(methods))}

    for value in range(3):
        repo.commit("Work", overloads(("List", 9), ("Number", value)))
    repo.commit("Reorder and edit", overloads(("Number", 5), ("List", 6)))
    assert method_commits(repo) == {"f(T)": 4, "f(T) #2": 2}


@pytest.mark.parametrize(("first", "second"), [("", "<T extends Date>"), ("<T extends Date>", "")])
def test_an_overload_may_hide_the_type_parameter_of_its_class(repo, first, second):
    for value in range(3):
        methods = f"{first} int f(T t) {{ return 9; }}\n{second} int f(T t) {{ return {value}; }}\n"
        repo.commit("Work", {"A.java": java("A<T>", members=methods)})
    assert method_commits(repo) == {"f(T)": 1, "f(T) #2": 3}


def test_classes_that_swap_names_swap_histories(repo):
    worked_on(repo, "A.java", "A")
    repo.commit("Add", {"B.java": java("B", three=3, four=4)})
    swapped = {"A.java": java("A", three=3, four=4), "B.java": java("B", one=2, two=2)}
    repo.commit("Swap", swapped)
    assert commits(repo) == {"A": 2, "B": 4}  # a new name is an edit


def test_a_byte_order_mark_in_a_mailmap_is_no_part_of_a_name(repo):
    repo.commit("Add", {"A.java": java("A", one=1)}, author="Bo")
    repo.commit("Edit", {"A.java": java("A", one=2)}, author="laptop")
    address = repo.git("log", "-1", "--format=%ae").strip()
    repo.commit("Map", {".mailmap": f"\ufeffBo <bo@example.org> laptop <{address}>\n"})
    assert features(repo)["A"]["authors"] == 1


def test_type_parameters_may_follow_an_annotation_without_a_space(repo):
    methods = "@X<T extends A> int f(T t) { return 0; } @X<T extends B> int f(T t) { return %d; }"
    for value in range(3):
        repo.commit("Work", {"A.java": java("A", members=methods % value)})
    assert method_commits(repo) == {"f(T)": 1, "f(T) #2": 3}


def test_classes_that_end_alike_swap_their_histories_with_their_names(repo):
    def both(first, second, value):
        return {
            f"{first}.java": java(first, one=value, two=2, three=3, last=0),
            f"{second}.java": java(second, four=4, five=5, six=6, last=0),
        }

    for value in range(3):
        repo.commit("Work", both("A", "B", value))
    repo.commit("Swap", both("B", "A", 2))
    assert commits(repo) == {"A": 2, "B": 4}
