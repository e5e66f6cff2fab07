"""The methods to read first, and what is said beside each."""

import pytest

from metrix.changes.diff import diff_since
from metrix.changes.forecast import forecast_change
from metrix.changes.read_first import read_first
from metrix.repo.snapshot import take_snapshot
from metrix.usecases.options import Options
from tests.changes.support import CART, TILL, java

GUARD = "if (price < 0) throw new IllegalArgumentException();"
WORK = [f"if (n > {n} && valid(n, {n})) n = round(n * {n});" for n in range(8)]


def readings(repo, since="HEAD", limit=5):
    """Return what to read of the working tree."""
    options = Options(jobs=1)
    scorer = options.scorer(options.open(repo.path))
    scores = scorer.score(take_snapshot(scorer.project, whole=True))
    diff = diff_since(scores, repo.git("rev-parse", since))
    return read_first(scorer, scores, diff, forecast_change(scores, diff), limit)


def reasons(repo, files, since="HEAD"):
    repo.write(files)
    return readings(repo, since)[0].reasons


@pytest.fixture
def shop(repo):
    repo.commit("Add the shop", {CART: java("Cart", ["n += tax(n);"]), TILL: java("Till")})
    return repo


def test_the_method_with_most_new_logic_is_read_and_its_marks_are_changed_lines(shop):
    shop.write({CART: java("Cart", ["n += tax(n);", *WORK]), TILL: java("Till", ["n++;"])})
    (only,) = readings(shop)
    assert (only.name, only.method, only.path) == ("shop.Cart", "total(int)", CART)
    assert (only.start_line, only.end_line, only.changed_lines) == (3, 15, 8)
    assert len(only.marks) == 3
    assert set(only.marks) <= set(range(6, 14))


def test_no_more_than_the_limit_is_read(shop):
    shop.write({f"src/shop/C{n}.java": java(f"C{n}", WORK) for n in range(9)})
    assert len(readings(shop, limit=4)) == 4


@pytest.mark.parametrize(
    ("fixed", "now", "said"),
    [
        ([GUARD, "n += tax(n);"], ["n += tax(n);"], "at line 4 it undoes"),
        (["n += tax(n, 2);"], ["n += tax(n);"], "at line 5 it undoes"),
        (["n += tax(n, 2);"], ["n += tax(n, 3);"], "at line 5 it rewrites 1 line of"),
        ([GUARD, "n += tax(n);"], [GUARD, "n -= tax(n);"], None),
        ([GUARD, "n += tax(n);", "a();", "b();"], ["n += tax(n);", "a();", GUARD, "b();"], None),
    ],
)
def test_a_change_to_the_lines_of_a_fix(shop, fixed, now, said):
    fix = shop.commit("fix: wrong total", {CART: java("Cart", fixed)})
    shop.commit("Explain the cart", {CART: "// A cart.\n\n" + java("Cart", fixed)})
    found = [each for each in reasons(shop, {CART: java("Cart", now)}) if "at line" in each]
    assert found == [f'{said} the fix {fix[:7]} "fix: wrong total"'] * bool(said)


def test_a_new_parameter_list_rewrites_no_fix(shop):
    fixed = java("Cart", ["n += tax(n);"]).replace("(int price)", "(long price)")
    shop.commit("fix: wrong total", {CART: fixed})
    found = reasons(shop, {CART: fixed.replace("long price", "long price, int more")})
    assert found[0].startswith("1 fix in the past year")


def test_a_fix_is_undone_however_old_but_not_by_moving_it_to_another_file(shop):
    shop.commit("fix: negative prices", {CART: java("Cart", [GUARD, "n += tax(n);"])})
    shop.commit("Release", days=800)
    rewritten = java("Cart", [GUARD.replace("< 0", "<= 0"), "n += tax(n);"])
    assert "fix" not in " ".join(reasons(shop, {CART: rewritten}))
    assert "undoes the fix" in reasons(shop, {CART: java("Cart", ["n += tax(n);"])})[0]
    shop.write({TILL: java("Till", [GUARD])})
    assert not any(each.flagged for each in readings(shop))


