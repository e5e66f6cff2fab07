"""Find a commit's Conventional Commits type or gitmoji, behind whatever decorates the subject."""

import re
from enum import Enum, auto
from typing import NamedTuple

from metrix.history.fixes.cues import UNDOING
from metrix.patterns import lazy_pattern


class Kind(Enum):
    """What a commit's type says that it is."""

    FIX = auto()
    REVERT = auto()
    OTHER = auto()
    AREA = auto()
    """It names what is worked on, as most gitmoji do, and the subject may still tell of a fix."""
    UPKEEP = auto()
    """A gitmoji for tests, documents or the build. Only a fix of a named fault outweighs it."""


class Heading(NamedTuple):
    """The parts of the first line that says something."""

    subject: str
    """What follows the decorations and the type."""
    kind: Kind | None
    scope: str
    """The type's scope and any labels, such as the "cart" of "[cart] Round up"."""
    body: str


_GITMOJI = {
    Kind.FIX: """
        🐛 bug 🐞 lady_beetle 🪲 beetle 🚑 ambulance 🩹 adhesive_bandage 🔒 lock
    """,
    Kind.REVERT: "⏪ rewind",
    Kind.UPKEEP: """
        📝 memo pencil 📚 books 📖 book ✅ white_check_mark 🧪 test_tube
        🤡 clown_face 📸 camera_flash 🙈 see_no_evil
        🚨 rotating_light 💚 green_heart 👷 construction_worker 🔖 bookmark ⬇ arrow_down ⬆ arrow_up
        📌 pushpin ➕ heavy_plus_sign ➖ heavy_minus_sign ✏ pencil2 📄 page_facing_up 💡 bulb
        🔊 loud_sound 🔇 mute 👥 busts_in_silhouette 🚚 truck 🗑 wastebasket ⚰ coffin
    """,
    Kind.AREA: """
        ✨ sparkles 🆕 new 🎉 tada ♻ recycle ⚡ zap 🐎 racehorse 🔥 fire 🏗 building_construction
        🥚 egg ⚗ alembic 🧐 monocle_face
        🎨 art 💄 lipstick 🚀 rocket 🔧 wrench 🔨 hammer 🌐 globe_with_meridians 📦 package 👽 alien
        💥 boom 🍱 bento ♿ wheelchair 💬 speech_balloon 🗃 card_file_box 🚸 children_crossing
        📱 iphone 🔍 mag 🏷 label 🌱 seedling 🚩 triangular_flag_on_post 💫 dizzy 👔 necktie
        🛂 passport_control 🩺 stethoscope 🧱 bricks 🧑 technologist 💸 money_with_wings 🧵 thread
        🦺 safety_vest ✈ airplane 📈 chart_with_upwards_trend 🔐 closed_lock_with_key
    """,
}
_KIND_OF_GITMOJI = {name: kind for kind, names in _GITMOJI.items() for name in names.split()}
_PRECEDENCE = (Kind.REVERT, Kind.FIX, Kind.UPKEEP, Kind.AREA)  # among gitmoji and tickets
# At the end of a subject, the other gitmoji are mostly ornaments: "Fix the crash 🎉".
_ENDS_WITH_A_BUG = lazy_pattern(r"(?:[🐛🐞🪲🚑🩹]|:bug:)[\W\d]*$")

