"""Compare the edits that the history features count with those that the parser finds.

    python benchmarks/edit_agreement.py REPOSITORY...

The reference shares no code with the features but the parser's front end. git pairs the files, and
each version's classes are parsed into tokens. It follows each class of HEAD back for as long as
the class has its name and its file. The features follow it further, and those edits are set apart.
"""

import sys
from collections import Counter
from pathlib import Path

from tree_sitter import Node

from metrix.history.edits import Names, find_edits, name_in_package
from metrix.history.fixes.judge import FixJudge
from metrix.history.timeline import Timeline, load_timeline
from metrix.java.syntax import TYPE_DECLARATIONS, parse
from metrix.metrics.measure import measure
from metrix.repo.project import open_project
from metrix.repo.snapshot import take_snapshot
from metrix.runtime.cache import Cache, default_folder
from metrix.runtime.workers import Runtime
from metrix.scoring.model import load_model

METHODS = {"method_declaration", "constructor_declaration", "compact_constructor_declaration"}
METHODS |= {"annotation_type_element_declaration"}
Key = tuple[str, str]


def class_tokens(content: bytes) -> dict[str, int] | None:
    """Return a hash of each class's own tokens, whatever the order of its methods."""
    parsed = parse(content)
    if parsed.problem:
        return None
    found = {}

    def tokens(node: Node) -> tuple[bytes, ...]:
        leaves, pending = [], [node]
        while pending:
            node = pending.pop()
            if node.child_count and node.type != "string_literal":
                pending += node.children
            else:
                leaves.append(parsed.source[node.start_byte : node.end_byte])
        return tuple(leaves)

    def read(node: Node, outer: str) -> None:
        name = outer + tokens(node.children_by_field_name("name")[0])[0].decode()
        *head, body = node.children
        members = body.children
        if members[-2].type == "enum_body_declarations":
            members = members[:-2] + members[-2].children
        methods = sorted(tokens(each) for each in members if each.type in METHODS)
        rest = [tokens(m) for m in head + members if m.type not in {*METHODS, *TYPE_DECLARATIONS}]
        found[name] = hash((*methods, (), *rest))
        for member in members:
            if member.type in TYPE_DECLARATIONS:
                read(member, f"{name}.")

    for node in parsed.tree.root_node.children:
        if node.type in TYPE_DECLARATIONS:
            read(node, "")
    return found


def parsed_edits(
    timeline: Timeline, keys: list[Key]
) -> tuple[set[tuple[Key, int]], dict[Key, int]]:
    """Return each class's edits by the commit's index, and the index at which its trail ends."""
    git, index = timeline.git, {commit: at for at, commit in enumerate(timeline.ids)}
    options = ("--stdin", "--root", "-r", "-M", "--raw", "--no-abbrev", "--", "*.java")
    now = {path: path for path, _ in keys}
    changes = []
    for line in git.text("diff-tree", *options, lines=timeline.ids[::-1]).splitlines():
        if not line.startswith(":"):
            commit = index[line]
            continue
        meta, *paths = line.split("\t")
        _, _, old, new, status = meta.split()
        if status != "D" and paths[-1] in now:
            changes.append((commit, now[paths[-1]], old.strip("0") and old, new))
            now.setdefault(paths[0], now[paths[-1]])
    blobs = list(dict.fromkeys(filter(None, (blob for each in changes for blob in each[2:]))))
    classes = dict(zip(blobs, map(class_tokens, git.blobs(blobs)), strict=True)) | {"": {}}
    edits, born, wanted = set(), {}, set(keys)
    for commit, path, old, new in changes:
        if classes[old] is not None and classes[new] is not None:
            for name, tokens in classes[new].items():
                key = path, name
                if key in wanted and key not in born and classes[old].get(name) != tokens:
                    edits.add((key, commit))
                    if name not in classes[old]:
                        born[key] = commit
    return edits, born


def main(path: Path) -> None:
    project, runtime = open_project(path), Runtime(1, Cache(default_folder()))
    snapshot = take_snapshot(project, "HEAD")
    rows = measure(snapshot, runtime).classes
    judge = FixJudge(load_model(None).fixes, project.settings)
    timeline = load_timeline(project.git, snapshot.revision, judge, runtime)
    of_classes, of_units = find_edits(timeline, snapshot, Names.of(rows))
    keys = [(row.path, name_in_package(row)) for row in rows]
    counted = timeline.counted
    theirs, born = parsed_edits(timeline, keys)
    theirs = {edit for edit in theirs if counted[edit[1]]}
    every = {
        (keys[at], c) for at, c in zip(of_classes.unit, of_classes.commit.tolist(), strict=True)
    }
    ours = {(key, commit) for key, commit in every if commit >= born.get(key, 0)}
    both = len(ours & theirs)
    print(
        f"{project.name}: parser {len(theirs):,} edits, {both / len(theirs):.2%} in the features;"
        f" features {len(ours):,}, {both / len(ours):.2%} found by the parser;"
        f" {len(every) - len(ours):,} older;"
        f" {len(set(of_units.unit.tolist())):,} of {of_units.units:,} units have a history"
    )
    causes = Counter("a class's arrival" if born.get(k) == c else "other" for k, c in theirs - ours)
    print("  only the parser's:", dict(causes))
    for side, edits in (("parser", theirs - ours), ("features", ours - theirs)):
        for key, commit in sorted(edits, key=lambda edit: born.get(edit[0]) == edit[1])[:5]:
            print(f"  only {side}: {timeline.ids[commit][:12]} {key[1]} in {key[0]}")


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        main(Path(argument))
