"""A repository's history up to one commit, kept so that the next commit costs only its own work."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from metrix.history.authors import people
from metrix.history.cherry_picks import Provenance, copies, provenance
from metrix.history.clocks import Dates, believable_dates, first_parent_line
from metrix.history.commits import Commit
from metrix.history.fixes.judge import Assessment, FixJudge, Verdicts
from metrix.history.ignored import ignored_revisions
from metrix.history.ledger import Ledger, Packed
from metrix.history.lineage import Lineages
from metrix.history.log import parents_of, read_commits, replay_order, stream_commits
from metrix.repo.git import Git, GitError
from metrix.repo.scope import Role
from metrix.runtime.cache import digest, kind_of
from metrix.runtime.workers import Runtime

_COMMITS_IN_MEMORY = 500


class Columns(NamedTuple):
    """One number for each commit, in replay order."""

    time: NDArray[np.int64]
    author_time: NDArray[np.int64]
    author: NDArray[np.int64]
    files: NDArray[np.int64]
    """Production files whose code it edits."""
    tests: NDArray[np.int64]
    """Test files whose code it edits."""
    first_parent: NDArray[np.int64]
    """An index, or -1."""
    renames_skipped: NDArray[np.int64]


class _Stored(msgspec.Struct):
    ids: list[str] = []
    numbers: bytes = b""
    assessments: list[Assessment] = []
    recent: Packed = msgspec.field(default_factory=Packed)
    """Of the lineages' ledger. Its settled part is an entry of its own, and seldom written."""
    provenance: bytes = b""
    contacts: list[str] = []
    """The authors, as the commits name them. The column `author` has indexes into this."""
    people: list[int] = []
    """A number for each contact, the same for those of one person."""
    ignored: list[int] = []
    copies: list[int] = []


