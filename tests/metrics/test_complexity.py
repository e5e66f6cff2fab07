import pytest

from tests.metrics.measuring import method, rows


@pytest.mark.parametrize(
    ("body", "branches"),
    [
        ("", 0),
        ("if (a) x(); else if (b) y(); else z();", 2),
        ("for (;;) {} for (var x : xs) {} while (a) {} do {} while (b);", 4),
        ("try {} catch (A | B e) {} catch (C e) {} finally {}", 2),
        ("x = a && b || c ? 1 : 2;", 3),
        ("x = a & b | c; assert a;", 0),
        ("switch (a) { case 1, 2: case 3: break; default: }", 3),
        ("switch (o) { case A a when a.ok() -> {} case null, default -> {} }", 3),
        ("switch (o) { case P(int a, int b) -> {} case B _, C _ -> {} }", 3),
        ("run(() -> a ? 1 : 2); new R() { void g() { if (a) {} } };", 2),
        ("class Local { int n = a ? 1 : 2; void g() { while (a) {} } }", 2),
        ('Pair<?, ? super Long> p; s = "if (a && b)"; /* while */', 0),
    ],
)
def test_cc_is_one_more_than_the_branches(body, branches):
    assert method(body).cc == 1 + branches


def test_wmc_adds_the_branches_of_initialisers_to_the_methods():
    source = """
        class A {
            int n = on ? 1 : 0;                          // +1
            static { if (on) {} }                        // +1
            A() {}                                       // 1
            void f() { if (a) {} while (b && c) {} }     // 4
            class Inner { void g() { if (a) {} } }
        }
    """
    metrics = rows(source)["A"].metrics
    assert (metrics["wmc"], metrics["max_cc"], metrics["avg_cc"]) == (2 + 1 + 4, 4, 5 / 2)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("if (a) {} else if (b) {} else {}", 1 + 1 + 1),
        ("for (;;) { while (a) { if (b) {} } }", 1 + 2 + 3),
        ("out: for (;;) { for (;;) { if (a) continue out; } }", 1 + 2 + 3 + 1),
        ("switch (a) { case 1: case 2: if (b) {} }", 1 + 2),
        ("x = a && b && c || d || e && g;", 3),
        ("x = a && !(b && c);", 2),
        ("x = a && (b && c);", 1),
        ("try { if (a) {} } catch (E e) { if (b) {} }", 1 + 1 + 2),
        ("run(() -> { if (a) {} });", 2),
        ("if (a) f();", 1 + 1),
    ],
)
def test_cognitive_complexity(body, expected):
    assert method(body).cognitive == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("x();", 0),
        ("if (a) {} else if (b) {} else if (c) {}", 1),
        ("if (a) { for (;;) { while (b) {} } } if (c) {}", 3),
        ("try { x(); } catch (E e) { run(() -> { if (a) {} }); }", 3),
    ],
)
def test_nesting(body, expected):
    assert method(body).max_nesting == expected


@pytest.mark.parametrize(
    "body",
    [
        "if (a) { while (b) { if (c) x(); else y(); } }",
        "if (a) return; if (b) throw e; x();",
        "if (a) { if (b) return 1; else return 2; } return 3;",
        "if (a) { if (b) return; x(); }",
        "while (a) { if (b) continue; x(); }",
        "while (true) { x(); if (a) break; y(); }",
        "switch (a) { case 1: case 2: x(); break; case 3: return; default: break; }",
        "do { while (a) { if (b) continue; x(); } } while (c);",
        "try { if (a) x(); } catch (E e) { if (b) throw e; else return; }",
    ],
)
def test_structured_code_has_an_essential_complexity_of_one(body):
    assert method(body).essential == 1


@pytest.mark.parametrize(
    ("body", "tangled_decisions"),
    [
        ("while (a) { if (b) break; x(); }", 2),  # McCabe's branching out of a loop
        ("if (a) { if (b) return; x(); } y();", 2),  # branching out of a decision
        ("if (a) x(); else if (b) return; y();", 2),
        ("switch (a) { case 1: if (b) break; default: y(); }", 2),  # branching into a decision
        ("if (c) x(); for (;a;) { if (b) return; if (d) y(); } z();", 2),
        ("out: while (a) { while (b) { if (c) break out; } }", 3),
        ("run(() -> { while (a) { if (b) return; } x(); });", 2),
    ],
)
def test_essential_complexity_keeps_the_unstructured_decisions(body, tangled_decisions):
    assert method(body).essential == 1 + tangled_decisions


@pytest.mark.parametrize(
    ("body", "calling_decisions"),
    [
        ("if (a) n++; while (b) n--;", 0),
        ("if (a && b) x(); if (c) n++;", 2),
        ("for (;;) { if (a) n++; x(); }", 1),
        ("if (ok()) n++; n = a || ok();", 1),
        ("switch (a) { case 1: x(); case 2: }", 2),
    ],
)
def test_design_complexity_keeps_the_decisions_that_guard_a_call(body, calling_decisions):
    assert method(body).design_complexity == 1 + calling_decisions


def test_a_class_sums_its_methods_and_initialisers():
    source = """
        class A {
            { if (a) x(); }                          // cognitive 1, one calling branch
            void f() { while (a) { if (b) break; } } // cognitive 3, essential 3, design 1
            void g() { if (a) x(); }                 // cognitive 1, essential 1, design 2
        }
    """
    metrics = rows(source)["A"].metrics
    keys = ("cognitive", "essential", "design_complexity", "max_nesting")
    assert [metrics[key] for key in keys] == [1 + 3 + 1, 3 + 1, 1 + 1 + 2, 2]
