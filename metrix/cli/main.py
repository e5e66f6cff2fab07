"""The entry point: find the command, run it, and turn each way of failing into one line."""

import gc
import os
import sys
from importlib import import_module

import typer

from metrix.errors import cause_of
from metrix.runtime.collector import collecting_seldom

_CLOSED_PIPE = 141

# Each name is a module of this package that has a function of the same name.
COMMANDS = (
    "scan",
    "explain",
    "report",
    "check",
    "init",
    "metrics",
    "mine",
    "train",
    "backtest",
    "study",
    "mcp",
    "cache",
)


def build_app(arguments: list[str]) -> typer.Typer:
    """Return the application, holding only the command that `arguments` name, if they name one."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_about)
    for name in [word for word in arguments[:1] if word in COMMANDS] or COMMANDS:
        app.command(name)(getattr(import_module(f"metrix.cli.{name}"), name))
    return app


def _about(version: bool = typer.Option(False, "--version", help="Show the version.")) -> None:
    """Find the Java classes that will need bug fixes next, and why."""
    if version:
        from importlib.metadata import version as installed

        print(f"metrix {installed('metrix')}")
        raise typer.Exit


@collecting_seldom()
def main() -> None:
    """Run the command line. Exit 0: fine. 1: a gate failed. 2: metrix could not do the job."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # we spread work over processes instead
    _fill_closed_streams()
    try:
        build_app(sys.argv[1:])(prog_name="metrix")
    except SystemExit as stop:
        # Typer and Rich answer a closed pipe with 1, which here would say that a gate failed.
        sys.exit(_CLOSED_PIPE if isinstance(stop.__context__, BrokenPipeError) else stop.code)
    except Exception as error:
        if os.environ.get("METRIX_DEBUG"):
            raise
        from metrix.output.text import printable

        for line in (*getattr(error, "__notes__", ()), f"metrix: {cause_of(error)}"):
            print(printable(line), file=sys.stderr)
        # Python would try again to write what a full disk refused, and then exit with 120.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(2)
    finally:
        gc.freeze()  # searching what is left for garbage would only delay the exit


def _fill_closed_streams() -> None:
    """After `>&-` or `2>&-`, keep files that we open from taking the free descriptor's number."""
    for descriptor, stream in enumerate((sys.stdin, sys.stdout, sys.stderr)):
        if stream is None:  # `open` takes the lowest free number, which is this one
            os.open(os.devnull, os.O_WRONLY if descriptor == 2 else os.O_RDONLY)
            os.set_inheritable(descriptor, True)
    if sys.stderr is None:  # `print` would send the notes to standard output instead
        sys.stderr = os.fdopen(2, "w", errors="backslashreplace")
