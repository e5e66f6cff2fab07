"""Finding the release series."""

import pytest

from metrix.errors import MetrixError
from metrix.history.releases.series import Mainline, named_series, release_series
from metrix.history.releases.succession import succession
from metrix.repo.git import Git


def tag_each(repo, names):
    for name in names.split():
        repo.commit(name)
        repo.git("tag", name)


def releases(repo, rev="HEAD", folder=""):
    git = Git.find(repo.path)
    return release_series(git, git.commit(rev), "shop", folder)


def series(repo, rev="HEAD", folder=""):
    return " ".join(release.name for release in releases(repo, rev, folder))


def last_release(*place):
    return succession(*place).last


def last(repo, folder=""):
    git = Git.find(repo.path)
    found = last_release(git, git.commit("HEAD"), "shop", folder)
    return found and found.name


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ("v1.9 v1.10-rc1 v1.10 v1.10.1 v2.0-M1 v2.0 nightly", "v1.9 v1.10 v2.0"),
        ("v1.0.0 v1.0.1 v1.0.2", "v1.0.0 v1.0.1 v1.0.2"),
        ("shop-1-0 ide-1.0 ide-2.0 shop-1.1 ide-3.0 shop-2.0.1", "shop-1-0 shop-1.1 shop-2.0.1"),
        ("SHOP_1_0 shop-1.1.Final rel/shop-1.2", "SHOP_1_0 shop-1.1.Final rel/shop-1.2"),
        ("log4x-1.0 log4x-1.1-incubating", "log4x-1.0 log4x-1.1-incubating"),
        ("1.0-rc1 1.0-rc2 1.1-rc1", "1.0-rc2 1.1-rc1"),
        ("1.0 1.1 9.0 1.2 1.3", "1.0 1.1 1.2 1.3"),
        ("1.0(jdk8) 1.0(jdk17) 1.1(jdk8) 1.2(jdk8) 1.2(jdk17)", "1.0(jdk8) 1.1(jdk8) 1.2(jdk8)"),
        ("1.0 1.0-android 1.1-jre 1.2-try 1.2 1.3-try2 1.3-next.1", "1.0 1.1-jre 1.2"),
        ("v1.0 nightly-20240101 v1.1 deploy/prod/7.1 20240301 v1.2 20240401", "v1.0 v1.1 v1.2"),
        ("1.0 2024-01-01 2024-01-02 2024-01-03 1.1 2024-01-04 2024-01-05", "1.0 1.1"),
        ("1.0 1.1 1.2-SNAPSHOT 1.2-nightly.20240101 1.x build-77 JIRA-9 spring-5", "1.0 1.1"),
        ("v1.0 57 58 59 v1.1 60 61", "v1.0 v1.1"),
        ("1.0 1.1-rc1 1.1-rc2 1.2-rc1 1.3 1.4-rc1", "1.0 1.1-rc2 1.2-rc1 1.3 1.4-rc1"),
    ],
)
def test_tags_that_are_left_out(repo, tags, expected):
    tag_each(repo, tags)
    assert series(repo) == expected


