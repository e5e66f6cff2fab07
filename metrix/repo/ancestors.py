"""Read the command lines of the programs that run a hook. No variable shows their options."""

from contextlib import suppress
from pathlib import PurePath


def command_of_ancestor(*programs: str) -> list[str] | None:
    """Return the command line of the nearest of these among the processes that started this one."""
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process()
        while process := process.parent():
            command: list[str] = process.cmdline()
            names = [process.name()]
            if command and PurePath(command[0]).name.lower().startswith("python"):
                names += (word.removeprefix("-m") for word in command[1:3])  # a script or a module
            if any(PurePath(name).name.removesuffix(".exe") in programs for name in names):
                return command
    return None
