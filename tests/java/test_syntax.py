"""Java of every age and in every encoding is measured; anything else is a listed problem."""

import codecs

import pytest

from metrix.java.decoding import LARGEST_FILE
from metrix.java.syntax import parse
from tests.metrics.measuring import measurement, method, rows, shop_sources, uses


@pytest.mark.parametrize(
    ("body", "cc"),
    [
        ("if (o instanceof Geo.Dot(int n)) {}", 2),
        ("if (o instanceof Geo.Pair<A>(Geo.Dot(final int n), var _) && n > 0) {}", 3),
        ("switch (o) { case final String s -> {} case Geo.Dot(int n) when n > 0 -> {} }", 4),
        ("switch (o) { case B _, C _ -> {} case D(int _),\n E<?> _ when ok -> {} }", 6),
        ("Enumeration enum = all.elements(); while (enum.hasMoreElements()) {}", 2),
        ("// note \\u000d\\u000a if (a) {} // if (b) {}\n", 2),
        ("int \\u0061ge = a \\u0026& b;", 2),
        ("this.assert(a); int record, var, yield, sealed, permits, when, module, open, _;", 1),
        ("try (this) {} try (this; a; this) {} catch (A | @B C e) {}", 2),
        ("(n) += 2; if (a) ((b.c[0])) = 1; else (f().d) = 2;", 2),
        ("x = 1__000 + 0_644 + 0xF__FL + 0b1__0 + 012d + 09.5 + 1__0.0e0_1 + 0x2__3.4p0_0f;", 1),
        ("open: for (;;) { record: while (a) break open; } with: yield: sealed: ;", 3),
        ("record.Key key; module m; try (record) {}", 1),
        ("int price€, £, soft\u00adhyphen;", 1),
        ("char end = '\0'; String s = \"a\0b\"; // \0\n", 1),
        ("switch (o) { case Long when when when > 9 -> {} case when -> {} }", 4),
        ('switch (o) { case Two(@A({"a", "b"}) @B(c = @D(1)) final String a, var b) -> {} }', 2),
        ("switch (o) { case null, Integer i -> {} case Dot(int x) dot when x > 0 -> {} }", 5),
        ("for (Geo.Dot(int x, var y) : dots) {}", 2),
        ('String s = "case B _, C _ -> enum"; switch (o) { case final A a -> {} }', 2),
    ],
)
def test_valid_code_that_the_grammar_rejects_is_measured(body, cc):
    assert method(body).cc == cc


@pytest.mark.parametrize(
    "body",
    [
        "x = 1_;",
        "x = 0x_1;",
        "x = 1_.0;",
        "x = 0_9;",
        "x = 0b2;",
        "f(x) = 1;",
        "(a + b) = 1;",
        "(f()) = 1;",
        "int a\u00d7b;",
        "int a\u00a0= 1;",
        "x = \u201ca\u201d;",
        "try (this a) { ] }",
        "assert(a, b); assert a : b;",
        "for (Dot(int x) dots) {}",
        "class B { @interface C { record D(int) {} } }",
    ],
)
def test_broken_code_is_not_mended(body):
    assert parse(f"class A {{ void f() {{ {body} }} }}".encode()).problem


def test_disguises_change_no_metric_of_ordinary_code():
    sources = shop_sources()
    # One number that the grammar rejects has the whole file disguised.
    plain, disguised = (
        rows(
            {
                path: f"{text}\nclass Z{at} {{ int n = {number}; }}"
                for at, (path, text) in enumerate(sources.items())
            }
        )
        for number in ("10", "1__0")
    )
    assert plain == disguised


def test_a_disguised_number_keeps_its_type():
    source = """
        class A { B f(int n) {} C f(long n) {} D f(float n) {} E f(double n) {} }
        class B {} class C {} class D {} class E {}
        class User { void g(A a) { a.f(0_7L).toString(); a.f(012f).toString(); } }
    """
    assert uses(source, "User") == {"A", "C", "D"}


def test_assert_is_a_method_in_java_1_3():
    assert method('assert(a, "why"); assert(b); assert();').calls == 3
    assert method("assert(a instanceof Map<A, B>); assert(f(a, b)); x = 0_1;").calls == 1