@pytest.mark.parametrize(
    "tags",
    [
        "v2.5.0 v2.6.0(jdk8/11) v2025.08(jdk8/11) v2026.06(jdk8/11)",
        "2019.1 2019.2 1.0 1.1",
        "21.1 21.2 21.3 1.0 1.1",
        "1.0 1.1 2024-01-05 2024-02-01",
        "release-2023-12-30 release-2024-01-05 release-2024-01-05-2",
        "20231230 20240105T0930 20240105T1100",
        "2023.12.30 2024.01.05 2024.02.01",
        "r9 r10 r11",
        "v1 v2 v2.1 v3",
        "998 999 1000",
        "1.0-1 1.0-2 1.0-10",
        "mc1.20-v3.2 mc1.20-v3.3 mc1.20-v3.4",
        "1.0+7 1.1+build.9 1.2+sha.beta123 1.3-g1a2b3c4",
        "jetty-9.3.0.v20150612 jetty-9.4.0.v20161208 jetty-10.0.0 jetty-11.0.0",
        "2023.Q3 2023.Q4 2024.q1.0 2024-Q2",
        "91.v1a_b_2c3d4e5f6 104.vb_0123456789a 130.v9f8e7d6c5b4a",
        "版本1.0 版本v1.1 发布-1.2 v1.3",
        "έκδοση-1.0 έκδοση-1.1",
        "@acme/shop@1.0.0 @acme/shop@1.1.0",
        "store-1.0 store-1.1 market-2.0 market-2.1 market-2.2",
        "v1.0 store-1.1 store-1.2 v2.0 v2.1",
        "1.0-enterprise 1.1-enterprise",
        "1.0-build12 1.1-build31",
        "r1v60 r1rv61 r1rv62",
        "jdk8u202-b08 jdk8u212-b04",
    ],
)
def test_every_spelling_makes_a_series(repo, tags):
    tag_each(repo, tags)
    repo.commit("Work")
    assert series(repo) == tags
    assert last(repo) == tags.split()[-1]


def test_numbers_without_dots_are_read_as_a_twin_tag_shows(repo):
    tag_each(repo, "SHOP_15 SHOP_151 SHOP_16 SHOP_170")
    repo.git("tag", "v1.5", "SHOP_15")
    assert [each.commit for each in releases(repo)] == repo.git(
        "rev-parse", "SHOP_15", "SHOP_16", "SHOP_170"
    ).split()


def test_deployments_alone_are_no_releases(repo):
    tag_each(repo, "deploy-2024-01-01 deploy-2024-01-02 nightly/1.0 nightly/1.1")
    assert last(repo) is None


def test_old_candidates_count_once_finals_have_stopped(repo):
    tag_each(repo, "1.0 1.1 1.2 2.0-rc1 2.1-rc1")
    assert last(repo) == "1.2"
    repo.commit("Work", days=200)
    assert last(repo) == "2.1-rc1"


@pytest.mark.parametrize(
    ("spelling", "folder"),
    [
        ("{}/v{}", "pay"),
        ("@acme/{}@{}", "services/pay/src/main/java/cart"),
        ("dev.acme.{}-v{}", "shop-pay"),
        ("shop-{}-{}", "pay"),
        ("{}-{}", "billing"),
        ("v{1}-{0}", "pay"),
    ],
)
def test_a_folder_takes_its_products_tags(repo, spelling, folder):
    for each in ["cart 3.0", "pay 1.0", "cart 3.1", "cart 3.2", "pay 1.1", "cart 3.3"]:
        product, version = each.split()
        repo.commit(each, {f"{folder if product == 'pay' else 'cart'}/pom.xml": version})
        repo.git("tag", spelling.format(product, version))
    repo.commit("Work", {"util/pom.xml": ""})
    assert series(repo, folder=folder).split() == [spelling.format("pay", v) for v in (1.0, 1.1)]
    assert last(repo, folder) == spelling.format("pay", 1.1)
    assert last(repo) == spelling.format("cart", 3.3)


def test_a_folder_without_tags_takes_the_projects_but_not_a_neighbours(repo):
    repo.commit("Start", {"cart/pom.xml": "", "util/pom.xml": ""})
    tag_each(repo, "cart/1.0 cart/1.1")
    repo.commit("Work")
    assert last(repo, "util") is None
    tag_each(repo, "v5.0 v5.1")
    repo.commit("Work")
    assert last(repo, "util") == "v5.1"


def test_a_module_that_is_named_like_the_tags_does_not_own_them(repo):
    repo.commit("Start", {"store/pom.xml": "", "util/pom.xml": ""})
    tag_each(repo, "store-1.0 store-1.1")
    assert series(repo, folder="util") == "store-1.0 store-1.1"


