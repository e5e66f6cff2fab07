"""The report on several projects as Markdown."""

from collections.abc import Iterator

from metrix.output.markdown import escaped, table
from metrix.output.release import comparison, methods, wording
from metrix.output.release.markdown import reading_item
from metrix.portfolio.releases import Releases


def markdown_comparison(releases: Releases) -> str:
    """Return the whole document."""
    return "\n\n".join(filter(None, _blocks(releases))) + "\n"


def _blocks(releases: Releases) -> Iterator[str]:
    yield "# Release risk"
    yield f"**{escaped(comparison.headline(releases))}.**"
    yield from (f"> {escaped(warning)}" for warning in comparison.warnings(releases))
    yield table(*comparison.changes(releases))
    yield escaped(comparison.changes_key(releases))
    if readings := releases.read_first:
        yield "## Read and test first"
        yield "\n".join(
            f"{number}. {escaped(each.project)}: {reading_item(methods.reading_row(each, reading))}"
            for number, (each, reading) in enumerate(readings, 1)
        )
    yield "## The whole code bases"
    yield table(*comparison.code_bases(releases))
    yield escaped(comparison.code_bases_key(releases))
    yield "## The riskiest classes"
    yield table(*comparison.ranking(releases))
    for each in releases.reports:
        if warnings := wording.warnings(each):
            yield escaped(f"{each.project}: {' '.join(warnings)}")
