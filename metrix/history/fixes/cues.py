"""The English words that tell of a fix, and families of words that say the same about a commit.

A family is one term to the classifier, so a rare word shares the weight learned for its kin.
Words are compared by stem; an underscore joins two in a row.
"""

import re

from metrix.patterns import lazy_pattern

FIX_WORD = lazy_pattern(
    r"\b(?:(?:bug ?|hot)?fix(?:e[sd]|ing)?|correct(?:s|ed|ing|ions?)?)(?![a-z])"
    r"(?!-(?:width|size|length|point|rate))(?: for\b)?",
    re.I,
)
FAULT = lazy_pattern(
    r"\b(?:bugs?|npe|error|problem|crash|wrong|fails|broken|leak|deadlock|hang|vulnerability)\b"
    r"|exception\b",
    re.I | re.A,
)
"""Beside a word for a fix, these leave no doubt."""
OTHER_WORK = lazy_pattern(
    r"(?:add|implement|introduc|support|refactor|renam|mov|simplif[iy]|clean|deprecat|extract|expos"
    r"|optimi[sz]|polish|upgrad|migrat|improv|provid|creat|remov|replac|updat)(?:e|e?s|ed|ing)?\b",
    re.I,
)
"""The verbs that open the subject of a feature or of tidying."""
REVERTING = r"(?i:revert(?:s|ed|ing)?|back(?:ed|ing)?[ ]out)\b"
UNDOING = rf"(?:{REVERTING}|(?i:roll(?:ed|ing)?[ -]?back|undo|back-?out|git[ ]revert)\b)"
"""`REVERTING`, and the verbs that may also tell what a program does."""

FAMILIES = {
    "repair": """
        fix bugfix hotfix bug defect regression workaround work_around repair correct
        correctly properly solve
    """,
    "crash": """
        npe nullpointer null_pointer nullpointerexception crash deadlock livelock leak race hang
        stuck infinite endless overflow underflow corrupt corruption oom freeze aioobe cce cme
        starvation vulnerability cve xss xxe off_by
    """,
    "wrong": """
        wrong wrongly incorrect incorrectly broken break invalid erroneous erroneously bad
        inconsistent unexpected unexpectedly spurious stale lost lose loss mismatch malformed
        accidentally mistakenly mistake improper improperly premature prematurely silently
        faulty bogus miss forgot
    """,
    "failure": "fail failure error exception throw thrown problem cause unable",
    "denial": """
        not doesnt dont cannot cant isnt wont didnt arent shouldnt never no_longer wasnt
    """,
    "guard": """
        ensure prevent avoid guard make_sure handle check respect honor honour protect
        preserve restore escape
    """,
    "ought": "should must",
    "condition": """
        when if after during while before unless even only twice already empty null case
    """,
    "feature": """
        add implement implementation introduce support new feature provide expose allow
        enable initial create ability option configurable enhance enhancement
    """,
    "tidying": """
        refactor cleanup clean_up clean rename move simplify extract unused deprecate tidy
        polish reorganize restructure inline migrate consolidate dead_code redundant
        unnecessary obsolete
    """,
    "tuning": "improve improvement optimize optimise optimization performance faster speed better",
    "upkeep": """
        javadoc doc documentation comment typo spelling checkstyle format formatting style
        whitespace license warning findbugs spotbugs pmd sonar import upgrade bump version
        dependency release build compile compilation
    """,
    "testing": "test junit flaky coverage",
}

COMMON_WORDS = """
    the an of to in on for from with by and or is are be it this that as at into use update change
    remove delete make set get method class file code work edit more some all
"""
"""They tell nothing of a fix, but show that a message is English."""
