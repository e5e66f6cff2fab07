from math import log2

import pytest

from metrix.metrics.catalog import CLASS_METRICS, CONSTRUCTS
from tests.metrics.measuring import rows, values

CART = '''
    package shop;

    /** Not part of the span. */
    @Entity
    public class Cart {
        private int a, b;
        protected String c = ";";   // ;

        /* a comment
           of two lines */
        Line d;
        public Cart() {}
        @Override
        public String total(int n, Map<String, ? extends Line>[] m, Line... rest) {

            return """
                one
                """;
        }
        static class Line {
            void tax() {}
        }
    }
'''


def test_spans_start_at_the_first_annotation():
    cart, line = rows(CART).values()
    assert (cart.name, cart.start_line, cart.end_line) == ("shop.Cart", 4, 23)
    assert (line.name, line.start_line, line.end_line) == ("shop.Cart.Line", 20, 22)
    spans = [(m.name, m.start_line, m.end_line, m.loc, m.parameters) for m in cart.methods]
    assert spans == [("Cart()", 12, 12, 1, 0), ("total(int, Map[], Line...)", 13, 19, 6, 3)]


def test_sizes_leave_out_comments_and_member_types():
    metrics = rows(CART)["shop.Cart"].metrics
    assert metrics["loc"] == 2 + 3 + 1 + 6 + 1  # header, fields, constructor, total, brace
    assert metrics["amc"] == (1 + 6) / 2
    assert metrics["size1"] == 3 + 1
    assert metrics["size2"] == 4 + 2
    assert metrics["dam"] == 3 / 4


def test_only_written_methods_and_fields_count():
    source = """
        @Retry(on = Error.class)
        class A { static { if (on) {} }
                  Runnable r = new Runnable() { int n; public void run() {} }; }
        enum E { X, Y { void f() {} }; void f() {} }
        record R(int a, int b) { R {} static int c; }
        interface I { int N = 1; void f(); default void g() {} private void h() {} }
        @interface N { int value() default 1; }
    """
    assert values(source, "nom") == {"A": 0, "E": 1, "R": 1, "I": 3, "N": 1}
    assert values(source, "size2") == {"A": 1, "E": 1, "R": 1 + 3, "I": 3 + 1, "N": 1}
    assert values(source, "npm") == {"A": 0, "E": 0, "R": 0, "I": 2, "N": 1}
    assert values(source, "dam") == {"A": 0, "E": 0, "R": 2 / 3, "I": 0, "N": 0}
    kinds = [row.kind for row in rows(source).values()]
    assert kinds == ["class", "enum", "record", "interface", "annotation"]


def test_halstead():
    metrics = rows('class A { double f(int a) { return a >= 1.5e-3 ? a : f("a;"); } }')["A"].metrics
    operators = ["class", "{", "double", "(", "int", "{", "return", ">=", "?", ":", "(", ";"]
    operands = ["A", "f", "a", "a", "1.5e-3", "a", "f", '"a;"']
    volume = (len(operators) + len(operands)) * log2(len({*operators, *operands}))
    difficulty = len(set(operators)) / 2 * len(operands) / len(set(operands))
    assert {key: value for key, value in metrics.items() if "halstead" in key} == pytest.approx(
        {
            "halstead_operators": len(operators),
            "halstead_operands": len(operands),
            "halstead_distinct_operators": len(set(operators)),
            "halstead_distinct_operands": len(set(operands)),
            "halstead_volume": volume,
            "halstead_difficulty": difficulty,
            "halstead_effort": volume * difficulty,
        }
    )


def test_a_class_without_methods_has_zeros():
    files = {
        "Bag.java": "class Bag { int n; } interface Mark {}",
        "package-info.java": "@Deprecated package p;",
        "module-info.java": "import p.S; open module m { requires transitive java.sql; uses S; }",
        "Empty.java": "",
    }
    found = rows(files)
    assert list(found) == ["Bag", "Mark"]
    assert list(found["Mark"].metrics) == list(CLASS_METRICS)
    for name, sizes in (("Bag", {"size1", "size2"}), ("Mark", set())):
        not_zero = {key for key, value in found[name].metrics.items() if value != 0}
        assert {key for key in not_zero if "halstead" not in key} == {"dit", "loc", *sizes}


def test_constructs():
    source = """
        import java.util.concurrent.locks.Lock;
        @Deprecated class A {
            volatile int n; Lock lock;
            A() { n = 0; }
            synchronized void f(Object o, int m) {
                try { while (o != null) { this.n++; n = (int) o; m = 1; } }
                catch (Error e) { throw new Error("a" + "b"); }
            }
        }
    """
    counted = dict.fromkeys(CONSTRUCTS, 1) | {"concurrency": 3, "strings": 2, "field_writes": 2}
    assert rows(source)["A"].constructs == counted


def test_repeated_modifiers_count_each_time():
    twice = 'volatile int a{0}; @Named("x") int b{0}; @Id private int c{0};'
    row = rows(f"class A {{ {twice.format(1)} {twice.format(2)} }}")["A"]
    assert (row.constructs["concurrency"], row.constructs["strings"]) == (2, 2)
    assert row.metrics["dam"] == 2 / 6


@pytest.mark.parametrize("number", ["1", ".5", "1.", "1.5f", "1e-3", "1.E+3", "0x1.8p-3", "0xAp+3"])
def test_a_number_is_one_operand(number):
    metrics = rows(f"class A {{ double x = {number} + v1.y; }}")["A"].metrics
    assert metrics["halstead_operands"] == len(["A", "x", number, "v1", "y"])
    assert metrics["halstead_operators"] == len(["class", "{", "double", "=", "+", ".", ";"])
