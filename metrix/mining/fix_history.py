"""The bug fixes of a whole repository, judged once for every window."""

from collections.abc import Collection, Iterable, Sequence

from metrix.history.fixes.judge import Assessment
from metrix.history.timeline import Timeline


class FixHistory:
    """Verdicts on the commits of a timeline, and on those of release branches beside it."""

    def __init__(self, timeline: Timeline, others: dict[str, Assessment] | None = None) -> None:
        assessments = dict(zip(timeline.ids, timeline.assessments, strict=True))
        for commit, assessment in (others or {}).items():
            assessments.setdefault(commit, assessment)
        ids = list(assessments)
        self.verdicts = timeline.judge.decide(ids, list(assessments.values()))
        ignored = {timeline.ids[index] for index in timeline.ignored}
        found = (commit for commit, is_fix in zip(ids, self.verdicts.is_fix, strict=True) if is_fix)
        self.fixes = frozenset(found) - ignored
        self._original = {fix: fix for fix in self.fixes}
        self._original |= {ids[copy]: ids[first] for copy, first in self.verdicts.copies.items()}
        self._timeline = timeline

    def among(self, window: Sequence[str], earlier: Iterable[str]) -> Collection[str]:
        """Return the fixes in `window`, each once, without those that `earlier` commits made."""
        made = set(map(self._original.get, earlier))
        once = {self._original[fix]: fix for fix in reversed(window) if fix in self._original}
        return {fix for original, fix in once.items() if original not in made}

    def notes(self) -> list[str]:
        """Return what a user needs to know in order to trust the verdicts."""
        timeline = self._timeline
        tracker = timeline.judge.tracker
        fixes = len(self.fixes.intersection(timeline.ids))
        notes = [f"Bug fixes: {fixes:,} of {len(timeline.ids):,} commits.", *tracker.warnings]
        if tracker.tickets:
            notes.append(f"Commits linked to the tracker: {self.verdicts.linked:,}.")
        if self.verdicts.scarce:
            notes.append("The messages reveal few fixes, so labels miss many; --issues would help.")
        if skipped := int(timeline.columns.renames_skipped.sum()):
            notes.append(f"Commits too large for rename detection: {skipped:,}; names were used.")
        return notes
