"""Cache what is worked out from the scores of a commit, which never change."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import msgspec

from metrix.runtime.cache import Cache, digest, kind_of
from metrix.scoring.model import encode_model
from metrix.scoring.scorer import Scorer
from metrix.settings.gate import GateSettings

Result = TypeVar("Result")


def remembered(
    scorer: Scorer, about: Sequence[str], shape: type[Result], compute: Callable[[], Result]
) -> Result:
    """Return `compute()`, which must depend on nothing but `scorer` and the words in `about`."""
    kind, key = kind_of(compute.__module__), digest(key_of(scorer), *about)
    stored = cache_for(scorer).get_or_compute(
        kind, [key], lambda _: [{key: msgspec.msgpack.encode(compute())}]
    )
    return msgspec.msgpack.decode(stored[key], type=shape)


def cache_for(scorer: Scorer) -> Cache:
    """Return the cache; or none in an incomplete clone, whose scores a later fetch would change."""
    git = scorer.project.git
    return Cache(None) if git and (git.shallow or git.is_partial()) else scorer.runtime.cache


def key_of(scorer: Scorer) -> str:
    """Return a digest of all that decides a commit's scores."""
    project = scorer.project
    settings = msgspec.structs.replace(
        project.settings, check=GateSettings(), jobs=None, coverage=None
    )
    return digest(encode_model(scorer.model), repr(settings), scorer.judge.key, project.focus)
