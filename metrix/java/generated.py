"""Recognise the comments that code generators put at the top of their files.

A marker is a sentence that says of the file itself that it is generated. It must also name a known
generator, or come with a warning against editing: a file that a wizard began is kept by hand.
"""

import re
from codecs import BOM_UTF8

from metrix.java.lexical import COMMENT
from metrix.patterns import lazy_pattern

# Comments before the package statement or among the imports. A class's own Javadoc often speaks
# of generating things, so it is never read.
_PREAMBLE = lazy_pattern(rb"(?:(?>(?:\s++|%b)*)(?:package|import)\s[^;]*+;)+" % COMMENT)
_FIRST_COMMENTS = lazy_pattern(rb"(?:\s*+(?!/\*\*\s)(?:%b))+" % COMMENT)
_COMMENT = lazy_pattern(COMMENT)
_TAG = lazy_pattern(rb"</?\w+ ?/?>")
_DECORATION = b" \t/*#=-_~+|<>[]"
# A line that begins with a capital letter begins a sentence, and so does "This" anywhere.
_SENTENCE_END = lazy_pattern(rb"[.!;]++(?:\s++|$)| -++ |\n{2,}+|\n(?![a-z])| (?=This )")

# The patterns below read sentences in lower case, each on a line of its own.
_SOURCE = rb"(?:file|code|source|class|interface|enum|stub|scanner|parser)s?\b"
_THIS_SOURCE = rb"(?:this|the|the following) (?:[\w.]+ ){0,2}?%b" % _SOURCE
_GENERATED = (
    rb"(?:(?:auto|automatically|machine|mechanically|tool)[- ]?)?@?generated\b(?: automatically)?"
)
_DO_NOT_EDIT = (
    rb"(?:do not|don't|never) (?:manually |hand[- ])?(?:edit|modify|change|touch)\b"
    rb"(?! (?:them|these|those|their|its|the (?!%b|contents)))" % _SOURCE
)
_ORIGIN = rb"(?=$|[,:(]| (?:by|from|with|using|via|for|on|at|in|and|so|do not|don't)\b| [(\d])"
_STATEMENT = lazy_pattern(
    rb"^(?:(?:note|warning|attention|caution|important)\W+"
    rb"|%(warning)b(?: this \w+)?\W+(?:it is )?)?"
    rb"(?:(?:%(this)b|this) (?:is|was|has been|contains) (?:an? )?"  # "this file was generated"
    rb"|(?!.* (?:is|are) )(?:%(source)b )?)"  # "generated", "code generated", with no other verb
    rb"%(generated)b(?: (?:java )?%(source)b){0,2}%(origin)b(?P<rest>.*)"
    % {
        b"warning": _DO_NOT_EDIT,
        b"this": _THIS_SOURCE,
        b"source": _SOURCE,
        b"generated": _GENERATED,
        b"origin": _ORIGIN,
    },
    re.MULTILINE,
)
_GENERATOR = lazy_pattern(
    rb" from wsdl\b|\bby[ :]++(?:the )?(?:(?:protocol buffer|grpc proto|flatbuffers) compiler"
    rb"|java(?:tm)? architecture for xml|eclipse implementation of jaxb|openapi|swagger"
    rb"|(?:antlr|avro|cup|javacc|jextract|jflex|jjtree|jooq|jtb|sablecc|swig|thrift|xtext)\b)"
)
_WARNING = lazy_pattern(
    rb"%b|\bnot be (?:manually )?(?:edited|modified)|not intended for manual editing"
    rb"|\b(?:changes|modifications|edits)\b.{0,80} be (?:lost|overwritten)" % _DO_NOT_EDIT
)
_KEPT_BY_HAND = lazy_pattern(
    rb"\b(?:and|but|then|since|now) (?:\w+ ){0,2}(?<!be )(?<!if )"
    rb"(?:(?:edited|modified|maintained) (?:by hand|manually)|hand[- ](?:edited|modified))"
)
_STAMP = lazy_pattern(
    rb"^(?:\$antlr\b(?! \D)|(?:this file is )?@generated(?:$| by | from | signedsource))",
    re.MULTILINE,
)


def has_generated_marker(text: bytes) -> bool:
    """Say whether the comments at the top of a file show that a tool wrote it."""
    text = text.removeprefix(BOM_UTF8)
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    found = _PREAMBLE.match(text) or _FIRST_COMMENTS.match(text)
    lowered = found[0].lower() if found else b""
    if not (found and (b"generated" in lowered or b"$antlr" in lowered)):
        return False
    sentences = _sentences(found[0])
    if _STAMP.search(sentences):
        return True
    origins = [statement["rest"] for statement in _STATEMENT.finditer(sentences)]
    if origins and _WARNING.search(sentences):
        return True
    return any(map(_GENERATOR.search, origins)) and not _KEPT_BY_HAND.search(sentences)


def _sentences(preamble: bytes) -> bytes:
    comments = _TAG.sub(b"\n", b"\n".join(_COMMENT.findall(preamble)))
    lines = [b" ".join(line.strip(_DECORATION).split()) for line in comments.split(b"\n")]
    sentences = _SENTENCE_END.split(b"\n".join(lines))
    return b"\n".join([b" ".join(each.strip(_DECORATION).split()) for each in sentences]).lower()
