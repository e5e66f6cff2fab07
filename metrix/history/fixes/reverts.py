"""Recognise a commit that undoes others, and find those."""

import re
from collections.abc import Iterable, Sequence

from metrix.history.fixes.conventions import Kind
from metrix.history.fixes.cues import REVERTING, UNDOING
from metrix.history.fixes.messages import Message, read_message
from metrix.patterns import lazy_pattern

_SHORTEST_ID = 7
_ID = lazy_pattern(rf"\b[0-9a-f]{{{_SHORTEST_ID},64}}\b", re.I | re.A)
_IDS = rf"{_ID.pattern}(?:(?:,? and |, ?| ){_ID.pattern})*"
_OPENING = lazy_pattern(REVERTING)
# Programs undo things too, so these count only with a word for what was committed.
_UNDO_OPENING = lazy_pattern(UNDOING)
_COMMITTED = lazy_pattern(r"\b(?:commits?|changes|code|merge|patch)\b", re.I)
_NAMES_A_COMMIT = lazy_pattern(rf'"|{_ID.pattern}', re.I)
_OBJECT_ENDS = 40  # characters; by then a subject has said what it undoes
_BEHAVIOUR = lazy_pattern(r"\b(?:when|whenever|if|unless|on (?:error|failure)|button)\b", re.I)
# Git's own sentence, or a line of the body that says as much.
_SENTENCE = lazy_pattern(
    rf"(?:This (?:commit )?reverts|\nRevert(?:s|ed)?)(?:\s+commits?)?:?\s+`?({_IDS})(?! part)",
    re.I | re.A,
)
_MAY_NAME_AN_ID = lazy_pattern(rf"\A[^\n]*?{_ID.pattern}|\nRefs?: ", re.I | re.A)
# Neither "Revert some of 1a2b3c4" nor "Revert to 1a2b3c4" undoes that commit.
_NOT_UNDONE = lazy_pattern(
    rf"\b(?:parts?|partial\w*|partly)\b|\b(?:some|to)\b.*{_ID.pattern}", re.I
)
_QUOTED_SUBJECT = lazy_pattern(rf'"(?!{_ID.pattern}").*"', re.I)
_FOOTER = lazy_pattern(rf"^Refs?: ({_IDS})", re.M | re.A)


def is_revert(message: Message) -> bool:
    """Say whether a message announces that it undoes another commit.

    "Revert the stock when a payment fails" does not: it tells what the program shall do.
    """
    subject = message.subject
    if message.kind is Kind.REVERT:
        return True
    if not _UNDO_OPENING.match(subject):
        return False
    if _NAMES_A_COMMIT.search(subject[:_OBJECT_ENDS]):
        return True
    is_plain = _OPENING.match(subject) and not message.kind
    is_of_code = is_plain or _COMMITTED.search(subject[:_OBJECT_ENDS])
    return bool(is_of_code) and not _BEHAVIOUR.search(subject)


def reverted_ids(text: str) -> tuple[str, ...]:
    """Return the whole or short ids of the commits that a message says it undoes."""
    named = _SENTENCE.findall(text) if "revert" in text.lower() else []
    if not named and _MAY_NAME_AN_ID.search(text) and is_revert(message := read_message(text)):
        lines = (text.partition("\n")[0], message.subject)
        first_line, subject = (_QUOTED_SUBJECT.sub("", line) for line in lines)
        if not _NOT_UNDONE.search(f"{subject}\n{first_line}"):
            named = [first_line, *_FOOTER.findall(text)]
    return tuple(_ID.findall(" ".join(named).lower()))


def undone(ids: Sequence[str], reverted: Iterable[str]) -> set[int]:
    """Return the positions in `ids` of the commits that these whole or short ids name."""
    by_prefix: dict[str, list[str]] = {}
    for name in reverted:
        by_prefix.setdefault(name[:_SHORTEST_ID], []).append(name)
    return {
        at
        for at, commit in enumerate(ids if by_prefix else ())
        if (names := by_prefix.get(commit[:_SHORTEST_ID])) and commit.startswith(tuple(names))
    }
