"""Measure a snapshot, doing again only what may differ from the project's last measurement."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from metrix.java.store import FactStore, facts_keys
from metrix.metrics.measurement import Measurement
from metrix.metrics.saved import Results, SavedResults
from metrix.repo.snapshot import Snapshot
from metrix.runtime.cache import digest, kind_of
from metrix.runtime.collector import collector_paused
from metrix.runtime.meanwhile import can_fork, meanwhile
from metrix.runtime.workers import Runtime

_FEW_FILES = 40  # more are parsed by several workers anyway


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
        cache, saved = self._runtime.cache, self._saved_for(snapshot)
        if {path: each.facts_key for path, each in self._last.items()} != facts_keys(snapshot):
            from metrix.metrics.update import updated_results  # loads the linker

            with collector_paused():
                loaded, is_reused = self._store.load(snapshot), cache.enabled or not save
                self._last = updated_results(loaded, self._last, self._runtime, track=is_reused)
        measurement = Measurement.of(self._last)
        if save:
            saved.replace(self._last)
            # Let go of the facts, and without a cache of the results too.
            self._store, self._last = FactStore(self._runtime), saved.results
        return measurement

    @contextmanager
    def preparing(self, snapshot: Snapshot) -> Iterator[None]:
        """If few files of a snapshot are new, measure it on another core during the block."""
        runtime, saved = self._runtime, self._saved_for(snapshot)
        is_possible = runtime.jobs > 1 and can_fork()
        if not (is_possible and saved.results and 0 < self._count_new(snapshot) <= _FEW_FILES):
            yield
            return

        def measure_quietly() -> None:
            self._runtime = replace(runtime, progress=None)
            self._store = FactStore(self._runtime)
            self.measure(snapshot)

        with meanwhile(measure_quietly):
            yield
        saved.reload()
        self._last = saved.results

    def _count_new(self, snapshot: Snapshot) -> int:
        known = {each.facts_key for each in self._last.values()}
        return len(set(facts_keys(snapshot).values()) - known)

    def _saved_for(self, snapshot: Snapshot) -> SavedResults:
        """On the first call, load the project's saved results and start from them."""
        if self._saved is None:
            project = snapshot.project
            key = digest(str(project.root), str(project.settings.include_tests))
            self._saved = SavedResults(self._runtime.cache, kind_of(__name__), key)
            self._last = self._saved.results
        return self._saved
