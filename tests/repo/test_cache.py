import random
import subprocess
import sys

import pytest

from metrix.runtime.cache import Cache


def test_values_are_kept_apart_by_kind(tmp_path):
    cache = Cache(tmp_path)
    cache.put_many("a", {str(n): b"%d" % n for n in range(1200)})
    cache.put("b", "7", b"other")
    assert len(cache.get_many("a", map(str, range(2000)))) == 1200
    assert (cache.get("a", "7"), cache.get("b", "7")) == (b"7", b"other")


@pytest.mark.parametrize("seed", range(30))
def test_damage_loses_entries_but_never_alters_one(tmp_path, seed):
    cache, chance = Cache(tmp_path), random.Random(seed)
    values = {str(n): chance.randbytes(300) for n in range(100)}
    cache.put_many("kind", values)
    content = bytearray(cache.file.read_bytes())
    for _ in range(1 + seed * 10):
        content[chance.randrange(len(content))] = chance.randrange(256)
    cache.file.write_bytes(content[: len(content) // 2] if seed % 5 == 0 else content)
    assert cache.get_many("kind", values).items() <= values.items()
    cache.put_many("kind", values)
    assert cache.get_many("kind", values).items() <= values.items()


def test_a_ruined_cache_heals(tmp_path):
    cache = Cache(tmp_path)
    cache.file.write_bytes(b"not a database" * 500)
    assert cache.get("kind", "key") is None
    cache.put("kind", "key", b"value")
    assert cache.get("kind", "key") == b"value"


def test_a_cache_that_cannot_be_written_is_passed_over(tmp_path):
    (tmp_path / "file").touch()
    cache = Cache(tmp_path / "file" / "below")
    cache.put("kind", "key", b"value")
    assert cache.get("kind", "key") is None


def test_the_oldest_entries_go_when_it_is_full(tmp_path):
    cache = Cache(tmp_path, size_limit=200_000)
    for number in range(50):
        cache.put("kind", str(number), bytes(20_000))
    assert cache.size() <= 200_000
    assert cache.get("kind", "0") is None
    assert cache.get("kind", "49") == bytes(20_000)


KILLED_WRITER = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.execute("REPLACE INTO entries VALUES ('large', 0, zeroblob(10000000))")
os._exit(1)
"""


def test_a_process_that_is_killed_as_it_writes_costs_no_earlier_entry(tmp_path):
    cache = Cache(tmp_path)
    cache.put("kind", "key", b"value")
    subprocess.run([sys.executable, "-c", KILLED_WRITER, cache.file], check=False)
    assert (tmp_path / "cache.sqlite-journal").exists()
    assert cache.get("kind", "key") == b"value"
