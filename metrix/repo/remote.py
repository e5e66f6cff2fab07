"""Where a repository lives on the web. Nothing that leaves here holds a remote's credentials."""

import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import SplitResult, quote, urlsplit

from metrix.repo.git import Git, GitError

_SCP_LIKE = re.compile(r"((?:[^/]*@)?[\w.-]{2,}):(?!//)/?(.+)")
_PUBLIC_HOST = re.compile(r"(?:ssh\.|altssh\.|www\.)?(git(?:hub|lab)\.com)(?:-[\w-]+)?")
_OWN_HOST = re.compile(r"(?:[\w-]+\.)*git(?:hub|lab)(?:\.[\w-]+)+")


class Forge(NamedTuple):
    """A project's pages on GitHub or GitLab."""

    home: str
    separator: str
    """What stands between the project's address and the kind of page."""

    def files_url(self, commit: str) -> str:
        """Return the address to which a percent-encoded path is added."""
        return f"{self.home}{self.separator}blob/{commit}/"

    def commits_url(self) -> str:
        """Return the address to which a commit's id is added."""
        return f"{self.home}{self.separator}commit/"


def remote_url(git: Git) -> str | None:
    """Return the address of `origin`, or else of the first remote, without credentials."""
    with suppress(GitError, ValueError):
        listed = git.text("config", "-z", "--get-regexp", r"^remote\..*\.url$").split("\0")[:-1]
        urls = dict(entry.split("\n", 1) for entry in reversed(listed))
        return without_credentials(urls.get("remote.origin.url") or [*urls.values()][-1])
    return None


def without_credentials(url: str) -> str:
    """Return `url` with no password, token or query. An SSH address keeps its user name."""
    if scp := _SCP_LIKE.fullmatch(url):
        url = f"ssh://{scp[1]}/{scp[2]}"
    scheme, marker, rest = url.partition("://")
    if not marker:
        return url
    # A password may hold a slash that nobody escaped, so its end is looked for past the first.
    signed = re.match(r"([^/:@]*)(?::(?!\d+/).*?|[^/]*)@(?=[^/@]*(?:/|$))", rest)
    user = f"{signed[1]}@" if signed and scheme.endswith("ssh") else ""
    place = rest[signed.end() :] if signed else rest
    return f"{scheme}://{user}{re.sub(r'[?][^#]*', '', place)}"


def find_forge(git: Git) -> Forge | None:
    """Return the repository's pages, when its remote is on GitHub or GitLab."""
    with suppress(ValueError):
        return _forge(urlsplit(remote_url(git) or ""))
    return None


def _forge(url: SplitResult) -> Forge | None:
    host = url.hostname or ""
    if public := _PUBLIC_HOST.fullmatch(host):
        host = public[1]
    elif not _OWN_HOST.fullmatch(host):
        return None
    on_web = url.scheme in ("http", "https")
    port = f":{url.port}" if on_web and url.port else ""
    project = quote(url.path.strip("/").removesuffix(".git"), safe="/%", errors="replace")
    home = f"{url.scheme if on_web else 'https'}://{host}{port}/{project}"
    return Forge(home, "/-/" if "gitlab" in host.split(".") else "/")
