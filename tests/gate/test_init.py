"""`metrix init` adds what is missing, and loses nothing."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from metrix.errors import MetrixError
from metrix.gate.setup import source, targets
from metrix.gate.setup.source import Source, find_source
from metrix.repo.git import Git
from tests.conftest import ROOT
from tests.gate.sources import CART, java, validate

SOURCE = Source("git+https://example.org/tools/metrix.git@v1")
ENTRY = {"repo": "https://example.org/tools/metrix.git", "rev": "v1", "hooks": [{"id": "metrix"}]}


@pytest.fixture
def git(repo):
    return Git.find(repo.path)


def test_running_it_twice_changes_nothing(repo, metrix):
    def files():
        return {file: file.read_bytes() for file in repo.path.rglob("*") if file.is_file()}

    everything = ["--git-hook", "--pre-commit", "--github", "--gitlab", "--source", *SOURCE]
    before = files()
    assert metrix("init", repo.path, *everything).returncode == 0
    once = files()
    assert len(once) == len(before) + 5
    assert metrix("init", repo.path, *everything).returncode == 0 and files() == once


def test_a_project_that_uses_pre_commit_gets_an_entry_by_default(repo, metrix):
    repo.write({".pre-commit-config.yaml": "repos:\n- repo: meta\n  hooks: []\n"})
    assert metrix("init", repo.path, "--source", *SOURCE).returncode == 0
    assert "id: metrix" in (repo.path / ".pre-commit-config.yaml").read_text()
    assert not (repo.path / ".git/hooks/pre-commit").exists()


@pytest.mark.parametrize(
    ("name", "install"),
    [
        (".git/hooks/pre-commit", targets.install_git_hook),
        (".github/workflows/metrix.yml", lambda git: targets.install_github(git, SOURCE)),
        (".gitlab/metrix.yml", lambda git: targets.install_gitlab(git, SOURCE)),
        (".pre-commit-config.yaml", lambda git: targets.install_pre_commit(git, SOURCE)),
    ],
)
def test_what_cannot_be_added_to_is_left_alone(repo, git, name, install):
    content = b"# metrix check\nrepos: [{repo: meta}]\n"
    repo.write({name: content})
    with pytest.raises(MetrixError, match="left alone"):
        install(git)
    assert (repo.path / name).read_bytes() == content


def test_the_hook_follows_hooks_path_but_not_out_of_the_repository(repo, git, tmp_path):
    repo.git("config", "core.hooksPath", str(tmp_path / "everyone"))
    with pytest.raises(MetrixError, match="other repositories"):
        targets.install_git_hook(git)
    repo.git("config", "core.hooksPath", ".githooks")
    targets.install_git_hook(git)
    assert os.access(repo.path / ".githooks/pre-commit", os.X_OK)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"fail_fast: true",
        b"repos:\n-   repo: meta  # ours\n    hooks: []",
        b"repos:\n    - repo: meta\n\n# Caf\xc3\xa9\nci:\n  skip:\n  - a\n  autofix_prs: no\n",
        b"ci:\n    autofix_prs: false\n\nrepos:\n- repo: meta\n",
        b"\xef\xbb\xbfrepos:\r\n  - repo: meta\r\n    note: |\r\n      text\r\n",
        b"---\nrepos:\n  - repo: meta\n...\n",
    ],
)
def test_an_entry_is_added_with_every_old_line_kept(repo, git, content):
    repo.write({".pre-commit-config.yaml": content})
    targets.install_pre_commit(git, SOURCE)
    result = (repo.path / ".pre-commit-config.yaml").read_bytes()
    old = yaml.safe_load(content) or {}
    ci = old.get("ci", {})
    ci["skip"] = [*ci.get("skip", []), "metrix"]
    assert yaml.safe_load(result) == old | {"repos": [*old.get("repos", []), ENTRY], "ci": ci}
    remaining = iter(result.splitlines())
    assert all(line in remaining for line in content.splitlines())
    assert result.count(b"\r\n") in (0, result.count(b"\n"))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("ci:\n  skip: [é, b]  # slow\n", "ci:\n  skip: [é, b, metrix]  # slow\n"),
        ("ci: {skip: []}\n", "ci: {skip: [metrix]}\n"),
        ("ci: {autofix_prs: false}\n", "ci: {autofix_prs: false}\n"),
    ],
)
def test_pre_commit_ci_is_told_to_skip_a_hook_that_is_there_already(repo, git, before, after):
    hook = yaml.safe_dump({"repos": [ENTRY]})
    repo.write({".pre-commit-config.yaml": before + hook})
    assert "pre-commit.ci" in targets.install_pre_commit(git, SOURCE)[-1]
    assert (repo.path / ".pre-commit-config.yaml").read_text("utf-8") == after + hook


JOB = "job:\n  script: make\n"
HEADER = "spec:\n  inputs:\n    last: {default: ship}\n---\n"
MERGE_REQUEST = {"if": '$CI_PIPELINE_SOURCE == "merge_request_event"'}
IN_MERGE_REQUESTS = [MERGE_REQUEST, {"if": "$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH"}]
IN_EITHER = [MERGE_REQUEST, {"if": "$CI_COMMIT_BRANCH"}]


@pytest.mark.parametrize(
    ("config", "included", "stage", "rules"),
    [
        ("", "", "test", IN_MERGE_REQUESTS),
        (JOB, "", ".post", IN_EITHER),
        (JOB + f"  rules: [{MERGE_REQUEST}]", "", "test", IN_MERGE_REQUESTS),
        (JOB + f"  rules: [{MERGE_REQUEST | {'when': 'never'}}]", "", ".post", IN_EITHER),
        (JOB + "  only: [merge_requests]\nstages: [.pre]", "", ".post", IN_MERGE_REQUESTS),
        (JOB + "workflow:\n  rules: [when: always]", "", ".post", IN_EITHER),
        (
            "include:\n- local: /ci/**.yml",
            f"spec: {{}}\n---\nstages: [make, ship]\n{JOB}  rules: [if: $CI_MERGE_REQUEST_IID]",
            "ship",
            IN_MERGE_REQUESTS,
        ),
        ("stages: [own]\ninclude:\n- ci/a.yml", "stages: [test]", "own", IN_MERGE_REQUESTS),
        ("include:\n- local: .gitlab/metrix.yml", "", "test", IN_MERGE_REQUESTS),
        (f"{HEADER}stages: [make, '$[[ inputs.last ]]']", "", "make", IN_MERGE_REQUESTS),
        (JOB + "include:\n- {project: acme/ci, file: a.yml}", "", ".post", IN_EITHER),
    ],
)
def test_the_gitlab_job_starts_no_second_pipeline(repo, git, config, included, stage, rules):
    repo.write({".gitlab-ci.yml": config, "ci/a.yml": included})
    targets.install_gitlab(git, SOURCE)
    job = yaml.safe_load((repo.path / ".gitlab/metrix.yml").read_text())["metrix"]
    assert (job["stage"], job["rules"]) == (stage, rules)


def test_the_gitlab_job_joins_the_pipeline_in_a_stage_that_exists(repo, git):
    pipeline = "stages: [build, verify]\njob:\n  script:\n    - !reference [.setup, script]\n"
    pipeline += "  only: [merge_requests]\n"
    repo.write({".gitlab-ci.yml": pipeline})
    targets.install_gitlab(git, SOURCE)
    included = pipeline + "include:\n  - local: .gitlab/metrix.yml\n"
    assert (repo.path / ".gitlab-ci.yml").read_text() == included
    job = validate(repo.path / ".gitlab/metrix.yml", "gitlab-ci")["metrix"]
    assert (job["stage"], job["variables"]["GIT_DEPTH"]) == ("verify", "0")
    assert job["variables"]["METRIX_CACHE_DIR"].endswith(*job["cache"]["paths"])


@pytest.mark.parametrize(
    ("include", "first"),
    [
        ("include: ci/é.yml  # ours", "ci/é.yml"),
        ("\ufeffinclude: ['ci/a.yml']  # ours", "ci/a.yml"),
        ("include: {local: ci/a.yml}  # ours", {"local": "ci/a.yml"}),
        ("include:\n  template: A.yml  # ours", {"template": "A.yml"}),
        ("include:\r\n  project: a\r\n# ours\r\n  file:\r\n  - b", {"project": "a", "file": ["b"]}),
    ],
)
@pytest.mark.parametrize("rest", ["", "\n\n" + JOB])
def test_the_gitlab_job_is_added_to_an_include_of_any_form(repo, git, include, first, rest):
    repo.write({".gitlab-ci.yml": (include + rest).encode()})
    targets.install_gitlab(git, SOURCE)
    result = (repo.path / ".gitlab-ci.yml").read_bytes()
    others = yaml.safe_load(rest) or {}
    assert yaml.safe_load(result) == {"include": [first, {"local": ".gitlab/metrix.yml"}], **others}
    assert b"# ours" in result


@pytest.mark.parametrize("body", ["", JOB, "include: ci/a.yml\n" + JOB, "include:\n- a.yml\n...\n"])
def test_a_spec_header_stays_as_it_is(repo, git, body):
    repo.write({".gitlab-ci.yml": HEADER + body})
    targets.install_gitlab(git, SOURCE)
    result = (repo.path / ".gitlab-ci.yml").read_text()
    _, pipeline = yaml.safe_load_all(result)
    assert result.startswith(HEADER) and pipeline["include"][-1] == {"local": ".gitlab/metrix.yml"}


def test_a_job_of_the_same_name_is_not_merged_with_ours(repo, git):
    job = repo.path / ".gitlab/metrix.yml"
    repo.write({".gitlab-ci.yml": "include: a.yml", "a.yml": "lint: {script: [metrix check]}"})
    assert "job lint" in targets.install_gitlab(git, SOURCE)[0] and not job.exists()
    repo.write({"a.yml": "metrix: {script: [metrix scan]}"})
    assert "is named metrix-check" in targets.install_gitlab(git, SOURCE)[1]
    assert list(yaml.safe_load(job.read_text())) == ["metrix-check"]
    assert targets.install_gitlab(git, SOURCE) == [f"{job} already runs metrix."]


@pytest.mark.parametrize("include", ["include: null", "include: !reference [.shared, files]"])
def test_an_include_that_names_no_file_is_left_alone(repo, git, include):
    repo.write({".gitlab-ci.yml": include})
    with pytest.raises(MetrixError, match="left alone"):
        targets.install_gitlab(git, SOURCE)


def test_the_workflow_and_the_action_pass_actionlint(repo, git):
    if not shutil.which("actionlint"):
        pytest.skip("actionlint is not on the PATH")
    targets.install_github(git, SOURCE)
    step = {"uses": "./tool", "with": {"exit-zero": "true"}}
    user = {"on": "pull_request", "jobs": {"gate": {"runs-on": "ubuntu-latest", "steps": [step]}}}
    action = (ROOT / "action.yml").read_bytes()
    repo.write({"tool/action.yml": action, ".github/workflows/user.yml": yaml.safe_dump(user)})
    done = subprocess.run(["actionlint"], cwd=repo.path, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize("system", ["pull_request", "merge_group", "push", "action", "gitlab"])
def test_each_jobs_command_stops_a_bad_branch(shop, git, tmp_path, system):
    base = shop.git("rev-parse", "HEAD")
    shop.git("update-ref", "refs/remotes/origin/main", base)
    tip = shop.commit("Tangle", {CART: java("Cart", total=30)})
    result = tmp_path / "summary.md"
    if system == "gitlab":
        targets.install_gitlab(git, SOURCE)
        (command,) = validate(shop.path / ".gitlab/metrix.yml", "gitlab-ci")["metrix"]["script"]
        env = {"CI_DEFAULT_BRANCH": "main", "CI_COMMIT_SHA": tip}
        result = shop.path / "gl-code-quality-report.json"
    else:
        if system != "action":
            targets.install_github(git, SOURCE)
            workflow = validate(shop.path / ".github/workflows/metrix.yml", "github-workflows")
            steps = workflow["jobs"]["metrix"]["steps"]
            assert steps[0]["with"]["fetch-depth"] == 0
            assert system in workflow["on"]
            steps = [step for step in steps if step.get("if") == f"github.event_name == '{system}'"]
            env = {"GITHUB_BASE_REF": "main", "HEAD_SHA": tip, "BASE_SHA": base, "BEFORE_SHA": base}
        else:
            steps = validate(ROOT / "action.yml", "github-actions")["runs"]["steps"]
            env = {"BASE": "origin/main", "REV": tip, "TARGET": ".", "EXIT_ZERO": ""}
        (command,) = [step["run"] for step in steps if "metrix check" in step.get("run", "")]
        env["GITHUB_STEP_SUMMARY"] = str(result)
    env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(["bash", "-ec", command], cwd=shop.path, env=os.environ | env)
    assert done.returncode == 1 and "gains 28 branches" in result.read_text("utf-8")


def installed_from(monkeypatch, record):
    found = SimpleNamespace(read_text=lambda name: record and json.dumps(record))
    monkeypatch.setattr(source, "distribution", lambda name: found)


def test_the_source_is_where_pip_got_metrix_without_credentials(monkeypatch, repo, git):
    url = "https://ada:s3cret@example.org/metrix.git"
    installed_from(monkeypatch, {"url": url, "vcs_info": {"vcs": "git", "commit_id": "abc"}})
    assert find_source(None) == Source("git+https://example.org/metrix.git@abc")
    installed_from(monkeypatch, {"url": repo.path.as_uri(), "dir_info": {}})
    assert "Only this machine" in targets.install_github(git, find_source(None))[-1]
    repo.git("remote", "add", "origin", url)
    commit = repo.commit("Release")
    assert find_source(None) == Source(f"git+https://example.org/metrix.git@{commit}")


def test_an_unknown_source_is_never_guessed(monkeypatch, repo, git):
    installed_from(monkeypatch, None)
    with pytest.raises(MetrixError, match="--source"):
        targets.install_github(git, find_source(None))
    assert not (repo.path / ".github").exists()