def test_an_annotation_type_may_hold_records():
    source = """
        @interface Route {
            @Note({1}) public record Key(String verb, int port) implements Part {
                Key { if (port < 0) port = 0; }
                @interface Inner { record Deep() {} }
            }record Pair<T>(T first) {}
            Class<?> handler() default Part.class;
        }
        interface Part {}
    """
    found = [
        (r.name, r.kind, r.start_line, r.end_line, r.metrics["wmc"]) for r in rows(source).values()
    ]
    assert found == [
        ("Route", "annotation", 1, 7, 1),
        ("Route.Key", "record", 2, 5, 2),
        ("Route.Key.Inner", "annotation", 4, 4, 0),
        ("Route.Key.Inner.Deep", "record", 4, 4, 0),
        ("Route.Pair", "record", 5, 5, 0),
        ("Part", "interface", 8, 8, 0),
    ]
    assert uses(source, "Route") == {"Part"}


def test_a_space_may_follow_the_at_sign_of_an_annotation_type():
    assert rows("class A { @ interface B {} }")["A.B"].kind == "annotation"


@pytest.mark.parametrize(
    "source",
    [
        "module shop { requires transitive; requires transitive transitive; }",
        "@Deprecated package shop; import module java.base;",
    ],
)
def test_files_without_classes_parse(source):
    assert rows(source) == {}


def test_a_repaired_name_is_read_as_it_was_written():
    source = """
        class A { boolean f(Object o) { return o instanceof Geo.Dot(int n); } }
        class Geo { record Dot(int n) {} }
    """
    assert uses(source, "A") == {"Geo.Dot"}


def test_statements_may_come_before_a_constructor_call():
    source = "class A extends B { A(int n) { if (n < 0) n = 0; super(n); } A() { <B>this(1); } }"
    metrics = rows(source)["A"].metrics
    assert (metrics["wmc"], metrics["rfc"], metrics["mpc"]) == (2 + 1, 2 + 1, 0)


def test_old_package_names_and_stray_semicolons():
    source = "package org.lang.enum;; import org.lang.enum . Kind ; class A { Kind k; };"
    assert rows(source)["org.lang.enum.A"].metrics["ce"] == 1


TEXT = """\
package shop;
// Größe: naïve café à la crème, déjà vu
class Cart {
    String label = "size";
    void f() {
        if (label == null) {}
    }
}
"""
JAPANESE = TEXT.replace("Größe: naïve café à la crème, déjà vu", "商品の一覧").replace(
    "size", "一覧表"
)


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + TEXT.encode(),
        TEXT.encode("latin-1"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.encode() + b"\x1a",
        TEXT.encode() + b"\x1a\r\n",
        JAPANESE.encode("shift_jis"),
        TEXT.encode("ascii", "ignore").replace(b"size", b"\x95\x5c"),
    ],
    ids=range(10),
)
def test_a_file_gives_the_same_rows_however_it_was_saved(saved):
    assert rows(saved) == rows(TEXT)


def test_names_may_be_any_unicode():
    assert list(rows("class Δelta {}")) == ["Δelta"]
    assert (
        rows("class Δelta { int größe; int größe(Δelta δ) { return 1; } }")["Δelta"].methods[0].name
        == "größe(Δelta)"
    )


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        ("\nclass Half { void a() {} ]", 1, "syntax error"),
        ("class Half {\n void a() {}\n void b() {}\n]", 4, "syntax error"),
        ("class A {\n void a() {\n  int n = 1\n }\n}", 3, "missing ;"),
        ("class A {\n<<<<<<< HEAD\n int a;\n=======\n int b;\n>>>>>>> x\n}", 2, "conflict"),
        ("class A {\n int n = 1 # ;\n}", 2, "near '#'"),
        ('class A {\n String a = "x;\n String b = "y";\n}', 2, "unclosed quote"),
        ("class A {}\nreturn 1;", 2, "outside any class"),
        ("class A {}\n/* never closed\nclass B {}", 2, "syntax error"),
        ("import a.B\nimport a.C;\nclass A {}", 1, "syntax error"),
        (b"\xca\xfe\xba\xbe\0\0\0\0=" + bytes(range(256)), 1, "not a text file"),
        (b" " * (LARGEST_FILE + 1), 1, "larger than 8 MiB"),
    ],
    ids=range(11),
)
def test_a_file_that_does_not_parse_is_named_and_the_rest_goes_on(source, line, message):
    found = measurement({"Bad.java": source, "Good.java": "class Good {}"})
    assert [row.name for row in found.classes] == ["Good"]
    (problem,) = found.problems
    assert (problem.path, problem.line) == ("Bad.java", line)
    assert message in problem.message


def test_code_stays_on_its_line():
    parsed = parse(b"package a;\r\nimport b.C; /* x\r\n */\r\n  class A { // y\r\n}")
    assert parsed.source.split(b"\n") == [b"", b"", b"", b"class A {", b"}"]
