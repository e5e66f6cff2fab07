"""What a commit states outright, so that no classifier need guess."""

import re
from collections.abc import Iterable
from enum import IntEnum

from metrix.history.fixes.conventions import Kind
from metrix.history.fixes.cosmetic import is_cosmetic
from metrix.history.fixes.cues import FAULT, FIX_WORD
from metrix.history.fixes.edits import Edits
from metrix.history.fixes.messages import Message, normalized
from metrix.history.fixes.translation import ALPHABETIC


class Reason(IntEnum):
    """What decided about a commit. `WORDING` says what each means."""

    LISTED = 0
    PATTERN = 1
    NO_CODE = 2
    TRACKER = 3
    REVERT = 4
    CONVENTION = 5
    COSMETIC = 6
    BULK = 7
    CLASSIFIER = 8
    SILENT = 9
    REVERTED = 10
    COPY = 11
    OWN_WORD = 12


WORDING = {
    Reason.LISTED: "listed in metrix.toml",
    Reason.PATTERN: "the pattern in metrix.toml",
    Reason.NO_CODE: "edits no existing production code",
    Reason.TRACKER: "the tracker",
    Reason.REVERT: "a revert",
    Reason.CONVENTION: "its Conventional Commits type",
    Reason.COSMETIC: "mends only text, style, tests or the build",
    Reason.BULK: "edits too many files",
    Reason.CLASSIFIER: "the classifier",
    Reason.SILENT: "nothing in the message suggests a fix",
    Reason.REVERTED: "reverted later",
    Reason.COPY: "a copy of an earlier fix",
    Reason.OWN_WORD: "a word listed in metrix.toml",
}

MOST_FILES = 100
"""A commit that edits more production files is a sweep, whatever it calls itself."""


def stated_kind(message: Message, edits: Edits) -> tuple[Reason, bool] | None:
    """Return the rule that decides by the subject, if any, and whether it finds a fix."""
    kind = message.kind
    can_be_outweighed = kind is Kind.AREA or (kind is Kind.UPKEEP and FAULT.search(message.subject))
    if can_be_outweighed and FIX_WORD.match(message.subject):
        kind = None
    if kind not in (None, Kind.FIX):
        return Reason.CONVENTION, False
    if is_cosmetic(message, edits, bool(kind or FIX_WORD.search(message.subject))):
        return Reason.COSMETIC, False
    return (Reason.CONVENTION, True) if kind else None


def own_words(words: Iterable[str]) -> re.Pattern[str] | None:
    """Return a pattern that finds any of a team's words for a fix in a normalized message."""
    patterns = []
    for phrase in filter(None, (normalized(word).strip() for word in words)):
        before, after = (bool(re.match(ALPHABETIC, phrase[at])) for at in (0, -1))
        middle = r"\s+".join(map(re.escape, phrase.split()))
        patterns.append(f"(?<!{ALPHABETIC})" * before + middle + f"(?!{ALPHABETIC})" * after)
    return re.compile("|".join(patterns), re.I) if patterns else None
