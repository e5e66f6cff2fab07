"""A long history, made quickly, whose fixes go to its large classes."""

import random

from tests.conftest import DAY, START, Repo

CLASSES = 40
COMMITS = 180


def source(number, version):
    steps = "".join(f"        if (n > {i}) n--;\n" for i in range(number))
    return (
        f"class C{number} {{\n    int run(int n) {{\n{steps}        return n + {version};\n    }}\n"
        "    int getOne() { return 1; }\n}\n"
    )


def six_years(folder, tags):
    """Return a repository with a fix every 12 days, and which of the 15 largest classes each edits.

    `tags` says after how many fixes each tag is set.
    """
    repo, chance = Repo(folder), random.Random(0)
    fixed = [chance.randrange(CLASSES - 15, CLASSES) for _ in range(COMMITS)]
    stream = ""
    for step, numbers in enumerate([range(CLASSES), *([n] for n in fixed)]):
        message = "fix: off by one" if step else "Add"
        stream += f"commit refs/heads/main\ncommitter A <a@b> {START + step * 12 * DAY} +0000\n"
        stream += f"data {len(message)}\n{message}\n"
        for number in numbers:
            text = source(number, step)
            stream += f"M 644 inline C{number}.java\ndata {len(text)}\n{text}\n"
    repo.git("fast-import", "--quiet", stdin=stream.encode())
    repo.git("reset", "-q", "--hard")
    repo.day = COMMITS * 12
    for name, step in tags.items():
        repo.git("tag", name, f"HEAD~{COMMITS - step}")
    return repo, fixed
