"""Put the telling words of a message into English, so that one classifier reads every language."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from metrix.history.fixes.cues import FAULT
from metrix.history.fixes.glossary import ALSO_ENGLISH, VERB_FIRST, VERB_LAST
from metrix.patterns import lazy_pattern

UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
"""Thai, kana, Chinese characters and Hangul, in which no space need end a word."""
UNSPACED_RUN = f"[{UNSPACED}]+"
ALPHABETIC = rf"[^\W\d_{UNSPACED}]"

_SHORTEST_SURE = 4  # letters; shorter words recur between languages
_ASCII_WORD = lazy_pattern(r"[A-Za-z]{4,40}")
# These take milliseconds to compile, so that waits until a message needs them.
_KANA_OR_HANGUL = "[\u3040-\u30ff\uac00-\ud7af]"
_ALPHABETIC_WORD = f"{ALPHABETIC}{{1,40}}"
_UNACCENTED = str.maketrans("łı", "li", "".join(map(chr, range(0x300, 0x370))))

_VERB = lazy_pattern(
    r"\b(?:(?P<fix>(?:bug|hot)?fix(?:e[sd])?)|amend|add|implement|support|provide|allow|create"
    r"|remove|refactor|rename|move|extract|simplify|cleanup|improve|optimize|change|update|upgrade"
    r"|deprecate|revert|rollback|prevent|avoid)\b",
    re.I | re.A,
)
_OPENS_WITH_FIX = lazy_pattern(r"[\W\d]*(?:bug|hot)?fix(?:e[sd])?\b", re.I)
_ASIDE = lazy_pattern(r"\([^()]*\)")
_CLAUSE_END = lazy_pattern(r"[,;。]|\.(?: |$)")
# Phrases that word-by-word English gets wrong.
_IDIOMS = (
    (
        re.compile(r"^remove(?= (?:the |some )*(?:bug|error|npe|leak)(?:$| in | when ))", re.I),
        "fix",
    ),
    (re.compile(r"\btests? unit\b", re.I), "unit tests"),
)


class Translation(NamedTuple):
    """A text with English words in place of those that the glossary knows."""

    text: str
    is_foreign: bool = False
    verb_last: bool = False


class _Gloss(NamedTuple):
    english: str
    verb_last: bool


def translate(text: str) -> Translation:
    """Translate word by word. An English text comes back as it is."""
    if text.isascii() and not any(map(_foreign_word, _ASCII_WORD.findall(text))):
        return Translation(text)
    glosses = list(filter(None, map(_foreign_word, re.findall(_ALPHABETIC_WORD, text))))
    if glosses:
        text = re.sub(_ALPHABETIC_WORD, _in_english, text)
    verb_last = any(gloss.verb_last for gloss in glosses) or bool(re.search(_KANA_OR_HANGUL, text))
    # German may open with its verb too. But a Japanese or Korean "fix" that comes first is a noun.
    verb_last &= not _OPENS_WITH_FIX.match(text)
    found = 0
    if re.search(UNSPACED_RUN, text):
        text, found = _unspaced_words().subn(_in_english_with_spaces, text)
    return Translation(text, bool(glosses or found), verb_last)


def in_english_order(subject: str, verb_last: bool) -> str:
    """Open a translated subject with its main verb: "total error fix" becomes "fix total error"."""
    if FAULT.search(subject):
        subject = re.sub(r"(?<!new )\bamend\b", "fix", subject)
    outline = _ASIDE.sub(lambda aside: " " * len(aside[0]), subject)
    if verb := _main_verb(outline, verb_last):
        subject = " ".join(f"{verb[0]} {subject[: verb.start()]} {subject[verb.end() :]}".split())
    for idiom, english in _IDIOMS:
        subject = idiom.sub(english, subject)
    return subject


def _main_verb(subject: str, verb_last: bool) -> re.Match[str] | None:
    """Return the first verb, or the last of the first clause where the verb comes last."""
    verbs = list(_VERB.finditer(subject))
    if not verbs:
        return None
    for verb in verbs if verb_last else ():
        if verb["fix"] and _ends_a_clause(subject[: verb.start()], subject[verb.end() :]):
            return verb
    clause_end = _CLAUSE_END.search(subject, verbs[0].end())
    last = [verb for verb in verbs if not clause_end or verb.end() <= clause_end.start()][-1]
    after_last = subject[last.end() : clause_end.start() if clause_end else None]
    ends_in_fix = last["fix"] and not any(map(str.isalpha, after_last))
    # "Carta de correção" arrives as "carta the fix": there the fix is part of a name.
    is_a_noun = subject[: last.start()].endswith((" the ", " for "))
    return last if verb_last or (ends_in_fix and not is_a_noun) else verbs[0]


def _ends_a_clause(before: str, after: str) -> bool:
    """Say whether the "fix" between these is a verb, as in "total fix and test add"."""
    # The Korean "fix" is also the "edit" of "edit and delete", so it needs a fault beside it.
    if after.lstrip().startswith("및"):
        return any(map(FAULT.search, before.split()[-1:]))
    return after.lstrip().startswith(("and ", "し、", "して、", "、"))


def is_unspaced(text: str) -> bool:
    """Say whether a text opens in a script in which no space need end a word."""
    return not text[:1].isascii() and bool(re.match(UNSPACED_RUN, text))


def _in_english(word: re.Match[str]) -> str:
    gloss = _gloss(word[0])
    return gloss.english if gloss else word[0]


def _in_english_with_spaces(word: re.Match[str]) -> str:
    return f" {_entries()[word[0]].english} "


@lru_cache(maxsize=1 << 16)
def _foreign_word(word: str) -> _Gloss | None:
    """Return the gloss of a word that is surely not English."""
    may_be_english = word.isascii() and (len(word) < _SHORTEST_SURE or word.lower() in ALSO_ENGLISH)
    return None if may_be_english else _gloss(word)


@lru_cache(maxsize=1 << 16)
def _gloss(word: str) -> _Gloss | None:
    if not (word[1:].islower() or word.isupper() or len(word) == 1):
        return None  # a name from the code
    word, entries = _folded(word), _entries()
    stems = (f"{word[:length]}*" for length in range(len(word), 2, -1))
    return entries.get(word) or next(filter(None, map(entries.get, stems)), None)


def _folded(word: str) -> str:
    return unicodedata.normalize("NFKD", word.casefold()).translate(_UNACCENTED)


@cache
def _entries() -> dict[str, _Gloss]:
    entries: dict[str, _Gloss] = {}
    for language in (*VERB_FIRST, *VERB_LAST):
        for line in language.strip().splitlines():
            english, _, words = line.strip().partition(": ")
            gloss = _Gloss(english.replace("_", " "), language in VERB_LAST)
            for word in (words if is_unspaced(words) else _folded(words)).split():
                entries.setdefault(word.replace("_", " "), gloss)
    return entries


@cache
def _unspaced_words() -> re.Pattern[str]:
    words = filter(is_unspaced, _entries())
    return re.compile("|".join(sorted(words, key=len, reverse=True)))
