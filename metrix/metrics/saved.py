"""Keep the results of a project's files in the cache, for the next run to start from."""

import os

from msgspec import Struct, msgpack

from metrix.metrics.packed import FileResult
from metrix.runtime.cache import Cache

Results = dict[str, FileResult]
"""By path."""

_MOST_IN_PATCH = 0.05  # of the files


class _Entry(Struct):
    """The results of all files; or a patch to those, which is far quicker to write."""

    edition: bytes = b""
    """A random mark, which ties a patch to the whole that it was made for."""
    results: Results = {}
    gone: list[str] = []


class SavedResults:
    """Without a cache, `results` stays empty."""

    def __init__(self, cache: Cache, kind: str, key: str) -> None:
        self._cache, self._kind, self._key = cache, kind, key
        self._whole = _Entry()
        self.results: Results = {}
        self.reload()

    def reload(self) -> None:
        """Take in what another process has saved."""
        patch = self._load("patch")
        if not patch.edition or patch.edition != self._whole.edition:
            self._whole = self._load("whole")
        self.results = self._whole.results
        if patch.edition == self._whole.edition:
            self.results = self.results | patch.results
            for path in patch.gone:
                del self.results[path]

    def replace(self, results: Results) -> None:
        """Save these in place of the earlier ones."""
        if results is self.results or not self._cache.enabled:
            return
        self.results, whole = results, self._whole.results
        changed = {path: each for path, each in results.items() if each != whole.get(path)}
        if len(changed) > _MOST_IN_PATCH * len(whole):
            self._whole = _Entry(os.urandom(16), results)
            self._store("whole", self._whole)
            changed, whole = {}, results
        self._store("patch", _Entry(self._whole.edition, changed, [*whole.keys() - results]))

    def _load(self, part: str) -> _Entry:
        stored = self._cache.get(self._kind, f"{self._key} {part}")
        return msgpack.decode(stored, type=_Entry) if stored else _Entry()

    def _store(self, part: str, entry: _Entry) -> None:
        self._cache.put(self._kind, f"{self._key} {part}", msgpack.encode(entry))
