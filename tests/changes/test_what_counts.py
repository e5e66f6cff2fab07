"""Backports and listed sweeps are no part of a change, in a scan and in a report alike."""

import pytest

from metrix.output.release.document import report_of
from tests.changes.support import CART, TILL, java, scanned
from tests.release.conftest import contents_of

TAX, OLD = "src/shop/Tax.java", "src/shop/Old.java"
HELPER = "void help() { audit(); }"
OBSOLETE = "package shop;\nclass Old {\nvoid legacy() { forget(1, 2); }\n}\n"


def changed(repo, since):
    """Return the changed lines of each edited class, on which both commands must agree."""
    scan, report = scanned(repo, since), report_of(contents_of(repo.path, since=since))
    lines = {row.name: set() for row in scan.ranking.classes}
    for stop in scan.plan.items:
        lines[stop.name].update(stop.marks + stop.deletions)
    assert {row.name for row in report.classes if row.is_changed} == set(lines)
    assert report.change.expected_fixes == scan.ranking.change.expected_fixes
    return lines, report


def released_beside(repo, files):
    """Tag 1.1 on a branch that makes these edits."""
    repo.git("switch", "-qc", "1.x", "1.0")
    repo.commit("Backports", files)
    repo.git("tag", "1.1")
    repo.git("switch", "-q", "main")


@pytest.fixture
def shop(repo):
    cart = java("Cart", ["a();", "b();"], [HELPER, "int unused;"])
    repo.commit("Begin", {CART: cart, TILL: java("Till"), OLD: OBSOLETE, "src/A.kt": "class A"})
    repo.git("tag", "1.0")
    return repo


@pytest.mark.parametrize(
    "fix",
    [
        {CART: java("Cart", ["a();", "check();", "b();"], [HELPER, "int unused;"])},
        {CART: java("Cart", ["a();"], [HELPER, "int unused;"])},
        {CART: java("Cart", ["a();", "b();"])},
        {TAX: "package shop;\nenum Tax { LOW, HIGH }\n"},
        {OLD: None},
        {"src/A.kt": "class A(val a: Int)"},
    ],
)
def test_a_fix_that_the_baseline_has_too_is_no_change(shop, fix):
    shop.commit("Fix a crash", fix)
    own = {TILL: java("Till", ["branchOnly();"])}
    released_beside(shop, own | fix)
    lines, report = changed(shop, "1.1")
    assert (lines, report.verdict, report.removed, report.warnings) == ({}, "unchanged", [], [])


def test_what_the_baseline_lacks_counts_beside_a_backport(shop):
    fix = ["a();", "check();", "b();"]
    shop.commit("Fix a crash", {TILL: java("Till", fix), CART: java("Cart", fix, [HELPER])})
    released_beside(shop, {TILL: java("Till", ["branchOnly();", *fix]), CART: java("Cart", fix)})
    assert changed(shop, "1.1")[0] == {}
    moved = {TILL: None, "app/src/shop/Till.java": java("Till", [*fix, "more();"])}
    shop.commit("Go on", moved | {OLD: None})
    lines, report = changed(shop, "1.1")
    assert lines == {"shop.Till": {8}} and [each.name for each in report.removed] == ["shop.Old"]


def test_a_member_that_only_the_trunk_deleted_is_an_edit(shop):
    fix = ["a();", "check();", "b();"]
    released_beside(shop, {CART: java("Cart", fix, [HELPER, "int unused;"])})
    for left in (HELPER, "int unused;"):
        shop.commit("Fix and tidy", {CART: java("Cart", fix, [left])})
        assert changed(shop, "1.1")[0] == {"shop.Cart": set()}


def test_a_listed_sweep_writes_no_line(repo):
    def files(*statements):
        return {CART: java("Cart", statements), TILL: java("Till", statements[:1])}

    repo.commit("Begin", files("a(1);", "b(2);", "c(3);"))
    repo.git("tag", "1.0")
    repo.commit("Edit before it", files("a(1);", "b(20);", "c(3);"))
    sweep = repo.commit("Sweep", files("this.a(1);", "this.b(20);", "this.c(3);"))
    assert changed(repo, "1.0")[0] == {"shop.Cart": {5, 6, 7}, "shop.Till": {5}}
    repo.commit("List it", {".git-blame-ignore-revs": sweep})
    assert changed(repo, "1.0")[0] == {"shop.Cart": {6}}
    repo.write({TILL: java("Till", ["first();", "this.a(1);"])})
    assert changed(repo, "1.0")[0] == {"shop.Cart": {6}, "shop.Till": {5}}
