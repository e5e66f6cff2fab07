"""Collect one repository's examples for the fix classifier."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from metrix.history.commits import Commit
from metrix.history.fixes import reverts, rules
from metrix.history.fixes.cues import FIX_WORD, OTHER_WORK
from metrix.history.fixes.edits import Edits, code_edits
from metrix.history.fixes.messages import Message, read_message
from metrix.history.fixes.references import Home, main_ticket, tickets_in
from metrix.history.fixes.shape import shape_terms
from metrix.history.fixes.terms import Terms, message_terms, stem, stems
from metrix.history.fixes.tickets import ticket_contrast
from metrix.history.fixes.translation import ALPHABETIC, UNSPACED_RUN

_MOST_WEAK_EXAMPLES = 2000
_MID_SENTENCE = re.compile(rf"(?<={ALPHABETIC} ){ALPHABETIC}{{2,40}}\b(?![-._/]\w)")
_WITHOUT_CASE = re.compile(UNSPACED_RUN)
_CAPITAL_WEIGHT = 3  # one use of a word with a capital offsets this many in lower case
_COMMON_PREFIX_USES = 20
_FIX_OR_BUG = re.compile(r"\b(?:fix|bug)", re.I)


class Example(NamedTuple):
    """A commit as the classifier sees it, with its label."""

    terms: list[Terms]
    is_fix: bool
    ticket_contrast: float = 0.0


@dataclass(frozen=True)
class FixExamples:
    """What one repository can teach."""

    confirmed: list[Example]
    """Labelled by a list of confirmed fixes."""
    stated: list[Example]
    """Labelled by their type or by the subject's opening, such as "Fix", in any language."""
    masked: list[Example]
    """The same without that opening, so that the other words have to tell."""
    plain_words: frozenset[str]
    """Stems that were mostly written in lower case, which names are not."""
    names: frozenset[str]
    """Stems of the project's name and of its ticket prefixes."""


class _Candidate(NamedTuple):
    commit: Commit
    message: Message
    edits: Edits
    ticket: str

    def terms(self) -> list[Terms]:
        return message_terms(self.message) + shape_terms(self.edits)


def collect_fix_examples(
    name: str, commits: Sequence[Commit], home: Home, confirmed: Collection[str] = ()
) -> FixExamples:
    """Return the examples in a project's commits, of which `confirmed` are known to be fixes."""
    candidates = list(_candidates(commits, home))
    stated, masked = [], []
    for candidate in candidates[:: len(candidates) // (2 * _MOST_WEAK_EXAMPLES) + 1]:
        if label := _weak_label(candidate.message, candidate.edits):
            is_fix, rest = label
            stated.append(Example(candidate.terms(), is_fix))
            masked.append(Example(_masked_terms(rest) + shape_terms(candidate.edits), is_fix))
    return FixExamples(
        _confirmed_examples(candidates, set(confirmed)),
        stated,
        masked,
        _plain_words(candidates),
        frozenset(stems(_own_names(name, candidates).lower())),
    )


def _candidates(commits: Sequence[Commit], home: Home) -> Iterator[_Candidate]:
    """Yield the commits that could be fixes at all."""
    for commit in commits:
        edits = code_edits(commit)
        if edits.can_fix and len(edits.production) <= rules.MOST_FILES:
            message = read_message(commit.message)
            if not reverts.is_revert(message):
                yield _Candidate(commit, message, edits, main_ticket(commit.message, home))


def _weak_label(message: Message, edits: Edits) -> tuple[bool, Message] | None:
    """Return the label that a subject's opening gives away, and the message without it."""
    if stated := rules.stated_kind(message, edits):
        return stated[1], message
    if opening := FIX_WORD.match(message.subject):
        return True, message._replace(subject=message.subject[opening.end() :])
    if (opening := OTHER_WORK.match(message.subject)) and not _FIX_OR_BUG.search(message.subject):
        return False, message._replace(subject=message.subject[opening.end() :])
    return None


def _masked_terms(rest: Message) -> list[Terms]:
    """Return the terms of a message whose opening was cut off, so that no word counts as first."""
    cues, *words = message_terms(rest)
    kept = [name for name in cues.names if name.startswith(("subject:", "body:"))]
    return [cues._replace(names=kept), *words]


def _confirmed_examples(candidates: list[_Candidate], confirmed: set[str]) -> list[Example]:
    """Label the commits of the period that the list covers. Outside it, absence says nothing."""
    listed = [each for each in candidates if each.commit.id in confirmed]
    if not listed:
        return []
    start, end = np.percentile([each.commit.time for each in listed], [1, 95])
    bugs = {each.ticket for each in listed} - {""}
    covered = [each for each in candidates if start <= each.commit.time <= end]
    ticketed = np.array([bool(each.ticket) for each in covered], dtype=bool)
    return [
        Example(each.terms(), each.commit.id in confirmed or each.ticket in bugs, contrast)
        for each, contrast in zip(covered, ticket_contrast(ticketed).tolist(), strict=True)
    ]


def _plain_words(candidates: list[_Candidate]) -> frozenset[str]:
    balance: Counter[str] = Counter()
    for each in candidates:
        text = f"{each.message.subject}\n{each.message.body}"
        for word in _MID_SENTENCE.findall(text):
            balance[stem(word.lower())] += 1 if word == word.lower() else -_CAPITAL_WEIGHT
        balance.update(stems(" ".join(_WITHOUT_CASE.findall(text))))
    return frozenset(+balance)


def _own_names(name: str, candidates: list[_Candidate]) -> str:
    """Return the words of the project's name, and the ticket prefixes that it commonly uses."""
    keys = [key for each in candidates for key in tickets_in(each.commit.subject)]
    prefixes, counts = np.unique([key.rpartition("-")[0] for key in keys], return_counts=True)
    return " ".join([name, *prefixes[counts >= _COMMON_PREFIX_USES]])
