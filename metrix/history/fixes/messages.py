"""Separate what a commit message says from its tickets, credits and boilerplate."""

import re
import unicodedata
from typing import NamedTuple

from metrix.history.fixes.conventions import Kind, read_heading
from metrix.history.fixes.cues import FAMILIES
from metrix.history.fixes.references import JIRA_KEY
from metrix.history.fixes.translation import in_english_order, translate
from metrix.patterns import lazy_pattern

_LONGEST_SUBJECT = 300
_LONGEST_BODY = 600
_LONGEST_READ = 4000

_INVISIBLE = lazy_pattern("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
_CREDIT_LINE = lazy_pattern(
    r"^[ \t]*(?:[\w-]+[- ]by|authors?|reviewers?|committer|git-svn-id|change-id|cc)[ \t]*:.*"
    r"|^[ \t]*(?:closes #\d+ from|\(cherry picked from|# ?conflicts:|conflicts:).*",
    re.I | re.M,
)
_NOISE = lazy_pattern(
    r"https?://[!-~]+|<!--.*?(?:-->|\Z)|@[\w.-]+"
    r"|\b(?:[Pp]atch(?:ed)?|[Rr]eviewed|[Cc]ontributed|[Ss]ubmitted|[Ss]uggested) by [^;.:\n]*",
    re.S | re.A,
)
_MERGE_WORDING = lazy_pattern(
    r"Merged? (?:pull request (?:#\d+ (?:in \S+ from |from [^/\s]+/)|\d+ from )"
    r"|(?:remote[- ](?:tracking )?)?branch(?:es)? |in )'?(?P<branch>[^\s']*)'?.*"
    r"(?:\s+\* commit '\w+':)?"
    r"|Auto merge of #\d+ - .*|Merge #\d+(?=\n)"
    r"|Merge pull request '(?P<title>.*)' \(#\d+\) from .*"
    r"|Squashed commit of the following:\s+commit \w+\s+Author:.*\s+Date:.*"
)
_REAPPLIED = lazy_pattern(r'Revert "Revert "|Reapply "')
_TELLING_LABELS = frozenset(
    word
    for family in ("repair", "crash", "wrong", "failure", "feature", "tidying", "tuning")
    for word in FAMILIES[family].split()
) | {"fixed", "fixes", "fixing", "correction", "amend", "added", "remove", "revert"}


class Message(NamedTuple):
    """The words of a message, in English as far as the glossary goes."""

    subject: str
    """The first line that says something, without the tickets, labels and type before it."""
    body: str
    kind: Kind | None = None
    """What its type or gitmoji says."""
    scope: str = ""
    """The words of the labels and of the type's scope."""
    is_translated: bool = False


def read_message(text: str) -> Message:
    """Return the words that describe the change. For a merge, the branch's name is among them."""
    first, _, rest = _without_merge_wording(normalized(text)).partition("\n")
    if _REAPPLIED.search(first):  # a reverted revert says what the first commit said
        first, rest = _REAPPLIED.sub("", first).rstrip('"'), ""
    if rest:
        rest = _CREDIT_LINE.sub("", rest)[: 2 * _LONGEST_BODY]
    translation = translate(JIRA_KEY.sub(" ", _NOISE.sub(" ", f"{first}\n{rest}")))
    subject, kind, scope, body = read_heading(translation.text, _TELLING_LABELS)
    subject = subject[:_LONGEST_SUBJECT]
    if translation.is_foreign:
        subject = in_english_order(subject, translation.verb_last)
    return Message(subject, body[:_LONGEST_BODY], kind, scope, translation.is_foreign)


def normalized(text: str) -> str:
    """Return the part of a message that is read, without full-width or invisible characters."""
    text = text[:_LONGEST_READ]
    return text if text.isascii() else unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))


def _without_merge_wording(text: str) -> str:
    """Put the title of what a forge merged first, and the branch's name last."""
    merge = _MERGE_WORDING.match(text)
    if merge is None:
        return text
    branch = merge["branch"] or ""
    only_caught_up = f" into {branch}" in merge[0]
    said = f"{merge['title'] or ''}\n{text[merge.end() :].strip()}".strip()
    return f"{said}\n{'' if only_caught_up else branch}"
