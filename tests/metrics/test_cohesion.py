import pytest

from tests.metrics.measuring import rows, values

ACCOUNT = """
    class A {
        int x, y, z;
        void a() { x++; }
        void b() { this.x = y; }
        void c(A other) { other.y = 0; }
        void d() { z = 1; }
        void e(int x) { x++; int y = 0; }
    }
"""


def test_lcom_is_the_excess_of_pairs_that_share_no_field():
    sharing = len(["ab", "bc"])
    assert values(ACCOUNT, "lcom") == {"A": (10 - sharing) - sharing}
    assert values("class A { int x; A() { x = 1; } int f() { return x; } }", "lcom") == {"A": 0}


def test_lcom_lh_counts_groups():
    assert values(ACCOUNT, "lcom_lh") == {"A": len(["abc", "d", "e"])}
    bridged = "class A { int x, y; void a() { x++; } void b() { y++; } void c() { x = y; } }"
    assert values(bridged, "lcom_lh") == {"A": 1}


def test_lcom3():
    users = {"x": 2, "y": 2, "z": 1}
    assert values(ACCOUNT, "lcom3")["A"] == pytest.approx((5 - sum(users.values()) / 3) / (5 - 1))
    assert values("class A { void a() {} void b() {} void c() {} }", "lcom3") == {"A": 3 / 2}
    assert values("class A { int x; void a() {} }", "lcom3") == {"A": 0}


def test_tcc_follows_calls_and_sees_only_visible_methods_and_instance_fields():
    source = """
        class A {
            int x; static int s;
            A() { x = 0; }
            public void a() { x++; s++; }
            public void b() { helper(); }
            public void c() { s++; }
            private void helper() { deeper(); }
            private void deeper() { x--; }
        }
    """
    assert values(source, "tcc") == {"A": len(["ab"]) / len(["ab", "ac", "bc"])}


def test_cam_counts_this_as_a_parameter_type():
    source = """
        class A {
            void a() {}                                      // this
            void b(int i, int j, String s) {}                // this, int, String
            void c(java.lang.String s, int[] k) {}           // this, String, int[]
        }
    """
    assert values(source, "cam") == {"A": (1 + 3 + 3) / (3 * 4)}


@pytest.mark.parametrize(
    ("body", "uses_the_field"),
    [
        ("int n = 0; n++;", False),
        ("{ int n; } n++;", True),
        ("n++; int n;", True),
        ("for (int n = 0; ; n++) {}", False),
        ("for (int n : all) {} n++;", True),
        ("try (R n = open()) { n.read(); }", False),
        ("try (R n = open()) {} finally { n++; }", True),
        ("try {} catch (E n) { n.log(); }", False),
        ("run(n -> n + 1); run((m, n) -> n); run((var n) -> n);", False),
        ("run(() -> n);", True),
        ("if (o instanceof B n) n.go();", False),
        ("if (o instanceof B n) {} else n++;", True),
        ("if (o instanceof B n) {} n++;", True),
        ("if (!(o instanceof B n)) return; n.go();", False),
        ("if (!(o instanceof B n)) n++;", True),
        ("switch (o) { case B n -> {} default -> n++; }", True),
        ("new B() { void g() { n++; } int n; };", False),
        ("new B() { void g() { n++; } };", True),
        ("new B() { void g() { A.this.n++; } int n; };", True),
        ("n(); n: for (;;) break n;", False),
        ("@Size(n = 1) int m; other.n++;", False),
        ("E e = null; switch (e) { case n: }", False),
        ("int m = 0; switch (m) { case n: }", True),
    ],
)
def test_only_a_name_that_means_the_field_is_a_use_of_it(body, uses_the_field):
    source = f"class A {{ int n; void f() {{ {body} }} void g() {{ n++; }} }} enum E {{ n }}"
    assert rows(source)["A"].metrics["lcom_lh"] == (1 if uses_the_field else 2)
