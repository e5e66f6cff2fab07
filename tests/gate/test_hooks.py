"""Real commits, through a plain git hook and through the pre-commit framework."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from metrix.repo.amending import amends
from tests.conftest import ROOT, Repo
from tests.gate.sources import CART, PARSER, attempt, java, stage


def assert_gates_commits(folder):
    """`commit -a` and `commit PATH` hand the hook an index of their own."""
    (folder / CART).write_text(java("Cart", total=30))
    for how in (["-a"], [CART]):
        stopped = attempt(folder, "commit", "-m", "Tangle", *how)
        assert stopped.returncode == 1 and "complex-method" in stopped.stdout + stopped.stderr
    (folder / CART).write_text(java("Cart", total=3))
    passed = attempt(folder, "commit", "-am", "Small step")
    assert passed.returncode == 0 and "Passed: nothing" in passed.stdout + passed.stderr
    assert attempt(folder, "log", "--format=%s", "-2").stdout.startswith("Small step\n")


def test_a_plain_hook_gates_every_work_tree(shop, metrix, tmp_path):
    linked = tmp_path / "linked"
    shop.git("worktree", "add", "-q", str(linked))
    assert metrix("init", linked).returncode == 0
    assert_gates_commits(linked)
    assert_gates_commits(shop.path)
    stage(shop, {"README.md": "Hello"})
    assert attempt(shop.path, "commit", "-m", "No Java").returncode == 0


def test_an_amend_is_judged_with_the_commit_that_it_replaces(shop, metrix):
    shop.commit("Grow", {CART: java("Cart", total=24)})
    assert metrix("init", shop.path).returncode == 0
    stage(shop, {CART: java("Cart", total=35)})
    amended = attempt(shop.path, "commit", "--amend", "--no-edit")
    assert amended.returncode == 1 and "gains 33 branches" in amended.stderr
    assert attempt(shop.path, "commit", "-m", "--amend").returncode == 0


@pytest.mark.parametrize(
    ("command", "amending"),
    [
        ("git -C shop commit -a --amen", True),
        ("git commit -mText --amend", True),
        ("git commit -am --amend", False),
        ("git commit --message --amend", False),
        ("git commit --amend --no-amend", False),
        ("git commit --all -- --amend", False),
    ],
)
def test_an_amend_is_known_by_its_option(command, amending):
    assert amends(command.split()) is amending


def test_an_index_outside_the_git_folder_is_what_the_hook_judges(shop, metrix, monkeypatch):
    assert metrix("init", shop.path).returncode == 0
    monkeypatch.setenv("GIT_INDEX_FILE", str(shop.path.parent / "index"))
    stage(shop, {CART: java("Cart", total=30)})
    assert "complex-method" in attempt(shop.path, "commit", "-m", "Tangle").stderr
    monkeypatch.chdir(shop.path.parent)
    assert metrix("check", "--staged", shop.path).returncode == 1


def test_a_pre_merge_commit_hook_does_not_blame_the_merge_for_a_parents_debt(shop, metrix):
    shop.git("switch", "-qc", "topic")
    shop.commit("Tangle", {CART: java("Cart", total=30)})
    shop.git("switch", "-q", "main")
    assert metrix("init", shop.path).returncode == 0
    (shop.path / ".git/hooks/pre-commit").rename(shop.path / ".git/hooks/pre-merge-commit")
    merged = attempt(shop.path, "merge", "--no-ff", "--no-edit", "topic")
    assert merged.returncode == 0 and "No production Java changes" in merged.stderr


def test_a_server_can_judge_a_push_that_is_still_in_quarantine(shop, tmp_path):
    server = tmp_path / "server.git"
    shop.git("clone", "-q", "--bare", ".", str(server))
    hook = server / "hooks/pre-receive"
    check = f'"{sys.executable}" -m metrix check --base "$old" --rev "$new"'
    hook.write_text(f"#!/bin/sh\nread old new ref\n{check}\n")
    hook.chmod(0o755)
    shop.commit("Tangle", {CART: java("Cart", total=30)})
    refused = attempt(shop.path, "push", str(server), "main")
    assert refused.returncode == 1 and "complex-method" in refused.stderr


def test_the_hook_runs_no_code_from_the_repository(shop, metrix):
    assert metrix("init", shop.path).returncode == 0
    stage(shop, {"metrix.py": "raise SystemExit(3)"})
    assert attempt(shop.path, "commit", "-m", "Add a script").returncode == 0


def test_pre_commit_installs_the_hook_from_a_git_url(shop, metrix, tmp_path, monkeypatch):
    """pre-commit builds an environment of its own, so this needs a package index."""
    source = Repo(tmp_path / "source")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, source.path)
    for name in ("metrix", "models"):
        shutil.copytree(ROOT / name, source.path / name, ignore=shutil.ignore_patterns("*.pyc"))
    pinned = f"git+{source.path.as_uri()}@{source.commit('Release')}"
    assert metrix("init", shop.path, "--pre-commit", "--source", pinned).returncode == 0
    shop.commit("Set up pre-commit")
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "environments"))
    monkeypatch.setenv("PIP_NO_COMPILE", "0")  # pip reads this as --no-compile
    assert _pre_commit(shop.path, "install", "--install-hooks").returncode == 0
    assert_gates_commits(shop.path)
    shop.git("-c", "core.hooksPath=none", "commit", "--allow-empty", "-m", "Nothing")
    pushed = _pre_commit(shop.path, "run", "--hook-stage=pre-push", "-s", "HEAD~2", "-o", "HEAD")
    assert pushed.returncode == 0 and "Passed: nothing" in pushed.stdout


@pytest.fixture
def framework(shop, metrix, tmp_path, monkeypatch):
    """The shop, whose pre-commit entry runs the metrix on the PATH."""
    scripts = Path(sys.executable).parent
    if not shutil.which("metrix", path=scripts):
        pytest.skip("the metrix command is not installed beside this Python")
    assert metrix("init", shop.path, "--pre-commit", "--source", "/opt/metrix").returncode == 0
    shop.commit("Set up pre-commit")
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "environments"))
    monkeypatch.setenv("PATH", str(scripts), prepend=os.pathsep)
    return shop


def test_pre_commit_can_run_the_metrix_on_the_path(framework):
    _pre_commit(framework.path, "install")
    assert_gates_commits(framework.path)
    stage(framework, {CART: java("Cart", total=14)})
    assert attempt(framework.path, "commit", "-m", "Grow").returncode == 0
    stage(framework, {CART: java("Cart", total=26)})
    assert "gains 23" in attempt(framework.path, "commit", "--amend", "--no-edit").stderr


def test_pre_commit_judges_the_range_that_it_is_given(framework):
    framework.commit("Tangle", {CART: java("Cart", total=30)})
    framework.commit("Small step", {CART: java("Cart", total=31)})
    failed = _pre_commit(framework.path, "run", "--from-ref", "HEAD~2", "--to-ref", "HEAD~")
    assert failed.returncode == 1 and "gains 28 branches" in failed.stdout
    passed = _pre_commit(framework.path, "run", "--from-ref", "HEAD~", "--to-ref", "HEAD")
    assert passed.returncode == 0 and "Passed: nothing" in passed.stdout


def test_pre_commit_on_all_files_claims_no_pass_without_a_change(framework):
    stage(framework, {"README.md": "Hello"})
    nothing = _pre_commit(framework.path, "run", "--all-files")
    assert nothing.returncode == 1 and "Passed" not in nothing.stdout
    assert "nothing was judged" in nothing.stdout
    assert "nothing was judged" in _pre_commit(framework.path, "run", "--files", CART).stdout
    for no_java in ([], ["--files", "README.md"]):
        assert _pre_commit(framework.path, "run", *no_java).returncode == 0
    framework.write({CART: java("Cart", total=30)})
    edited = _pre_commit(framework.path, "run", "--all-files")
    assert edited.returncode == 1 and "gains 28 branches" in edited.stdout


def test_pre_commit_judges_what_is_pushed(framework, tmp_path):
    def push(*what):
        done = attempt(framework.path, "push", "origin", *what)
        return done.returncode, re.findall(r"(\w+\.\w+)\(int\) (?:is new|gains)", done.stdout)

    framework.git("init", "-q", "--bare", str(tmp_path / "server.git"))
    framework.git("remote", "add", "origin", str(tmp_path / "server.git"))
    _pre_commit(framework.path, "install", "--hook-type", "pre-push")
    assert push("main") == (1, ["Parser.parse"])  # to an empty remote, all is new
    framework.git("branch", "topic")
    framework.commit("Someone else's debt", {PARSER: java("Parser", parse=80)})
    assert push("--no-verify", "main", "topic") == (0, [])
    framework.git("switch", "-q", "topic")
    framework.commit("Tangle", {CART: java("Cart", total=30)})
    framework.merge("main", "Catch up")
    framework.git("switch", "-q", "main")
    assert push("topic") == (1, ["Cart.total"])
    framework.git("update-ref", "refs/remotes/origin/trunk", "origin/main")
    framework.git("update-ref", "-d", "refs/remotes/origin/main")
    framework.git("remote", "set-head", "origin", "trunk")
    assert push("topic") == (1, ["Cart.total"])
    framework.git("switch", "-qc", "only-new-files")
    framework.commit("Add tax", {"src/main/java/shop/Tax.java": java("Tax", rate=30)})
    framework.git("switch", "-q", "main")
    assert push("only-new-files") == (1, ["Tax.rate"])
    framework.git("switch", "-q", "--orphan", "pages")
    framework.commit("Publish", {"index.html": "Hello"})
    framework.git("switch", "-q", "main")
    assert push("+pages:topic") == (0, [])


def _pre_commit(folder, *args):
    command = [sys.executable, "-m", "pre_commit", *args]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)