def test_recent_fixes_are_named_and_those_of_a_long_change_are_counted(shop):
    shop.commit("fix: long ago", {CART: java("Cart", WORK[:1])})
    shop.commit("fix: first", {CART: java("Cart", WORK[:2])}, days=400)
    shop.git("tag", "v1")
    second = shop.commit("fix: second", {CART: java("Cart", WORK[:3])})
    third = shop.commit("fix: third", {CART: java("Cart", WORK[:4])})
    assert reasons(shop, {}, "v1")[0] == (
        "3 fixes in the past year (2 within this change), among them "
        f'{third[:7]} "fix: third", {second[:7]} "fix: second"'
    )
    assert "third" not in " ".join(reasons(shop, {}, "HEAD~"))


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("src/test/java/shop/CartTest.java", "package shop; class CartTest { Cart cart; }"),
        ("src/test/kotlin/t/CartTest.kt", "package t\nimport shop.Cart\nclass CartTest"),
        ("src/test/groovy/t/CartTest.groovy", "import shop.*\nclass CartTest { def c = Cart }"),
        ("src/test/scala/t/CartTest.scala", "import shop.{Cart, Till}\nclass CartTest"),
    ],
)
def test_tests_in_any_language_count(shop, path, code):
    assert reasons(shop, {CART: java("Cart", WORK)}) == ["no test refers to its class"]
    shop.commit("Test the cart", {path: code + "\n", CART: java("Cart")})
    unchanged = ["no test of its class changed (CartTest)"]
    assert reasons(shop, {CART: java("Cart", WORK)}) == unchanged
    assert reasons(shop, {path: (code + "\n").replace("\n", "\r\n").encode()}) == unchanged
    assert reasons(shop, {path: code + "\nclass Other {}\n"}) == []


def test_callers_and_owners(shop):
    users = """
        package shop;
        interface Priced { int total(int price); }
        class Desk {
            int a(Cart c) { return c.total(1) + c.total(2); }  // +1
            int b(Priced p) { return p.total(1); }             // +1
            int c(Till t) { return t.total(1); }
            int d(Cart c) { return c.count(); }
        }
        class Door { java.util.function.IntUnaryOperator f = n -> new Cart().total(n); }  // +1
    """

    def cart(statements):
        return java("Cart", statements).replace("Cart {", "Cart implements Priced {")

    files = {"src/shop/Desk.java": users, CART: cart([]), "CODEOWNERS": "*.java @shop/core\n"}
    shop.commit("Use the cart", files)
    found = reasons(shop, {CART: cart(["total(0);"])})
    assert found[1:] == ["3 callers in 2 classes", "owned by @shop/core"]
    shop.commit("Close the door", {"src/shop/Desk.java": users.split("class Door")[0]})
    assert "2 callers in Desk" in reasons(shop, {CART: cart([])})


def branches(count):
    """Each adds 1 to the cognitive complexity, whose limit is 25. A step of 12 is a large one."""
    return java("Cart", [f"if (n == {case}) return {case};" for case in range(count)])


@pytest.mark.parametrize(
    ("earlier", "now", "said"),
    [
        ([10, 16, 22], 28, "from 10 to 28 in 3 small steps since 2017-07-16"),
        ([10, 21, 27], 28, "from 10 to 28 in 3 small steps since 2017-07-16"),
        ([2, 20, 24], 28, "from 20 to 28 in 2 small steps since 2017-07-17"),
        ([10, 16, 22], 25, None),  # within the limit
        ([10, 21, 29], 28, None),  # the change makes it simpler
        ([10, 16], 28, None),  # a large step, which is the gate's to judge
        ([10, 26, 27], 28, None),  # crossed by a large step
        ([26, 27], 28, None),  # born above the limit
    ],
)
def test_a_limit_that_was_crossed_by_small_steps(repo, earlier, now, said):
    for count in earlier:
        repo.commit("Price more cases", {CART: branches(count)})
    found = [each for each in reasons(repo, {CART: branches(now)}) if "crept" in each]
    start = "its cognitive complexity has crept past the limit of 25"
    assert found == [f"{start}: {said}"] * bool(said)


def test_a_class_that_crept_past_its_limit_on_a_branch(repo):
    """`total` and `count` give a WMC of 2."""
    repo.write({"metrix.toml": "[check]\nclass_complexity = 8\n"})
    for count in (2, 4, 6, 8):
        repo.commit("Price more cases", {CART: branches(count)})
    assert reasons(repo, {}, "HEAD~2")[0] == (
        "its class's complexity has crept past the limit of 8: from 4 to 10 in 3 small steps "
        "since 2017-07-16"
    )


def test_an_undone_fix_is_read_beside_riskier_code(shop):
    shop.commit("fix: negative prices", {CART: java("Cart", [GUARD, "n += tax(n);"])})
    shop.write({CART: java("Cart", ["n += tax(n);"]), TILL: java("Till", WORK * 3)})
    found = [(each.name, each.flagged, each.deletions) for each in readings(shop)]
    assert found == [("shop.Till", False, []), ("shop.Cart", True, [4])]
