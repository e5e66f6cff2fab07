"""The four ways to run the gate. Each returns what it did, and can be run twice."""

import re
import shlex
import sys
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from metrix.errors import MetrixError
from metrix.gate.setup.gitlab import RUNS_CHECK, read_pipeline
from metrix.gate.setup.source import Source
from metrix.gate.setup.yaml_lists import LayoutError, as_list, on_one_line, with_item, with_word
from metrix.repo.git import Git
from metrix.runtime.files import write_result

PRE_COMMIT_CONFIG = ".pre-commit-config.yaml"
_GITHUB_WORKFLOW = ".github/workflows/metrix.yml"
_GITLAB_CONFIG = ".gitlab-ci.yml"
_GITLAB_JOB = ".gitlab/metrix.yml"
_NAMES_HOOK = re.compile(rb"(?m)^[^#\n]*\bid: *['\"]?metrix\b")


def install_git_hook(git: Git) -> list[str]:
    """Write a plain pre-commit hook, where git will look for it."""
    folder, common = (
        (git.root / place).resolve()
        for place in git.text("rev-parse", "--git-path", "hooks", "--git-common-dir").split("\n")
    )
    hook, remedy = folder / "pre-commit", "add the line `metrix check --staged || exit` to"
    if RUNS_CHECK.search(_content(hook)):
        return [f"{hook} already runs metrix."]
    if not (folder.is_relative_to(git.root) or folder.is_relative_to(common)):
        raise MetrixError(f"other repositories may share the hooks in {folder}; {remedy} {hook}")
    if _is_taken(hook):
        raise MetrixError(f"{hook} exists, and was left alone; {remedy} it")
    _create(hook, _filled("git-hook.sh", python=shlex.quote(sys.executable)))
    hook.chmod(0o755)
    return [f"Wrote {hook}. `git commit --no-verify` skips it once."]


def install_pre_commit(git: Git, source: Source | None) -> list[str]:
    """Add metrix to the pre-commit framework's configuration."""
    config = git.root / PRE_COMMIT_CONFIG
    if _NAMES_HOOK.search(_content(config)):
        return [f"{config} already runs metrix.", *_skip_on_pre_commit_ci(config)]
    pinned = source.pinned_repository if source else None
    _add_item(config, "repos", _filled("pre-commit.yaml", pinned=pinned))
    said = [f"Added metrix to {config}. Run `pre-commit install` if you have not yet."]
    if not pinned:
        said.append("It runs the metrix on the PATH; --source git+URL@REVISION pins one instead.")
    return said + _skip_on_pre_commit_ci(config)


def install_github(git: Git, source: Source | None) -> list[str]:
    """Write a GitHub Actions workflow."""
    return _write_job(git.root / _GITHUB_WORKFLOW, "github.yaml", source)


def install_gitlab(git: Git, source: Source | None) -> list[str]:
    """Write a GitLab job, and include it in the pipeline."""
    config, file = git.root / _GITLAB_CONFIG, git.root / _GITLAB_JOB
    pipeline, is_written = read_pipeline(config, without=file), _is_taken(file)
    if pipeline.checking_job and not is_written:
        return [f"The job {pipeline.checking_job} of {config} already runs metrix."]
    said = _write_job(file, "gitlab.yaml", source, pipeline=pipeline)
    if pipeline.free_name != "metrix" and not is_written:
        said.append(f"Its job is named {pipeline.free_name}, since the pipeline has a job metrix.")
    if not re.search(rb"(?m)^[^#\n]*" + re.escape(_GITLAB_JOB.encode()), _content(config)):
        _add_item(config, "include", f"- local: {_GITLAB_JOB}\n")
        said.append(f"Included it in {config}.")
    return said


def _write_job(file: Path, template: str, source: Source | None, **values: object) -> list[str]:
    if RUNS_CHECK.search(_content(file)):
        return [f"{file} already runs metrix."]
    if _is_taken(file):
        raise MetrixError(f"{file} exists, and was left alone; rename it and run init again")
    if source is None:
        raise MetrixError("cannot tell where CI should get metrix; give --source git+URL@REVISION")
    _create(file, _filled(template, source=source.requirement, **values))
    said = [f"Wrote {file}. It installs metrix from {source.requirement}."]
    if source.is_local:
        said.append(
            "Only this machine has that: set METRIX_SOURCE in the file to git+URL@REVISION."
        )
    return said


def _skip_on_pre_commit_ci(config: Path) -> list[str]:
    """That service installs no hook of this size, and runs on all files and not on a change."""
    content = _content(config)
    try:
        result = with_word(content, "ci", "skip", "metrix")
    except LayoutError:
        return ["If you use pre-commit.ci, which cannot run metrix, add it to `skip` under `ci`."]
    if result == content:
        return []
    write_result(result, config)
    return ["Listed it under `ci: skip`, since pre-commit.ci cannot run it."]


def _add_item(file: Path, key: str, item: str) -> None:
    try:
        write_result(with_item(as_list(_content(file), key), key, item), file)
    except LayoutError as error:
        remedy = f"add {on_one_line(item)} to its `{key}` yourself"
        raise MetrixError(f"{file} was left alone, since {error}; {remedy}") from error


def _filled(template: str, **values: object) -> str:
    environment = Environment(
        loader=PackageLoader(__package__),
        variable_start_string="<<",  # workflows use the usual braces themselves
        variable_end_string=">>",
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
    )
    return environment.get_template(f"{template}.jinja").render(values)


def _content(file: Path) -> bytes:
    return file.read_bytes() if file.is_file() else b""


def _is_taken(file: Path) -> bool:
    return file.exists() or file.is_symlink()


def _create(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    write_result(text, file)
