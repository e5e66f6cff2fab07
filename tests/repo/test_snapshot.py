import threading

import pytest

from metrix.errors import MetrixError
from metrix.repo.project import open_project
from metrix.repo.scope import Role
from metrix.repo.snapshot import staged_snapshot, take_snapshot


def paths(snapshot):
    return [file.path for file in snapshot.files]


def test_the_working_tree_the_index_and_a_revision_differ(repo):
    repo.commit("Add", {"Kept.java": "a", "Gone.java": "b", ".gitignore": "scratch/\n"})
    repo.write({"Staged.java": "c"})
    repo.git("add", "Staged.java")
    repo.write({"Gone.java": None, "New.java": "d", "scratch/Try.java": "e"})
    project = open_project(repo.path)
    assert paths(take_snapshot(project)) == ["Kept.java", "New.java", "Staged.java"]
    assert paths(staged_snapshot(project)) == ["Gone.java", "Kept.java", "Staged.java"]
    assert paths(take_snapshot(project, "HEAD")) == ["Gone.java", "Kept.java"]
    assert dict(take_snapshot(project).files)["New.java"] == repo.git("hash-object", "New.java")
    assert paths(take_snapshot(open_project(repo.path / "scratch"))) == ["Try.java"]


def test_a_subfolder_keeps_paths_from_the_root_and_counts_what_is_left_out(repo):
    names = ["a/A.java", "a/ATest.java", "a/B.kt", "a/target/G.java", "ab/C.java", "ab/D.scala"]
    repo.commit("Add", dict.fromkeys(names, "x"))
    snapshot = take_snapshot(open_project(repo.path / "a"))
    assert paths(snapshot) == ["a/A.java"]
    assert snapshot.left_out == {Role.TEST: 1, Role.BUILD: 1}
    assert snapshot.other_languages == {"Kotlin": 1}


def test_a_plain_folder_honours_gitignore_and_passes_over_links(tmp_path):
    for name in ("a/A.java", "a/Old.java", "b/Old.java", "tmp/T.java"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / ".gitignore").write_bytes(b"\xef\xbb\xbftmp/\r\n")
    (tmp_path / "a/.gitignore").write_text("/Old.java\n")
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "Link.java").symlink_to(tmp_path / "a/A.java")
    assert paths(take_snapshot(open_project(tmp_path))) == ["a/A.java", "b/Old.java"]


def test_a_bare_repository_reads_its_committed_settings(repo, tmp_path):
    repo.commit("Add", {"A.java": "a", "B.java": "b", "metrix.toml": 'exclude = ["B.java"]'})
    repo.git("clone", "-q", "--bare", ".", str(tmp_path / "shop.git"))
    project = open_project(tmp_path / "shop.git")
    assert (project.name, paths(take_snapshot(project))) == ("shop", ["A.java"])


def test_the_variables_of_another_repositorys_hook_are_ignored(repo, tmp_path, monkeypatch):
    repo.commit("Add", {"A.java": "a"})
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "elsewhere"))
    monkeypatch.setenv("GIT_INDEX_FILE", str(tmp_path / "elsewhere/index"))
    assert paths(staged_snapshot(open_project(repo.path))) == ["A.java"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_flags_win_over_settings_however_they_are_saved(tmp_path, encoding):
    text = '# Réglages\r\ninclude_tests = true\r\nexclude = ["Δelta/"]\r\njobs = 3\r\n'
    (tmp_path / "metrix.toml").write_bytes(text.encode(encoding))
    settings = open_project(tmp_path, include_tests=False, exclude=["b/"]).settings
    assert (settings.include_tests, settings.exclude, settings.jobs) == (False, ("Δelta/", "b/"), 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("exlude = []", "exlude"),
        ("[fixes]\npatern = 'x'", "patern"),
        ("jobs = 'many'", "jobs"),
        ("jobs = 0", "jobs"),
        ("jobs = ", "line 1|end of document"),
        ("version = 2", "version 2"),
    ],
)
def test_bad_settings_are_named(tmp_path, text, cause):
    (tmp_path / "metrix.toml").write_text(text)
    with pytest.raises(MetrixError, match=cause):
        open_project(tmp_path)


def test_ctrl_c_as_git_starts_leaves_no_error_in_the_thread_that_feeds_it(repo, monkeypatch):
    git, feeders = open_project(repo.path).git, []

    def interrupted(thread):
        feeders.append(thread)
        raise KeyboardInterrupt

    monkeypatch.setattr(threading.Thread, "start", interrupted)
    with pytest.raises(KeyboardInterrupt):
        git.run("cat-file", "--batch", lines=["HEAD"])
    (feeder,) = feeders
    feeder.run()  # raises nothing, though its pipe is closed by now
