"""Calls resolve through the members that Lombok adds, and those members count as nothing."""

import pytest

from metrix.runtime.cache import Cache
from metrix.runtime.workers import Runtime
from tests.metrics.measuring import measure_folder, rows, uses, write

IMPORTS = "import java.util.*; import lombok.*; import lombok.experimental.*;"


def shop(cart, call):
    """`User` never names `Money`, so it uses it only if the chain of calls resolves."""
    return {
        "Cart.java": f"{IMPORTS} {cart}",
        "Money.java": "class Money { void pay() {} }",
        "User.java": f"class User {{ void f(Cart cart) {{ {call}.pay(); }} }}",
    }


@pytest.mark.parametrize(
    ("cart", "call"),
    [
        ("@Getter class Cart { Money total; }", "cart.getTotal()"),
        ("class Cart { @Getter static Money zero; }", "Cart.getZero()"),
        ("@Value class Cart { List<Money> sums; }", "cart.getSums().get(0)"),
        ("@Getter enum Cart { ONE; Money total; }", "Cart.ONE.getTotal()"),
        ("@Data class Base<T> { T total; } class Cart extends Base<Money> {}", "cart.getTotal()"),
        ("@Data class Cart { boolean isOpen; Money total; }", "cart.setOpen(true).getTotal()"),
        (
            "@Getter class Cart { boolean open; Money f(boolean b) {} int f(int n) {} }",
            "cart.f(cart.isOpen())",
        ),
        ("@Data @Accessors(fluent = true) class Cart { Money total; }", "cart.total(null).total()"),
        ('@Getter @Accessors(prefix = {"f", "m"}) class Cart { Money mTotal; }', "cart.getTotal()"),
        ("@With record Cart(Money total) {}", "cart.withTotal(null).total()"),
        (
            '@Value(staticConstructor = "of") class Cart { Money total; int n = 1; }',
            "Cart.of(null).getTotal()",
        ),
        (
            '@RequiredArgsConstructor(staticName = "of") '
            "class Cart { final Money a; @NonNull Money b; int c; }",
            "Cart.of(null, null).a",
        ),
        ('@AllArgsConstructor(staticName = "of") class Cart<T> { T a; }', "Cart.of(Box.money).a"),
        (
            "@Builder class Cart { Money total; int n; }",
            "Cart.builder().n(1).total(null).build().total",
        ),
        (
            "@Builder(toBuilder = true) record Cart(Money total) {}",
            "cart.toBuilder().build().total()",
        ),
        (
            '@Builder(builderMethodName = "a", buildMethodName = "b", setterPrefix = "with") '
            "class Cart { Money total; }",
            "Cart.a().withTotal(null).b().total",
        ),
        (
            "@Builder class Cart { @Singular List<Money> entries; @Singular Map<A, B> taxes; }",
            "Cart.builder().entry(null).tax(1, 2).clearTaxes().build().entries.get(0)",
        ),
        (
            "@Builder class Cart { Money total; "
            "static class CartBuilder { CartBuilder free() {} } }",
            "Cart.builder().free().total(null).build().total",
        ),
        (
            "class Cart { Money total; @Builder Cart(int cents, int... more) {} }",
            "Cart.builder().cents(1).more(null).build().total",
        ),
        (
            "class Cart { @Builder static Money price(int cents) {} }",
            "Cart.builder().cents(1).build()",
        ),
        (
            "@SuperBuilder class Base<T> { T id; } "
            "@SuperBuilder class Cart extends Base<Long> { Money total; }",
            "Cart.builder().id(1L).total(null).id(2L).build().total",
        ),
    ],
)
def test_a_chain_of_calls_resolves(cart, call):
    files = shop(cart, call) | {"Box.java": "class Box { static Money money; }"}
    assert "Money" in uses(files, "User")


@pytest.mark.parametrize(
    "cart",
    [
        "@Getter class Cart { @Getter(AccessLevel.NONE) Money total; }",
        "@Getter class Cart { static Money total; }",
        "@Getter class Cart { Money total; Object getTotal() {} }",
        "@Setter class Cart { Money total; }",
        "import other.Data; @Data class Cart { Money total; }",
    ],
)
def test_lombok_adds_no_such_getter(cart):
    assert uses(shop(cart, "cart.getTotal()"), "User") == {"Cart"}


def test_an_annotation_is_known_by_its_import_or_its_full_name():
    for cart, resolves in [
        ("import lombok.Data; @Data", True),
        ("@lombok.Data", True),
        ("@Data", False),
    ]:
        files = shop("", "cart.getTotal()") | {"Cart.java": f"{cart} class Cart {{ Money total; }}"}
        assert ("Money" in uses(files, "User")) == resolves


