"""Measure how a cold scan grows with ten times a repository's files, and ten times its commits.

    python -m benchmarks.scale REPOSITORY

More files: the working tree's Java is copied ten times into a plain folder, each copy a module with
packages of its own. More commits: the first-parent line is replayed ten times over, one run after
the other, so the same files have ten times the edits. Each is compared with a single copy.
"""

import argparse
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.speed import TOOLS, peak_megabytes

FACTOR = 10


def copy_files(source: Path, target: Path, copies: int) -> None:
    """Copy the Java files, giving each copy its own root package."""
    files = [file for file in source.rglob("*.java") if file.is_file()]
    texts = [file.read_bytes() for file in files]
    roots = [m[1] for text in texts if (m := re.search(rb"(?m)^package (\w+\.\w+)", text))]
    root = max(set(roots), key=roots.count)
    for copy in range(copies):
        for file, text in zip(files, texts, strict=True):
            made = target / f"copy{copy}" / file.relative_to(source)
            made.parent.mkdir(parents=True, exist_ok=True)
            made.write_bytes(text.replace(root, b"%s%d" % (root, copy)))


def copy_commits(source: Path, target: Path, copies: int) -> None:
    """Make a bare repository that has the source's trees, in order, `copies` times."""

    def git(folder: Path, *args: str, stdin: bytes | None = None) -> bytes:
        return subprocess.check_output(["git", "-C", folder, *args], input=stdin)

    subprocess.run(["git", "init", "-q", "--bare", "-b", "main", target], check=True)
    objects = git(source, "rev-parse", "--path-format=absolute", "--git-path", "objects")
    (target / "objects/info/alternates").write_bytes(objects)
    log = git(source, "log", "--first-parent", "--reverse", "-z", "--format=%T%n%an%n%B")
    stream = []
    for number, record in enumerate(log.split(b"\0")[:-1] * copies):
        tree, author, message = record.split(b"\n", 2)
        head = b"commit refs/heads/main\ncommitter %s <> %d +0000\n" % (
            author,
            10**9 + number * 3600,
        )
        stream.append(head + b'data %d\n%s\nM 040000 %s ""\n' % (len(message), message, tree))
    git(target, "fast-import", "--quiet", stdin=b"".join(stream))


def main() -> None:
    """Print the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    source = parser.parse_args().repository.resolve()
    print("| Input | Seconds | MB |\n|---|---|---|")
    for title, make in (("files", copy_files), ("commits", copy_commits)):
        for copies in (1, FACTOR):
            with tempfile.TemporaryDirectory() as name:
                folder = Path(name)
                make(source, folder / "input", copies)
                os.environ["METRIX_CACHE_DIR"] = str(folder / "cache")
                start = time.perf_counter()
                memory = peak_megabytes([TOOLS / "metrix", "scan", "input"], folder)
                seconds = time.perf_counter() - start
            print(f"| {title} x{copies} | {seconds:.1f} | {memory:.0f} |", flush=True)


if __name__ == "__main__":
    main()
