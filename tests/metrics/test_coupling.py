import pytest

from tests.metrics.measuring import method, rows, values


def test_ce_ca_and_cbo():
    source = """
        import java.util.List;
        import org.vendor.Log;
        import org.vendor.Unused;
        class A { B b; List<C> cs; Log log; A self; }
        class B { A a; }
        class C {}
        class D { void f() { new A(); } }
    """
    assert values(source, "ce") == {"A": len(["B", "C", "Log"]), "B": 1, "C": 0, "D": 1}
    assert values(source, "ca") == {"A": len(["B", "D"]), "B": 1, "C": 1, "D": 0}
    assert values(source, "cbo") == {"A": len(["B", "C", "Log", "D"]), "B": 1, "C": 1, "D": 1}


@pytest.mark.parametrize("crate", ["", "class Crate<T> {}"])
def test_a_generic_type_is_one_type_with_or_without_its_source(crate):
    assert values(f"class A {{ Crate<String> a; Crate b; }} {crate}", "ce")["A"] == 1


def test_library_types_are_recognised_in_expressions():
    source = """
        import static org.vendor.Checks.check;
        import static org.vendor.Limits.MAX;
        import org.vendor.*;
        class A { void f() { check(MAX); Clock.now(); org.other.Id.next(); log.info(UNKNOWN); } }
    """
    assert values(source, "ce") == {"A": len(["Checks", "Limits", "Clock", "Id"])}


def test_tests_do_not_count_as_users():
    files = {
        "src/main/java/Pay.java": "class Pay {}",
        "src/test/java/PayTest.java": "class PayTest { Pay pay; }",
    }
    assert values(files, "ca") == values(files, "cbo") == {"Pay": 0}


def test_rfc_counts_each_callee_once():
    source = """
        class A {
            Object cached = String.valueOf(1);               // not in a method
            void f(StringBuilder text, B b) {
                text.append(1).append(2).append("x");        // append(int), append(String)
                g(); new B(); b.go(); run(B::stop);          // B(), go, run, stop
            }
            void g() { new B().go(); }
        }
        class B { void go() {} void stop() {} }
    """
    assert values(source, "rfc")["A"] == 2 + 2 + 4


def test_mpc_counts_each_call_of_another_class():
    source = """
        class A extends B {
            int n = Math.abs(-1);                            // +1
            A() { super(); }
            void f(A other) {
                go(); go(); super.toString();                // +3
                f(this); other.f(null); new B(); run(B::go); // +1 for run
            }
        }
        class B { void go() {} }
    """
    assert values(source, "mpc")["A"] == 1 + 3 + 1


def test_a_method_counts_every_place_where_it_calls():
    assert method("f(); f(); new A().f(); run(A::new);").calls == 5


def test_dac_moa_and_dcc():
    source = """
        import java.util.*;
        class A {
            int a; Integer b; String[] c;
            B d, e;                             // dac, moa
            List<C[]> f;                        // dac, moa
            Date g;                             // dac
            A next;                             // dac, moa
            E make(D d, B b) { return new E(); }
        }
        class B {} class C {} class D {} class E {}
    """
    metrics = rows(source)["A"].metrics
    assert (metrics["dac"], metrics["moa"], metrics["dcc"]) == (5, 4, len(["B", "C", "D"]))
