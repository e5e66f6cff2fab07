"""Measure fix detection, tracker links and SZZ against the public ApacheJIT lists.

    python benchmarks/fix_labels.py detection|tracker|szz REPOSITORIES DATA

REPOSITORIES holds a clone NAME.git of each project in models/corpus.csv. DATA holds
fixes/NAME.csv, inducing/NAME.csv and trackers/activemq-jira.csv.
"""

import argparse
import csv
import random
import re
import time
from collections import Counter
from pathlib import Path
from statistics import mean

from metrix.history.commits import Commit
from metrix.history.fixes.judge import FixJudge, FixModel, Verdicts
from metrix.history.fixes.references import Home, main_ticket
from metrix.history.ignored import ignored_revisions
from metrix.history.log import parents_of, read_commits, replay_order
from metrix.history.szz.blame import inducing_commits
from metrix.history.timeline import load_timeline
from metrix.repo.git import Git
from metrix.repo.project import open_project
from metrix.repo.scope import Role, conventional_role
from metrix.runtime.cache import Cache, default_folder
from metrix.runtime.workers import Runtime
from metrix.settings.core import Settings
from metrix.training.fix_training import collect_fix_examples, fit_fix_model

SCORED = ("activemq", "kafka")
with (Path(__file__).parents[1] / "models/corpus.csv").open(newline="") as corpus:
    CORPUS = [row["url"].rpartition("/")[2] for row in csv.DictReader(corpus)]
YEARS = range(2011, 2019)
KEYWORDS = re.compile(r"(?i)\b(fix(e[sd])?|bugs?|defects?)\b")
SHARED = "they share production code"
SAMPLE = 50
RUNTIME = Runtime(1, Cache(default_folder()))


class LabelledProjects:
    """The projects' clones, and the public lists of their fixes and bug-inducing commits."""

    def __init__(self, repositories: Path, data: Path) -> None:
        self.repositories, self.data = repositories, data

    def git(self, name: str) -> Git:
        return open_project(self.repositories / f"{name}.git").require_history("this benchmark")

    def commits(self, name: str) -> list[Commit]:
        git = self.git(name)
        tip = git.require_commit("HEAD")
        return read_commits(git, [s.id for s in replay_order(parents_of(git, tip), tip)], RUNTIME)

    def rows(self, kind: str, name: str) -> list[dict[str, str]]:
        file = self.data / kind / f"{name}.csv"
        return list(csv.DictReader(file.read_text().splitlines())) if file.exists() else []

    def fixes(self, name: str) -> set[str]:
        return {row["commit_id"] for row in self.rows("fixes", name)}

    def verdicts(self, name: str, model: FixModel, settings: Settings) -> Verdicts:
        git, judge = self.git(name), FixJudge(model, settings)
        return load_timeline(git, git.require_commit("HEAD"), judge, RUNTIME).verdicts


def production_changes(commit: Commit) -> list[tuple[int, int]]:
    changes = (c for c in commit.changes if conventional_role(c.path) is Role.PRODUCTION)
    return [(change.added, change.deleted) for change in changes]


def scores(found: set[str], listed: set[str]) -> tuple[float, float, float]:
    both = len(found & listed)
    return both / len(found), both / len(listed), 2 * both / (len(found) + len(listed))


def detection(projects: LabelledProjects) -> None:
    """Score each project with a classifier that was fitted on all the others."""
    examples = {
        name: collect_fix_examples(name, projects.commits(name), Home(), projects.fixes(name))
        for name in CORPUS
    }
    f1: dict[str, list[float]] = {"metrix": [], "keywords": []}
    for name in SCORED:
        model = fit_fix_model([each for other, each in examples.items() if other != name])
        verdicts = projects.verdicts(name, model, Settings())
        scored = [
            (commit, is_fix)
            for commit, is_fix in zip(projects.commits(name), verdicts.is_fix, strict=True)
            if time.gmtime(commit.time).tm_year in YEARS and production_changes(commit)
        ]
        listed = projects.fixes(name) & {commit.id for commit, _ in scored}
        print(f"{name}: {len(scored)} commits, {len(listed)} listed, cut {verdicts.threshold:.2f}")
        fixes = {commit.id for commit, is_fix in scored if is_fix}
        bugs = {row["issue_key"] for row in projects.rows("fixes", name)}
        of_bugs = {commit.id for commit, _ in scored if main_ticket(commit.message) in bugs}
        print(f"  {len(fixes - listed)} found but not listed, of which for a listed bug: ", end="")
        print(len((fixes - listed) & of_bugs))
        for method, found in (
            ("metrix", fixes),
            ("keywords", {commit.id for commit, _ in scored if KEYWORDS.search(commit.message)}),
        ):
            result = scores(found, listed)
            f1[method].append(result[2])
            print("  {}: precision {:.3f}, recall {:.3f}, F1 {:.3f}".format(method, *result))
    print("mean F1:", ", ".join(f"{method} {mean(values):.3f}" for method, values in f1.items()))


