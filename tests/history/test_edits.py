"""What counts as an edit, and of which class and unit."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from metrix.history.commits import Hunk
from metrix.history.diff.raw import file_change
from metrix.history.diff.reading import compare_changes
from metrix.repo.scope import Role
from metrix.settings.core import Settings

PATH = "src/main/java/A.java"


def compared(old, new, **settings):
    """Compare two sets of files, given as text by path."""
    blobs = {
        f"{side}{path}": text if isinstance(text, bytes) else text.encode()
        for side, files in enumerate((old, new))
        for path, text in files.items()
    }
    changes = [
        file_change(path, f"0{path}" * (path in old), f"1{path}" * (path in new))
        for path in sorted(old | new)
    ]
    contents = lambda names: map(blobs.get, names)  # noqa: E731
    (found,) = compare_changes([changes], contents, Settings(**settings))
    return found


def change(old, new):
    (found,) = compared({PATH: old}, {PATH: new}).changes
    return found


def edited(old, new):
    """Return each edited class, with its edited units."""
    return {
        (edit.new or edit.old).name: {u.new or u.old for u in edit.units if u.added or u.deleted}
        for edit in change(old, new).classes
        if edit.is_edit
    }


def method(body):
    return f"class A {{\n  int f(int a, int b) {{\n{body}\n  }}\n  void g() {{}}\n}}\n"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("release();\ndone = true;", "done = true;\nrelease();"),
        ("return a\n  * 100;", "return a\n  * 1000;"),
        ("/* old */ return a;", "/* old */ return b;"),
        ('q = "a" + "WHERE";', 'q = "a" + " WHERE";'),
        ("c = ' ';", "c = '\t';"),
        ("/*\nlock();\n*/", "lock();"),
        ("/*\nlock();\n*/\nx();\n// */", "//*\nlock();\n//*/\nx();\n// */"),
        ('s = "// a";', 's = "// b";'),
        ('s = "/*"; a++; t = "*/";', 's = "/*"; b++; t = "*/";'),
        ('s = """\n  a\n  // b\n  """;', 's = """\n  a\n  // c\n  """;'),
        ('s = """\n  a\n  b\n  """;', 's = """\n  a\n    b\n  """;'),
        ('s = """\n  a\n  b\n  """;', 's = """\n  a\n\n  b\n  """;'),
        ('s = """\n  import a;\n  """;', 's = """\n  import b;\n  """;'),
        ("return a + ++b;", "return a++ + b;"),
        ("return a - -b;", "return a-- b;"),
        ("int x = 1;", "intx = 1;"),
        ("// note \\u000a x();\n", "// note \\u000a y();\n"),
        ("if (a > b) {\nx();\n}\ny();", "if (a > b) {\nx();\ny();\n}"),
    ],
)
def test_these_are_edits(old, new):
    assert edited(method(old), method(new)) == {"A": {"f(int, int)"}}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("/*\n one\n*/ x();", "/*\n two\n*/ x();"),
        ("/*\nx();\n*/", "/*\ny();\n*/"),
        ("x(); // one", "x(); // two"),
        ("// \\\\u000a is one\n", "// \\\\u000a is two\n"),
        ("/* \\u000a one */ // a \\u000d // one\n", "/* \\u000a two */ // b \\u000d // two\n"),
        ("x(a, /* one */ b);", "x(a, b);"),
        ("if (a > b) {\nx();\n}", "if(a>b)\n{ x(); }"),
        ('s = """\n  a\n   b\n  """;', 's = """\n      a  \n       b\n      """;'),
        ("List<List<A>> l;", "List<List<A> > l;"),
        ('s = "é";', 's = "\\u00e9";'),
    ],
)
def test_these_are_not(old, new):
    assert not change(method(old), method(new)).is_edit


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "cp1252", "cp1250", "cp932", "gb18030"]
)
def test_another_encoding_and_line_end_is_no_edit(encoding):
    word = {"cp1252": "déjà vu", "cp1250": "Błąd łączności", "cp932": "これは日本語の表"}.get(
        encoding, "订单已经取消"
    )
    source = method(f'say("{word}"); // {word}')
    saved = source.replace("\n", "\r\n").encode(encoding)
    assert not change(source, saved).is_edit
    other = source.replace("g() {}", "g() { x(); }").encode(encoding)
    assert edited(saved, other) == {"A": {"g()"}}


def test_hunks_count_lines_and_code_lines():
    found = change(method("a();\nb();\nc();\nd();"), method("a();\nx();\n// why\ny();\nb();\nd();"))
    assert found.hunks == [Hunk(3, 0, 3, 3, 0, 2), Hunk(4, 1, 7, 0, 1, 0)]
    assert found.comment_lines == 1


def test_the_order_of_fields_matters_and_that_of_methods_does_not():
    def swapped(one, other):
        return edited(f"class A {{\n{one}\n{other}\n}}", f"class A {{\n{other}\n{one}\n}}")

    assert swapped("void f() { x(); }", "void g() { y(); }") == {}
    assert swapped("int a = next();", "int b = next();") == {"A": set()}
    assert swapped("static { first(1, 2, 3); }", "static { second(4, 5, 6); }") == {"A": set()}


