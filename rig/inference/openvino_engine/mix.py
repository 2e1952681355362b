"""The precision of each layer of an optimized model."""

from pathlib import Path
from typing import Literal

import msgspec

from rig.policies.card import Precision
from rig.policies.export import MIX_FILE
from rig.policies.precision import Formats

type LayerPrecision = Literal["int8", "bfloat16", "float32"]


class Mix(msgspec.Struct, frozen=True):
    """The contents of mix.json. What it does not name runs as the model's `precision` says."""

    layers: dict[str, dict[str, LayerPrecision]] = {}  # by stage and name
    floats: Precision = "float32"  # of the attention, and of what lies between the layers
    file_hashes: dict[str, str] = {}

    @classmethod
    def read(cls, folder: Path) -> "Mix":
        """The mix of the graphs in a folder. Without its file, it names no layer."""
        path = folder / MIX_FILE
        return msgspec.json.decode(path.read_bytes(), type=cls) if path.exists() else cls()

    def layers_in(self, precision: LayerPrecision, stage: str) -> frozenset[str]:
        return frozenset(
            name for name, own in self.layers.get(stage, {}).items() if own == precision
        )

    def count(self, precision: LayerPrecision) -> int:
        return sum(len(self.layers_in(precision, stage)) for stage in self.layers)

    @property
    def precision(self) -> Formats:
        """The formats of the whole. A released int8 model has no mix, and so names no layer."""
        return Formats.of(self.floats, has_int8=not self.layers or self.count("int8") > 0)
