"""Link the files that changed, then those that depended on what changed in them, and so on."""

from collections.abc import Iterator

from msgspec import msgpack
from msgspec.structs import replace

from metrix.java.linking.dependencies import Changes, changed_keys
from metrix.java.linking.jdk import jdk_index
from metrix.java.linking.linker import Linker
from metrix.java.store import LoadedFile
from metrix.metrics.file_rows import measure_files
from metrix.metrics.packed import FileResult
from metrix.metrics.rows import Problem
from metrix.runtime.workers import Runtime

_MOST_WITHOUT_WORKERS = 150
_FILES_PER_BATCH = 40  # few, so that the workers end together
_RESULTS = msgpack.Decoder(list[FileResult])
_OFFERED = msgpack.Decoder(dict[str, int])


def updated_results(
    files: dict[str, LoadedFile], earlier: dict[str, FileResult], runtime: Runtime, *, track: bool
) -> dict[str, FileResult]:
    """Return the result of each file. With `track`, they can serve as the next `earlier`."""
    results: dict[str, FileResult] = {}
    for path, file in files.items():
        if file.is_left_out:
            results[path] = FileResult(left_out=True)
        elif file.facts.problem:
            results[path] = FileResult(problems=[Problem(path, *file.facts.problem)])
    linkable = {path: file.facts for path, file in files.items() if path not in results}
    kept = {
        path: earlier[path]
        for path in linkable.keys() & earlier.keys()
        if files[path].key and files[path].key == earlier[path].facts_key
    }
    # A scanned type can take the place of a JDK type, and the JDK's uses of it are not tracked.
    packages = {linkable[path].package for path in linkable.keys() - kept.keys()}
    packages |= {earlier[path].package for path in earlier.keys() - kept.keys()}
    if not packages.isdisjoint(jdk_index().packages):
        kept = {}

    linker = Linker(linkable)
    job = linker, track or bool(kept)
    due = sorted(linkable.keys() - kept.keys())
    gone = earlier.keys() - linkable.keys()
    changed = {key for path in gone if kept for key in _offered(earlier[path])}
    while due or changed:
        for path, result in zip(due, _linked(job, due, runtime), strict=True):
            results[path] = result
            if kept:
                changed |= changed_keys(_offered(earlier.get(path)), _offered(result))
        changes = Changes(changed)
        due = sorted(path for path in kept if changed and changes.affect(kept[path].read))
        kept, changed = {path: kept[path] for path in kept.keys() - set(due)}, set()
    linker.forget()

    results |= kept
    # If linking gave up on a file, nobody knows what depends on it, so nothing may be reused.
    is_reusable = all(results[path].offered for path in linkable)
    for path, file in files.items():
        key = file.key if is_reusable else None
        if results[path].facts_key != key:  # `earlier` stays as it is
            results[path] = replace(results[path], facts_key=key)
    return results


def _linked(job: tuple[Linker, bool], paths: list[str], runtime: Runtime) -> Iterator[FileResult]:
    size = _FILES_PER_BATCH if len(paths) > _MOST_WITHOUT_WORKERS else _MOST_WITHOUT_WORKERS
    for batch in runtime.map_batches(measure_files, job, paths, task="Linking", batch_size=size):
        yield from _RESULTS.decode(batch)


def _offered(result: FileResult | None) -> dict[str, int]:
    return _OFFERED.decode(result.offered) if result and result.offered else {}