class Timeline:
    """Every commit that `tip` reaches, in replay order. Commits are known by their index here."""

    def __init__(self, git: Git, judge: FixJudge, runtime: Runtime) -> None:
        self.git, self.judge, self.runtime = git, judge, runtime
        self._kind = kind_of(__name__)
        self._key = digest(str(git.git_dir), judge.key, judge.settings.scope)
        self._settled_key = f"{self._key} settled"
        self._stored, settled = self._load()
        self.lineages = Lineages(Ledger(settled, self._stored.recent))
        self.unsaved = False

    @property
    def ids(self) -> list[str]:
        """The commits' ids."""
        return self._stored.ids

    @property
    def assessments(self) -> list[Assessment]:
        """What each commit's message and diff say about being a fix."""
        return self._stored.assessments

    @property
    def counted(self) -> NDArray[np.bool_]:
        """Whether each commit's edits count: not if it is ignored, or repeats an earlier one."""
        counts = np.ones(len(self.ids), np.bool_)
        counts[self._stored.copies + self._stored.ignored] = False
        return counts

    @property
    def ignored(self) -> list[int]:
        """The commits that the tip's .git-blame-ignore-revs lists."""
        return self._stored.ignored

    @property
    def columns(self) -> Columns:
        """The commits' times, authors and sizes."""
        stored, people = self._stored_columns(), np.array(self._stored.people, np.int64)
        return stored._replace(time=self.dates.time, author=people[stored.author])

    @cached_property
    def dates(self) -> Dates:
        """When each commit was made, as far as its clock can be believed."""
        stored = self._stored_columns()
        return believable_dates(stored.author_time, stored.time, stored.first_parent)

    @property
    def now(self) -> int:
        """The time of the tip."""
        return self.dates.now

    @property
    def notes(self) -> list[str]:
        """What a user needs to know in order to trust this history."""
        return [*self.dates.notes, *self.verdicts.notes]

    @cached_property
    def verdicts(self) -> Verdicts:
        """Which commits are fixes, judged from nothing later than the tip."""
        return self.judge.decide(self.ids, self.assessments)

    def read(self, ids: Sequence[str]) -> list[Commit]:
        """Return any commits of the repository, with their changes."""
        return read_commits(self.git, ids, self.runtime, self.judge.settings)

    def mainline(self) -> list[int]:
        """Return the tip's first-parent line, oldest first."""
        line: list[int] = first_parent_line(self._stored_columns().first_parent).tolist()
        return line

    def move_to(self, tip: str) -> None:
        """Make `tip` the last commit. The result is that of starting afresh."""
        if self.ids[-1:] == [tip]:
            return
        kept, unseen = self._shared_commits(tip)
        if kept < len(self.ids):
            self._rewind(kept)
            unseen = {}
        if self.ids[-1:] != [tip]:
            self._extend(tip, unseen or parents_of(self.git, tip, *self.ids[-1:]))
        listed = ignored_revisions(self.git, tip)
        self._stored.ignored = [at for at, commit in enumerate(self.ids) if commit in listed]
        self._stored.people = people(self.git, tip, self._stored.contacts)
        self._stored.copies = self._copies()
        for stale in ("verdicts", "dates"):
            self.__dict__.pop(stale, None)
        self.unsaved = True

    def save(self) -> None:
        """Cache what is new."""
        if self.unsaved and self.runtime.cache.enabled:
            settled, recent = self.lineages.ledger.packed()
            is_cached = settled.edition in (b"", self._stored.recent.edition)
            self._stored.recent = recent
            entries = {self._key: msgspec.msgpack.encode(self._stored)}
            if not is_cached:
                entries[self._settled_key] = msgspec.msgpack.encode(settled)
            self.runtime.cache.put_many(self._kind, entries)
        self.unsaved = False

    def _load(self) -> tuple[_Stored, Packed]:
        """Return what is cached; or nothing, if the ledger's two parts do not belong together."""
        keys = [] if self.git.shallow else [self._key, self._settled_key]
        cached = self.runtime.cache.get_many(self._kind, keys)
        if self._key in cached:
            stored, settled = msgspec.msgpack.decode(cached[self._key], type=_Stored), Packed()
            if stored.recent.edition and (encoded := cached.get(self._settled_key)):
                settled = msgspec.msgpack.decode(encoded, type=Packed)
            if settled.edition == stored.recent.edition:
                return stored, settled
        return _Stored(), Packed()

    def _stored_columns(self) -> Columns:
        table = np.frombuffer(self._stored.numbers, np.int64).reshape(-1, len(Columns._fields))
        return Columns(*table.T)

    def _copies(self) -> list[int]:
        table = np.frombuffer(self._stored.provenance, np.int64).reshape(len(self.ids), -1)
        columns = Provenance(*table.T)
        _, group, sizes = np.unique(columns.authorship, return_inverse=True, return_counts=True)
        picked = np.extract(columns.picked_from, columns.picked_from)
        named = (columns.picked_from != 0) | np.isin(columns.commit, picked)
        possible = np.flatnonzero(named | (sizes[group] > 1))  # few, which saves a long loop
        rows = map(Provenance._make, table[possible].tolist())
        return list(copies(zip(possible.tolist(), rows, strict=True)))

    def _shared_commits(self, tip: str) -> tuple[int, dict[str, list[str]]]:
        """Return how many held commits begin the replay for `tip`, and the new ones' parents."""
        if not self.ids:
            return 0, {}
        with suppress(GitError):  # the old tip may be gone for good
            unseen = parents_of(self.git, tip, self.ids[-1])
            while unseen.get(tip):
                tip = unseen[tip][0]
            if tip not in unseen:
                up_to_tip = self._stored_columns().first_parent[: self.ids.index(tip) + 1]
                shared = set(self.mainline()).intersection(first_parent_line(up_to_tip).tolist())
                return max(shared, default=-1) + 1, unseen
        return 0, {}

    def _rewind(self, kept: int) -> None:
        stored = self._stored
        stored.numbers = stored.numbers[: kept * len(stored.numbers) // len(stored.ids)]
        stored.provenance = stored.provenance[: kept * len(stored.provenance) // len(stored.ids)]
        del stored.ids[kept:], stored.assessments[kept:]
        self.lineages.ledger.rewind(kept)

    def _extend(self, tip: str, parents: dict[str, list[str]]) -> None:
        steps = replay_order(parents, tip)
        index = {commit: at for at, commit in enumerate(self.ids)}
        commits = stream_commits(self.git, [s.id for s in steps], self.runtime, self.judge.settings)
        part: list[Commit] = []
        merges = dict(steps)
        for commit in commits:
            part.append(commit)
            # A part ends on the first-parent line, so it holds its commits' merges.
            if commit.id == tip or (len(part) >= _COMMITS_IN_MEMORY and not merges[commit.id]):
                self._append(part, merges, index)
                part = []

    def _append(
        self, commits: list[Commit], merges: dict[str, str | None], index: dict[str, int]
    ) -> None:
        stored, rows = self._stored, []
        contacts = {contact: at for at, contact in enumerate(stored.contacts)}
        self.assessments.extend(self.judge.assess_all(commits, merges))
        for commit in commits:
            index[commit.id] = len(self.ids)
            self.lineages.add(len(self.ids), commit)
            self.ids.append(commit.id)
            rows.append(_numbers(commit, contacts.setdefault(commit.author, len(contacts)), index))
        stored.contacts = list(contacts)
        stored.numbers += np.array(rows, np.int64).tobytes()
        stored.provenance += np.array(list(map(provenance, commits)), np.int64).tobytes()


def load_timeline(git: Git, tip: str, judge: FixJudge, runtime: Runtime) -> Timeline:
    """Return the history up to the commit with the id `tip`. Save it when you are done."""
    timeline = Timeline(git, judge, runtime)
    timeline.move_to(tip)
    return timeline


def _numbers(commit: Commit, contact: int, index: dict[str, int]) -> tuple[int, ...]:
    roles = [change.role for change in commit.changes if change.is_edit]
    return (
        commit.time,
        commit.author_time,
        contact,
        roles.count(Role.PRODUCTION),
        roles.count(Role.TEST),
        index.get(commit.parents[0], -1) if commit.parents else -1,
        commit.renames_skipped,
    )
