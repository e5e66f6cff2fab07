from metrix.metrics.rows import Problem
from tests.metrics.measuring import measurement, rows, values


def test_dit_goes_through_the_jdk():
    source = """
        class Plain {} interface Wide extends Runnable {} enum Kind {} record Pair() {}
        class Job extends org.vendor.Base {} class SubJob extends Job {}
        class Bag extends java.util.ArrayList<String> {}    // AbstractList, AbstractCollection
        class Oops extends IllegalStateException {}         // Runtime-, Exception, Throwable
    """
    expected = {"Plain": 1, "Wide": 1, "Kind": 2, "Pair": 2, "Job": 2, "SubJob": 3}
    assert values(source, "dit") == expected | {"Bag": 4, "Oops": 5}


def test_noc_counts_named_direct_subclasses():
    source = """
        class A implements I { A a = new A() {}; static class B extends A {} }
        class C extends A {} class D extends C {} interface I {} interface J extends I {}
    """
    assert values(source, "noc") == {"A": 2, "A.B": 0, "C": 1, "D": 0, "I": 0, "J": 0}


def test_an_inheritance_cycle_is_a_problem_and_keeps_its_rows():
    found = measurement("class P extends Q {}\nclass Q extends P {}\nclass R extends P {}")
    assert [(row.name, row.metrics["dit"]) for row in found.classes] == [
        ("P", 2),
        ("Q", 2),
        ("R", 3),
    ]
    assert found.problems == [
        Problem("Main.java", 1, "cyclic inheritance: P is its own ancestor"),
        Problem("Main.java", 2, "cyclic inheritance: Q is its own ancestor"),
    ]


def test_mfa():
    source = """
        class Base<T> { Base() {} void a() {} void b(T t) {} void c() {} private void d() {} }
        interface Named { default void e() {} static void of() {} }
        class A extends Base<String> implements Named { A() {} void b(String s) {} void f() {} }
        abstract class Task implements Runnable { void g() {} }
    """
    inherited, own = len(["a", "c", "e"]), len(["b", "f"])
    expected = {"Base": 0, "Named": 0, "A": inherited / (inherited + own), "Task": 1 / 2}
    assert values(source, "mfa") == expected


def test_a_package_private_method_is_not_inherited_in_another_package():
    files = {
        "a/Base.java": "package a; public class Base { void near() {} protected void far() {} }",
        "b/Sub.java": "package b; class Sub extends a.Base { void near() {} }",
    }
    assert values(files, "mfa")["b.Sub"] == 1 / 2
    assert values(files, "nop")["a.Base"] == 0


def test_nop_counts_abstract_and_overridden_methods():
    source = """
        abstract class A<T> {
            abstract void a();          // +1
            void b(T t) {}              // +1, by a grandchild
            void c(int n) {}            // only overloaded
            static void d() {}          // only hidden
        }
        abstract class B extends A<String> { void c(long n) {} static void d() {} }
        class C extends B { void a() {} void b(String s) {} }
        interface I { void e(); default void f() {} }
    """
    assert values(source, "nop") == {"A": 2, "B": 0, "C": 0, "I": 1}


def test_ic_and_cbm():
    source = """
        class Top { int n; int read() { return n; } }
        class Middle extends Top { void run() { step(); } void step() {} void log(String s) {} }
        class A extends Middle {
            void write() { n = 1; }             // Top.read reads what it assigns
            void step() {}                      // Middle.run calls it
            void talk() { log("hello"); }       // it passes an argument to Middle.log
            void alone(Middle other) { other.log("hello"); read(); }
        }
    """
    metrics = rows(source)["A"].metrics
    assert (metrics["ic"], metrics["cbm"]) == (len(["Top", "Middle"]), 3)
