"""Tell a commit that mends text, style, tests or the build from one that mends the program.

One word cannot: a program may well handle licences or show warnings. So the word must be what the
subject complains of, and where the rest of the subject leaves a doubt, the diff decides.
"""

import re

from metrix.history.fixes.cues import FIX_WORD, OTHER_WORK
from metrix.history.fixes.edits import Edits
from metrix.history.fixes.messages import Message
from metrix.history.fixes.upkeep import ANALYZERS, FILLER, STYLE_TOOLS, TOPICS
from metrix.patterns import lazy_pattern

_SMALLEST_SWEEP = 4  # a typo or warning mended in this many files is tidying, and no one bug

_TOPIC = "|".join(f"(?P<{name}>{words})" for name, words in TOPICS.items())
_ANY_TOPIC = lazy_pattern(rf"\b(?:{_TOPIC})\b(?!\(\))", re.I)
_ONLY_FILLER = lazy_pattern(rf"(?:\b(?:{FILLER})\b|[\W\d_])*+", re.I)
_PLACE = r"\b(?:in|of|for|to|on|from|after|with|about)\b"
_CLAUSE_BREAK = lazy_pattern(rf"{_PLACE}|\band\b|[(,;:#]|\. ", re.I)
# Words that leave nothing to complain of, once the topics are taken out.
_EMPTY = lazy_pattern(rf"(?:\b(?:{FILLER}|in|of|for|and)\b|[\W\d_])*+", re.I)
_HARMLESS_SCOPE = lazy_pattern(
    rf"{TOPICS['upkeep']}|{TOPICS['typo']}|docs?|documentation|style|tests?|build", re.I
)
_ALWAYS_HARMLESS_SCOPE = lazy_pattern(rf"{STYLE_TOOLS}|java ?docs?|readme", re.I)
_REFORMAT = lazy_pattern(r"re-?format|re-?indent|re-?licen[cs]e", re.I)
# In "Fix the overflow reported by SpotBugs", the tool is not what is complained of.
_FINDER = lazy_pattern(
    r"\b(?:that (?:was|were) |as )?(?:per|(?:(?:report|flagg|detect|spott|rais|identifi|discover"
    r"|suggest|highlight|notic|reveal)ed|found|caught|pointed out) (?:by|in|during|with|from|via))"
    rf" (?:the )?(?:(?P<style>{STYLE_TOOLS})|{ANALYZERS}|(?:code )?review\w*|compiler|ide)\b",
    re.I,
)
_AND = lazy_pattern(r"(?:[,;]|\. | [&+] |\b(?:and|plus|also)\b)+", re.I)
# How other work or a credit opens, as in "Fix typos, add Javadoc, thanks to Ada".
_NO_COMPLAINT = lazy_pattern(
    rf"\W*(?:{OTHER_WORK.pattern}|(?:as|by|from|see|found|thanks|thx|per)\b"
    r"|(?:delet|drop|tid[iy]|re-?format|us|mak|mad|bump|chang|enabl|disabl|sort|organi[sz]|reduc"
    r"|rearrang|switch|allow|clarif[iy]|limit|rework|clos)(?:e|e?s|ed|ing)?\b)",
    re.I,
)

# The subject tells of harm that was done, whatever its cause: "Fix typo that caused an NPE".
_CONSEQUENCE = lazy_pattern(
    r"\b(?:bug|npe|crash\w*|leak\w*|race|deadlock|hang\w*|caus\w+|that|which|when|prevent\w+"
    r"|lead\w* to|result\w+ in|off[ -]by|(?:over|under)flows?|infinite|corrupt\w*|injection"
    r"|regression(?! test)|null (?:pointer|deref\w*)|(?:division|divide) by zero|unclosed)\b"
    r"|\wException|\band (?:an )?error\b",
    re.I,
)
# In "Fix and test for the total", the test is not what is fixed.
_FIX_ON_ITS_OWN = lazy_pattern(
    r"\bfix\w*(?: for)?\W*(?:\b(?:and|with|plus)\b|[+&,])"
    r"|(?:\b(?:and|plus)|[+&]) *fix\w*(?: for\b|\W*$)",
    re.I,
)
_SYMPTOM = lazy_pattern(
    r"\b(?:wrong\w*|incorrect\w*|missing|los[est]\w*|fails?|not|cannot|never|ignor\w+|null|twice"
    r"|drop\w+|broke|breaks|breaking)\b|n['’]t",
    re.I,
)
# Text that a program reads, in which a typo is a bug.
_READ_BY_PROGRAMS = lazy_pattern(
    r"\b(?:sql|hql|jpql|quer(?:y|ies)|regexp?|pattern|ur[il]s?|path|endpoint|route|header|column"
    r"|key|condition|check|formula|calculation|comparison|logic)\b",
    re.I,
)
# What only people read: names in the code, messages and comments.
_READ_BY_PEOPLE = lazy_pattern(
    r"(?i:\b(?:names?|variables?|methods?|class(?:es)?|messages?|logs?|comments?|java ?docs?)\b)"
    r"|[a-z][A-Z]|\.java"
)
# What a project builds. "The compilation of" anything else is the work of the program.
_PART_OF_A_PROJECT = lazy_pattern(
    r"(?i:\b(?:modules?|projects?|tests?|examples?|samples?|demos?|benchmarks?|code|sources?|jars?"
    r"|master|main|trunk|branch|commit|plugins?|(?:java)?docs?|java|jdk|app|core)\b)"
    r"|[A-Z][a-z]|\d|\w[-.]\w"
)
# Topics that are the business of code whose path has the same word, such as `CommentService`.
_BUSINESS = lazy_pattern(
    r"compil|licen[cs]|comment|review|feedback|format|style|indent|import|merg|conflict|warning"
    r"|spell|lint|sonar|cleanup"
)


