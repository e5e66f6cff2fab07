"""All that the report says of each class."""

from collections.abc import Callable, Sequence

from metrix.actions.action import Action
from metrix.changes.tested import tested_files
from metrix.release.contents import Entry
from metrix.release.groups import module_name
from metrix.release.movement import Movement, own_moves
from metrix.scoring.past import past_fixes
from metrix.scoring.ranking import Ranking
from metrix.scoring.scorer import Scorer, Scores

_FIXES_PER_CLASS = 5


def class_entries(
    scorer: Scorer,
    scores: Scores,
    ranking: Ranking,
    moves: Sequence[Movement],
    owners_of: Callable[[str], list[str]],
    steps: dict[tuple[str, str], list[Action]],
) -> list[Entry]:
    """Return the classes in the order of `ranking`. `moves` follow `scores.in_focus()`."""
    focus, classes = scores.in_focus(), scores.measurement.classes
    fixes, tested = past_fixes(scores, focus, _FIXES_PER_CLASS), tested_files(scorer, scores)
    found = {
        (classes[at].path, classes[at].name, classes[at].start_line): (at, move, own)
        for at, move, own in zip(focus, moves, own_moves(moves), strict=True)
    }
    entries = []
    for row in ranking.classes:
        at, (now, then, is_new, is_changed), own = found[row.path, row.name, row.start_line]
        is_tested = row.coverage > 0 if isinstance(row.coverage, float) else row.path in tested
        entries.append(
            Entry(
                ranked=row,
                package=now.package,
                module=module_name(now.path, now.package),
                owners=owners_of(row.path),
                risk_before=then.risk if then else None,
                move=own,
                is_new=is_new,
                is_changed=is_changed,
                is_tested=is_tested,
                actions=steps[row.path, row.name],
                fixes=fixes[at],
                units=[unit.name for unit in classes[at].methods],
            )
        )
    return entries
