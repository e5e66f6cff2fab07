"""The model file: every learned part as one versioned piece of JSON. Loading it runs no code."""

from functools import cache
from pathlib import Path

import msgspec

from metrix.errors import MetrixError
from metrix.history.fixes.model import FixModel
from metrix.learn.plain import Predictor
from metrix.risk.features import definitions

FORMAT = "metrix-model"
VERSION = 1
SIZE_LIMIT = 256 << 20


class Part(msgspec.Struct, forbid_unknown_fields=True):
    """A predictor, with the line that calibrates its scores."""

    predictor: Predictor
    slope: float = 1.0
    offset: float = 0.0


class Parts(msgspec.Struct, forbid_unknown_fields=True):
    """What scores classes and methods."""

    risk: Part
    expected_fixes: Part
    change_risk: Part
    method_fixes: Part


class Rates(msgspec.Struct, forbid_unknown_fields=True):
    """What a whole repository's recent past says about its mean risk and mean expected fixes."""

    risk: Predictor
    expected_fixes: Predictor


class Source(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    """A repository or a data set that some part learned from."""

    name: str
    commit: str = ""
    first_commit: str = ""
    """Clones and forks are recognised by it."""


class Model(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """Everything that metrix has learned."""

    format: str = FORMAT
    version: int = VERSION
    horizon_days: int
    pipeline: str
    corpus: list[Source]
    borrowed: list[str] = []
    """The parts that were taken from the bundled model, whose corpus is listed too."""
    features: dict[str, str]
    """The definition of each feature that a part reads."""
    with_history: Parts
    static: Parts
    rates: Rates
    fixes: FixModel
    commit_risk: Predictor | None = None

    def learned_from(self, commits: list[str]) -> bool:
        """Say whether a history, oldest commit first, is that of a repository in the corpus."""
        return any(source.first_commit == commits[0] for source in self.corpus)

    def columns(self) -> set[str]:
        """Return the inputs of all class, method and repository parts."""
        parts = [p for g in (self.with_history, self.static) for p in msgspec.structs.astuple(g)]
        predictors = [part.predictor for part in parts] + [*msgspec.structs.astuple(self.rates)]
        return {column for predictor in predictors for column in predictor.columns}


class _Header(msgspec.Struct):
    format: str = ""
    version: int = 0


def bundled_file() -> Path:
    """Return the bundled model, which lies inside the package once that is installed."""
    package = Path(__file__).parents[1]
    installed = package / "models"
    return (installed if installed.is_dir() else package.parent / "models") / "default.json"


def load_model(file: str | Path | None) -> Model:
    """Return the model in `file`, or the bundled one."""
    return _read(Path(file)) if file else _bundled()


def encode_model(model: Model) -> bytes:
    """Return the content of a model file."""
    return msgspec.json.encode(model) + b"\n"


@cache
def _bundled() -> Model:
    return _read(bundled_file())


def _read(file: Path) -> Model:
    try:
        if file.stat().st_size > SIZE_LIMIT:
            raise MetrixError(f"the model {file} is over the limit of {SIZE_LIMIT >> 20} MiB")
        content = file.read_text("utf-8-sig")
        header = msgspec.json.decode(content, type=_Header)
        if header.format != FORMAT:
            raise MetrixError(f"{file} is not a metrix model; make one with metrix train")
        if header.version != VERSION:
            raise MetrixError(
                f"the model {file} has format version {header.version}, and this metrix reads "
                f"{VERSION}; upgrade metrix"
            )
        model = msgspec.json.decode(content, type=Model)
    except OSError as error:
        raise MetrixError(f"cannot read the model {file}: {error.strerror}") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise MetrixError(f"{file} is damaged, or not a metrix model: {error}") from error
    _check_features(model, file)
    return model


def _check_features(model: Model, file: Path) -> None:
    ours = definitions(model.columns())
    if differing := sorted(c for c in model.columns() if c not in ours or c not in model.features):
        raise MetrixError(
            f"the model {file} reads features that this metrix does not compute "
            f"({', '.join(differing[:5])}); train it again"
        )