_FIX = r"(?:(?:bug|hot)[ _-]*)?fix(?:e[sd])?|bug|defect"
_WORK = r"feat|feature|refactor(?:ing)?|perf|chore"
_UPKEEP = r"docs?|style|tests?|build|ci|deps"
_SCOPE = r"(?:[ !]*(?:\([^)\n]*\)|\[[^]\n]*\]|<[^>\n]*>))"
_EMOJI = r"[^\x00-\x7f\w]"
_TYPE = lazy_pattern(
    rf"""
      (?P<word> {_FIX} | {_WORK} | {_UPKEEP} | revert ) (?P<scope> {_SCOPE}* )
        (?: [ !*`] | {_EMOJI} )* :(?!:)
    | (?P<scoped> {_FIX} | {_WORK} | {_UPKEEP} ) (?P<bare_scope> \([^)\n]+\) )
    | (?P<bare> feat | chore ) \b
    | [\[【(<{{] [ ]* (?P<tag> (?:[a-z]+[ ]+)?fix | {_FIX} | {_WORK} ) [ ]* [\]】)>}}]
    """,
    re.I | re.X,
)
_FIX_TYPE = lazy_pattern(rf"(?:[a-z]+ +)?(?:{_FIX})", re.I)
# No sentence holds "fix(cart):" or "| fix:" by chance, so whatever stands before is a decoration.
# A slash and two spaces are what is left of a branch such as "feature/SHOP-12 ".
_UNMISTAKABLE_TYPE = rf"""
    (?i: (?<!\w) (?:{_FIX}|{_WORK}) \([^)\n]*\) !?:
       | (?: (?<=[\d:|\]–—-][ ]) | (?<=[ ]") | (?<=/[ ][ ]) ) (?:{_FIX}|{_WORK}) (?:\(|[ !]*:) )
"""
# "Bug 12:" or "[Story 12]". Not "Bug 12 - ", since Bugzilla heads its features so too.
_TICKET_TYPE = lazy_pattern(
    r"\[?(?:(?P<bug>bug|defect)|feature|(?:user )?story|enhancement) ?#?(?:[a-z]{2})?\d+"
    r" *[:\]](?! -)",
    re.I,
)
_NAME = r"[^\W\d_][\w./-]{0,30}"
_DECORATION = lazy_pattern(
    rf"""
      :(?P<gitmoji> [a-z][a-z\d_+-]* ):
    | (?i: (?:merged?[ ])? (?:pr|mr|(?:pull|merge)[ ]request) [ ]*[#!]?\d+
         | (?:fixup|squash|amend)! | (?:ab|gh|issue)[ ]?[#-]\d+
         | (?:wip|draft|back-?port(?:ed)?|cherry[ -]?pick(?:ed)?) \b (?:[ ](?:of|to|from)\b)?
         | [\w.-]+/[\w./-]+\#\d+ | (?:refs?|re|see|for)[ :]*\#\d+ | v\d[\w.]* )
    | (?: MINOR | ISSUE | TRIVIAL | (?i:NO[- ]?JIRA) ) \b
    | [\[【(] (?P<tag> [^\[\]【】()\n]{{1,40}} ) [\]】)] (?=.*[^\W\d_])
    | (?P<label> {_NAME} (?: (?:[ ]{_NAME}){{1,2}} (?=:[ ]*(?i:{_FIX}|{_WORK})\b) )? )
        [ ]*: (?=[^:\n]*[^\W\d_])
    | (?i: bug|defect|feature ) [ ]?\#?\d+ [ -]+ (?={_UNMISTAKABLE_TYPE})
    | (?P<prefix> (?=[^\W_]) (?: (?!\b{UNDOING}) . ){{1,100}}? ) (?={_UNMISTAKABLE_TYPE})
    | \s+ | \d+
    | (?P<symbol> [\W_] )
    """,
    re.X,
)


def read_heading(text: str, telling: frozenset[str]) -> Heading:
    """Split a message. A label with a `telling` word, as in "Add: x", stays in the subject."""
    at = 0
    labels: list[str] = []
    written = None
    implied: set[Kind | None] = set()  # by gitmoji and by the types of tickets
    while at < len(text):
        if not written and (found := _TYPE.match(text, at)):
            written = _kind(found["word"] or found["scoped"] or found["bare"] or found["tag"])
            labels += filter(None, [found["scope"], found["bare_scope"]])
        elif found := _TICKET_TYPE.match(text, at):
            implied.add(Kind.FIX if found["bug"] else Kind.AREA)
        elif found := _DECORATION.match(text, at):
            label = found["tag"] or found["label"] or found["prefix"] or ""
            if not telling.isdisjoint(label.lower().split()):
                break
            if not found["prefix"]:
                labels.append(label)
            implied.add(_KIND_OF_GITMOJI.get(found["gitmoji"] or found["symbol"]))
        else:
            break
        at = found.end()
    subject, _, body = text[at:].partition("\n")
    if not any(implied) and _ENDS_WITH_A_BUG.search(subject):
        implied.add(Kind.FIX)
    strongest = next((kind for kind in _PRECEDENCE if kind in implied), None)
    scope = " ".join(re.findall(r"[^\W\d_]+", " ".join(labels)))
    return Heading(subject.lstrip("[【( ").strip(), written or strongest, scope, body.strip())


def _kind(word: str) -> Kind:
    if word.lower() == "revert":
        return Kind.REVERT
    return Kind.FIX if _FIX_TYPE.fullmatch(word) else Kind.OTHER
