"""A policy's OpenVINO graphs on the disk, and the model that they make."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from rig.errors import Refused
from rig.inference.devices import NO_BFLOAT16
from rig.inference.openvino_engine.compiled import CompiledStage, core, cpu_has_bfloat16
from rig.inference.openvino_engine.mix import Mix
from rig.inference.staged import STAGED_MODELS
from rig.inference.staged.model import Stage, StagedModel
from rig.policies.card import Precision
from rig.policies.checkpoint import Checkpoint
from rig.policies.export import GRAPHS, MIX_FILE, SETTINGS_FILE
from rig.policies.precision import Formats
from rig.policies.weights import remembered_hash


def graph_files(folder: Path) -> list[Path]:
    """The files in a folder that belong to its graphs."""
    graphs = sorted(folder.glob(GRAPHS))
    others = (folder / name for name in (SETTINGS_FILE, MIX_FILE))
    return [*graphs, *(path.with_suffix(".bin") for path in graphs), *filter(Path.exists, others)]


def hashes_of(folder: Path) -> dict[str, str]:
    """The SHA-256 of each of those files that is there."""
    return {path.name: remembered_hash(path).hex() for path in graph_files(folder) if path.exists()}


@dataclass(frozen=True, slots=True)
class Graphs:
    """A graph for each stage of a checkpoint. Exact ones have the hash of its weights."""

    checkpoint: Checkpoint
    folder: Path
    precision: Formats  # in which they run by default
    weights_hash: str

    @property
    def is_exact(self) -> bool:
        return self.weights_hash == self.checkpoint.weights_hash

    @property
    def stage_names(self) -> list[str]:
        return sorted(path.stem for path in self.folder.glob(GRAPHS))

    @property
    def settings(self) -> bytes:
        """The JSON that was saved with the stages, if any was."""
        path = self.folder / SETTINGS_FILE
        return path.read_bytes() if path.exists() else b""

    def read(self, stage: str) -> Any:
        try:
            return core().read_model(path := self.folder / f"{stage}.xml")
        except RuntimeError:
            raise Refused(
                f"OpenVINO cannot read {path}.",
                "Copy it again, or upgrade OpenVINO if a newer one wrote it.",
            ) from None

    def floats_for(self, wanted: Precision | None) -> Precision:
        """What really runs under a card's `precision`. A CPU without bfloat16 uses float32."""
        return self.precision.under(wanted).floats if cpu_has_bfloat16() else "float32"

    def compiled(self, stage: str, floats: Precision, part: Any = None) -> Stage:
        """Compile a stage, or a `part` that was cut from its graph."""
        spared = Mix.read(self.folder).layers_in("float32", stage)
        return CompiledStage(self.read(stage) if part is None else part, floats, spared)

    def load(self, wanted: Precision | None = None) -> StagedModel:
        """Compile the graphs."""
        floats = self.floats_for(wanted)
        stages = {name: self.compiled(name, floats) for name in self.stage_names}
        model = self.model(stages, self.precision.under(floats))
        if wanted == "bfloat16" != floats:
            model.description = replace(model.description, remarks=(NO_BFLOAT16,))
        return model

    def model(self, stages: Mapping[str, Stage], precision: Formats) -> StagedModel:
        """The policy that these stages make."""
        description = self.checkpoint.describe("openvino", str(precision))
        return STAGED_MODELS[self.checkpoint.type](
            stages, self.settings, replace(description, weights_hash=self.weights_hash)
        )
