"""Label the lines of a snapshot by the later fixes that SZZ traces to them."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from metrix.datasets.builder import Builder
from metrix.datasets.windows import Window
from metrix.features.activity import BULK_FILES
from metrix.features.columns import Column
from metrix.history.snapshots import changes_since
from metrix.history.szz.blame import fixed_lines
from metrix.history.szz.origins import Place, line_before
from metrix.repo.scope import Role
from metrix.repo.snapshot import Snapshot


class LineLabels:
    """The fixes in one window. Make it while the builder stands at that window's snapshot."""

    def __init__(self, builder: Builder, window: Window, snapshot: Snapshot) -> None:
        timeline = builder.timeline
        ids, fixes = builder.later_commits(window)
        commits = timeline.read(ids)
        for commit in commits:
            edited = [c for c in commit.changes if c.is_edit and c.role is Role.PRODUCTION]
            if len(edited) > BULK_FILES:
                fixes.discard(commit.id)
        self._blobs = dict(snapshot.files)
        # Fixes lead back to the fork of a release branch, whose own commits have shifted the lines.
        fork = builder.start_of(window)
        beside = [] if fork == snapshot.revision else changes_since(timeline.git, fork, snapshot)
        self._since_fork = {change.new_path: change for change in beside}
        self._fixes = fixed_lines(
            timeline.git, commits, fixes, timeline.runtime, builder.fixes.ignored
        )

    def shares(self, lines: Sequence[tuple[str, int]]) -> Column:
        """Share each fix equally among those of these lines that it repairs.

        So the sum is the number of fixes traced to any of them. A line is a path and a number.
        """
        found = [self._fixes_of(path, number - 1) for path, number in lines]
        repaired = Counter(fix for fixes in found for fix in fixes)
        return np.array([sum(1 / repaired[fix] for fix in sorted(fixes)) for fixes in found], float)

    def _fixes_of(self, path: str, line: int) -> Collection[str]:
        place = Place(self._blobs[path], line)
        if (change := self._since_fork.get(path)) and change.old_blob != change.new_blob:
            before = line_before(change, line)
            place = place if before is None else Place(change.old_blob, before)
        return self._fixes.get(place, ())