def test_the_log_field_has_its_library_s_type():
    source = 'import lombok.extern.slf4j.Slf4j; @Slf4j class A { void f() { log.info("a"); } }'
    metrics = rows(source)["A"].metrics
    assert (metrics["ce"], metrics["size2"], metrics["dac"]) == (2, 1, 0)  # Slf4j and Logger


def test_nothing_implicit_counts():
    cart = "@Data @Builder @With class Cart { int n; } class Gift extends Cart { void f() {} }"
    found = rows(shop(cart, "Cart.builder().n(1).build()"))
    assert sorted(found) == ["Cart", "Gift", "Money", "User"]
    assert (found["Cart"].methods, found["Cart"].metrics["npm"]) == ([], 0)
    assert found["Gift"].metrics["mfa"] == 0
    assert found["User"].metrics["ce"] == 1  # the builder is a part of Cart


def test_a_changed_builder_relinks_its_users(tmp_path):
    project, runtime = tmp_path / "project", Runtime(cache=Cache(tmp_path / "cache"))
    for step, used in [("cents", 2), ("euros", 1), ("cents", 2)]:
        cart = f"class Cart {{ @Builder static Money price(int {step}) {{}} }}"
        write(project, shop(cart, "Cart.builder().cents(1).build()"))
        assert measure_folder(project, runtime).classes[-1].metrics["ce"] == used


FLUENT = "lombok.accessors.fluent = true\n"
PREFIX = "lombok.accessors.prefix += m\n"


def configured_shop(configs, call, cart="@Data class Cart { Money mTotal; }"):
    files = {f"app/src/{name}": text for name, text in shop(cart, call).items()}
    return files | {f"{folder}lombok.config": text for folder, text in configs.items()}


@pytest.mark.parametrize(
    ("configs", "getter"),
    [
        ({"": FLUENT}, "mTotal"),
        ({"": PREFIX}, "getTotal"),
        ({"": PREFIX, "app/": FLUENT}, "total"),
        ({"": PREFIX, "app/src/": "lombok.accessors.prefix += f"}, "getTotal"),
        ({"": PREFIX, "app/": f"{FLUENT}config.stopBubbling = true"}, "mTotal"),
        ({"": PREFIX + FLUENT, "app/": "lombok.accessors.prefix -= m"}, "mTotal"),
        ({"": PREFIX + FLUENT, "app/": "clear lombok.accessors.fluent"}, "getTotal"),
        ({"": FLUENT, "app/": "lombok.accessors.fluent=false"}, "getMTotal"),
        ({"": f"# {FLUENT}no statement", "other/": FLUENT, "app/not-": FLUENT}, "getMTotal"),
        ({"": "Lombok.Accessors.Fluent=TRUE \r\n# é\r\n".encode("utf-8-sig")}, "mTotal"),
        ({"": FLUENT.encode("utf-16")}, "mTotal"),
    ],
)
def test_lombok_config_names_the_accessors(configs, getter):
    names = ["getMTotal", "getTotal", "mTotal", "total"]
    used = [uses(configured_shop(configs, f"cart.{name}()"), "User") for name in names]
    assert [name for name, its in zip(names, used, strict=True) if "Money" in its] == [getter]


@pytest.mark.parametrize(
    ("config", "cart", "call"),
    [
        (FLUENT, "@Data @Accessors(fluent = false) class Cart { Money sum; }", "cart.getSum()"),
        (
            "",
            "@Accessors(fluent = true) class Cart { Line line; @Data class Line { Money sum; } }",
            "cart.line.sum()",
        ),
        (
            "lombok.getter.noIsPrefix = true",
            "@Getter class Cart { boolean isOpen; Money f(boolean b) {} int f(int n) {} }",
            "cart.f(cart.getIsOpen())",
        ),
    ],
)
def test_the_nearest_setting_holds(config, cart, call):
    assert "Money" in uses(configured_shop({"": config}, call, cart), "User")


def test_lombok_config_names_the_log_field():
    source = 'import lombok.extern.slf4j.Slf4j; @Slf4j class A { void f() { LOG.info("a"); } }'
    files = {"A.java": source, "lombok.config": "lombok.log.fieldName = LOG"}
    assert rows(files)["A"].metrics["ce"] == 2  # Slf4j and Logger


def test_a_changed_lombok_config_reaches_unchanged_files(tmp_path):
    project, runtime = tmp_path / "project", Runtime(cache=Cache(tmp_path / "cache"))
    for config, used in [("", 1), (FLUENT, 2), ("", 1)]:
        write(project, configured_shop({"": config}, "cart.mTotal()"))
        assert measure_folder(project, runtime).classes[-1].metrics["ce"] == used
