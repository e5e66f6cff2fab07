"""The words for what a cosmetic fix complains of, as regular expressions."""

STYLE_TOOLS = r"check ?style|spotless|prettier|google-java-format|ktlint|p3c"
ANALYZERS = (
    r"lint(?:ers?|ing)?|(?:find|spot) ?bugs|pmd|sonar(?: ?(?:qube|cloud|lint))?|error[ -]?prone"
    r"|codacy|codeql|coverity|lgtm|qodana|deepsource|code ?climate|nullaway|javac"
    r"|(?:static|code)(?: code)? analy\w+\b(?! of)|(?:intellij|idea?|eclipse|code) inspections?"
)
_FINDINGS = r"(?: +(?:hints?|rules?|reports?|scans?|quality gate|issues?|(?:java:|squid:)?S\d+))*"
_REMARKS = r"(?:comments?|feedback|remarks?|findings?|suggestions?|notes|issues|changes)"
_REVIEW = (
    rf"(?:(?:code|peer|pr|mr)[ -]?)?review(?:ers?'?s?)? +{_REMARKS}"
    r"|(?:code|peer|pr|mr)[ -]?reviews?"
    rf"|(?:pr|mr|cr|pull request) {_REMARKS}|review(?= fix)"
    rf"|(?<=^fix )(?:review(?: review)?|feedback|pr)(?=\W*$)"
    rf"|{_REMARKS} (?:of|the|for) (?:the )*review"
    rf"|(?:{_REMARKS} )?(?:after|from|per|during|following|based on|according to)(?: the| a)?"
    rf" (?:code )?review(?:ers?)?(?: {_REMARKS})?"
)
TOPICS = {
    "upkeep": rf"(?:{STYLE_TOOLS}|{ANALYZERS}){_FINDINGS}|{_REVIEW}|nit(?:s|-?picks?)?|cosmetics?"
    r"|(?:ci|travis|jenkins|maven|gradle) (?:build|pipeline)"
    r"|(?:sort|organi[sz]e|optimi[sz]e) imports"
    r"|trailing (?:white ?)?spaces?"
    r"|remov\w+ (?:debug (?:output|log\w*|prints?)|system\.(?:out|err)[.\w]*)"
    r"|java ?docs?|readme|ci|deps|cod(?:e|ing) ?(?:style|format\w*|smells?|quality|conventions?)"
    r"|(?:run|ran|apply|applied|auto)[ -](?:the )?(?:code )?format\w*"
    r"|(?:unused|dead|redundant|commented[ -]out) (?:code|imports?|variables?|fields?|methods?)"
    r"|raw ?types?|merge conflicts?|(?:licen[cs]e|copyright) headers?"
    r"|(?:compiler?|compilation|build|deprecation|unchecked|ide|intellij|eclipse) warnings?"
    r"|(?:failing|flaky|broken|unit|integration) tests?|test ?cases?",
    "typo": r"typos?|spellings?|misspell\w*|grammar|wording",
    "project": r"docs?|documentation|compile|compilation|compiler(?= error)|build",
    "warning": r"warnings?",
    "test": r"tests?",
    "layout": r"comments?|format(?:ting)?|styles?|indent\w*|white ?spaces?|imports?|merge|rebase"
    r"|licen[cs]e|copyright|conflicts?|naming|clean ?ups?|deprecations?|line (?:length|endings)"
    r"|(?:variable|method|class) nam(?:es?|ing)|renam\w+ (?:variable|method|class)(?:e?s)?"
    r"|add (?:missing |more |an? )?tests?",
}
"""By group. Only "upkeep" cannot also be something that a program does."""

FILLER = (
    r"fix\w*|correct(?:s|ed|ing|ions?)?|an?|the|some|few|more|minor|small|several|various|two"
    r"|another|up|broken|failing|wrong|incorrect|bad|invalid|outdated|missing|unused|code|all"
    r"|errors?|issues?|problems?|failures?|fails|break\w*|violations?|links?|mistakes?|remaining"
    r"|findings?|complaints?|alerts?|smells?|other|couple|mvn|gradle|happy|run|appl(?:y|ied)"
    r"|^address(?:ed|ing)?(?= )|(?:resolv|silenc|appeas|remov)(?:e[sd]?|ing)|satisfy|suppress|make"
)
"""Words that add nothing to a topic."""