@pytest.mark.parametrize("merged", [False, True])
def test_a_late_patch_to_an_old_line_is_not_the_last_release(repo, merged):
    tag_each(repo, "1.0 2.0")
    repo.git("switch", "-qc", "old", "1.0")
    tag_each(repo, "1.0.1")
    repo.git("switch", "-q", "main")
    if merged:
        repo.merge("old", "Merge")
    repo.commit("Work")
    assert last(repo) == "2.0"
    repo.git("switch", "-q", "old")
    repo.commit("Work")
    assert last(repo) == "1.0.1"


@pytest.mark.parametrize("head", ["main", "develop"])
@pytest.mark.parametrize("habit", ["plain", "bump", "merge back"])
def test_squashed_releases_stand_at_their_sources(repo, head, habit):
    sources = [repo.commit("Start", {"A.java": "0", "B.java": "0"})]
    repo.git("tag", "1.0")
    repo.git("switch", "-qc", "develop")
    for version in ("1.1", "1.2"):
        repo.commit("Fix", {"A.java": version})
        sources.append(repo.commit("Add", {"B.java": version}))
        repo.git("switch", "-q", "main")
        repo.git("checkout", "develop", "--", ".")
        bump = {"pom.xml": version, "Version.java": version}
        repo.commit("Release", bump if habit == "bump" else {})
        repo.git("tag", version)
        repo.git("switch", "-q", "develop")
        if habit == "merge back":
            repo.git("merge", "-q", "-s", "ours", "-m", "Merge", "main")
    repo.git("switch", "-q", head)
    git, tip = Git.find(repo.path), repo.commit("Work")
    found = releases(repo)
    assert [each.commit for each in found] == sources
    assert [each.commit for each in named_series(git, ["1.0", "1.1", "1.2"])] == sources
    assert Mainline(git, tip).after(found[0], 2).commit == sources[1]
    # A report compares the tip with a commit of its own history.
    own = sources[-1] if head == "develop" else repo.git("rev-parse", "1.2")
    assert last_release(git, tip).commit == own


def test_a_backport_is_no_squash(repo):
    repo.commit("Start", {"A.java": "0", "B.java": "0", "C.java": "0"})
    repo.git("tag", "1.0")
    repo.commit("Add", {"C.java": "1"})
    fix = repo.commit("Fix", {"A.java": "1", "B.java": "1"})
    repo.git("switch", "-qc", "stable", "1.0")
    repo.git("cherry-pick", fix)
    repo.git("tag", "1.0.1")
    assert releases(repo, "main")[-1].commit == repo.git("rev-parse", "1.0.1")


def test_a_release_branch_keeps_its_date_through_a_filter(repo):
    def commit(message, written):
        repo.write({"A.java": message})
        repo.git("add", "-A")
        repo.git("commit", "-qm", message, f"--date={written}T12:00:00Z")

    repo.day = 2000
    commit("Start", "2018-01-01")
    repo.git("tag", "1.0")
    commit("Work", "2018-06-01")
    repo.git("switch", "-qc", "stable")
    commit("Release", "2018-06-20")
    repo.git("tag", "1.1")
    repo.git("switch", "-q", "main")
    commit("More work", "2019-01-01")
    assert [each.date for each in releases(repo)] == ["2018-01-01", "2018-06-20"]


def test_tags_and_snapshots_keep_their_dates_through_a_rebase(repo):
    for version in ("1.0", "1.1", "1.2"):
        repo.commit(version, {"A.java": version}, days=200)
        repo.git("tag", version)
    git = Git.find(repo.path)
    before = Mainline(git, repo.commit("Work", {"A.java": "next"}, days=200))
    dates = [each.date for each in releases(repo)]
    repo.day += 900
    repo.git("rebase", "-q", "--force-rebase", "--root")
    after = Mainline(git, git.commit("HEAD"))
    assert (after.start, after.now) == (before.start, before.now)
    assert [each.date for each in releases(repo)] == dates
    rewritten = repo.git("rev-list", "--reverse", "HEAD~").split()
    assert [each.commit for each in releases(repo)] == rewritten


