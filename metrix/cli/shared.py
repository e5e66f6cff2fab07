"""The options that say how a project is read, declared once for every command that reads one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from metrix.cli.options import Jobs, NoCache

if TYPE_CHECKING:
    from metrix.usecases.options import Options

Command = Callable[..., None]


@dataclass(frozen=True)
class Flags:
    """The values of those options. They win over metrix.toml."""

    rev: Annotated[
        str | None,
        Option("--rev", metavar="REV", help="Read this revision, and see nothing later than it."),
    ] = None
    include_tests: Annotated[
        bool | None, Option("--include-tests/--no-include-tests", help="Measure test code too.")
    ] = None
    exclude: Annotated[
        list[str] | None,
        Option("--exclude", metavar="GLOB", help="Leave out paths, written as in .gitignore."),
    ] = None
    model: Annotated[
        Path | None, Option("--model", metavar="FILE", help="Use this model, not the bundled one.")
    ] = None
    issues: Annotated[
        list[Path] | None,
        Option(
            "--issues",
            metavar="FILE",
            help="A CSV or JSON export from Jira, GitHub, GitLab or Azure Boards. Repeatable.",
        ),
    ] = None
    coverage: Annotated[
        list[Path] | None,
        Option(
            "--coverage",
            metavar="FILE",
            help="A JaCoCo XML report. Repeatable. Default: where Maven and Gradle write them.",
        ),
    ] = None
    jobs: Jobs = None
    no_cache: NoCache = False

    @contextmanager
    def options(self, *outputs: Path | None) -> Iterator["Options"]:
        """Yield the options of a use case whose result goes to `outputs`. Print after leaving.

        An output of None is standard output.
        """
        from metrix.cli.running import showing_progress
        from metrix.usecases.options import Options
        from metrix.usecases.outputs import check_outputs

        check_outputs(outputs)
        with showing_progress() as progress:
            yield Options(
                rev=self.rev,
                include_tests=self.include_tests,
                exclude=self.exclude or (),
                model=self.model,
                issues=self.issues or (),
                coverage=self.coverage or (),
                jobs=self.jobs,
                cache=not self.no_cache,
                progress=progress,
                outputs=[output for output in outputs if output],
            )


def reads_projects(*, without: tuple[str, ...] = ()) -> Callable[[Command], Command]:
    """Give a command the options of `Flags`, in place of its first parameter."""

    def decorate(command: Command) -> Command:
        shared = {n: p for n, p in signature(Flags).parameters.items() if n not in without}
        own = list(signature(command).parameters.values())[1:]
        parameters = [p.replace(kind=Parameter.KEYWORD_ONLY) for p in (*own, *shared.values())]

        @wraps(command)
        def run(**given: Any) -> None:
            command(Flags(**{name: given.pop(name) for name in shared}), **given)

        run.__signature__ = signature(command).replace(parameters=parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate
