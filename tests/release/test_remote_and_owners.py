"""Links to the forge, and CODEOWNERS."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from metrix.repo.git import Git
from metrix.repo.owners import Owners, read_owners
from metrix.repo.project import open_project
from metrix.repo.remote import find_forge, without_credentials
from metrix.repo.snapshot import take_snapshot

AZURE = "https://dev.azure.com/org/My%20Shop/_git/b"
SERVER = "https://code.acme.io/projects/SHOP/repos/b"


def forge_of(repo, remote):
    repo.git("remote", "add", "upstream", remote)
    return find_forge(Git.find(repo.path))


@pytest.mark.parametrize(
    ("remote", "home"),
    [
        ("https://github.com/a/b.git", "https://github.com/a/b"),
        ("https://token@github.com/a/b?key=secret", "https://github.com/a/b"),
        ("https://me:pass/word@github.com/a/b/", "https://github.com/a/b"),
        ("git@github.com:a/b.git", "https://github.com/a/b"),
        ("git@github.com-work:a/b.git", "https://github.com/a/b"),
        ("ssh://git@ssh.github.com:443/a/b.git", "https://github.com/a/b"),
        ("https://ci:job@gitlab.acme.io:8443/a/b/c", "https://gitlab.acme.io:8443/a/b/c"),
        ("ssh://git@gitlab.acme.io:2222/a/b.git", "https://gitlab.acme.io/a/b"),
        ("https://me@bitbucket.org/a/github.git", "https://bitbucket.org/a/github"),
        ("ssh://git@altssh.bitbucket.org:443/a/b.git", "https://bitbucket.org/a/b"),
        ("https://me@code.acme.io/scm/shop/b.git", SERVER),
        ("ssh://git@code.acme.io:7999/shop/b.git", SERVER),
        ("git@bitbucket.acme.io:~ada/b.git", "https://bitbucket.acme.io/users/ada/repos/b"),
        ("http://dev:7990/stash/scm/s/b.git", "http://dev:7990/stash/projects/S/repos/b"),
        ("https://org@dev.azure.com/org/My%20Shop/_git/b", AZURE),
        ("git@ssh.dev.azure.com:v3/org/My%20Shop/b", AZURE),
        ("org@vs-ssh.visualstudio.com:v3/org/My Shop/b", AZURE),
        ("ssh://o@vs-ssh.visualstudio.com:22/p/_ssh/b", "https://o.visualstudio.com/p/_git/b"),
        ("https://o.visualstudio.com/_git/b.git", "https://o.visualstudio.com/_git/b.git"),
        ("http://tfs:8080/tfs/Main/p/_git/b", "http://tfs:8080/tfs/Main/p/_git/b"),
        ("ssh://tfs.acme.io:22/Main/p/_git/b", "https://tfs.acme.io/Main/p/_git/b"),
        ("https://git.kernel.org/pub/scm/devel/b.git", None),
        ("https://code.acme.io/scm/git/b", None),
        ("git@code.acme.io:shop/b.git", None),
        ("/srv/git/github.com/b.git", None),
        ("/srv/p/_git/b", None),
        ("javascript:alert(1)", None),
    ],
)
def test_where_a_repository_is_on_the_web(repo, remote, home):
    forge = forge_of(repo, remote)
    assert (forge and forge.home) == home


COLUMNS = "&lineStartColumn=1&lineEndColumn=1&lineStyle=plain&_a=contents"


@pytest.mark.parametrize(
    ("remote", "commit", "file", "line", "lines"),
    [
        ("git@github.com:a/b", "/commit/c", "/blob/c/{}", "#L3", "#L3-L9"),
        ("git@gitlab.com:a/b", "/-/commit/c", "/-/blob/c/{}", "#L3", "#L3-9"),
        ("git@bitbucket.org:a/b", "/commits/c", "/src/c/{}", "#lines-3", "#lines-3:9"),
        ("https://acme.io/scm/a/b", "/commits/c", "/browse/{}?at=c", "#3", "#3-9"),
        (AZURE, "/commit/c", "?path=/{}&version=GCc&line=3", "&lineEnd=4", "&lineEnd=10"),
    ],
)
def test_links(repo, remote, commit, file, line, lines):
    forge, path = forge_of(repo, remote), "a b&c/É#{end}.java"
    page = forge.home + file.format("a%20b%26c/%C3%89%23%7Bend%7D.java")
    rest = COLUMNS * (remote == AZURE)
    assert forge.commit_url("c") == forge.home + commit
    assert forge.lines_url("c", path, 3) == forge.lines_url("c", path, 3, 3) == page + line + rest
    assert forge.lines_url("c", path, 3, 9) == page + lines + rest


@given(st.text("ab19@:%+?#") | st.text("ab19/:%+?#"), st.sampled_from(["", "@v1"]))
def test_no_password_survives(password, revision):
    url = f"https://user:x{password}@example.org/a/b.git{revision}"
    assert without_credentials(url) == f"https://example.org/a/b.git{revision}"


GITHUB = """
# Everything
*               @org/all
/docs/*         @writer   # not @nobody
**/pay/         @org/pay zoë@example.org
/my\\ mod/       @spaces
/app/free/
"""
GITLAB = """
[Backend][2] @org/backend
/app/
/app/pay/ @org/pay
!/app/free/
^[Security Team]
*Auth.java @org/security
"""


@pytest.mark.parametrize(
    ("text", "path", "owners"),
    [
        (GITHUB, "A.java", ["@org/all"]),
        (GITHUB, "docs/A.java", ["@writer"]),
        (GITHUB, "docs/deep/A.java", ["@org/all"]),
        (GITHUB, "app/pay/A.java", ["@org/pay", "zoë@example.org"]),
        (GITHUB, "my mod/A.java", ["@spaces"]),
        (GITHUB, "app/free/A.java", []),
        (GITLAB, "app/A.java", ["@org/backend"]),
        (GITLAB, "app/pay/CardAuth.java", ["@org/pay", "@org/security"]),
        (GITLAB, "app/free/A.java", []),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_owners(text, path, owners, encoding):
    assert Owners(text.replace("\n", "\r\n").encode(encoding)).of(path) == owners


@pytest.mark.parametrize(
    ("rules", "on_github", "on_gitlab"),
    [
        ("pay/core/ @b", "@a", "@b"),
        ("# no line ends here:\u2028*.java @b", "@a", "@a"),
        ("/app/pay @b", "@b", "@a"),
        ("/app/** @b", "@b", "@a"),  # Ruby's fnmatch descends only for `**/`
        ("/app/**/core/*.java @b", "@b", "@b"),
        ("/app/*/A.java @b", "@a", "@a"),
        ("!*.java\n/app/ @b", "@b", ""),
        ("[A-C].java @b", "@a", "@b"),
        ("*.java @b nobody", "@a", "@b"),
        ("*.java @b # and @c", "@b", "@b @c"),
        ("*.java @@maintainer", "@a", "@@maintainer"),
        ("*.java @@nobody @b", "@a", "@b"),
        ("*.java @b.", "@a", "@b"),
        ("*.java @b,@org/c.d, (e@example.org).", "@a", "@b @org/c.d e@example.org"),
        ("*.java @org/c.d e+f@example.org", "@org/c.d e+f@example.org", "@org/c.d e+f@example.org"),
        ("*.java @org/team/sub", "@a", "@org/team/sub"),
        ("[One] @b\n*.java\n[ONE]\n/app/ @c", "@c", "@a @c"),
        ("src/[oops @b\n[Unclosed\n*.[z-a] @b\n\\\n!\n/ @b\n*.java @c", "@c", "@c"),
    ],
)
def test_each_forge_has_its_own_rules(rules, on_github, on_gitlab):
    content, path = f"* @a\n{rules}".encode(), "app/pay/core/A.java"
    assert Owners(content, "github").of(path) == on_github.split()
    assert Owners(content, "gitlab").of(path) == on_gitlab.split()


@pytest.mark.parametrize(
    ("remote", "places", "owners"),
    [
        ("github.com", ["CODEOWNERS", ".github/CODEOWNERS"], ["@github/CODEOWNERS"]),
        ("gitlab.com", ["CODEOWNERS", ".github/CODEOWNERS"], ["@CODEOWNERS", "@gitlab"]),
        ("example.org", ["docs/CODEOWNERS"], ["@docs/CODEOWNERS"]),
        ("example.org", ["CODEOWNERS", ".gitlab-ci.yml"], ["@CODEOWNERS", "@gitlab"]),
        ("github.com", [".gitlab/CODEOWNERS"], ["@gitlab", "@gitlab/CODEOWNERS"]),
    ],
)
def test_the_forge_decides_which_file_counts(repo, remote, places, owners):
    repo.git("remote", "add", "origin", f"https://{remote}/acme/shop.git")
    repo.commit(
        "Add", {p: "* @#\npay/*.java @# @gitlab\n".replace("#", p.lstrip(".")) for p in places}
    )
    for rev in (None, "HEAD"):
        snapshot = take_snapshot(open_project(repo.path), rev)
        assert read_owners(snapshot).of("app/pay/A.java") == owners


@given(st.text("ab/*?[]!^#@\\ \n-"), st.sampled_from(["github", "gitlab"]))
def test_no_line_spoils_the_rules_after_it(text, forge):
    content = f"{text}\n[Last]\n/A.java @last\n".encode()
    assert "@last" in Owners(content, forge).of("A.java")
