"""The files that `rig policy export` adds to a checkpoint's own, in place of its weights."""

import msgspec

from rig.policies.model import StateRange
from rig.unit_names import UnitName

FORMAT = 1
MANIFEST_FILE = "export.json"
GRAPH_FILE, GRAPH_WEIGHTS_FILE = "model.xml", "model.bin"  # OpenVINO's
GRAPH_FILES = (GRAPH_FILE, GRAPH_WEIGHTS_FILE)
CALIBRATION_FILE = "calibration.json"


class Export(msgspec.Struct, frozen=True, kw_only=True):
    """The contents of export.json."""

    format: int = FORMAT
    source: str  # the name of the card that it was made from
    source_hash: str  # the weights' hash of that card's checkpoint
    file_hashes: dict[str, str]  # the SHA-256 of each of the graph's files
    precision: str
    units: UnitName
    state_range: StateRange | None

    @property
    def is_exact(self) -> bool:
        """Whether it gives its source's actions, and so is the same policy."""
        return self.precision == "float32"
