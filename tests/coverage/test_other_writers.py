"""Reports with less in them than JaCoCo 0.8.6 writes: other tools', and later versions'."""

import re

import pytest

from metrix import api
from metrix.usecases.options import Options
from metrix.usecases.scan import Request, scan

CART = """\
package shop;

import java.util.List;

public class Cart {
    int total(int price) {
        if (price > 9) {
            return price - 1;
        }
        return price;
    }

    void clear(List<String> items) {
        items.clear();
    }

    static class Line {
        int tax() {
            return 1;
        }
    }
}
"""
LINES = (
    '<line nr="7" mi="0" ci="3" mb="1" cb="1"/><line nr="8" mi="4" ci="0"/>'
    '<line nr="10" mi="0" ci="2"/><line nr="14" mi="2" ci="0"/><line nr="19" mi="0" ci="2"/>'
)
SHARES = {
    "shop.Cart": 2 / 4,
    "total(int)": pytest.approx(2 / 3, abs=1e-4),
    "clear(List)": 0,
    "shop.Cart.Line": 1,
    "tax()": 1,
}
COMPLEXITY = '<counter type="COMPLEXITY" missed="1" covered="1"/>'


@pytest.fixture
def shares(tmp_path):
    """Return the coverage of each class and method that a report gives, by name."""

    def read(lines, classes="", source=CART):
        (tmp_path / "Cart.java").write_text(source)
        (tmp_path / "report.xml").write_text(
            f'<report name="shop"><package name="shop">{classes}'
            f'<sourcefile name="Cart.java">{lines}</sourcefile></package></report>'
        )

        options = Options(coverage=[tmp_path / "report.xml"], jobs=1)
        rows = scan(options.open(tmp_path), options, Request()).value.ranking.classes
        return {each.name: each.coverage for row in rows for each in (row, *row.methods)}

    return read


@pytest.mark.parametrize(
    "classes",
    [
        "",
        '<class name="shop/Cart"/>',
        '<class name="shop/Cart" sourcefilename="Cart.java"/><class name="shop/Cart$Line"/>',
        '<class name="shop/Cart"><method name="total" desc="(I)I"/></class>',
        '<class name="shop/Cart"><method name="total" desc="(I)I" line="7"/></class>',
        '<class name="shop/Cart"><method name="total" desc="()V" line="6"/></class>',
        '<class name="shop/Cart"><method name="total" desc="(I)I" line="7">'
        '<counter type="BRANCH" missed="0" covered="0"/></method></class>',
        '<class name="shop/CartKt" sourcefilename="Cart.kt"/><sourcefile name="Cart.kt">'
        '<line nr="2" mi="1" ci="0"/></sourcefile>',
    ],
)
def test_classes_methods_and_counters_are_optional(shares, classes):
    assert shares(LINES, classes) == SHARES


def test_so_are_branches_and_counts_of_zero(shares):
    assert shares(re.sub(r' [mc]b="1"| [mc]i="0"', "", LINES)) == SHARES
    assert shares(f'<line nr="2" mi="0" ci="0"/>{LINES}{COMPLEXITY}') == SHARES


def test_what_is_left_out_is_unknown(shares):
    assert shares('<line nr="8" mi="4"/><line nr="10" ci="2"/>') == dict.fromkeys(SHARES) | {
        "shop.Cart": 0.5,
        "total(int)": 0.5,
    }


def test_a_changed_line_that_is_left_out_is_unknown_too(repo, tmp_path):
    repo.commit("Add", {"Cart.java": CART})
    repo.write({"Cart.java": CART.replace("return 1;", "return 2;")})
    report = tmp_path / "report.xml"
    for line, unknown in [(19, []), (14, ["Cart.java"])]:
        report.write_text(
            '<report name="shop"><package name="shop"><class name="shop/Cart$Line"/><sourcefile '
            f'name="Cart.java"><line nr="{line}" ci="2"/></sourcefile></package></report>'
        )
        assert api.check(repo.path, coverage=report).coverage.unknown == unknown


@pytest.mark.parametrize("shift", [-5, -4, -3, -2, -1, 1, 2, 3, 4, 40])
def test_lines_that_have_moved_are_refused(shares, shift):
    moved = re.sub(r'nr="(\d+)"', lambda found: f'nr="{int(found[1]) + shift}"', LINES)
    assert set(shares(re.sub(r' [mc]b="1"', "", moved)).values()) == {None}


@pytest.mark.parametrize(
    "classes",
    [
        '<class name="shop/Cart$Row"/>',
        '<class name="shop/Cart"><method name="sum" desc="(I)I" line="7"/></class>',
        '<class name="shop/Cart"><method name="total" desc="(I)I" line="14"/></class>',
    ],
)
def test_what_the_file_lacks_is_refused(shares, classes):
    assert set(shares(LINES, classes).values()) == {None}


def test_later_versions_leave_out_an_accessor_that_only_returns_its_field(shares):
    source = "package shop;\nrecord Cart(int size) {\npublic int size() {\nreturn size;\n}\n}"
    classes = '<class name="shop/Cart"><method name="&lt;init&gt;" desc="(I)V" line="2"/></class>'
    found = shares(f'<line nr="2" mi="0" ci="6" mb="0" cb="0"/>{COMPLEXITY}', classes, source)
    assert found == {"shop.Cart": 1, "size()": None}
