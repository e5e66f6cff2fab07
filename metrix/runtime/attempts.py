"""Run a task for each of several repositories. One that fails does not lose the others."""

import gc
import os
from collections.abc import Callable, Sequence
from typing import TypeVar

from metrix.errors import MetrixError, cause_of

Value = TypeVar("Value")


def attempt_all(
    tasks: Sequence[Callable[[], Value]], scheduler: str | None
) -> list[Value | MetrixError]:
    """Return each task's result, or why there is none.

    They run here one after another, or on the Dask cluster at `scheduler`. A task for a cluster
    must start no processes.
    """
    if scheduler is None:
        return list(map(_attempt, tasks))
    from metrix.runtime.cluster import on_cluster

    return on_cluster(_attempt, tasks, scheduler)


def _attempt(task: Callable[[], Value]) -> Value | MetrixError:
    try:
        return task()
    except MetrixError as error:
        return type(error)(str(error))  # without the traceback, which holds all of the task's data
    except Exception as error:
        if os.environ.get("METRIX_DEBUG"):
            raise
        return MetrixError(cause_of(error))
    finally:
        gc.collect()  # what a task leaves in cycles would pile up
