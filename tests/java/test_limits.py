"""Deep, long and damaged code: never a crash."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from metrix.java.depth import DEEPEST, TOO_DEEP
from metrix.metrics.rows import Problem
from tests.metrics.measuring import measurement, method, rows, shop_sources

DEEP = 5000


def test_a_sum_of_20_000_strings():
    terms = " + ".join(['"x"'] * 20_000)
    assert rows(f"class A {{ String s = {terms}; }}")["A"].constructs["strings"] == 20_000


@pytest.mark.parametrize(
    ("opening", "middle", "closing", "end", "branches"),
    [
        ("{", "", "}", "", 0),
        ("if (a) {", "return;", "}", "", DEEP),
        ("if (a) x(); else ", "y();", "", "", DEEP),
        ("while (a) ", "break;", "", "", DEEP),
        ("try {", "return;", "} catch (E e) {}", "", DEEP),
        ("switch (a) { case 1: ", "", "}", "", DEEP),
        ("g(", "1", ")", ";", 0),
        ("", "a", ".g()", ";", 0),
        ("", "a", ".b", "++;", 0),
        ("(", "a", ")", ".g();", 0),
        ("a && ", "b", "", ";", DEEP),
        ("a ? b : ", "c", "", ";", DEEP),
        ("g(() -> ", "1", ")", ";", 0),
        ("new A() { void g() {", "", "} };", "", 0),
        ("List<", "A", ">", " all;", 0),
    ],
)
def test_any_construct_may_nest_5000_deep(opening, middle, closing, end, branches):
    assert method(opening * DEEP + middle + closing * DEEP + end).cc == 1 + branches


def test_member_types_may_nest_5000_deep():
    assert len(rows("class A {" * DEEP + "}" * DEEP)) == DEEP


@pytest.mark.parametrize(
    "source",
    [
        f"class A {{ int n = {'(' * DEEPEST * 5}1{')' * DEEPEST * 5}; }}",
        f"class A {{ int n = {'a<' * 50_000}; }}",
        "class A { void f() {" * 7000 + "} }" * 7000,
        "".join(f"class A{at} extends A{at + 1} {{}}" for at in range(600)),
    ],
    ids=["code", "type arguments", "classes", "ancestors"],
)
def test_anything_deeper_is_refused_by_name(source):
    found = measurement({"Deep.java": source, "Good.java": "class Good {}"})
    assert [row.name for row in found.classes] == ["Good"]
    assert found.problems == [Problem("Deep.java", 1, TOO_DEEP)]


def test_type_arguments_may_double_with_each_ancestor():
    levels = "".join(f"class A{at + 1}<T> extends A{at}<Pair<T, T>> {{}}" for at in range(60))
    assert rows(f"class A0<T> {{ void f(T t) {{}} }} {levels}")["A60"].metrics["mfa"] == 1


SHOP = shop_sources()
TOKEN = re.compile(r'"[^"]*"|\w+|\s+|.')
PIECES = sorted({token for text in SHOP.values() for token in TOKEN.findall(text)})
PIECES += ["'", '"', '"""', "/*", "\\u", "\0", "é", "enum", "super", "class", "instanceof", "_"]


@settings(max_examples=80)
@given(
    st.sampled_from(sorted(SHOP)),
    st.lists(
        st.tuples(st.integers(0, 2000), st.integers(0, 3), st.sampled_from(["", *PIECES])),
        min_size=1,
        max_size=3,
    ),
)
def test_a_damaged_file_is_measured_or_listed(path, edits):
    tokens = TOKEN.findall(SHOP[path])
    for place, removed, piece in edits:
        place %= len(tokens)
        tokens[place : place + removed] = [piece]
    found = measurement(SHOP | {path: "".join(tokens).encode()})
    assert {problem.path for problem in found.problems} <= {path}
    assert {row.path for row in found.classes} >= SHOP.keys() - {path}
    assert all(value >= 0 for row in found.classes for value in row.metrics.values())
