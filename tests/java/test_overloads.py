"""A long list of overloads is searched by an index, which must choose as Java does."""

import pytest

from tests.metrics.measuring import uses

OTHERS = "".join(f"Wrong f(Other{at} x) {{}}" for at in range(30))
TYPES = "class Base {} class Sub extends Base {} class Right { int n; } class Wrong { int n; }"


@pytest.mark.parametrize(
    ("right", "wrong", "argument"),
    [
        ("Sub x", "Base x", "new Sub()"),
        ("Base x", "Object x", "new Sub()"),
        ("Object x", "Sub x", "new Base()"),
        ("long x", "Integer x", "1"),
        ("Number x", "short x", "1"),
        ("double x", "short x", "Integer.valueOf(1)"),
        ("Cloneable x", "Sub x", "new Sub[0]"),
        ("Base[] x", "Base x", "new Sub[0]"),
        ("Base... x", "Sub x", "new Sub(), new Base()"),
        ("T x", "Base x", '"text"'),
        ("Library x", "Base x", "new Library()"),
        ("Runnable x", "Comparable<Sub> x", "() -> {}"),
    ],
)
def test_the_right_one_of_many_overloads_is_called(right, wrong, argument):
    files = {
        "Types.java": TYPES + "".join(f"class Other{at} {{}}" for at in range(30)),
        "Api.java": f"class Api<T> {{ Wrong f({wrong}) {{}} {OTHERS} Right f({right}) {{}} }}",
        "User.java": f"class User {{ int g(Api<String> api) {{ return api.f({argument}).n; }} }}",
    }
    assert uses(files, "User") & {"Right", "Wrong"} == {"Right"}


def test_each_call_in_a_class_gets_its_own_overload():
    overloads = "".join(f"Result{at} f(Library{at} x) {{}}" for at in range(30))
    results = "".join(f"class Result{at} {{ int n; }}" for at in range(30))
    calls = "api.f(new Library7()).n + api.f(new Unrelated()).n + api.f(new Library21()).n"
    source = f"{results} class Api {{ {overloads} }} class User {{ Api api; int n = {calls}; }}"
    assert uses(source, "User") == {"Api", "Result7", "Result21"}
