"""A move in two steps: a class is copied, and its original is deleted later."""

import pytest

from tests.history.test_class_history import commits, features, java, method_commits
from tests.history.test_lineage import fixes_since, worked_on


def class_in(package, one=2, members=""):
    source = f"package {package};\n" + java("A", one=one, two=2, members=members)
    return {f"{package}/A.java": source}


@pytest.fixture
def start(repo):
    """The third commit of a.A, after which it is copied to b.A."""
    last = [repo.commit("Work", class_in("a", value)) for value in range(3)][-1]
    repo.commit("Copy", class_in("b"))
    return last


def test_a_move_in_two_steps_keeps_the_history(repo):
    for value in range(3):
        start = repo.commit("Work", {"a/A.java": "package a;\n" + java("A", one=value, two=2)})
    copying = repo.commit("fix: copy", {"b/A.java": "package b;\n" + java("A", one=2, two=2)})
    assert commits(repo) == {"a.A": 3, "b.A": 1}
    repo.commit("Delete the original", {"a/A.java": None})
    fix = repo.commit("fix: crash", {"b/A.java": "package b;\n" + java("A", one=9, two=2)})
    assert commits(repo) == {"b.A": 4}
    assert method_commits(repo) == {"one()": 4, "two()": 1}
    assert fixes_since(repo, start, fix) == {"a/A.java": 1}
    assert fixes_since(repo, start, copying) == {"a/A.java": 0}
    assert fixes_since(repo, copying, fix) == {"a/A.java": 0, "b/A.java": 1}


def test_deleting_a_copy_or_an_unlike_namesake_passes_no_history(repo):
    repo.commit("Add", {"a/A.java": "package a;\n" + java("A", one=1, two=2)})
    worked_on(repo, "a/B.java", "B")
    for value in range(3):
        repo.commit("Copy", {"b/A.java": "package b;\n" + java("A", one=1 - value % 2, two=2)})
    repo.commit("Add", {"b/B.java": "package b;\n" + java("B", three=3, four=4)})
    repo.commit("Delete", {"b/A.java": None, "a/B.java": None})
    assert commits(repo) == {"a.A": 1, "b.B": 1}


def test_an_uncommitted_deletion_completes_the_move(repo, start, tmp_path):
    assert features(repo, cache=tmp_path / "cache")["b.A"]["commits"] == 1
    (repo.path / "a/A.java").unlink()
    assert features(repo, cache=tmp_path / "cache")["b.A"]["commits"] == 3


def test_an_original_outside_a_sparse_checkout_is_not_deleted(repo, start):
    repo.git("sparse-checkout", "set", "b")
    assert commits(repo) == {"b.A": 1}


@pytest.mark.parametrize("committed", [True, False])
def test_an_original_that_is_restored_takes_its_history_back(repo, start, committed):
    repo.commit("Delete", {"a/A.java": None})
    repo.git("revert", "--no-commit", "HEAD")
    if committed:
        repo.commit("Restore")
        fix = repo.commit("fix: crash", class_in("b", 9))
        assert fixes_since(repo, start, fix) == {"a/A.java": 0}
    assert commits(repo)["b.A"] == 1 + committed
    assert method_commits(repo)["one()"] == 1 + committed  # that of b.A, which comes last


def test_deleting_the_original_fixes_nothing(repo, start):
    deletion = repo.commit("fix: drop the duplicate", {"a/A.java": None})
    assert fixes_since(repo, start, deletion) == {"a/A.java": 0}


def test_a_copy_that_is_made_after_the_move_starts_afresh(repo, start):
    repo.commit("Delete", {"a/A.java": None})
    repo.commit("Copy again", class_in("c"))
    fix = repo.commit("fix: crash", class_in("c", 9))
    assert commits(repo) == {"b.A": 3, "c.A": 2}
    assert fixes_since(repo, start, fix) == {"a/A.java": 0}


@pytest.mark.parametrize(("deleted", "kept"), ["bc", "cb"])
def test_of_two_copies_the_one_that_is_left_continues_the_original(repo, start, deleted, kept):
    repo.commit("Copy again", class_in("c"))
    repo.commit("Delete a copy", {f"{deleted}/A.java": None})
    repo.commit("Delete the original", {"a/A.java": None})
    assert commits(repo) == {f"{kept}.A": 3}


def test_a_small_member_type_goes_with_its_outer_class(repo):
    for value in range(3):
        repo.commit("Work", class_in("a", members=f"enum Kind {{ K{value} }}\n"))
    repo.commit("Copy", class_in("b", members="enum Kind { K2 }\n"))
    repo.commit("Delete", {"a/A.java": None})
    assert commits(repo) == {"b.A": 1, "b.A.Kind": 3}


def test_an_uncommitted_copy_at_a_path_from_before_a_move_starts_afresh(repo):
    repo.commit("Add", class_in("a"))
    repo.commit("Move", {"a/A.java": None} | class_in("b"))
    repo.git("checkout", "HEAD~", "--", "a")
    assert commits(repo) == {"a.A": 0, "b.A": 1}
