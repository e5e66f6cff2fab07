"""Whatever interrupts a run: no hang, traceback or stray process, and the next run is right."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.conftest import Repo, run_metrix

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
SCAN = ["scan", "--format", "json", "--jobs", "2"]


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """A repository that is worth starting workers for, and its scan from cold."""
    repo = Repo(tmp_path_factory.mktemp("large"))
    repo.git("config", "commit.gpgSign", "false")
    methods = "".join(f"int m{n}(int a) {{ return a > {n} ? m0(a) : 0; }}\n" for n in range(25))
    repo.commit("Add", {f"p/C{n}.java": f"class C{n} {{\n{methods}}}\n" for n in range(700)})
    return repo.path, run_metrix(*SCAN, repo.path, "--no-cache").stdout


def start(*args):
    return subprocess.Popen(
        [sys.executable, "-m", "metrix", *map(str, args)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )


def living(session):
    """Return the command line of each process in a session, by its id."""
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            state, _, _, its_session, *_ = (folder / "stat").read_text().rpartition(")")[2].split()
            if int(its_session) == session and state != "Z":
                found[int(folder.name)] = (folder / "cmdline").read_text()
        except OSError:
            continue
    return found


def first_worker(process):
    while process.poll() is None:
        for pid, command in living(process.pid).items():
            if pid != process.pid and "metrix" in command and has_two_threads(pid):
                return pid
    pytest.fail("no worker was started")


def has_two_threads(pid):
    try:
        return len(os.listdir(f"/proc/{pid}/task")) > 1  # noqa: PTH208
    except OSError:
        return False


def assert_all_gone(process):
    deadline = time.monotonic() + 30
    while living(process.pid) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not living(process.pid)


@pytest.mark.parametrize("blow", ["ctrl-c", "worker killed", "parent killed"])
def test_an_interrupted_run_leaves_nothing_behind(metrix, large, tmp_path, blow):
    path, cold = large
    output = tmp_path / "scan.json"
    output.write_text("earlier")
    process = start(*SCAN, path, "-o", output)
    worker = first_worker(process)
    if blow == "ctrl-c":
        os.killpg(process.pid, signal.SIGINT)
    else:
        os.kill(worker if blow == "worker killed" else process.pid, signal.SIGKILL)
    _, errors = process.communicate(timeout=120)
    assert process.returncode == {"ctrl-c": 130, "worker killed": 2, "parent killed": -9}[blow]
    assert "Traceback" not in errors
    assert ("worker process was killed" in errors) == (blow == "worker killed")
    assert_all_gone(process)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]
    assert metrix(*SCAN, path).stdout == cold


def test_two_runs_at_once_and_then_a_damaged_cache(metrix, large):
    path, cold = large
    runs = [start(*SCAN, path) for _ in range(2)]
    assert [run.communicate(timeout=120)[0] == cold for run in runs] == [True, True]
    (file,) = Path(os.environ["METRIX_CACHE_DIR"]).iterdir()
    content = bytearray(file.read_bytes())
    content[5000::3001] = bytes(len(content[5000::3001]))
    file.write_bytes(content)
    assert metrix(*SCAN, path).stdout == cold
    assert "0.0 MiB" in metrix("cache", "--clear").stdout


@pytest.mark.parametrize("form", ["json", "table"])
def test_a_closed_pipe_is_no_error_to_report(large, form):
    process = start("scan", large[0] / "p/C1.java", "--format", form)
    process.stdout.close()
    errors = process.stderr.read()
    assert process.wait(timeout=120) == 141  # as if ended by SIGPIPE; 1 would mean a failed gate
    assert "Traceback" not in errors and "Broken" not in errors


def test_a_full_disk_costs_the_cache_and_spoils_no_output(large, tmp_path):
    import resource

    def run(*args):
        return subprocess.run(
            [sys.executable, "-m", "metrix", *SCAN, large[0], *args],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)),
            capture_output=True,
            text=True,
        )

    assert run().stdout == large[1]
    done = run("-o", tmp_path / "scan.json")
    assert done.returncode == 2 and "cannot write" in done.stderr
    assert not list(tmp_path.iterdir())


def test_workers_that_are_spawned_give_the_same_result(large, tmp_path):
    script = tmp_path / "spawned.py"
    script.write_text(
        "import multiprocessing\nfrom metrix.cli.main import main\n"
        "if __name__ == '__main__':\n    multiprocessing.set_start_method('spawn')\n    main()\n"
    )
    done = subprocess.run([sys.executable, script, *SCAN, large[0]], capture_output=True, text=True)
    assert done.stdout == large[1]
