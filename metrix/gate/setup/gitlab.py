"""Read what a job must know of the GitLab pipeline that it joins."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

import yaml

RUNS_CHECK = re.compile(rb"(?m)^[^#\n]*metrix check")
_MOST_FILES = 150  # GitLab's own limit on includes
_IN_MERGE_REQUEST = re.compile(
    r"""\$CI_PIPELINE_SOURCE *=[=~] *["'/][^&]*?merge_request"""
    r"|\$CI_MERGE_REQUEST_\w+ *+(?!== *null)"
)
_KEYWORDS = frozenset(
    {"default", "include", "stages", "variables", "workflow"}
    | {"image", "services", "cache", "before_script", "after_script"}
)


class Pipeline(NamedTuple):
    """The project's own configuration, as far as its files show it."""

    stage: str
    """One that exists: a job in any other makes the pipeline invalid."""
    starts_for_merge_requests: bool
    """False if it has jobs, and none is known to run for a merge request."""
    free_name: str
    """One that no job has: GitLab would merge two jobs of one name."""
    checking_job: str | None
    """One that runs `metrix check` already."""


def read_pipeline(config: Path, without: Path) -> Pipeline:
    """Read `config` and the local files that it includes, other than `without`."""
    includes = _Includes(config.parent.resolve(), without.resolve())
    entries = includes.merged(config)
    jobs = [key for key in entries if key not in _KEYWORDS and not key.startswith(".")]
    starts_for_merge_requests = (
        not (jobs or includes.unseen)
        or any(map(_asks_for_merge_requests, _within(entries)))
        or "Workflows/MergeRequest-Pipelines" in str(includes.unseen)
    )
    # GitLab starts no pipeline for the stage .post alone.
    stage = _stage(entries, bool(includes.unseen)) if starts_for_merge_requests else ".post"
    names = chain(["metrix", "metrix-check"], (f"metrix-check-{n}" for n in count(2)))
    checking = (job for job in jobs if any(map(_runs_check, _within(entries[job]))))
    free_name = next(name for name in names if name not in jobs)
    return Pipeline(stage, starts_for_merge_requests, free_name, next(checking, None))


def _stage(entries: dict[str, object], has_unseen_files: bool) -> str:
    if "stages" not in entries:  # an unseen file may replace the default stages, but never .post
        return ".post" if has_unseen_files else "test"
    stages = [stage for stage in _within(entries["stages"]) if isinstance(stage, str)]
    # An input, as in `$[[ inputs.stage ]]`, has no value in our file.
    named = [stage for stage in stages if not stage.startswith(".") and "$[[" not in stage]
    return "test" if "test" in named else named[-1] if named else ".post"


def _runs_check(value: object) -> bool:
    return isinstance(value, str) and bool(RUNS_CHECK.search(value.encode()))


class _Includes:
    """Follows `include`, as far as the repository holds the files."""

    def __init__(self, root: Path, without: Path) -> None:
        self._root = root
        self._without = without
        self._seen = {without}
        self.unseen: list[object] = []

    def merged(self, file: Path) -> dict[str, object]:
        """Return the top-level entries. A file's own replace those that it includes."""
        file = file.resolve()
        if file in self._seen or len(self._seen) > _MOST_FILES or not file.is_file():
            return {}
        self._seen.add(file)
        try:
            *_, own = None, *yaml.load_all(file.read_bytes(), yaml.BaseLoader)  # after any `spec`
        except yaml.YAMLError:
            self.unseen.append(file)
            return {}
        if not isinstance(own, dict):
            return {}
        entries: dict[str, object] = {}
        listed = own.get("include") or []
        for item in listed if isinstance(listed, list) else [listed]:
            for included in self._files(item):
                entries |= self.merged(included)
        return entries | own

    def _files(self, item: object) -> list[Path]:
        pattern = item.get("local") if isinstance(item, dict) else item
        if isinstance(pattern, str) and self._root / pattern.lstrip("/") == self._without:
            return []
        found = []
        if isinstance(pattern, str) and "://" not in pattern and pattern.strip("/."):
            glob = re.sub(r"\*\*(?!/)", "**/*", pattern.lstrip("/"))
            with suppress(ValueError):
                found = [f for f in self._root.glob(glob) if self._root in f.resolve().parents]
        if not found:
            self.unseen.append(item)
        return sorted(found)


def _asks_for_merge_requests(value: object) -> bool:
    """Say whether this is a rule, or an `only`, that runs something for a merge request."""
    if not isinstance(value, dict):
        return False
    is_rule = _IN_MERGE_REQUEST.search(str(value.get("if"))) and value.get("when") != "never"
    return bool(is_rule) or "merge_requests" in _within(value.get("only"))


def _within(value: object) -> Iterator[object]:
    """Yield a value and all that it holds, in order, and what anchors repeat only once."""
    pending, seen = [value], set()
    while pending:
        yield (each := pending.pop())
        if isinstance(each, dict | list) and id(each) not in seen:
            seen.add(id(each))
            pending += reversed(each.values() if isinstance(each, dict) else each)
