"""Java of every age and in every encoding is measured; anything else is a listed problem."""

import codecs

import pytest

from metrix.java.syntax import LARGEST_FILE, parse
from tests.metrics.measuring import measurement, method, rows, uses


@pytest.mark.parametrize(
    ("body", "cc"),
    [
        ("if (o instanceof Geo.Dot(int n)) {}", 2),
        ("if (o instanceof Geo.Pair<A>(Geo.Dot(final int n), var _) && n > 0) {}", 3),
        ("switch (o) { case final String s -> {} case Geo.Dot(int n) when n > 0 -> {} }", 4),
        ("switch (o) { case B _, C _ -> {} case D(int _),\n E<?> _ when ok -> {} }", 6),
        ("Enumeration enum = all.elements(); while (enum.hasMoreElements()) {}", 2),
        ("int \\u0061ge = a \\u0026& b;", 2),
        ("this.assert(a); int record, var, yield, sealed, permits, when, module, open, _;", 1),
        ('String s = "case B _, C _ -> enum"; switch (o) { case final A a -> {} }', 2),
    ],
)
def test_valid_code_that_the_grammar_rejects_is_measured(body, cc):
    assert method(body).cc == cc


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
