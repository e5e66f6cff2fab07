"""The ways in which people name a project, a part of it, and the output."""

import json

import pytest

from metrix.errors import MetrixError
from metrix.repo.project import open_project
from metrix.repo.snapshot import take_snapshot

CART, OLD = "web/src/shop/Cart.java", "web/src/legacy/Old.java"


@pytest.fixture
def shop(repo):
    files = {CART: "class Cart {}", OLD: "class Old {}", "web/test/CartTest.java": "class T {}"}
    repo.commit("Begin", files)
    return repo


def measured(path, rev=None, **options):
    return [f.path for f in take_snapshot(open_project(path, rev=rev, **options), rev).files]


@pytest.mark.parametrize(
    ("start", "glob"),
    [
        (".", "./web/src/legacy"),
        ("..", "project/web/src/legacy/"),
        ("web", "src/legacy/*.java"),
        ("web", "web/src/legacy"),
        ("web/src/shop", "../legacy"),
        (".", "{root}/web/src/legacy"),
    ],
)
def test_exclude_takes_a_path_as_the_shell_completes_it(shop, monkeypatch, start, glob):
    monkeypatch.chdir(shop.path / start)
    assert measured(shop.path, exclude=[glob.format(root=shop.path)]) == [CART]


def test_settings_below_the_top_are_not_silently_ignored(shop):
    shop.write({"web/metrix.toml": 'exclude = ["legacy/"]'})
    with pytest.raises(MetrixError, match="would not be read; move it to"):
        open_project(shop.path / "web/src")


def test_with_rev_the_path_need_only_exist_there(shop):
    shop.git("rm", "-rq", "web/src/legacy")
    shop.commit("Drop it")
    assert measured(shop.path / "web/src/legacy", "HEAD~") == [OLD]
    with pytest.raises(MetrixError, match="no such file or folder"):
        measured(shop.path / "web/src/legacy", "HEAD")


def test_rev_works_where_head_names_no_branch(shop, metrix):
    shop.git("symbolic-ref", "HEAD", "refs/heads/master")
    done = metrix("report", shop.path / ".git", "--rev", "main")
    assert done.stdout.startswith("# Release risk: project, main"), done.stderr


def test_scan_names_what_a_sparse_checkout_and_a_submodule_hide(shop, metrix):
    shop.write({".gitmodules": '[submodule "lib"]\npath = lib\nurl = ../lib\n'})
    shop.git("update-index", "--add", "--cacheinfo", f"160000,{shop.git('rev-parse', '@')},lib")
    shop.git("sparse-checkout", "set", "web/src/shop", "web/test")
    for command in ("scan", "metrics"):
        notes = metrix(command, shop.path).stderr
        assert "1 submodule (lib)" in notes and "lacks 1 Java file;" in notes


def test_explain_takes_a_path_from_here_and_knows_a_test(shop, metrix):
    done = metrix(
        "explain", "../shop/Cart.java", "..", "--format", "json", cwd=shop.path / "web/src/legacy"
    )
    assert json.loads(done.stdout)["class"]["path"] == CART
    assert "--include-tests" in metrix("explain", "CartTest", shop.path).stderr


def test_the_name_of_the_output_chooses_its_form(shop, metrix, tmp_path):
    metrix("scan", shop.path, "-o", tmp_path / "risk.json")
    assert len(json.loads((tmp_path / "risk.json").read_text())["classes"]) == 2
    piped = metrix("scan", "--format", "json", "-o", "-", cwd=shop.path)
    assert len(json.loads(piped.stdout)["classes"]) == 2


def test_a_source_file_is_never_the_output(shop, metrix):
    assert metrix("scan", "-o", CART, cwd=shop.path).returncode == 2
    assert (shop.path / CART).read_text() == "class Cart {}"


def test_check_says_when_the_base_has_every_commit(shop, metrix):
    done = metrix("check", shop.path, "--base", "main")
    assert done.returncode == 0 and "without --base" in done.stderr
