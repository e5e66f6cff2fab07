"""Score both sides of a change, and reach a verdict."""

from collections.abc import Sequence
from dataclasses import replace

from metrix.changes.changeset import Changeset
from metrix.changes.review import Review
from metrix.changes.sides import Pair, Side, pair_classes, side_of, unscored_side
from metrix.coverage.lines import CoverageReader, no_coverage
from metrix.errors import MetrixError
from metrix.gate.adoption import adopted_files, including, unmeasured_changes, with_files
from metrix.gate.advising import add_advice, assess_change
from metrix.gate.rules import change_finding, code_findings, excuse
from metrix.gate.verdict import Finding, TouchedClass, Verdict
from metrix.repo.snapshot import Reader, SourceFile, take_snapshot
from metrix.scoring.score_cache import remembered
from metrix.scoring.scorer import Scorer, Scores, static_note


def judge_change(
    changeset: Changeset, scorer: Scorer, read_coverage: CoverageReader = no_coverage
) -> Verdict:
    """Return what `changeset` touches, what it makes clearly worse, and its risk."""
    project, limits = changeset.project, changeset.project.settings.check
    # The bases come first, so that the history only moves forward.
    with scorer.preparing(snapshot := changeset.snapshot()):
        merged = [(other, _before(other, scorer)) for other in changeset.merged]
        before = _before(changeset, scorer)
        risk, review = _risk(changeset, scorer)
    scores = scorer.score(snapshot)
    after = side_of(scores, {change.new_path for change in changeset.changes})
    _require_readable(changeset, after)
    if adopted := adopted_files(changeset, before, after):  # start again, with both versions read
        changeset = replace(changeset, project=including(project, adopted))
        before = _before(changeset, scorer, list(adopted.values()))
        risk, review = _risk(changeset, scorer)
        scores = scorer.score(changeset.snapshot())

    pairs, findings = _compare(changeset, before, scores)
    for other, its_side in merged:  # what one parent already had is not the merge's doing
        worse = {_subject(finding) for finding in _compare(other, its_side, scores)[1]}
        findings = [finding for finding in findings if _subject(finding) in worse]
    pairs = [pair for pair in pairs if project.in_focus(pair.latest.row.path)]
    touched = [pair for pair in pairs if pair.is_touched or pair.change.path in adopted]
    touched.sort(key=lambda pair: (not pair.after, -pair.latest.figures.risk))
    if (
        touched
        and risk is not None
        and limits.change_risk is not None
        and risk > limits.change_risk
    ):
        findings.append(change_finding(touched, risk, limits.change_risk))
    for finding in findings:
        finding.exemption = excuse(finding, limits.exempt)
    findings.sort(key=lambda finding: (finding.path, finding.line, finding.rule))
    gap = scores.history_gap
    verdict = Verdict(
        base=changeset.base,
        revision=changeset.revision,
        risk=risk,
        classes=list(map(_touched_class, touched)),
        comments_only=bool(pairs) and not touched,
        findings=[finding for finding in findings if not finding.exemption],
        exempted=[finding for finding in findings if finding.exemption],
        notes=[static_note(gap)] if gap else [],
    )
    add_advice(verdict, review, changeset, scorer, before, scores, read_coverage)
    return verdict


def _before(changeset: Changeset, scorer: Scorer, adopted: Sequence[SourceFile] = ()) -> Side:
    """Score the base, in which the files of `adopted` count as production code."""
    base = changeset.base
    paths = {change.old_path for change in changeset.measured_changes() if change.old_path}
    if base is None or not paths:
        return Side()

    def score() -> Side:
        snapshot = take_snapshot(changeset.project, base, whole=True)
        return side_of(scorer.score(with_files(snapshot, adopted), save=False), paths)

    about = [base, *sorted(paths), *(file.blob for file in adopted)]
    return remembered(scorer, about, Side, score)


def _risk(changeset: Changeset, scorer: Scorer) -> tuple[float | None, Review]:
    limit = changeset.project.settings.check.change_risk
    if limit is not None and scorer.model.commit_risk is None:
        raise MetrixError("check.change_risk is set, but the model has no part for changes")
    return assess_change(changeset, scorer)


def _require_readable(changeset: Changeset, after: Side) -> None:
    for path, cause in sorted(after.unreadable.items()):
        if changeset.project.in_focus(path):
            remedy = "correct it, or exclude it in metrix.toml"
            raise MetrixError(f"cannot judge {path}:{cause} ({remedy})")


def _compare(
    changeset: Changeset, before: Side, scores: Scores
) -> tuple[list[Pair], list[Finding]]:
    changes, project = changeset.measured_changes(), changeset.project
    after = side_of(scores, {change.new_path for change in changes})
    pairs = pair_classes(before, after, changes)
    found = code_findings(pairs, changeset)
    measured = {each.row.path for each in after.classes}
    if found and (unmeasured := unmeasured_changes(changeset, before)):
        # Methods may have come from a file that is generated, a test or excluded.
        was = [SourceFile(c.old_path, c.old_blob) for c in unmeasured]
        stays = [SourceFile(c.new_path, c.new_blob) for c in unmeasured if c.new_path]
        stays = [file for file in stays if file.path not in measured]
        before = before.joined(unscored_side(project, Reader(project.root, project.git), was))
        after = after.joined(unscored_side(project, scores.snapshot.reader, stays))
        changes = [*changes, *unmeasured]
        found = code_findings(pair_classes(before, after, changes), changeset)
    # A file that does not parse has no known debt, and mending it makes none new.
    judged = measured - {c.new_path for c in changes if c.old_path in before.unreadable}
    return pairs, [f for f in found if f.path in judged and project.in_focus(f.path)]


def _subject(finding: Finding) -> tuple[str, str, str | None]:
    return finding.path, finding.name, finding.method


def _touched_class(pair: Pair) -> TouchedClass:
    row = pair.latest.row
    before, after = (side.figures if side else None for side in (pair.before, pair.after))
    return TouchedClass(row.name, row.package, row.path, row.start_line, before, after)
