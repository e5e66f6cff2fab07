"""What came of earlier changes. It needs only the timeline, since SZZ is too slow for a hook."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from metrix.changes.precedents import Precedent
from metrix.history.dates import DAY
from metrix.history.ledger import COMMIT, DOCUMENTS_ONLY, LINEAGE
from metrix.history.timeline import Timeline


def followed_by_fix(
    timeline: Timeline, changes: Sequence[Precedent], days: int
) -> NDArray[np.bool_]:
    """Say, of each change, whether a bug fix edited one of its units within so many days.

    The fix may be to another line of that unit. A change's own fixes do not count.
    """
    change_of = np.full(len(timeline.ids), -1)
    for at, change in enumerate(changes):
        change_of[change.first : change.last + 1] = at
    edits = timeline.lineages.unit_edits(since=min(change.first for change in changes))
    edits = edits[timeline.counted[edits[:, COMMIT]] & (edits[:, DOCUMENTS_ONLY] == 0)]
    fixes = edits[timeline.verdicts.is_fix[edits[:, COMMIT]]]
    edits = edits[change_of[edits[:, COMMIT]] >= 0]
    change = change_of[edits[:, COMMIT]]
    end = np.array([each.last for each in changes])[change]

    # Both tables are sorted by unit and then by commit, so each edit's next fix can be searched.
    keys = fixes[:, LINEAGE] << 32 | fixes[:, COMMIT]
    following = np.searchsorted(keys, edits[:, LINEAGE] << 32 | end, side="right")
    unit, commit = (np.append(fixes[:, field], 0)[following] for field in (LINEAGE, COMMIT))
    time = timeline.columns.time
    is_fixed = (unit == edits[:, LINEAGE]) & (time[commit] <= time[end] + days * DAY)
    return np.isin(np.arange(len(changes)), change[is_fixed])