def is_cosmetic(message: Message, edits: Edits, claims_fix: bool) -> bool:
    """Say whether a commit mends nothing that the program does."""
    subject = message.subject
    finder = _FINDER.search(subject)
    if finder:
        subject = subject[: finder.start()]
    if _CONSEQUENCE.search(subject) or _FIX_ON_ITS_OWN.search(subject):
        return False
    if finder:
        if finder["style"] or not _is_pointed(edits) or _says_nothing_else(subject):
            return True
    elif reformat := _REFORMAT.match(subject):
        # "fix: reformat phone numbers" tells what the program does.
        rest = subject[reformat.end() :]
        return not message.kind or bool(_EMPTY.fullmatch(rest) or _READ_BY_PEOPLE.search(rest))
    if message.kind and _ALWAYS_HARMLESS_SCOPE.fullmatch(message.scope):
        return True
    if message.kind and _HARMLESS_SCOPE.fullmatch(message.scope):
        return edits.only_strings or not _SYMPTOM.search(subject)
    topics = list(_ANY_TOPIC.finditer(subject))
    if not topics or (claims_fix and _diff_shows_a_fix(topics, edits)):
        return False
    if _says_nothing_else(subject):
        return True
    if not claims_fix or _has_another_complaint(subject, edits):
        return False
    return _complaint_is_cosmetic(subject, edits)


def _is_pointed(edits: Edits) -> bool:
    """Say whether logic changes, and in few files, as it does when one bug is fixed."""
    return not edits.only_strings and len(edits.production) < _SMALLEST_SWEEP


def _says_nothing_else(text: str) -> bool:
    return bool(_EMPTY.fullmatch(_ANY_TOPIC.sub("", text)))


def _diff_shows_a_fix(topics: list[re.Match[str]], edits: Edits) -> bool:
    """Say whether the changed logic gets a new test, or is in code that deals with the topic."""
    if not _is_pointed(edits):
        return False
    if edits.adds_a_test and {topic.lastgroup for topic in topics} <= {"typo", "project", "layout"}:
        return True
    paths = " ".join(change.path for change in edits.production).lower()
    words = (_BUSINESS.findall(topic[0].lower()) for topic in topics)
    return any(found and all(word in paths for word in found) for found in words)


def _has_another_complaint(subject: str, edits: Edits) -> bool:
    """Find the "rounding" of "Fix typo and rounding", but not of "Fix typo in tax and rounding"."""
    names_places = False
    for part in _AND.split(subject):
        if FIX_WORD.search(part):
            is_complaint = not edits.only_strings
        else:
            is_complaint = _is_pointed(edits) and not (names_places or _NO_COMPLAINT.match(part))
        if is_complaint and not (_ANY_TOPIC.search(part) or _EMPTY.fullmatch(part)):
            return True
        names_places |= bool(re.search(rf"{_PLACE}|[:(]", part, re.I))
    return False


def _complaint_is_cosmetic(subject: str, edits: Edits) -> bool:
    """Judge "Fix <modifiers> <topic> <rest>", such as "Fix missing warning for overdrafts"."""
    opening = _EMPTY.match(subject)
    clause_break = _CLAUSE_BREAK.search(subject, opening.end() if opening else 0)
    end = clause_break.start() if clause_break else len(subject)
    topics = _ANY_TOPIC.finditer(subject, 0, end)
    topic = next((t for t in topics if _ONLY_FILLER.fullmatch(subject, t.end(), end)), None)
    if topic is None:
        return False
    rest, is_bare = subject[end:], _says_nothing_else(subject[: topic.start()])
    if _SYMPTOM.search(rest) and not edits.only_strings:
        return False
    if is_bare and not re.match(r"(?!and)[a-z]", rest, re.I):
        return True  # the complaint is whole, and another sentence follows
    match topic.lastgroup:
        case "typo":
            mends_text = not _is_pointed(edits) or bool(_READ_BY_PEOPLE.search(subject))
            return mends_text and not _READ_BY_PROGRAMS.search(subject)
        case "warning":
            of_a_tool = topic[0].endswith("s") and not re.match(r"for|on|about", rest, re.I)
            return not _is_pointed(edits) or (of_a_tool and not _SYMPTOM.search(subject))
        case "test":
            return bool(edits.tests) or (is_bare and topic[0].endswith("s"))
        case "project":
            built = re.match(rf"(?:of|for)( .*?)(?:{_PLACE}|$)", rest)
            is_the_programs_work = built and not _PART_OF_A_PROJECT.search(built[1])
            return is_bare and not (is_the_programs_work and _is_pointed(edits))
    return topic.lastgroup == "upkeep"
