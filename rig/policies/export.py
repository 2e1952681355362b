"""The files that `rig policy export` adds to a checkpoint's own, in place of its weights."""

import msgspec

from rig.policies.model import StateRange
from rig.policies.precision import Formats
from rig.unit_names import UnitName

FORMAT = 1
MANIFEST_FILE = "export.json"
GRAPHS = "*.xml"  # OpenVINO's, one for each stage, with its weights in a .bin of the same name
SETTINGS_FILE = "stages.json"  # what the stages need besides, such as a tokenizer
MIX_FILE = "mix.json"  # of an optimized model: the precision of each layer
CALIBRATION_FILE, TICKETS_FILE = "calibration.json", "tickets.npy"


class Export(msgspec.Struct, frozen=True, kw_only=True):
    """The contents of export.json."""

    format: int = FORMAT
    source: str  # the name of the card that it was made from
    source_hash: str  # the weights' hash of that card's checkpoint
    file_hashes: dict[str, str]  # the SHA-256 of each of the graphs' files
    settings_hashes: dict[str, str] = {}  # and of each of the checkpoint's own
    precision: str  # in which it runs by default
    units: UnitName
    state_range: StateRange | None

    @property
    def is_exact(self) -> bool:
        """Whether it holds its source's weights as they are, and not an optimized model."""
        return not Formats.parse(self.precision).has_int8 and MIX_FILE not in self.file_hashes
