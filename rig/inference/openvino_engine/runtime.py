"""OpenVINO, imported with its telemetry off. Import it from here and nowhere else."""

import sys

from rig.errors import Refused

# OpenVINO reports its own import unless this package is missing, in which case it uses a stub.
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]

try:
    import openvino as ov
    import openvino.passes  # noqa: F401
except ModuleNotFoundError:
    raise Refused("This needs OpenVINO, which has no build for this system.") from None

__all__ = ["ov"]
