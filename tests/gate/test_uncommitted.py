"""A bare `metrix check` judges the working tree against HEAD."""

import json

import pytest

from metrix import api
from tests.gate.sources import CART, PARSER, attempt, java, stage

NEW = "src/main/java/shop/New.java"


def failing(repo):
    return [finding.name for finding in api.check(repo.path).findings]


def test_staged_edited_and_new_files_count_and_ignored_ones_do_not(shop, metrix):
    stage(shop, {CART: java("Cart", total=30), ".gitignore": "Ignored.java"})
    shop.write({PARSER: java("Parser", parse=60), NEW: java("New", run=30)})
    shop.write({"Ignored.java": java("Ignored", run=30)})
    before = shop.git("status", "--short"), shop.git("count-objects")
    done = metrix("check", "--format", "json", cwd=shop.path)
    document = json.loads(done.stdout)
    assert done.returncode == 1 and document == api.as_dict(api.check(shop.path))
    assert [each["path"] for each in document["findings"]] == [CART, NEW, PARSER]
    assert (shop.git("status", "--short"), shop.git("count-objects")) == before


def test_the_verdict_is_that_of_the_same_work_staged(shop):
    moved = {PARSER: None, "src/main/java/io/Reader.java": java("Reader", "io", parse=41)}
    shop.write(moved | {CART: java("Cart", total=30), "src/test/java/CartTest.java": java("T")})
    uncommitted = api.check(shop.path)
    stage(shop, {})
    assert uncommitted == api.check(shop.path, staged=True) and len(uncommitted.findings) == 1


def test_what_is_staged_and_undone_on_disk_is_no_change(shop):
    stage(shop, {CART: java("Cart", total=30)})
    shop.write({CART: java("Cart", total=2)})
    verdict = api.check(shop.path)
    assert not verdict.classes and "--base" in verdict.notes[0]


def test_line_ends_and_a_sparse_checkout_are_no_change(shop):
    shop.git("sparse-checkout", "init")
    shop.git("config", "core.sparseCheckoutCone", "false")
    shop.git("sparse-checkout", "set", "Cart.java")
    shop.write({CART: java("Cart", total=2).replace("\n", "\r\n").encode()})
    assert not (shop.path / PARSER).exists() and api.check(shop.path).classes == []


def test_before_the_first_commit(repo):
    repo.write({CART: java("Cart", total=30)})
    assert failing(repo) == ["shop.Cart"]


def test_a_merge_in_progress_answers_only_for_its_own_edits(shop):
    shop.git("switch", "-qc", "topic")
    shop.commit("Tangle", {NEW: java("New", run=30)})
    shop.git("switch", "-q", "main")
    attempt(shop.path, "merge", "--no-ff", "--no-commit", "topic")
    shop.write({CART: java("Cart", total=30)})
    assert failing(shop) == ["shop.Cart"]


def test_a_bare_repository_has_no_uncommitted_work(shop, tmp_path):
    shop.git("clone", "-q", "--bare", ".", str(tmp_path / "shop.git"))
    with pytest.raises(api.MetrixError, match="is bare; use --base"):
        api.check(tmp_path / "shop.git")


def test_a_change_to_comments_alone_is_said_to_be_that(shop, metrix):
    shop.write({CART: java("Cart", total=2).replace("class", "import a.B;\n/** A note. */ class")})
    for format in ("table", "markdown"):
        said = metrix("check", shop.path, "--format", format).stdout
        assert said.endswith("No code changed, only comments, imports or layout.\n")