@pytest.mark.parametrize(
    ("old", "new", "behaviour", "only_strings"),
    [
        ('@ApiOperation("List")', '@ApiOperation(value = "List all",\n notes = "x")', False, True),
        ("", '@Operation(summary = "List")', False, True),
        ('@Job(name = "a", description = "b")', '@Job(name = "a", description = "c")', False, True),
        ('@Query("select a")', '@Query("select b")', True, True),
        ('@ApiOperation("List")', '@ApiOperation("All") @Transactional', True, False),
    ],
)
def test_annotations_that_document_are_told_apart(old, new, behaviour, only_strings):
    found = change(*(f"class A {{\n{head}\nvoid f() {{}}\n}}" for head in (old, new)))
    assert found.is_edit
    assert (found.edits_behaviour, found.edits_only_strings) == (behaviour, only_strings)


def test_members_that_share_a_line_keep_their_order():
    members = ["class A {", "static { a(); }", "Job j = new Job() { void run() {} };", "}"]
    assert edited(" ".join(members), "\n".join(members)) == {}


def test_a_constant_that_is_appended_does_not_edit_the_one_before():
    assert edited("enum A { X(() -> 1); }", "enum A { X(() -> 1), Y(() -> 2); }") == {"A": {"Y"}}


def test_a_file_whose_brackets_do_not_match_keeps_its_class():
    assert edited(method("x();"), method("x(); {")) == {"A": set()}


def test_generated_files_are_compared_only_when_included():
    header = "// Generated by the protocol buffer compiler.  DO NOT EDIT!\n"
    old, new = ({PATH: header + method(body)} for body in ("x();", "y();"))
    (left_out,) = compared(old, new).changes
    assert (left_out.role, left_out.hunks) == (Role.GENERATED, [])
    assert compared(old, new, include=("A.java",)).changes[0].is_edit


@pytest.mark.parametrize(
    ("path", "head", "settings"),
    [
        (PATH, '@javax.annotation.Generated("tool") ', {}),
        ("target/generated-sources/A.java", "", {}),
        (PATH, "", {"exclude": ("A.java",)}),
    ],
)
def test_nothing_is_kept_of_a_file_that_is_left_out(path, head, settings):
    versions = ({path: head + method(body)} for body in ("x();", "y();"))
    (found,) = compared(*versions, **settings).changes
    assert found.role is not Role.PRODUCTION
    assert not (found.hunks or found.classes or found.shifts)


def test_too_many_moves_to_compare_are_reported():
    old, new = ({f"{c}{n}.java": f"class {c}{n} {{}}" for n in range(60)} for c in "AB")
    assert compared(old, new).renames_skipped
    assert not compared(old, {f"lib/{path}": text for path, text in old.items()}).renames_skipped


# Each unit's class and name, and the tokens before and after its statements.
UNITS = [
    ("A", "f(int, List)", "@ Of ( a = { 1 } ) < T > int f ( final int a , List < T > b ) {", "}"),
    ("A", "A()", "A ( ) throws E {", "}"),
    ("A", "static {}", "static {", "}"),
    ("A", "job.run()", "Job job = new Job ( ) { void run ( ) {", "} } ;"),
    ("A", "task", "Job task = ( ) -> {", "} ;"),
    ("A.B", "g(int[])", "class B { void g ( int a [ ] ) {", "} }"),
    ("A.E", "ONE.h()", "enum E { NONE , ONE ( 1 ) { void h ( ) {", "} } }"),
    ("A.R", "R(int)", "record R ( int n ) { R {", "} }"),
]
STATEMENTS = [
    ["x", "=", "a", "*", "b", ";"],
    ["x", "=", "a", "+", "++", "b", ";"],
    ["x", "=", "a", "++", "+", "b", ";"],
    ["say", "(", '"} // /* "', ")", ";"],
    ["say", "(", '"}  // /* "', ")", ";"],
    ["say", "(", '"""\n  ) { " x\n  """', ",", "'{'", ")", ";"],
    ["if", "(", "a", ")", *"{" * 6, *"}" * 6],
    ["class", "Local", "{", "}"],
]
GAPS = [" ", "\n", "\t\n\n", " /* } */ ", ' // "{\n', "\n/*\nx = 1;\n*/\n", "\r\n"]
BODIES = st.lists(st.lists(st.sampled_from(STATEMENTS), max_size=2), min_size=8, max_size=8)


def written(bodies, chance):
    tokens = ["class", "A", "{"]
    for (_, _, before, after), body in zip(UNITS, bodies, strict=True):
        tokens += [*before.split(), *(t for statement in body for t in statement), *after.split()]
    return "".join(token + chance.choice(GAPS) for token in [*tokens, "}"])


@settings(max_examples=150)
@given(BODIES, BODIES, st.sets(st.integers(0, 7)), st.integers())
def test_a_unit_is_edited_exactly_when_its_tokens_differ(old, others, replaced, seed):
    chance = random.Random(seed)
    new = [others[at] if at in replaced else body for at, body in enumerate(old)]
    expected = {}
    for (owner, name, _, _), before, after in zip(UNITS, old, new, strict=True):
        if before != after:
            expected.setdefault(owner, set()).add(name)
    assert edited(written(old, chance), written(new, chance)) == expected
