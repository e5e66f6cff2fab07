"""Time metrix beside lizard, and PMD if it is given, in one run.

    python -m benchmarks.speed REPOSITORY [--pmd PATH] [--runs N] [--mine]

It works on a scratch clone, with a cache of its own. Each figure is the median of the runs. Memory
is the peak, in one further run, of the proportional set size of all processes together (Linux).
"""

import argparse
import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from statistics import median

import psutil

TOOLS = Path(sys.executable).parent
PMD_RULES = "CyclomaticComplexity CognitiveComplexity GodClass NcssCount CouplingBetweenObjects"


def wall_time(command: Sequence[object], folder: Path) -> float:
    """Run a command, and return its seconds."""
    start = time.perf_counter()
    done = subprocess.run(list(map(str, command)), cwd=folder, capture_output=True)
    if done.returncode not in (0, 1):  # lizard and the gate answer findings with 1
        raise SystemExit(f"{command} failed: {done.stderr.decode(errors='replace')[-2000:]}")
    return time.perf_counter() - start


def peak_megabytes(command: Sequence[object], folder: Path) -> float:
    """Run a command, and return the most memory that its processes held at once."""
    quiet = subprocess.DEVNULL
    process = psutil.Popen(list(map(str, command)), cwd=folder, stdout=quiet, stderr=quiet)
    peak, start = 0, time.perf_counter()
    while process.poll() is None:
        with suppress(psutil.Error):  # a process may end while it is looked at
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_full_info().pss for each in family))
        time.sleep(0.005 if time.perf_counter() - start < 2 else 0.1)
    if process.returncode not in (0, 1):
        raise SystemExit(f"{command} failed")
    return peak / 1e6


def _is_class(file: Path) -> bool:
    return file.is_file() and f"class {file.stem}".encode() in file.read_bytes()


class Bench:
    """A scratch clone, and the edits that a developer makes in it."""

    def __init__(self, source: Path, folder: Path, runs: int) -> None:
        self.clone, self.cache, self.runs = folder / "clone", folder / "cache", runs
        os.environ["METRIX_CACHE_DIR"] = str(self.cache)
        subprocess.run(["git", "clone", "-q", "--shared", source, self.clone], check=True)
        log = self.git("log", "-400", "--format=", "--name-only", "--", "*.java", ":!*[Tt]est*")
        recent = [self.clone / name for name in dict.fromkeys(log.splitlines())]
        self._files = [file for file in recent if _is_class(file)]
        self._edits = count()
        self.lizard = 0.0

    def git(self, *args: str) -> str:
        """Run git in the clone."""
        who = ["-c", "user.name=Bench", "-c", "user.email=bench@example.org"]
        return subprocess.check_output(["git", *who, *args], cwd=self.clone, text=True)

    def go_cold(self) -> None:
        """Empty the cache."""
        shutil.rmtree(self.cache, ignore_errors=True)

    def stage(self) -> None:
        """Add a method to each of five files that were edited lately, and others next time."""
        for _ in range(5):
            number = next(self._edits)
            file = self._files[number % len(self._files)]
            body, brace, rest = file.read_bytes().rpartition(b"}")
            method = b";static int added%d(int n) { return n > 0 ? n : 0; }\n" % number
            file.write_bytes(body + method + brace + rest)
        self.git("add", "-u")

    def commit(self) -> None:
        """Commit five such edits."""
        self.stage()
        self.git("commit", "-qm", "Add methods")

    def commit_and_stage(self) -> None:
        """Leave things as a hook finds them: the last change is committed, and a new one staged."""
        self.git("commit", "-qm", "Add methods", "--allow-empty")
        self.stage()

    def row(
        self, title: str, command: Sequence[object], prepare: Callable[[], None] = lambda: None
    ) -> None:
        """Time a command, and print a row of a Markdown table. The first row is lizard's."""
        times = []
        for _ in range(self.runs):
            prepare()
            times.append(wall_time(command, self.clone))
        seconds = median(times)
        self.lizard = self.lizard or seconds
        prepare()
        memory = peak_megabytes(command, self.clone)
        ratio = self.lizard / seconds
        print(f"| {title} | {seconds:.2f} | {ratio:.1f} | {memory:.0f} |", flush=True)


def through_api(call: str) -> list[str]:
    """Return the command of a Python program that makes one call."""
    return [sys.executable, "-c", f"from metrix import api; api.{call}"]


def main() -> None:
    """Print the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--pmd", type=Path, help="PMD 7's launcher")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--mine", action="store_true", help="time mine too, once, as it is long")
    options = parser.parse_args()
    compileall.compile_dir(Path(__file__).parents[1] / "metrix", quiet=1)  # as an installer does
    with tempfile.TemporaryDirectory() as name:
        bench = Bench(options.repository, Path(name), options.runs)
        metrix, scratch = TOOLS / "metrix", Path(name) / "result"
        print("| Run | Seconds | Times lizard's speed | MB |\n|---|---|---|---|")
        bench.row("lizard", [TOOLS / "lizard", "-l", "java", "-t", "2", "."])
        if options.pmd:
            rules = ",".join(f"category/java/design.xml/{rule}" for rule in PMD_RULES.split())
            lenient = ["--no-fail-on-violation", "--no-fail-on-error", "--no-cache"]
            bench.row("PMD", [options.pmd, "check", "-d", ".", "-R", rules, "-t", "2", *lenient])
        cold_metrics = ["metrics", "--include-tests", "--no-cache", "--format", "csv"]
        bench.row("metrics, cold", [metrix, *cold_metrics])
        bench.row("scan, cold", [metrix, "scan"], bench.go_cold)
        bench.row("scan, warm", [metrix, "scan"])
        bench.row("scan, warm, as JSON", [metrix, "scan", "--format", "json"])
        bench.row("scan, warm, from Python", through_api("scan('.')"))
        bench.row("scan, after a commit", [metrix, "scan"], bench.commit)
        report = [metrix, "report", "-o", scratch.with_suffix(".html")]
        bench.row("report, first run", report, bench.go_cold)
        bench.row("report, warm", report)
        bench.row("report, warm, from Python", through_api("report('.')"))
        check = [metrix, "check", "--staged"]
        bench.row("check, no Java staged", check)
        bench.row("check, five files, warm", check, bench.commit_and_stage)
        bench.row("check, the same, from Python", through_api("check('.')"), bench.commit_and_stage)
        bench.row("check --base, cold", [metrix, "check", "--base", "HEAD~"], bench.go_cold)
        bench.row("--help", [metrix, "--help"])
        if options.mine:
            bench.runs = 1
            bench.row("mine, cold", [metrix, "mine", "-o", scratch], bench.go_cold)


if __name__ == "__main__":
    main()
