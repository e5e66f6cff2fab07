"""What a study is to do, settled and checked before any data is read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from metrix.errors import MetrixError
from metrix.learn.registry import NEED_TARGET, check_name
from metrix.study.pipelines import Pipeline, having, named_grid
from metrix.study.presets import PRESETS, Preset
from metrix.study.protocols import Protocol


@dataclass(frozen=True)
class Plan:
    """Pipelines, a protocol, and how to score."""

    pipelines: Sequence[Pipeline]
    protocol: Protocol = Protocol()  # noqa: RUF009
    preset: str | None = None
    measure: str = "auc"
    pooled: bool = False
    classes: str = "binary"
    reproduce: bool = False
    shuffle_labels: bool = False

    def __post_init__(self) -> None:
        names = {stage.name for pipeline in self.pipelines for stage in pipeline}
        if self.protocol.within_dataset and (peeking := names & NEED_TARGET):
            raise MetrixError(
                f"{min(peeking)} looks at the features of the rows to predict; "
                "use it with --protocol cross-project or next-release"
            )


def preset_named(name: str | None) -> Preset:
    """Return a study's design, or the defaults for None."""
    if name is not None and name not in PRESETS:
        raise MetrixError(f"unknown preset {name!r}; choose from {', '.join(PRESETS)}")
    return PRESETS[name] if name else Preset()


def choose_pipelines(preset: Preset, stages: Mapping[str, Sequence[str]]) -> list[Pipeline]:
    """Return the grid of the named stages, or those of a preset's pipelines that have them."""
    if not preset.pipelines:
        return named_grid(stages)
    for kind, names in stages.items():
        for name in names:
            check_name(kind, name)
    if chosen := having(preset.pipelines, stages):
        return chosen
    offered = dict.fromkeys(stage.name for pipeline in preset.pipelines for stage in pipeline)
    raise MetrixError(f"no pipeline of the preset has those stages; it uses {', '.join(offered)}")
