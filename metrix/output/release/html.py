"""The report as one HTML file, which may load nothing and run only its own script."""

import re
from base64 import b64encode
from functools import partial
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from metrix.output.change import fixes
from metrix.output.release import charts, comparison, methods, record, shares, summary, wording
from metrix.output.release.page_data import page_data
from metrix.output.text import percent, printable
from metrix.output.uncovered import place_lines
from metrix.portfolio.releases import Releases
from metrix.release.contents import Contents

_STYLES = ("report.css", "tables.css", "map.css", "summary.css")
_COMPARISON_STYLES = ("report.css", "tables.css", "summary.css", "comparison.css")
_SCRIPTS = (
    *("data.js", "elements.js", "state.js", "tables.js", "tiles.js"),
    *("plan.js", "classes.js", "map.js", "start.js"),
)
# Text without a space fits a line of any column, unless it is longer than this.
_LONG_RUN = re.compile(r"(\S{21,})")
_AFTER_SEPARATOR = re.compile(r"(?<=[./(,#])(?=\w)(?!java\b)")
_BETWEEN_WORDS = re.compile(r"(?<=_)|(?<=[a-z0-9])(?=[A-Z])")
_WBR = Markup("<wbr>")


def html_report(contents: Contents) -> str:
    """Return the whole document."""
    environment = _environment()
    environment.globals |= {
        "source_url": partial(wording.source_url, contents),
        "place_lines": place_lines,
    }
    script = "\n".join(map(_asset, _SCRIPTS))
    return environment.get_template("report.html").render(
        report=contents,
        shares=shares,
        record=record,
        charts=charts,
        style=Markup("\n".join(map(_asset, _STYLES))),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        data=Markup(page_data(contents)),
    )


def html_comparison(releases: Releases) -> str:
    """Return the page that compares several projects. It needs no script."""
    return (
        _environment()
        .get_template("comparison.html")
        .render(
            releases=releases,
            comparison=comparison,
            style=Markup("\n".join(map(_asset, _COMPARISON_STYLES))),
        )
    )


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
    )
    environment.globals |= {"summary": summary, "methods": methods, "wording": wording}
    environment.filters |= {
        "fixes": fixes,
        "percent": percent,
        "amount": wording.amount,
        "breakable": _breakable,
    }
    return environment


def _breakable(text: str) -> Markup:
    """Let long text wrap after a separator, and a name that fits no line between its words."""

    def name(piece: str) -> str:
        if not _LONG_RUN.match(piece):
            return piece
        return Markup('<span class="name">{}</span>').format(_WBR.join(_BETWEEN_WORDS.split(piece)))

    return Markup().join(
        _WBR.join(map(name, _AFTER_SEPARATOR.split(part))) if _LONG_RUN.match(part) else part
        for part in _LONG_RUN.split(printable(text))
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text("utf-8")
