"""Separate what a commit message says from its tickets, credits and boilerplate."""

import re
from typing import NamedTuple

_LONGEST_SUBJECT = 300
_LONGEST_BODY = 600
_LONGEST_READ = 4000

_JIRA_KEY = re.compile(r"(?<![A-Za-z\d])([A-Za-z][A-Za-z\d_]{1,30}-\d{1,9})(?!\d|\.\d)")
_NOT_A_KEY = re.compile(r"(?:UTF|ISO|SHA|JDK|JAVA|JSR|RFC|JEP|CVE|MD|PR|RC|.IP)-")
_ISSUE_NUMBER = re.compile(r"(?<![\w/&])(?:#|(?i:gh-))(\d{1,9})\b|/issues/(\d{1,9})\b")
_PULL_REQUEST = re.compile(r"\(#\d+\)\s*$|pull request #\d+|(?i:closes) #\d+ from .*", re.M)
_CREDIT_LINE = re.compile(
    r"^[ \t]*(?:[\w-]+[- ]by|authors?|reviewers?|committer|git-svn-id|change-id|cc)[ \t]*:.*"
    r"|^[ \t]*(?:closes #\d+ from|\(cherry picked from|# ?conflicts:|conflicts:).*",
    re.I | re.M,
)
_NOISE = re.compile(
    r"https?://\S+|<!--.*?(?:-->|\Z)|@[\w.-]+"
    r"|\b(?:[Pp]atch(?:ed)?|[Rr]eviewed|[Cc]ontributed|[Ss]ubmitted|[Ss]uggested) by [^;.:\n]*",
    re.S,
)
_LEADING_LABELS = re.compile(r"(?:[^A-Za-z]|(?:MINOR|ISSUE|TRIVIAL|NO[- ]JIRA)\b)*")
_MERGE_WORDING = re.compile(
    r"Merged? (?:pull request #\d+ from [^/\s]+/|(?:remote[- ](?:tracking )?)?branch(?:es)? |in )"
    r"'?([^\s']*)'?.*"
)


class Message(NamedTuple):
    """The words of a message."""

    subject: str
    """The first line that says something, without tickets or labels before it."""
    body: str


def read_message(text: str) -> Message:
    """Return the words that describe the change. For a merge, the branch's name is among them."""
    text = text[:_LONGEST_READ]
    if merge := _MERGE_WORDING.match(text):
        pulled = f" into {merge[1]}" in merge[0]  # a branch that only caught up with itself
        text = f"{text[merge.end() :].strip()}\n{'' if pulled else merge[1]}"
    first, _, rest = text.partition("\n")
    if rest:
        rest = _CREDIT_LINE.sub("", rest)[: 2 * _LONGEST_BODY]
    text = _JIRA_KEY.sub(" ", _NOISE.sub(" ", f"{first}\n{rest}"))
    labels = _LEADING_LABELS.match(text)
    subject, _, body = text[labels.end() if labels else 0 :].partition("\n")
    return Message(subject[:_LONGEST_SUBJECT].strip(), body[:_LONGEST_BODY].strip())


def tickets_in(text: str) -> list[str]:
    """Return whatever could be a ticket, as "SHOP-12" or "#12", Jira keys first."""
    keys = [key.upper() for key in _JIRA_KEY.findall(text)]
    return keys + [f"#{short or linked}" for short, linked in _ISSUE_NUMBER.findall(text)]


def own_tickets(text: str) -> list[str]:
    """Return the tickets that a commit is for: those of its first line, or else of all of it."""
    first_line = text.partition("\n")[0]
    return tickets_in(first_line if main_ticket(first_line) else text)


def main_ticket(text: str) -> str:
    """Return the first thing that is surely a ticket, or "". A pull request's number is none."""
    text = text[:_LONGEST_BODY]
    for key in _JIRA_KEY.finditer(text):
        if key[1].isupper() and not _NOT_A_KEY.match(key[1]):
            return key[1]
    number = _ISSUE_NUMBER.search(_PULL_REQUEST.sub("", text))
    return f"#{number[1] or number[2]}" if number else ""