def tracker(projects: LabelledProjects) -> None:
    """Count the listed fixes that the export finds, with a classifier that finds none."""
    settings = Settings(issues=(str(projects.data / "trackers/activemq-jira.csv"),))
    verdicts = projects.verdicts("activemq", FixModel(-20, 0, {}), settings)
    listed = projects.fixes("activemq")
    wanted = [
        index
        for index, commit in enumerate(projects.commits("activemq"))
        if commit.id in listed and any(map(any, production_changes(commit)))
    ]
    found = int(verdicts.is_fix[wanted].sum())
    print(f"{verdicts.linked} commits linked; {found} of {len(wanted)}: {found / len(wanted):.1%}")
    missed = (
        re.sub(r"\w+-\d+", "its ticket", verdicts.why(i)) for i in wanted if not verdicts.is_fix[i]
    )
    for why, count in Counter(missed).most_common():
        print(f"  missed {count}: {why}")


def szz(projects: LabelledProjects) -> None:
    """Compare pairs of a fix and an inducing commit, and sort the published ones that we lack."""
    for name in SCORED:
        git, commits = projects.git(name), projects.commits(name)
        by_id = {commit.id: commit for commit in commits}
        pairs = {(row["fix_hash"], row["bug_hash"]) for row in projects.rows("inducing", name)}
        theirs = {pair for pair in pairs if by_id.keys() >= set(pair)}
        fixes = {fix for fix, _ in theirs}
        blamed = inducing_commits(git, commits, fixes, RUNTIME, ignored_revisions(git, "HEAD"))
        ours = {(fix, commit) for fix, found in blamed.items() for commit in found}
        print(f"{name}: {len(fixes)} fixes; pairs: {len(theirs)} published, {len(ours)} ours")
        print(f"  in both: {len(ours & theirs)}")
        causes = Counter(_cause(by_id[fix], by_id[commit]) for fix, commit in theirs - ours)
        unexplained = [
            (by_id[f], c) for f, c in sorted(theirs - ours) if _cause(by_id[f], by_id[c]) == SHARED
        ]
        for cause, count in causes.most_common():
            print(f"  only published, {count}: {cause}")
        sample = random.Random(0).sample(unexplained, SAMPLE)
        for cause, count in Counter(_by_blame(git, *pair) for pair in sample).most_common():
            print(f"    of {SAMPLE} that share production code, {count}: {cause}")
        sample = random.Random(0).sample([(by_id[f], c) for f, c in sorted(ours)], SAMPLE)
        agreed = sum(bool(_blamed_lines(git, *pair, "-w", "-M", "-C")) for pair in sample)
        print(f"  of {SAMPLE} of ours, git blame -w -M -C confirms {agreed}")


def _blamed_lines(git: Git, fix: Commit, blamed: str, *options: str) -> list[str]:
    """Return the production lines that a fix deletes and that git blames on a commit."""
    lines = []
    for change in fix.changes:
        ranges = [f"-L{h.old_start + 1},+{h.old_count}" for h in change.hunks if h.old_count]
        if ranges and conventional_role(change.path) is Role.PRODUCTION:
            place = (fix.parents[0], "--", change.old_path)
            output = git.text("blame", "--line-porcelain", *options, *ranges, *place)
            lines += re.findall(rf"(?m)^{blamed} .*\n(?:[^\t].*\n)*\t(.*)", output)
    return lines


def _by_blame(git: Git, fix: Commit, blamed: str) -> str:
    def code(lines: list[str]) -> bool:
        return any(re.match(r"\s*+(?!\*|/[/*]|import |package ).*\w", line) for line in lines)

    if not (lines := _blamed_lines(git, fix, blamed)):
        return "git blames it for no production line that the fix deletes"
    if not code(lines):
        return "it wrote only imports, comments, blank lines or brackets"
    patch = git.text("diff-tree", "-p", "-M", "-U0", fix.id, "--", "*.java")
    added = "".join("".join(re.findall(r"(?m)^\+(.*)", patch)).split())
    if not code([line for line in lines if "".join(line.split()) not in added]):
        return "the fix only indents, rewraps or moves its lines"
    if not code(_blamed_lines(git, fix, blamed, "-w", "-M", "-C")):
        return "it only moved or indented the lines"
    return "git blame -w -M -C blames it too"


def _cause(fix: Commit, blamed: Commit) -> str:
    written = {change.new_path.rpartition("/")[2] for change in blamed.changes}
    shared = [change for change in fix.changes if change.old_path.rpartition("/")[2] in written]
    production = [change for change in shared if conventional_role(change.path) is Role.PRODUCTION]
    if not shared:
        return "the two share no Java file"
    if not production:
        return "the two share only tests"
    if not any(change.deleted for change in production):
        return "there, the fix deletes only imports, comments or white space"
    return SHARED


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (detection, tracker, szz)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("repositories", type=Path)
    parser.add_argument("data", type=Path)
    arguments = parser.parse_args()
    measures[arguments.measure](LabelledProjects(arguments.repositories, arguments.data))
