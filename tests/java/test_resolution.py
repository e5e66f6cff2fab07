"""Java's rules of scope, seen through which classes a class depends on."""

import pytest

from tests.metrics.measuring import measurement, uses, values

LINES = {
    "a/Line.java": "package a; public class Line { public static class Part {} }",
    "b/Line.java": "package b; public class Line {}",
    "b/Base.java": "package b; public class Base { protected static class Line {} }",
    "c/Line.java": "package c; class Line {}",
}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("package a; import b.*; class X { Line l; }", {"a.Line"}),
        ("package a; import b.Line; class X { Line l; }", {"b.Line"}),
        ("package x; import c.*; import b.*; class X { Line l; }", {"b.Line"}),
        ("package x; class X { a.Line.Part p; Line l; }", {"a.Line.Part"}),
        ("package x; import a.Line.*; class X { Part p; }", {"a.Line.Part"}),
        ("package x; import static a.Line.Part; class X { Part p; }", {"a.Line.Part"}),
        ("package x; import a.Line; class X { Line l; class Line {} }", {"x.X.Line"}),
        ("package a; class X extends b.Base { Line l; }", {"b.Base", "b.Base.Line"}),
        ("package a; class X extends Line { class Line {} }", {"a.Line"}),
        ("package a; class X<Line> { Line l; }", set()),
        ("package a; class X { <Line> void f(Line l) {} }", set()),
        ("package a; class X { <Line> void f() {} Line l; }", {"a.Line"}),
        ("package a; class X { void f() { class Line {} new Line(); } }", set()),
        ("package a; class X { void f() { { class Line {} } new Line(); } }", {"a.Line"}),
        ("package a; class X { Object o = new b.Base() { Line l; }; }", {"b.Base", "b.Base.Line"}),
        ("package a; class X { void f(String Line) { Line.length(); } }", set()),
        ("package x; import a.Line; class X {}", set()),
        ("package x; import module app; class X { Base b; }", {"b.Base"}),
    ],
)
def test_a_type_name_means_the_nearest_declaration(source, expected):
    package = source.split()[1].rstrip(";")
    assert uses(LINES | {"X.java": source}, f"{package}.X") == expected


@pytest.mark.parametrize(
    "member",
    [
        "@T void f() {}",
        "@Ref(T.class) int n;",
        "java.util.List<@T String> all;",
        "void f(Object @T ... all) {}",
        "<V extends T> void f() {}",
        "void f() throws T {}",
        "void f() { try {} catch (Error | T e) {} }",
        "Object f(Object o) { return (T[]) o; }",
        "Object o = new T[1][];",
        "Object o = java.util.List.<T>of();",
        "boolean f(Object o) { return o instanceof T; }",
        "void f(Object o) { switch (o) { case String _, T _ -> {} } }",
        "Object o = T.CONSTANT;",
        "Runnable r = T::new;",
    ],
)
def test_a_type_is_used_in_any_position(member):
    assert uses(f"class X {{ {member} }} class T {{}}", "X") == {"T"}


SOURCE = """
    import java.util.*;
    import java.util.function.*;
    class Goal { int n; void hit() {} }
    class Miss { void hit() {} }
    record Duo(Miss miss, Goal goal) {}
    class Box<T> { T value; T get() { return value; } }
    class GoalBox extends Box<Goal> {}
    class Base {
        Goal goal; Goal[] array; List<Goal> list; Map<Miss, ? extends List<Goal>> map;
        GoalBox box; Box<? extends Goal> wild; Duo duo;
        static Goal make() { return null; }
        <V> V same(V v) { return v; }
        void each(int n, Consumer<Goal> action) {}
        Miss pick(Object o) {} Goal pick(CharSequence s) {} Miss pick(Integer i) {}
        Goal pick(long n) {} Goal pick(Miss... all) {}
    }
"""


@pytest.mark.parametrize(
    "body",
    [
        "goal.hit();",
        "super.goal.n++;",
        "make().hit();",
        "var g = make(); g.hit();",
        "array[0].hit();",
        "array.clone()[0].hit();",
        "list.get(0).hit();",
        "list.iterator().next().hit();",
        "map.values().iterator().next().get(0).hit();",
        "for (var entry : map.entrySet()) for (var g : entry.getValue()) g.hit();",
        "box.get().hit();",
        "box.value.hit();",
        "wild.get().hit();",
        "duo.goal().hit();",
        "if (duo instanceof Duo(var m, var g)) g.hit();",
        "same(goal).hit();",
        "List.of(goal).get(0).hit();",
        "Objects.requireNonNull(goal).hit();",
        "(on ? null : goal).hit();",
        "list.forEach(g -> g.hit());",
        "each(1, g -> g.hit());",
        "Optional.of(1).map(n -> make()).get().hit();",
        "Optional.of(box).map(GoalBox::get).ifPresent(g -> g.hit());",
        'pick("a" + 1).hit();',
        "pick(1 + 2).hit();",
        "pick().hit();",
        "new Object() { void g() { make().hit(); } };",
    ],
)
def test_a_receiver_is_inferred(body):
    used = uses(f"{SOURCE} class X extends Base {{ void f() {{ {body} }} }}", "X")
    assert "Goal" in used
    assert "Miss" not in used


@pytest.mark.parametrize("imported", ["a.Tools.make", "a.Tools.*"])
def test_a_static_import_brings_in_methods(imported):
    files = {
        "a/Tools.java": "package a; public class Tools { public static Goal make() {} }",
        "a/Goal.java": "package a; public class Goal { public void hit() {} }",
        "X.java": f"import static {imported}; class X {{ void f() {{ make().hit(); }} }}",
    }
    assert uses(files, "X") == {"a.Tools", "a.Goal"}


def test_an_inner_class_uses_its_outer_class_through_its_members():
    source = "class A { int n; class B { int f() { return n; } } class C {} }"
    assert (uses(source, "A.B"), uses(source, "A.C")) == ({"A"}, set())


def test_the_same_name_in_two_modules_stays_two_classes():
    files = {
        f"{module}/src/main/java/p/{name}.java": f"package p; class {name} {rest}"
        for module in ("one", "two")
        for name, rest in (("Base", "{}"), (module.title(), "extends Base {}"))
    }
    classes = measurement(files).classes
    parents = {row.name: classes[row.parent].path for row in classes if row.parent is not None}
    assert parents == {
        "p.One": "one/src/main/java/p/Base.java",
        "p.Two": "two/src/main/java/p/Base.java",
    }


def test_a_module_import_brings_in_the_jdk_packages_that_it_exports():
    source = "import module java.sql; class Oops extends SQLException { Logger log; }"
    assert (values(source, "dit"), values(source, "ce")) == ({"Oops": 4}, {"Oops": 0})


def test_a_compact_source_file_is_a_class_named_after_the_file():
    files = {"Hello.java": "List<Name> all;\nvoid main() { all.clear(); }\nrecord Name() {}\n"}
    assert values(files, "nom") == {"Hello": 1, "Hello.Name": 0}
    assert values(files, "ce")["Hello"] == 1
