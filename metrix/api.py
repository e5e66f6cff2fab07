"""metrix from Python. See docs/python-api.md.

The arguments are the command line's options. `shared` stands for `rev`, `include_tests`, `exclude`,
`model`, `issues`, `coverage`, `jobs` and `cache`. Each function raises `MetrixError` where the
command would exit with 2, and prints nothing.
"""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict, Unpack

from msgspec import to_builtins

from metrix.errors import MetrixError
from metrix.gate.verdict import Verdict
from metrix.runtime.collector import collecting_seldom
from metrix.usecases.options import Options

if TYPE_CHECKING:
    from pandas import DataFrame

    from metrix.actions.explanation import Explanation
    from metrix.output.release.document import Report, Reports
    from metrix.output.rows import Rows
    from metrix.scoring.definitions import Definition

__all__ = [
    "MetrixError",
    "Report",
    "Reports",
    "Verdict",
    "as_dict",
    "check",
    "explain",
    "metrics",
    "report",
    "scan",
]

_Path: TypeAlias = str | PathLike[str]
_turn = threading.RLock()


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Make threads take turns: they share the parser and the limit of recursion."""
    with _turn, collecting_seldom():
        yield


class _Shared(TypedDict, total=False):
    """The arguments of every function that scores. `_options` has their defaults."""

    rev: str | None
    include_tests: bool | None
    exclude: str | Sequence[str]
    model: _Path | None
    issues: _Path | Sequence[_Path]
    coverage: _Path | Sequence[_Path]
    jobs: int
    cache: bool


@_one_at_a_time()
def metrics(
    path: _Path = ".",
    *,
    level: str = "class",
    rev: str | None = None,
    since: str | None = None,
    include_tests: bool | None = None,
    exclude: str | Sequence[str] = (),
    jobs: int = 1,
    cache: bool = True,
) -> "DataFrame":
    """Return the table of `metrix metrics --format csv`.

    Its `attrs` hold the `revision`, the `problems` and the `notes`.
    """
    from metrix.output.rows import metric_rows
    from metrix.usecases.metrics import metrics as measure

    options = _options(
        rev=rev, include_tests=include_tests, exclude=exclude, jobs=jobs, cache=cache
    )
    result = measure(Path(path), options, level, since)
    found = result.value
    return _frame(
        metric_rows(found, level),
        revision=found.snapshot.revision,
        problems=found.problems,
        notes=result.notes,
    )


@_one_at_a_time()
def scan(
    path: _Path | Sequence[_Path] = ".",
    *,
    top: int | None = None,
    budget: str | int | None = None,
    since: str | None = None,
    untested: bool = False,
    scheduler: str | None = None,
    **shared: Unpack[_Shared],
) -> "DataFrame":
    """Return the table of `metrix scan --format csv`: classes, or methods to read or to test.

    Its `attrs` hold the `revision`, `history`, `summary`, `problems` and `notes`; with `since`,
    the `change`; with a report, the `coverage`; and of several, the `repositories` and `failures`.
    """
    from metrix.changes.ranking import ChangeRanking
    from metrix.output.rows import scan_rows
    from metrix.portfolio.members import with_repositories
    from metrix.usecases.scan import Request
    from metrix.usecases.scan_several import scan_all

    _require_positive("top", top)
    options = _options(**shared)
    lines = None if budget is None else str(budget)
    request = Request.parse(top, lines, since, untested=untested, brief=False)
    result = scan_all(_paths(path), options, request, scheduler)
    ranking, portfolio = result.value.ranking, result.value.portfolio
    frame = _frame(
        scan_rows(result.value),
        revision=ranking.revision,
        history=ranking.history,
        summary=ranking.summary,
        problems=ranking.problems,
        notes=result.notes,
        **({"coverage": ranking.coverage} if ranking.coverage else {}),
        **({"change": ranking.change} if isinstance(ranking, ChangeRanking) else {}),
    )
    if portfolio:
        frame.attrs = with_repositories(frame.attrs) | to_builtins(portfolio)
    return frame


@_one_at_a_time()
def explain(
    name: str,
    path: _Path = ".",
    **shared: Unpack[_Shared],
) -> "Explanation | Definition":
    """Return the content of `metrix explain NAME --format json`."""
    from metrix.usecases.explain import explain as look_up

    return look_up(name, Path(path), _options(**shared)).value


@_one_at_a_time()
def check(
    path: _Path = ".",
    *,
    base: str | None = None,
    staged: bool = False,
    **shared: Unpack[_Shared],
) -> Verdict:
    """Return the content of `metrix check --format json`: by default, of the uncommitted work."""
    from metrix.usecases.check import check as judge

    return judge(Path(path), _options(**shared), base=base, staged=staged).value


@_one_at_a_time()
def report(
    path: _Path | Sequence[_Path] = ".",
    *,
    since: str | None = None,
    budget: str | int | None = None,
    with_code: bool = False,
    scheduler: str | None = None,
    **shared: Unpack[_Shared],
) -> "Report | Reports":
    """Return the content of `metrix report --format json`; for several repositories, `Reports`."""
    from metrix.output.release.document import report_of, reports_of
    from metrix.portfolio.releases import Releases
    from metrix.usecases.report_several import report_all

    options = _options(**shared)
    lines = None if budget is None else str(budget)
    found = report_all(
        _paths(path), options, since=since, budget=lines, with_code=with_code, scheduler=scheduler
    ).value
    return reports_of(found) if isinstance(found, Releases) else report_of(found)


def as_dict(result: "Verdict | Report | Reports | Explanation | Definition") -> dict[str, Any]:
    """Return a result as the dicts and lists that its JSON would be read into."""
    plain: dict[str, Any] = to_builtins(result)
    return plain


def __getattr__(name: str) -> object:
    """Import a report's type when it is asked for, since it brings NumPy and the parser with it."""
    if name not in ("Report", "Reports"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from metrix.output.release import document

    return getattr(document, name)


def _options(
    *,
    rev: str | None = None,
    include_tests: bool | None = None,
    exclude: str | Sequence[str] = (),
    model: _Path | None = None,
    issues: _Path | Sequence[_Path] = (),
    coverage: _Path | Sequence[_Path] = (),
    jobs: int = 1,
    cache: bool = True,
) -> Options:
    _require_positive("jobs", jobs)
    return Options(
        rev=rev,
        include_tests=include_tests,
        exclude=[exclude] if isinstance(exclude, str) else exclude,
        model=Path(model) if model else None,
        issues=_paths(issues),
        coverage=_paths(coverage),
        jobs=jobs,
        cache=cache,
    )


def _paths(given: _Path | Sequence[_Path]) -> list[Path]:
    return [Path(given)] if isinstance(given, str | PathLike) else list(map(Path, given))


def _require_positive(name: str, number: int | None) -> None:
    if number is not None and number < 1:
        raise MetrixError(f"{name} must be 1 or more, not {number}")


def _frame(table: "Rows", **attrs: object) -> "DataFrame":
    from pandas import DataFrame

    frame = DataFrame(table.rows, columns=table.columns)
    frame.attrs.update(to_builtins(attrs))
    return frame
