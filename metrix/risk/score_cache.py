"""Cache what is worked out from the scores of a commit, which never change."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import msgspec

from metrix.repo.cache import code_version, digest
from metrix.risk.model import encode_model
from metrix.risk.scoring import Scorer
from metrix.settings.gate import GateSettings

Result = TypeVar("Result")


def remembered(
    scorer: Scorer, about: Sequence[str], shape: type[Result], compute: Callable[[], Result]
) -> Result:
    """Return `compute()`, which must depend on nothing but `scorer` and the words in `about`."""
    project, cache = scorer.project, scorer.runtime.cache
    git = project.git
    if git and (git.shallow or git.is_partial()):  # a later fetch would change the scores
        return compute()
    kind = f"{shape.__name__}-{code_version('*/**/*.py', 'java/*')}"
    settings = msgspec.structs.replace(project.settings, check=GateSettings(), jobs=None)
    key = digest(
        encode_model(scorer.model), repr(settings), scorer.judge.key, project.focus, *about
    )
    if stored := cache.get(kind, key):
        return msgspec.msgpack.decode(stored, type=shape)
    result = compute()
    cache.put(kind, key, msgspec.msgpack.encode(result))
    return result
