"""`metrix mine`, as a user runs it."""

import csv
import io

import pytest

from metrix.tabular.reading import parse_table
from tests.conftest import Repo
from tests.labels.support import CART, counter


@pytest.fixture
def shop(repo):
    repo.commit("Start", {CART: counter(0), "=1+1 o'x/Δ.java": counter(0, name="Δ")})
    repo.git("tag", "1.9")
    repo.commit(b"SHOP-12 \xff\n\ncommit abc\nThanks to Grace", {CART: counter(1)}, author="Grace")
    repo.git("tag", "1.10")
    return repo


def test_csv_with_a_tracker(metrix, shop, tmp_path):
    (tmp_path / "jira.csv").write_text("Issue key,Issue Type\nSHOP-12,Bug\n")
    done = metrix("mine", shop.path, "--issues", "jira.csv", "-o", "out.csv", cwd=tmp_path)
    header, odd, cart = csv.reader((tmp_path / "out.csv").read_text("utf-8").splitlines())
    assert header[:6] == ["repository", "release", "next_release", "name", "path", "schema"]
    assert header[-4:] == ["change", "fixes", "low_maintainability", "faulty"]
    assert cart[:6] + cart[-4:] == [*f"project 1.9 1.10 shop.Cart {CART} 1 2 1 1 1".split()]
    assert odd[3:5] == ["shop.Δ", "'=1+1 o'x/Δ.java"]
    assert "50.0%" in done.stdout
    assert "1.10     (still open)" in done.stdout
    assert "linked to the tracker: 1" in done.stdout


@pytest.mark.parametrize("level", ["class", "method", "commit"])
def test_arff_holds_no_author(metrix, shop, level):
    done = metrix("mine", shop.path, "--level", level, "--format", "arff", "--no-cache")
    assert len(parse_table(done.stdout.encode())) == 2
    assert " {0, 1}\n\n@DATA\n" in done.stdout
    assert "grace" not in done.stdout.lower()


def test_bad_repositories_do_not_lose_the_good_one(metrix, shop, tmp_path):
    empty = Repo(tmp_path / "empty")
    shop.git("clone", "-q", "--depth=1", shop.path.as_uri(), str(tmp_path / "shallow"))
    done = metrix("mine", empty.path, tmp_path / "shallow", shop.path, tmp_path / "absent")
    assert done.returncode == 2
    assert len(list(csv.DictReader(io.StringIO(done.stdout)))) == 2
    for cause in (
        "the result lacks empty: ",
        "has no commit",
        "git fetch --unshallow",
        "no such file",
    ):
        assert cause in done.stderr.splitlines()[-1]


def test_a_blobless_clone_is_refused(metrix, shop, tmp_path):
    shop.git("config", "uploadpack.allowFilter", "true")
    shop.git("clone", "-q", "--filter=blob:none", shop.path.as_uri(), str(tmp_path / "thin"))
    done = metrix("mine", tmp_path / "thin")
    assert (done.returncode, done.stdout) == (2, "")
    assert "without --filter" in done.stderr


def test_repositories_of_one_name_stay_apart(metrix, shop, tmp_path):
    shop.git("clone", "-q", str(shop.path), str(tmp_path / "fork/project"))
    done = metrix("mine", "project", "fork/project", cwd=tmp_path)
    names = {row["repository"] for row in csv.DictReader(io.StringIO(done.stdout))}
    assert names == {"project", "project-2"}


def test_a_cluster_gives_the_same_bytes(metrix, shop):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 1, "threads_per_worker": 1, "dashboard_address": None}
    with distributed.LocalCluster(processes=False, protocol="tcp", **options) as cluster:
        remote = metrix("mine", shop.path, "--scheduler", cluster.scheduler_address)
    assert (remote.returncode, remote.stdout) == (0, metrix("mine", shop.path).stdout)
