"""Measure a snapshot, doing again only what may differ from the project's last measurement."""

from metrix.java.store import FactStore, facts_keys
from metrix.metrics.collector import collector_paused
from metrix.metrics.measurement import Measurement
from metrix.metrics.saved import Results, SavedResults
from metrix.repo.snapshot import Snapshot
from metrix.runtime.cache import digest, kind_of
from metrix.runtime.workers import Runtime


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
        self._saved: SavedResults | None = None
        self._last: Results = {}

    def measure(self, snapshot: Snapshot, *, save: bool = True) -> Measurement:
        """Pass `save=False` for a past snapshot, to keep the cache at the present.

        Several processes can then each measure a series, without disturbing one another.
        """
        project, cache = snapshot.project, self._runtime.cache
        if self._saved is None:
            key = digest(str(project.root), str(project.settings.include_tests))
            self._saved = SavedResults(cache, kind_of(__name__), key)
            self._last = self._saved.results
        if {path: each.facts_key for path, each in self._last.items()} != facts_keys(snapshot):
            from metrix.metrics.update import updated_results  # loads the linker

            with collector_paused():
                loaded, track = self._store.load(snapshot), cache.enabled or not save
                self._last = updated_results(loaded, self._last, self._runtime, track=track)
        measurement = Measurement.of(self._last)
        if save:
            self._saved.replace(self._last)
            self._store, self._last = FactStore(self._runtime), self._saved.results
        return measurement
