"""A disposable key-value store. Whatever goes wrong with it only costs time."""

import hashlib
import os
import sqlite3
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

from metrix.runtime.sources import code_of

SIZE_LIMIT = 2 << 30
_KEYS_PER_QUERY = 500
_LARGE_VALUE = 1 << 18
_SCHEMA = """
    PRAGMA page_size = 16384;
    PRAGMA auto_vacuum = INCREMENTAL;
    PRAGMA secure_delete = OFF;
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS entries (
        key TEXT PRIMARY KEY, checksum INTEGER, value BLOB
    );
"""


def default_folder() -> Path:
    """Return where the cache lives."""
    if chosen := os.environ.get("METRIX_CACHE_DIR"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("metrix")


def digest(*parts: str | bytes) -> str:
    """Return a short key that stands for `parts`."""
    state = hashlib.sha256()
    for part in parts:
        state.update(part if isinstance(part, bytes) else part.encode(errors="surrogateescape"))
        state.update(b"\0")
    return state.hexdigest()[:32]


@cache
def kind_of(module: str) -> str:
    """Return the kind under which a module, given by its `__name__`, stores its entries.

    It holds a digest of all the code that the module can run, so changed code never reads what
    older code stored.
    """
    return f"{module} {digest(*code_of(module))[:10]}"


class Cache:
    """Bytes stored by kind and key, or nothing at all when `folder` is None.

    It holds no open file between calls, so it can be sent to a worker.
    """

    def __init__(self, folder: Path | None, size_limit: int = SIZE_LIMIT) -> None:
        self.file = folder / "cache.sqlite" if folder else None
        self.size_limit = size_limit

    @property
    def enabled(self) -> bool:
        """Whether storing is worth preparing for."""
        return self.file is not None

    def get(self, kind: str, key: str) -> bytes | None:
        """Return one stored value."""
        return self.get_many(kind, [key]).get(key)

    def put(self, kind: str, key: str, value: bytes) -> None:
        """Store one value, in place of any earlier one."""
        self.put_many(kind, {key: value})

    def get_or_compute(
        self,
        kind: str,
        keys: Iterable[str],
        compute: Callable[[list[str]], Iterable[Mapping[str, bytes]]],
    ) -> dict[str, bytes]:
        """Return the values of `keys`. `compute` is given the missing keys, and yields batches.

        Each batch is stored as it comes, so an interrupted run keeps what it has done.
        """
        return dict(self.stream(kind, keys, compute))

    def stream(
        self,
        kind: str,
        keys: Iterable[str],
        compute: Callable[[list[str]], Iterable[Mapping[str, bytes]]],
    ) -> Iterator[tuple[str, bytes]]:
        """Yield what `get_or_compute` returns, in order, and each value as soon as it is there."""
        wanted = deque(dict.fromkeys(keys))
        found = self.get_many(kind, wanted)
        missing = [key for key in wanted if key not in found]
        for batch in compute(missing) if missing else ():
            self.put_many(kind, batch)
            found.update(batch)
            while wanted and wanted[0] in found:
                yield wanted[0], found.pop(wanted.popleft())
        yield from ((key, found.pop(key)) for key in wanted if key in found)

    def get_many(self, kind: str, keys: Iterable[str]) -> dict[str, bytes]:
        """Return the stored, undamaged values among `keys`."""
        found: dict[str, bytes] = {}
        if self.file is None:
            return found
        wanted = [f"{kind} {key}" for key in keys]
        # Not "ro": a reader must be able to undo what a killed process had half written.
        with self._forgiving(), closing(_connect(self.file, "rw")) as database:
            for start in range(0, len(wanted), _KEYS_PER_QUERY):
                batch = wanted[start : start + _KEYS_PER_QUERY]
                marks = ",".join("?" * len(batch))
                small = f"CASE WHEN length(value) < {_LARGE_VALUE} THEN value END"
                query = f"SELECT rowid, key, checksum, {small} FROM entries WHERE key IN ({marks})"
                for row, key, checksum, value in database.execute(query, batch):
                    if value is None:  # a query would copy it twice
                        with database.blobopen("entries", "value", row, readonly=True) as blob:
                            value = blob.read()
                    if isinstance(value, bytes) and _checksum(str(key), value) == checksum:
                        found[key[len(kind) + 1 :]] = value
        return found

    def put_many(self, kind: str, values: Mapping[str, bytes]) -> None:
        """Store `values`, and drop the oldest entries when the cache is over its limit."""
        if self.file is None or not values:
            return
        named = ((f"{kind} {key}", value) for key, value in values.items())
        rows = ((key, _checksum(key, value), value) for key, value in named)
        with self._forgiving():
            self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(_connect(self.file, "rwc")) as database:
                database.executescript(_SCHEMA)
                with database:
                    database.executemany("REPLACE INTO entries VALUES (?, ?, ?)", rows)
                self._trim(database)

    def size(self) -> int:
        """Return the bytes that the cache takes on disk."""
        return self.file.stat().st_size if self.file and self.file.exists() else 0

    def clear(self) -> None:
        """Delete everything."""
        if self.file:
            self.file.unlink(missing_ok=True)
            self.file.with_name(f"{self.file.name}-journal").unlink(missing_ok=True)

    def _trim(self, database: sqlite3.Connection) -> None:
        deleted = 1
        while deleted and self.size() > self.size_limit:
            with database:
                deleted = database.execute(
                    "DELETE FROM entries WHERE rowid IN (SELECT rowid FROM entries"
                    " ORDER BY rowid LIMIT (SELECT count(*) / 4 + 1 FROM entries))"
                ).rowcount
            database.executescript("PRAGMA incremental_vacuum")

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError):
            pass  # absent, read-only, busy or out of space
        except (sqlite3.DatabaseError, UnicodeError):
            with suppress(OSError):
                self.clear()  # damaged


def _connect(file: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.absolute().as_uri()}?mode={mode}", uri=True, timeout=10)


def _checksum(key: str, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(key.encode()))
