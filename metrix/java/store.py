"""Get the facts of a snapshot's files: from memory, from the cache, or by parsing in workers."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec import msgpack

from metrix.java.facts import FileFacts
from metrix.repo.scope import path_matcher
from metrix.repo.snapshot import Reader, Snapshot, SourceFile, blob_id
from metrix.runtime.cache import kind_of
from metrix.runtime.workers import Runtime

_FILES_PER_BATCH = 40
_FACTS = msgpack.Decoder(FileFacts)


class LoadedFile(NamedTuple):
    """One file of a snapshot."""

    facts: FileFacts
    key: str | None
    """None where no key stands for the facts: the file has no blob id, could not be read, or was
    edited after the snapshot was taken."""
    is_left_out: bool
    """Its content says that a tool wrote it, and the settings do not include it."""


def facts_keys(snapshot: Snapshot) -> dict[str, str]:
    """Return, by path, a key for all that a file's facts depend on."""
    included = _included(snapshot)
    return {path: f"{blob} included" if path in included else blob for path, blob in snapshot.files}


class FactStore:
    """Keeps the facts of the last snapshot at hand, since the next one shares most of them."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._last: dict[str, FileFacts] = {}

    def load(self, snapshot: Snapshot) -> dict[str, LoadedFile]:
        """Return each file of `snapshot`, by path."""
        runtime, keys, included = self._runtime, facts_keys(snapshot), _included(snapshot)
        keyless: dict[str, FileFacts] = {}

        def parse(missing: list[str]) -> Iterator[dict[str, bytes]]:
            # Files on disk may share a key and yet differ, so each of them is parsed.
            wanted, parsed = set(missing), {}
            files = [file for file in snapshot.files if keys[file.path] in wanted]
            job = snapshot.reader, included
            batches = runtime.map_batches(
                _parse_files, job, files, task="Parsing", batch_size=_FILES_PER_BATCH
            )
            for file, (encoded, fits_key) in zip(files, chain.from_iterable(batches), strict=True):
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
            is_left_out = facts.generated and path not in included
            loaded[path] = LoadedFile(facts, None if path in keyless else key, is_left_out)
        return loaded


def _included(snapshot: Snapshot) -> set[str]:
    """Return the paths that are measured even if they are generated."""
    is_included = path_matcher(snapshot.project.settings.include)
    return {path for path, _ in snapshot.files if is_included(path)}


def _parse_files(
    job: tuple[Reader, set[str]], files: Sequence[SourceFile]
) -> list[tuple[bytes, bool]]:
    """Return each file's encoded facts, and whether they are those of its blob id."""
    from metrix.java.reading.file import extract_facts  # loads tree-sitter

    reader, included = job
    outcomes = []
    for file, content in zip(files, reader.read(files), strict=True):
        if isinstance(content, str):
            facts, fits_key = FileFacts(problem=(1, content)), False
        else:
            facts = extract_facts(content, even_if_generated=file.path in included)
            fits_key = reader.git is not None or _has_id(content, file.blob)
        outcomes.append((msgpack.encode(facts), fits_key))
    return outcomes


def _has_id(content: bytes, blob: str) -> bool:
    return bool(blob) and blob_id(content, "sha1" if len(blob) == 40 else "sha256") == blob
