"""Real commits, through a plain git hook and through the pre-commit framework."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import ROOT, Repo
from tests.gate.sources import CART, attempt, java, stage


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
    _pre_commit(shop.path, "install", "--install-hooks")
    assert_gates_commits(shop.path)


def test_pre_commit_can_run_the_metrix_on_the_path(shop, metrix, tmp_path, monkeypatch):
    scripts = Path(sys.executable).parent
    if not shutil.which("metrix", path=scripts):
        pytest.skip("the metrix command is not installed beside this Python")
    assert metrix("init", shop.path, "--pre-commit", "--source", "/opt/metrix").returncode == 0
    shop.commit("Set up pre-commit")
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "environments"))
    monkeypatch.setenv("PATH", str(scripts), prepend=os.pathsep)
    _pre_commit(shop.path, "install")
    assert_gates_commits(shop.path)


def _pre_commit(folder, *args):
    done = subprocess.run(
        [sys.executable, "-m", "pre_commit", *args], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