def test_a_release_from_a_wrong_clock_stays_in_the_series(repo):
    tag_each(repo, "1.0")
    repo.commit("From a wrong clock", {"A.java": ""}, days=29_000)
    repo.git("tag", "1.1")
    repo.day -= 29_000
    tag_each(repo, "1.2")
    found = [(each.name, each.date) for each in releases(repo)]
    assert found == [("1.0", "2017-07-15"), ("1.1", "2017-07-15"), ("1.2", "2017-07-16")]


def test_side_branches_count_and_nothing_later_does(repo):
    tag_each(repo, "1.0")
    repo.git("switch", "-qc", "stable")
    tag_each(repo, "1.1")
    repo.git("switch", "-q", "main")
    tag_each(repo, "1.2")
    repo.commit("In the same second", days=0)
    repo.git("tag", "-a", "-m", "annotated", "1.3")
    repo.git("tag", "1.4", "HEAD^{tree}")
    assert series(repo) == "1.0 1.1 1.2 1.3"
    assert series(repo, "HEAD~") == "1.0 1.1 1.2"


def test_without_tags_snapshots_are_half_a_year_apart(repo):
    for _ in range(8):
        repo.commit("Work", days=100)  # from 2017-10-22, for 700 days
    assert series(repo) == "2018-04-22 2018-10-21 2019-04-21"


def test_a_tag_that_was_made_years_late_stands_for_its_parent(repo):
    released = repo.commit("Release", {"a": "1"})
    repo.commit("Recreate the tag", days=900)
    repo.git("tag", "1.0")
    assert named_series(Git.find(repo.path), ["1.0"])[0].commit == released


def test_named_releases(repo):
    tag_each(repo, "1.0 1.1")
    first = repo.git("rev-parse", "HEAD~")
    repo.git("branch", "1.0")
    git = Git.find(repo.path)
    assert named_series(git, ["1.0", "main"])[0].commit == first
    for names, cause in ((["1.1", "1.0"], "oldest first"), (["1.0", "2"], "no revision named 2")):
        with pytest.raises(MetrixError, match=cause):
            named_series(git, names)
    with pytest.raises(MetrixError, match="later than --rev"):
        named_series(git, ["1.0", "1.1"], limit=first)


def test_the_last_release_may_be_a_patch_but_not_the_tip(repo):
    tag_each(repo, "1.0 1.1 1.1.1 1.2-rc1 1.2")
    git = Git.find(repo.path)
    assert last_release(git, git.commit("HEAD")).name == "1.1.1"
    assert last_release(git, git.commit("1.0")) is None


def test_the_tips_own_late_tag_is_not_the_last_release(repo):
    tag_each(repo, "1.0")
    repo.commit("Release", {"a": "1"})
    tip = repo.commit("Recreate the tag", days=900)
    repo.git("tag", "1.1")
    assert last_release(Git.find(repo.path), tip).name == "1.0"


def test_a_new_tag_is_seen_at_the_same_tip(repo):
    tag_each(repo, "1.0 1.1")
    repo.commit("Work")
    assert series(repo) == "1.0 1.1"
    repo.git("tag", "1.2")
    assert series(repo) == "1.0 1.1 1.2"


@pytest.mark.parametrize("error", [-6000, 6000])
def test_a_wrong_clock_moves_no_snapshot(repo, error):
    commits = [repo.commit("Work", days=100) for _ in range(6)]
    repo.commit("From a wrong clock", days=error)
    repo.commit("Work", days=100 - error)
    git = Git.find(repo.path)
    found = release_series(git, repo.commit("Work", days=100))
    # 182 and 364 days after the first commit, the second and the fourth were the latest.
    assert [release.commit for release in found[:2]] == [commits[1], commits[3]]
