"""Find the tickets that a commit message names.

A ticket is known by a key: "SHOP-12" in Jira, "AB#12" in Azure Boards, "#12" for an issue of this
repository on GitHub or GitLab, and "owner/name#12" for an issue of another one. A pull request
("Merged PR 12:", "pull request #12", GitLab's "!12") is no ticket.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from metrix.patterns import lazy_pattern

_LONGEST_OPENING = 600  # characters; a ticket named later is not what the commit is for

JIRA_KEY = lazy_pattern(r"(?<![A-Za-z\d])([A-Za-z][A-Za-z\d_]{1,30}-\d{1,9})(?!\d|\.\d)")
_NOT_A_KEY = lazy_pattern(r"(?:UTF|ISO|SHA|JDK|JAVA|JSR|RFC|JEP|CVE|MD|PR|RC|.IP)-")
_NUMBER = r"\d{1,9}(?![A-Za-z\d])"
# What stands before the slash in a branch, a path, or two words such as "import/export".
_NO_OWNER = (
    r"(?:feat|feature|(?:bug|hot)?fix|bugs?|issues?|release|chore|origin|src|api|v?\d+|and|on|in"
    r"|get(?:ter)?s?|set|add|create|insert|update|delete|edit|read(?:er)?|write|load|save|open"
    r"|start|stop|pause|enable|show|hide|import|export|input|output|upload|download|login|copy"
    r"|client|server|request|send|encode|encrypt|min|max|true|null|empty|date|key|equals|try|https?"
    r"|tcp|ssl|json|xml|\w+(?:ing|ion))"
)
_REFERENCE = lazy_pattern(
    rf"""
    (?<![\w/&.-]) (?:
        # A Markdown link is judged by its address, whatever its text says.
        \[ [^][\n]{{1,80}} \] (?=\(https?://)
        # A pull request.
      | (?: (?:pull|merge)[ -]request | pr | mr ) :?[ ]?\#\d+ | closes[ ]\#\d+[ ]from[ ].*
        # A link to an issue or a work item.
      | (?P<address> (?:https?://)? [\w-]{{1,63}}[.:][\w.:-]{{1,100}} (?:/[\w.%~-]+){{1,20}}? )
            (?:/-)? / (?P<page> issues(?:/incident)? | work_items | _workitems/edit )
            / (?P<linked> {_NUMBER} ) (?:\#[\w-]*)?
      | related[ ]work[ ]items?:[ ]* (?P<work_items> \#\d+ (?:[, ]+\#\d+)* )
        # Any other link.
      | https?:// [\w.:/%~?=&\#+@-]+
        # "owner/name#12", also with a space
      | (?: (?P<repository> [\w.-]{{1,100}} (?:/[\w.-]{{1,100}}){{1,20}} )
          | (?!{_NO_OWNER}/) (?P<spaced> [\w-]{{2,39}} / [\w.-]{{2,100}} ) (?<!\.java)
            [ ](?:issue[ ])?
        ) \# (?P<qualified> {_NUMBER} )
    )
      # The text of a link in HTML.
    | > \#\d+ </a>
    | (?<![A-Za-z\d]) ab\# (?P<work_item> {_NUMBER} )
    | \(\# (?P<squashed> \d{{1,9}} ) \) (?=[ \t\r]*$)
      # "#12", "fixes#12", "gh-12", "issue 12" or a branch "issue/12-totals"; but not "Cart#12".
    | (?<![\w&]) (?: (?:issues?|gh|refs?|bug|(?:bug|hot)?fix(?:e[sd])?|close[sd]?|resolve[sd]?)?\#
            | gh- | issue[ -] | issues?/(?=\d+[-_]) )
        (?P<bare> {_NUMBER} )
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII | re.MULTILINE,
)
# "Regression from #12" names the cause of the bug, and not the bug.
_ASIDE = lazy_pattern(
    r"\b(?:(?:introduced|caused|broken|added|regress\w+)(?: in| by| from| with| since| after)"
    r"|similar to|see also|unlike|depends on|blocked by):? +\S+",
    re.IGNORECASE,
)
_CLOSING = lazy_pattern(
    r"^[^\w\n]*(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)\b.*", re.IGNORECASE | re.MULTILINE
)
_AZURE_MERGE = lazy_pattern(r"Merged PR \d+:")
_HOST = lazy_pattern(r"(?:\w+://[^/]*|[^/]*:\d*|[\w-]+\.[\w.-]+(?=/.*/))/?")


class Home(NamedTuple):
    """What is known of the repository whose messages are read."""

    repositories: frozenset[str] = frozenset()
    """Its names, as `repository_name` gives them. A link to any other is not to a local ticket."""
    numbers_are_work_items: bool = False
    """A bare "#12" means "AB#12", as it does in Azure Repos."""

    def qualifier(self, repository: str) -> str:
        """Return what stands before "#12" in the key of an issue of this repository."""
        return "" if repository in self.repositories else repository


_UNKNOWN = Home()


class _Reference(NamedTuple):
    key: str
    is_surely_local: bool = True
    """False for another repository's issue, for a word such as "utf-8", and for the "(#12)" at
    the end of a line, which is nearly always a pull request's number."""


def repository_name(address: str) -> str:
    """Return "owner/name" for a repository's web or clone address, or for that name itself."""
    host = _HOST.match(address)
    return address[host.end() if host else 0 :].strip("/").removesuffix(".git").lower()


def tickets_in(text: str, home: Home = _UNKNOWN) -> list[str]:
    """Return whatever could be a ticket's key, Jira's first."""
    return [key for key, _ in _references(text, home)]


def own_tickets(text: str, home: Home = _UNKNOWN) -> list[str]:
    """Return the keys to look up in an export, for the tickets that a commit is for.

    These are the tickets of its first line; or else of the lines that close one; or else any.
    GitHub numbers issues and pull requests in one series, so "(#12)" is worth looking up too.
    """
    text = _ASIDE.sub("", text)
    first_line, _, body = text.partition("\n")
    for part in (first_line, "\n".join([first_line, *_CLOSING.findall(body)])):
        found = list(_references(part, home))
        if any(each.is_surely_local for each in found):
            return [key for key, _ in found]
    return tickets_in(text, home)


def main_ticket(text: str, home: Home = _UNKNOWN) -> str:
    """Return the first thing that is surely a ticket of this repository, or ""."""
    found = _references(text[:_LONGEST_OPENING], home)
    return next((each.key for each in found if each.is_surely_local), "")


def _references(text: str, home: Home) -> Iterator[_Reference]:
    text = unicodedata.normalize("NFKC", text)  # Chinese and Japanese keyboards write wide signs
    for key in JIRA_KEY.findall(text):
        yield _Reference(key.upper(), key.isupper() and not _NOT_A_KEY.match(key))
    if _AZURE_MERGE.match(text):
        home = home._replace(numbers_are_work_items=True)
    for found in _REFERENCE.finditer(text):
        yield from _numbered(found, home)


def _numbered(found: re.Match[str], home: Home) -> Iterator[_Reference]:
    """Yield the tickets in one match of `_REFERENCE`: none for a pull request."""
    if items := found["work_item"] or found["work_items"]:
        yield from (_Reference(f"AB#{int(number)}") for number in re.findall(r"\d+", items))
    elif found["page"] == "_workitems/edit":
        yield _Reference(f"AB#{int(found['linked'])}")
    elif number := found["linked"] or found["qualified"]:
        address = found["address"] or found["repository"] or found["spaced"]
        owner = home.qualifier(repository_name(address))
        yield _Reference(f"{owner}#{int(number)}", is_surely_local=not owner)
    elif found["squashed"]:
        yield _Reference(f"#{int(found['squashed'])}", is_surely_local=False)
    elif found["bare"]:
        yield _Reference(f"{'AB' if home.numbers_are_work_items else ''}#{int(found['bare'])}")
