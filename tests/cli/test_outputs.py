"""No output destroys an input, another output, or what a stream already holds."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from metrix.errors import MetrixError
from metrix.scoring.model import bundled_file
from metrix.usecases.options import Options
from metrix.usecases.outputs import check_outputs, protect_files
from tests.gate.sources import CART, java

pytestmark = pytest.mark.skipif(os.name != "posix", reason="links and descriptors")
EXPORT = "Issue key,Issue Type\nSHOP-1,Bug\n"
SETTINGS = 'model = "model.json"\nissues = ["jira.csv"]\n'
PLAIN_INPUTS = (
    ".mailmap",
    ".git-blame-ignore-revs",
    "src/.gitignore",
    ".github/CODEOWNERS",
    "lombok.config",
)
INPUTS = (*PLAIN_INPUTS, CART, "metrix.toml", "jira.csv", "model.json", ".git/config", ".git/index")
VERDICT = "No production Java changes.\n"


@pytest.fixture
def shop(repo, monkeypatch):
    shutil.copy(bundled_file(), repo.path / "model.json")
    files = {CART: java("Cart", total=2), "jira.csv": EXPORT, "metrix.toml": SETTINGS}
    repo.commit("Begin", files | dict.fromkeys(PLAIN_INPUTS, "# nothing\n"))
    monkeypatch.chdir(repo.path)
    return repo


def prepare(*outputs, path=".", **options):
    """Do what a command does before its work."""
    files = list(map(Path, outputs))
    check_outputs(files)
    Options(outputs=files).open(Path(path), **options)


def shell(line):
    command = line.replace("metrix ", f"{shlex.quote(sys.executable)} -m metrix ")
    command = f"unset PYTHONUNBUFFERED; {command}"
    return subprocess.run(["sh", "-c", command], capture_output=True, text=True, timeout=300)


@pytest.mark.parametrize("name", INPUTS)
def test_an_input_is_refused_under_every_spelling(shop, tmp_path, name):
    file = shop.path / name
    (tmp_path / "soft").symlink_to(file)
    (tmp_path / "hard").hardlink_to(file)
    (tmp_path / "folder").symlink_to(shop.path)
    with file.open("ab") as opened:
        spellings = [name, file, f"src/../{name}", "../soft", "../hard", f"../folder/{name}"]
        for spelling in [*spellings, f"/dev/fd/{opened.fileno()}"]:
            with pytest.raises(MetrixError, match="will not write to"):
                prepare(spelling)


def test_the_target_of_linked_settings_is_refused(shop, tmp_path):
    Path("metrix.toml").rename(tmp_path / "team.txt")
    Path("metrix.toml").symlink_to(tmp_path / "team.txt")
    with pytest.raises(MetrixError, match=r"reads it, as .*metrix\.toml"):
        prepare("../team.txt")


def test_a_linked_working_tree_protects_the_main_git_folder(shop, tmp_path):
    shop.git("worktree", "add", "-q", "../second")
    (tmp_path / "hard").hardlink_to(".git/HEAD")
    for output in (".git/config", ".git/shallow", "../second/.git", "../hard"):
        with pytest.raises(MetrixError, match="will not write to"):
            prepare(output, path="../second")


def test_a_bare_repository_takes_a_result_but_keeps_its_own_files(shop):
    shop.git("clone", "-q", "--bare", ".", "../shop.git")
    prepare("../shop.git/risk.html", path="../shop.git")
    for name in ("HEAD", "packed-refs", "refs/heads/risk.html"):
        with pytest.raises(MetrixError, match="in the git folder"):
            prepare(f"../shop.git/{name}", path="../shop.git")


def test_training_may_replace_the_model_that_the_settings_name(shop):
    prepare("model.json", reads_model=False)
    with pytest.raises(MetrixError, match="this command reads it"):
        prepare("jira.csv", reads_model=False)


def test_a_folder_of_tables_protects_its_tables_alone(tmp_path):
    for name in ("ant.CSV", "study.html"):
        (tmp_path / name).write_text("earlier")
    protect_files([tmp_path / "study.html"], [tmp_path])
    with pytest.raises(MetrixError, match="this command reads it"):
        protect_files([tmp_path / "ant.CSV"], [tmp_path])


@pytest.mark.parametrize("command", ["scan", "report", "explain Cart", "explain WMC", "check"])
def test_a_command_refuses_with_one_line_and_loses_nothing(shop, tmp_path, command):
    (tmp_path / "other.csv").write_text(EXPORT)
    option = "--staged --summary" if command == "check" else "--format json -o"
    done = shell(f"metrix {command} --issues ../other.csv {option} ../other.csv")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == (
        "metrix: will not write to ../other.csv: this command reads it; choose another file\n"
    )
    assert (tmp_path / "other.csv").read_text() == EXPORT


def test_two_outputs_cannot_share_a_file(shop):
    Path("link").symlink_to("new.md")
    for second in ("new.md", "./src/../new.md", "link"):
        with pytest.raises(MetrixError, match="other output"):
            prepare("new.md", second)


def test_the_cache_is_refused():
    cache = Path(os.environ["METRIX_CACHE_DIR"], "cache.sqlite")
    cache.touch()
    with pytest.raises(MetrixError, match="this command reads it"):
        check_outputs([cache])


def test_a_loop_of_links_is_named(shop):
    Path("loop").symlink_to("loop")
    with pytest.raises(MetrixError, match="form a loop"):
        prepare("loop")


@pytest.mark.parametrize(
    "ending",
    [
        "--summary /dev/stdout >> log",
        "--summary /dev/stderr 2>> log",
        "--summary /dev/fd/7 7>> log",
        "--summary log >> log",
        "--summary /dev/stdout -o /dev/stdout >> log",
    ],
)
def test_a_stream_keeps_what_it_holds(shop, ending):
    done = shell(f"echo earlier > log; metrix check --staged {ending}; echo later >> log")
    log = Path("log").read_text()
    assert log.startswith("earlier\n## metrix check\n") and log.endswith(f"{VERDICT}later\n")
    assert (log + done.stdout).count(VERDICT) == 2


def test_writers_to_one_redirection_do_not_overlap(shop):
    shell("{ echo earlier; metrix check --staged --summary /dev/stdout; echo later; } > log")
    log = Path("log").read_text()
    assert log.startswith("earlier\n## metrix check\n") and log.endswith(f"{VERDICT * 2}later\n")


def test_githubs_step_summary_is_added_to_and_another_file_is_replaced(shop, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(shop.path / "step"))
    shell("echo earlier | tee step > plain; metrix check --staged --summary step -o plain")
    assert Path("step").read_text().startswith("earlier\n## metrix check\n")
    assert Path("plain").read_text() == VERDICT


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("metrix scan >&-", "to standard output: it is closed"),
        ("metrix cache >&-", "to standard output: it is closed"),
        ("metrix scan -o /dev/stdout >&-", "/dev/stdout: Bad file descriptor"),
        ("metrix scan -o /dev/fd/9", "/dev/fd/9: Bad file descriptor"),
        ("metrix scan -o /dev/stdin < jira.csv", "/dev/stdin: Bad file descriptor"),
        ("metrix check --staged > /dev/full", "to standard output: No space left on device"),
        ("metrix explain wmc > /dev/full", "to standard output: No space left on device"),
    ],
)
@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_stream_that_takes_nothing_gets_one_line(shop, line, cause):
    done = shell(line)
    assert (done.returncode, done.stderr) == (2, f"metrix: cannot write {cause}\n")


def test_closed_streams_that_are_not_needed_do_no_harm(shop):
    assert shell("metrix scan -o scan.csv <&- >&- 2>&-").returncode == 0
    assert shell("metrix scan --format csv 2>&-").stdout == Path("scan.csv").read_text()
    assert "shop.Cart" in Path("scan.csv").read_text()
