"""The terms by which the classifier knows a message: its words, their pairs and families."""

import re
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from metrix.history.fixes.cues import COMMON_WORDS, FAMILIES, FIX_WORD
from metrix.history.fixes.messages import Message
from metrix.history.fixes.translation import ALPHABETIC, UNSPACED_RUN, is_unspaced
from metrix.patterns import lazy_pattern

_ASCII_WORD = lazy_pattern(r"[A-Za-z]{2,40}")
_ANY_WORD = rf"{ALPHABETIC}{{2,40}}|{UNSPACED_RUN}"  # slow to compile, and seldom needed
_LONGEST_FOREIGN_STEM = 6  # letters; without a stemmer, cutting a word drops most endings
_LEAST_KNOWN_SHARE = 0.34
_ENDING = lazy_pattern(r"(?<=\w\w\w)(?:ing|ied|ies|ed|es|(?<!s)s|e|y)$")
_DOUBLED = lazy_pattern(r"(?<=\w\w)([bgmnprt])\1$")


class Terms(NamedTuple):
    """Distinct terms that each have the same value."""

    names: Sequence[str]
    value: float


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """Return one form for "leak", "Leaks" and "leaking". Names from the code are all alike."""
    if word.endswith(("Exception", "Error")) and word not in ("Exception", "Error"):
        return "npe" if word.startswith("NullPointer") else "THROWABLE"
    if not word.isascii():
        return word.lower()[:_LONGEST_FOREIGN_STEM]
    if not (word[1:].islower() or word.removesuffix("s").isupper()):
        return "NAME"
    return _DOUBLED.sub(r"\1", _ENDING.sub("", word.lower()))


def _families_by_stem() -> dict[str, str]:
    families = {"THROWABLE": "crash"}
    for family, words in FAMILIES.items():
        for phrase in words.split():
            families.setdefault("_".join(map(stem, phrase.split("_"))), family)
    return families


_FAMILY_OF = _families_by_stem()
_ENGLISH = frozenset([*_FAMILY_OF, *map(stem, COMMON_WORDS.split())])


def message_terms(message: Message) -> list[Terms]:
    """Return the terms of a message. Many words weigh no more than a few."""
    subject = stems(message.subject)
    subject_words = _with_pairs(subject) + stems(message.scope) * (not message.kind)
    body_words = _with_pairs(stems(message.body))
    cues = [f"subject:{family}" for family in _families(subject_words)]
    cues += [f"body:{family}" for family in _families(body_words)]
    cues += [f"opening:{family}" for family in _families(subject[:1])]
    cues += [f"^{first}" for first in subject[:1]]
    return [
        Terms(cues, 1.0),
        Terms(subject_words, 2.0 / (len(subject_words) + 4) ** 0.5),
        Terms(body_words, 1.0 / (len(body_words) + 16) ** 0.5),
    ]


def is_understood(message: Message, vocabulary: Container[str]) -> bool:
    """Say whether enough words of a subject are known. One or two words tell too little."""
    if message.is_translated or FIX_WORD.match(message.subject):
        return True
    words = [word for word in stems(message.subject) if word != "NAME"]
    known = sum(word in _ENGLISH or word in vocabulary for word in words)
    return len(words) < 3 or known >= _LEAST_KNOWN_SHARE * len(words)


def stems(text: str) -> list[str]:
    """Return the stems of a text's words, in any script."""
    text = text.replace("n't", "nt").replace("n’t", "nt")
    if text.isascii():
        return list(map(stem, _ASCII_WORD.findall(text)))
    return [stem(part) for word in re.findall(_ANY_WORD, text) for part in _split_unspaced(word)]


def _split_unspaced(word: str) -> Iterable[str]:
    """Where no space ends a word, each two characters in a row stand for one."""
    return map("".join, pairwise(word)) if is_unspaced(word) else [word]


def _with_pairs(words: list[str]) -> list[str]:
    return list(dict.fromkeys([*words, *map("_".join, pairwise(words))]))


def _families(words: Iterable[str]) -> list[str]:
    return sorted(set(filter(None, map(_FAMILY_OF.get, words))))
