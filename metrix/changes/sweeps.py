"""Take out of a change what only the commits in .git-blame-ignore-revs did."""

import numpy as np

from metrix.changes.lines import ChangedLine
from metrix.changes.predecessors import class_name
from metrix.changes.writers import Writers
from metrix.history.ledger import COMMIT, LINEAGE
from metrix.history.timeline import Timeline
from metrix.scoring.scorer import Scores


def without_sweeps(
    scores: Scores, timeline: Timeline, base: str, lines: list[ChangedLine], edited: set[int]
) -> tuple[list[ChangedLine], set[int]]:
    """Return what is left of the changed `lines` and the `edited` classes since `base`."""
    writers, classes = Writers(scores, timeline, base), scores.context.classes
    if not writers.ignored:
        return lines, edited
    table = timeline.lineages.edit_table()
    lineages = set(table[np.isin(table[:, COMMIT], timeline.ignored), LINEAGE].tolist())
    in_swept_files = {
        at
        for at in edited
        if timeline.lineages.of_file(writers.committed(classes.paths[at])) in lineages
    }
    on_disk = {
        e.new for change in writers.uncommitted.values() for e in change.classes if e.is_edit
    }
    only_swept = {
        at
        for at in in_swept_files
        if not writers.last_editor(at) and class_name(classes[at]) not in on_disk
    }
    lines = [line for line in lines if line.owner not in only_swept]
    swept = _swept_lines(writers, [line for line in lines if line.owner in in_swept_files])
    return [line for line in lines if line not in swept], edited - only_swept


def _swept_lines(writers: Writers, lines: list[ChangedLine]) -> set[ChangedLine]:
    """A line that another commit wrote stays, even if a sweep then went over it."""
    blamed = writers.blame(lines, skipping=writers.ignored)
    unclaimed = [line for line, writer in zip(lines, blamed, strict=True) if writer is None]
    return {
        line
        for line, writer in zip(unclaimed, writers.blame(unclaimed, skipping=()), strict=True)
        if writer in writers.ignored
        or (line.deleted and not writers.last_editor(line.owner, line.unit))
    }
