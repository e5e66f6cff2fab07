"""The forked copy is made only where that is safe, and never outlives its use."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading

import psutil
import pytest

from metrix.runtime.meanwhile import can_fork, meanwhile

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

OPENING = """
import operator, threading
from metrix.runtime.meanwhile import meanwhile
from metrix.runtime.workers import Runtime
"""
WITH_WORKERS = """
print("once")
with meanwhile(lambda: list(Runtime(2).map(operator.add, [], [[1], [2]], task=""))):
    pass
"""
ENDLESS = """
with meanwhile(threading.Event().wait):
    print("started", flush=True)
"""


def start(script):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    command = [sys.executable, "-c", OPENING + script]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)


def test_the_block_ends_with_the_task_and_hears_nothing_of_its_error(tmp_path, capfd):
    def task():
        (tmp_path / "done").touch()
        raise ValueError

    with meanwhile(task):
        pass
    assert (tmp_path / "done").exists() and capfd.readouterr() == ("", "")


def test_an_error_in_the_block_does_not_wait_for_the_task():
    before = psutil.Process().children()
    with pytest.raises(ValueError), meanwhile(threading.Event().wait):
        raise ValueError
    assert psutil.Process().children() == before


@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_the_copy_ends_with_its_parent(stop):
    with start(ENDLESS) as program:
        assert program.stdout.readline() == "started\n"
        program.send_signal(signal.Signals[stop])
        assert program.communicate(timeout=60)[0] == ""  # the copy holds the pipe while it lives


def test_what_the_program_has_printed_is_written_once():
    with start(WITH_WORKERS) as program:
        assert program.communicate()[0] == "once\n"


@pytest.mark.parametrize(
    ("threads", "start_method", "expected"),
    [(1, None, True), (1, "fork", True), (1, "spawn", False), (2, None, False)],
)
def test_when_a_program_may_be_forked(monkeypatch, threads, start_method, expected):
    monkeypatch.setattr(threading, "active_count", lambda: threads)
    monkeypatch.setattr(multiprocessing, "get_start_method", lambda allow_none: start_method)
    assert can_fork() == expected
