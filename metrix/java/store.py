"""Get the facts of a snapshot's files: from memory, from the cache, or by parsing in workers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import msgpack

from metrix.java.facts import FileFacts
from metrix.java.lombok.config import DEFAULT_CONFIG, LombokConfig, configs_for
from metrix.repo.scope import path_matcher
from metrix.repo.snapshot import Reader, Snapshot, SourceFile, blob_id
from metrix.runtime.cache import digest, kind_of
from metrix.runtime.workers import Runtime

_FILES_PER_BATCH = 40
_FILES_PER_LONE_BATCH = 1000
_FACTS = msgpack.Decoder(FileFacts)


class LoadedFile(NamedTuple):
    """One file of a snapshot."""

    facts: FileFacts
    key: str | None
    """None where no key stands for the facts: the file has no blob id, could not be read, or was
    edited after the snapshot was taken."""
    is_left_out: bool
    """Its content says that a tool wrote it, and the settings do not include it."""


class _Options(NamedTuple):
    """All that a file's facts depend on besides its content."""

    even_if_generated: bool = False
    lombok: LombokConfig = DEFAULT_CONFIG


_USUAL = _Options()


def facts_keys(snapshot: Snapshot) -> dict[str, str]:
    """Return, by path, a key for all that a file's facts depend on."""
    return _keys(snapshot.files, _unusual_options(snapshot))


class FactStore:
    """Keeps the facts of the last snapshot at hand, since the next one shares most of them."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._last: dict[str, FileFacts] = {}

    def load(self, snapshot: Snapshot) -> dict[str, LoadedFile]:
        """Return each file of `snapshot`, by path."""
        runtime, options = self._runtime, _unusual_options(snapshot)
        keys = _keys(snapshot.files, options)
        keyless: dict[str, FileFacts] = {}

        def parse(missing: list[str]) -> Iterator[dict[str, bytes]]:
            # Files on disk may share a key and yet differ, so each of them is parsed.
            wanted, parsed = set(missing), {}
            files = [file for file in snapshot.files if keys[file.path] in wanted]
            job = snapshot.reader, options
            # Each batch starts git anew, and small ones pay only where workers share them.
            size = _FILES_PER_BATCH if runtime.jobs > 1 else _FILES_PER_LONE_BATCH
            outcomes = runtime.map_items(_parse_files, job, files, task="Parsing", batch_size=size)
            for file, (encoded, fits_key) in zip(files, outcomes, strict=True):
                if fits_key:
                    parsed[keys[file.path]] = encoded
                else:
                    keyless[file.path] = _FACTS.decode(encoded)
            yield parsed

        known = {key: self._last[key] for key in keys.values() if key in self._last}
        unknown = [key for key in keys.values() if key not in known]
        for key, encoded in runtime.cache.stream(kind_of(__name__), unknown, parse):
            known[key] = _FACTS.decode(encoded)
        self._last, loaded = known, {}
        for path, key in keys.items():
            facts = keyless.get(path) or known[key]
            is_left_out = facts.generated and not options.get(path, _USUAL).even_if_generated
            loaded[path] = LoadedFile(facts, None if path in keyless else key, is_left_out)
        return loaded


def _unusual_options(snapshot: Snapshot) -> dict[str, _Options]:
    """Return the options, by path, of the files for which they are not the usual ones."""
    paths, files = [file.path for file in snapshot.files], snapshot.lombok_configs
    included = set(filter(path_matcher(snapshot.project.settings.include), paths))
    contents = zip(files, snapshot.reader.read(files), strict=True) if files else ()
    configs = configs_for(paths, {f.path: text for f, text in contents if isinstance(text, bytes)})
    return {
        path: _Options(path in included, configs.get(path, DEFAULT_CONFIG))
        for path in included | configs.keys()
    }


def _keys(files: list[SourceFile], options: dict[str, _Options]) -> dict[str, str]:
    marks = {each: digest(repr(each)) for each in set(options.values())}
    keys = dict(files)
    return keys | {path: f"{keys[path]} {marks[each]}" for path, each in options.items()}


def _parse_files(
    job: tuple[Reader, dict[str, _Options]], files: Sequence[SourceFile]
) -> list[tuple[bytes, bool]]:
    """Return each file's encoded facts, and whether they are those of its blob id."""
    from metrix.java.reading.file import extract_facts  # loads tree-sitter

    reader, options = job
    outcomes = []
    for file, content in zip(files, reader.read(files), strict=True):
        if isinstance(content, str):
            facts, fits_key = FileFacts(problem=(1, content)), False
        else:
            facts = extract_facts(content, **options.get(file.path, _USUAL)._asdict())
            fits_key = reader.git is not None or _has_id(content, file.blob)
        outcomes.append((msgpack.encode(facts), fits_key))
    return outcomes


def _has_id(content: bytes, blob: str) -> bool:
    return bool(blob) and blob_id(content, "sha1" if len(blob) == 40 else "sha256") == blob
