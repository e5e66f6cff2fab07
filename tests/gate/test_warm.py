"""A warm check does little, and says what a cold one does."""

import os
import sqlite3
import sys
import threading
from contextlib import closing

import pytest

from metrix import api
from metrix.history import ledger
from metrix.metrics import measurement, saved, update
from metrix.runtime.cache import Cache, default_folder
from tests.gate.sources import CART, java


@pytest.fixture
def warm(repo, monkeypatch):
    """Large enough for patches and a settled ledger, and with an edit staged."""
    monkeypatch.setattr(ledger, "_MOST_RECENT", 10)
    monkeypatch.setattr(saved, "_MOST_IN_PATCH", 0.2)
    repo.commit("Add parts", {f"src/Part{n}.java": java(f"Part{n}", run=n) for n in range(12)})
    repo.commit("Add a cart", {CART: java("Cart", total=2)})
    api.scan(repo.path)
    stage(repo, {CART: java("Cart", total=3)})
    return repo


def stage(repo, files):
    for name, text in files.items():
        (repo.path / name).write_text(text)
    repo.git("add", "-A")


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_change_of_a_series_gets_the_risks_of_a_cold_scan(warm, jobs):
    for number in range(4):
        before, after = (api.scan(warm.path, rev=rev, cache=False) for rev in ("HEAD", None))
        (touched,) = api.check(warm.path, staged=True, jobs=jobs).classes
        assert [touched.before.risk, touched.after.risk] == [
            scan.set_index("name").risk[touched.name] for scan in (before, after)
        ]
        warm.commit("Fix a wrong result", {})
        stage(warm, {f"src/Part{number}.java": java(f"Part{number}", run=20)})


@pytest.mark.parametrize("lost", ["whole", "patch", "settled"])
def test_one_half_of_a_cached_pair_is_lost(warm, lost):
    expected = api.check(warm.path, staged=True)
    with closing(sqlite3.connect(Cache(default_folder()).file)) as database, database:
        assert database.execute("DELETE FROM entries WHERE key LIKE ?", [f"% {lost}"]).rowcount
    assert api.check(warm.path, staged=True) == expected


def test_only_the_rows_of_changed_files_are_unpacked(warm, monkeypatch):
    unpacked, unpack = set(), measurement.Classes._row
    monkeypatch.setattr(
        measurement.Classes,
        "_row",
        lambda self, at: unpacked.add(self.paths[at]) or unpack(self, at),
    )
    api.check(warm.path, staged=True)
    assert unpacked == {CART}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
@pytest.mark.parametrize("dies", [False, True])
def test_another_process_links_the_change_unless_it_dies(warm, monkeypatch, dies):
    expected = api.check(warm.path, staged=True, cache=False)
    parent, link, linked_here = os.getpid(), update.updated_results, []

    def watched(*arguments, **named):
        if dies and os.getpid() != parent:
            os._exit(1)
        linked_here.append(True)
        return link(*arguments, **named)

    monkeypatch.setattr(update, "updated_results", watched)
    monkeypatch.setattr(threading, "active_count", lambda: 1)  # other tests leave idle ones behind
    assert api.check(warm.path, staged=True, jobs=2) == expected
    assert bool(linked_here) == dies
