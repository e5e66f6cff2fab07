"""Measure a snapshot, doing again only what may differ from the project's last measurement."""

from msgspec import msgpack

from metrix.java.store import FactStore, facts_keys
from metrix.metrics.assembly import FileResult, assemble
from metrix.metrics.collector import collector_paused
from metrix.metrics.rows import Measurement
from metrix.repo.snapshot import Snapshot
from metrix.runtime.cache import digest, kind_of
from metrix.runtime.workers import Runtime

_RESULTS = msgpack.Decoder(dict[str, FileResult])


def measure(snapshot: Snapshot, runtime: Runtime) -> Measurement:
    """Return the metrics of every class in `snapshot`. The cache never changes the result."""
    return Measurer(runtime).measure(snapshot)


class Measurer:
    """Measures a series of one project's snapshots. Each costs its difference from the last.

    The first is compared with the one that the cache holds.
    """

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._store = FactStore(runtime)
        self._unsaved: bytes | None = None
        """The last results, encoded, unless they went to the cache."""

    def measure(self, snapshot: Snapshot, *, save: bool = True) -> Measurement:
        """Pass `save=False` for a past snapshot, to keep the cache at the present.

        Several processes can then each measure a series, without disturbing one another.
        """
        project, cache = snapshot.project, self._runtime.cache
        entry = kind_of(__name__), digest(str(project.root), str(project.settings.include_tests))
        encoded = self._unsaved or cache.get(*entry)
        results = _RESULTS.decode(encoded) if encoded else {}
        will_be_reused = cache.enabled or not save
        if {path: result.facts_key for path, result in results.items()} != facts_keys(snapshot):
            from metrix.metrics.update import updated_results  # loads the linker

            with collector_paused():
                loaded = self._store.load(snapshot)
                results = updated_results(loaded, results, self._runtime, track=will_be_reused)
            encoded = msgpack.encode(results) if will_be_reused else None
        elif save and not self._unsaved:
            return assemble(results)
        if save:
            self._store, self._unsaved = FactStore(self._runtime), None
            if encoded:
                cache.put(*entry, encoded)
        else:
            self._unsaved = encoded
        return assemble(results)
