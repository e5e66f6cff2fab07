"""Which tests refer to a file, and whether a change edits them."""

from collections import defaultdict
from collections.abc import Collection

from metrix.history.snapshots import is_checkout_of
from metrix.metrics.tested import naming_tests
from metrix.repo import listing
from metrix.repo.scope import Role, Scope
from metrix.repo.snapshot import Snapshot, SourceFile
from metrix.scoring.scorer import Scorer, Scores


def find_tests(
    scorer: Scorer, scores: Scores, paths: Collection[str]
) -> dict[str, set[SourceFile]]:
    """Return, for each of these files, the tests that name one of its classes.

    A member class is mostly tested through the class that holds it, so whole files count. A test
    that is measured counts as its own.
    """
    tests = _all_tests(scores.snapshot)
    rows = scores.measurement.classes
    classes = [rows[at] for at in rows.in_files(paths)]
    found = defaultdict(set, {test.path: {test} for test in tests if test.path in paths})
    naming = naming_tests(classes, tests, scores.snapshot.reader, scorer.runtime)
    for row, its_tests in zip(classes, naming, strict=True):
        found[row.path].update(its_tests)
    return {path: found[path] for path in paths}


def tested_files(scorer: Scorer, scores: Scores) -> set[str]:
    """Return the measured files in which a test names some class."""
    paths = set(scores.measurement.classes.paths)
    return {path for path, tests in find_tests(scorer, scores, paths).items() if tests}


def has_tests(snapshot: Snapshot) -> bool:
    """Say whether the project has any test, measured or not."""
    return bool(snapshot.tests or _measured_tests(snapshot))


def changed_tests(snapshot: Snapshot, base: str, tests: Collection[SourceFile]) -> set[SourceFile]:
    """Return those of `tests` that the commit `base` lacks, or has with other content."""
    git, files = snapshot.project.require_git("a change"), sorted(tests)
    before = listing.of_paths(git, base, [file.path for file in files]) if base else {}
    differing = [file for file in files if before.get(file.path) != file.blob]
    if snapshot.reader.git:
        return set(differing)
    return {
        file
        for file, content in zip(differing, snapshot.reader.read(differing), strict=True)
        if isinstance(content, bytes)
        and not is_checkout_of(git, content, before.get(file.path, ""))
    }


def _all_tests(snapshot: Snapshot) -> list[SourceFile]:
    return snapshot.hashed_tests + _measured_tests(snapshot)


def _measured_tests(snapshot: Snapshot) -> list[SourceFile]:
    settings = snapshot.project.settings
    if not settings.include_tests:
        return []
    role = Scope(settings).role
    return [file for file in snapshot.files if role(file.path) is Role.TEST]
